"""What an installation says, in the system's language, before Babel is there to translate it."""

import locale
import os
import platform
import re
import sys
import sysconfig

from tools import systems

_TEXTS = {
    "installing": (
        "Installing into .venv. This needs the internet, once, and takes a few minutes.",
        "Đang cài đặt vào .venv. Việc này cần Internet, chỉ một lần, và mất vài phút.",
    ),
    "failed": ("The installation failed.", "Cài đặt không thành công."),
    "no-venv": (
        "This Python cannot make an environment. On Debian or Ubuntu:"
        " sudo apt-get install python3-venv",
        "Bản Python này không tạo được môi trường ảo. Trên Debian hoặc Ubuntu:"
        " sudo apt-get install python3-venv",
    ),
    "full": (
        "The disk is full. Free 1 GB, then run this again.",
        "Ổ đĩa đã đầy. Hãy dọn cho trống 1 GB rồi chạy lại.",
    ),
    "long-path": (
        "This folder's path is too long for Windows. Move it, for example to C:\\kyquan.",
        "Đường dẫn của thư mục này quá dài đối với Windows. Hãy chuyển nó tới C:\\kyquan.",
    ),
    "denied": (
        "A file cannot be written. Stop Kỳ Quán if it is running, or move this folder to one of"
        " your own.",
        "Không ghi được tệp. Hãy dừng Kỳ Quán nếu đang chạy, hoặc chuyển thư mục này vào thư mục"
        " của bạn.",
    ),
    "certificate": (
        "The download site's certificate was refused. Check this computer's date, and whether the"
        " network wants you to log in.",
        "Chứng chỉ của trang tải về bị từ chối. Hãy kiểm tra ngày giờ của máy, và xem mạng có đòi"
        " đăng nhập không.",
    ),
    "offline": (
        "The packages cannot be downloaded. Check the connection, then run this again.",
        "Không tải được các gói. Hãy kiểm tra kết nối mạng rồi chạy lại.",
    ),
    "no-wheel": (
        "No build of {package} was found for Python {python} on {system}.",
        "Không tìm thấy bản dựng nào của {package} cho Python {python} trên {system}.",
    ),
    "other-python": (
        "Install Python {newest}, delete .venv if it is there, and run this with that Python.",
        "Hãy cài Python {newest}, xóa .venv nếu có, rồi chạy lại bằng bản Python đó.",
    ),
    "other-system": (
        "docs/installing.md lists the systems that have one.",
        "Tệp docs/installing.md liệt kê các hệ thống được hỗ trợ.",
    ),
    "unknown": ("The reason is above.", "Lý do được ghi ở trên."),
}
# In order: with no connection, pip goes on to say that it found no version.
_SIGNS = {
    "no-venv": r"ensurepip is not|No module named venv",
    "full": r"No space left|ENOSPC|WinError 112",
    "long-path": r"Long Path|WinError 206",
    "denied": r"\[Errno (13|30)\]|\[WinError (5|32)\]",
    "certificate": r"CERTIFICATE_VERIFY_FAILED|CERT_",
    "offline": r"total=0,|Max retries|TimeoutError|ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT",
}
_LANGUAGE_VARIABLES = ("KYQUAN_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_MISSING = re.compile(r"(?:No matching distribution found for|\(constraint\)) ([\w.-]+)")


def say(name: str, **values: str) -> str:
    chosen = (os.environ.get(each) for each in _LANGUAGE_VARIABLES)
    language = next(filter(None, chosen), None) or locale.getlocale()[0] or ""
    text = _TEXTS[name][language.lower().startswith("vi")].format(**values)
    encoding = sys.stdout.encoding  # a legacy one must not stop the installation over an accent
    return text.encode(encoding, "replace").decode(encoding)


def cause_of(output: str) -> str:
    """Why venv or pip failed, judging by what it printed, and what to do."""
    for name, sign in _SIGNS.items():
        if re.search(sign, output):
            return say(name)
    if not (missing := _MISSING.search(output)):
        return say("unknown")
    python, pythons = systems.this_python(), systems.pythons_here()
    system = f"{platform.system()} ({sysconfig.get_platform()})"
    fact = say("no-wheel", package=missing[1], python=python, system=system)
    if pythons and python not in pythons:
        return f"{fact} {say('other-python', newest=pythons[-1])}"
    return f"{fact} {say('other-system')}"
