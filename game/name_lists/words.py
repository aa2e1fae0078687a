"""What a cell of a list looks like: a heading, a name, a date, a title or a signature."""

import re
from typing import Literal

from game.names import without_accents

Role = Literal["name", "given", "birth_date", "sex", "club", "rating", "ignored"]

_PERSON = "hoc sinh|hs|hoc vien|thi sinh|ky thu|vdv|van dong vien|nguoi choi|sinh vien|tre|be|em"
_PERSON += "|thanh vien|dau thu|players?|students?|pupils?|participants?"
_RELATIVE = r"\b(cha|me|bo|(?<=ten )(ba|ma|ong)|lien he|phu huynh|ph|giam ho"
_RELATIVE += "|giao vien|gv|gvcn|hlv|parent|father|mother|teacher)"
# The first that fits a heading decides.
_HEADINGS: dict[str, Role] = {
    rf".*({_RELATIVE}\b|dang nhap|(user|nick) ?name|tai khoan|ky ten|noi sinh).*": "ignored",
    r"(ngay |thang |nam )+sinh.*|sinh ngay|n ?t?n?s|dob|.*birth.*|born": "birth_date",
    r"gioi( tinh)?|phai|gt|nam nu|nu|sex|gender": "sex",
    r"(ten |hoc )?(truong|don vi|clb|cau lac bo|doi|club|school|team)( name| hoc| tuyen)?": "club",
    r".*\b(elo|rating|rtg)\b.*|he so": "rating",
    rf"ten( goi)?( (cua )?({_PERSON}))?|(first|given) ?name": "given",
    r"ho( va)?( ten| chu)?( dem| lot)?( .+)?|hoten|hovaten|(ten |chu )?(dem|lot)|ten day du"
    rf"|((full|last|family|middle|{_PERSON})( s)? ?)?names?( of .+)?|surname|{_PERSON}": "name",
    r"s?tt|so (tt|thu tu)|no|nr|sno|#|(ma|so|id)( .+)?|(ten )?lop|khoi|class|grade|ghi chu|notes?"
    r"|dia chi|address|sdt|dien thoai|phone|e ?mail|dan toc|tuoi|age|nhom tuoi|bang|fed": "ignored",
}
_SURNAMES = (
    "nguyen tran le pham hoang huynh phan vu vo dang bui do ho ngo duong ly dinh doan trinh truong"
    " lam mai cao ha luu luong ta to chu dao thai quach ton tang la kieu vuong phung nghiem chau"
)
_TITLE = re.compile(
    r"(danh sach|ds|phong g[di]|so g[di]|bo giao duc|ubnd|uy ban|cong hoa xa|doc lap|nam hoc"
    r"|hoc k[iy]|truong (th|tieu hoc|thcs|thpt|mam non|trung hoc|pho thong|quoc te)"
    r"|giai (co|vo dich|dau)|(class|student|player|entry) list|list of|roster|gvcn|giao vien"
    r"|thong bao)\b.*|(lop|to|nhom|bang|khoi|class|group|grade) (u? ?\d.*|[a-h])"
    r"|.*\b20\d\d 20\d\d\b.*"
)
_CLOSING = re.compile(
    r"(tong( so| cong| \d)|si so|danh sach (nay )?(gom|co)|nguoi lap|(pho )?hieu truong|giao vien"
    r"|gvcn|xac nhan|ban giam hieu|ky (ten|va|ghi)|ghi chu|luu y|total|signature|prepared by)\b.*"
    r"|.*\bngay( \d+)? thang( \d+)? nam\b.*"
)
_CHAT = re.compile(
    r"(?i)\b(trân trọng|thân ái|cảm ơn|cám ơn|chào|kính gửi|gửi|ạ|nhé|thanks?|hello|dear|please)\b"
)
_MOST_NAME_WORDS = 7

DATE = r"\d{1,2}[/.-]\d{1,2}[/.-]\d{2,4}|(?:19|20)\d\d(?:-\d\d-\d\d)?"
SEXES = dict.fromkeys(("nam", "m", "male", "boy", "trai"), "male")
SEXES |= dict.fromkeys(("nu", "f", "w", "female", "girl", "gai"), "female")


def plain(cell: str) -> str:
    return " ".join(re.sub(r"[^\w#]|_", " ", without_accents(cell.replace("&", " va "))).split())


def role_named(heading: str) -> Role | None:
    words = plain(re.sub(r"\(.*\)", "", heading)) or plain(heading)
    # Without their accents, the names Hồ, Mã and Trường An would pass for headings.
    if has_surname(heading) and not re.match(
        "họ|ho (va|ten|dem|lot)|ho$|trường( học)?$", heading.lower()
    ):
        return None
    return next((role for said, role in _HEADINGS.items() if re.fullmatch(said, words)), None)


def is_part_of_name(heading: str) -> bool:
    """Of a heading over names: whether it leaves the rest of them to another column."""
    words = plain(re.sub(r"\(.*\)", "", heading))
    return bool(re.search(r"^ho$|\b(dem|lot|last|family|middle)(name)?\b|surname", words))


def is_number(cell: str) -> bool:
    """A line's own number."""
    return bool(re.fullmatch(r"\d{1,4}(?:[.)/:]|\.0)?", cell))


def could_be_name(cell: str) -> bool:
    has_its_shape = re.fullmatch(r"[^\W\d][^\d@:]*(\s\(?\d\w*\)?)?", cell)
    return bool(has_its_shape) and cell.count(" ") < _MOST_NAME_WORDS


def is_teacher(cell: str) -> bool:
    return bool(re.match(r"(?i)(cô|thầy|mrs?|ms|hlv|gv)\b", cell))


def is_plain_name(cell: str) -> bool:
    """What it takes to be a person with no number or heading to say so."""
    is_capitalised = all(each[0].isupper() for each in cell.split())
    return could_be_name(cell) and is_capitalised and not is_teacher(cell)


def has_surname(cell: str) -> bool:
    return could_be_name(cell) and plain(cell).partition(" ")[0] in _SURNAMES.split()


def is_closing(cell: str) -> bool:
    """A total, a date or a signer's office: nobody after it is on the list."""
    return bool(_CLOSING.fullmatch(plain(cell)))


def is_remark(cell: str) -> bool:
    """A title, or a sentence of the message that the list came in."""
    is_sentence = cell.count(" ") >= _MOST_NAME_WORDS or cell.endswith((":", "!", "?"))
    is_talk = any(
        found[0].islower() or " " in found[0] or found.start() == 0
        for found in _CHAT.finditer(cell)
    )
    has_nothing = not any(map(str.isalnum, cell))
    return (
        is_sentence
        or is_talk
        or has_nothing
        or is_closing(cell)
        or bool(_TITLE.fullmatch(plain(cell)))
    )
