"""Builds the Windows download on Linux. Only the standard library can be imported here."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from tools.environment import ROOT

PYTHON = "3.11"  # the newest that Debian's Wine can run, and so the newest that is tested
FOLDER = "KyQuan"

_HERE = Path(__file__).parent
_CONSTRAINTS = ROOT / "constraints.txt"
_SOURCES = """
    game kyquan migrations static templates tools
    .npmrc LICENSE README.md package.json package-lock.json pyproject.toml
"""
# What is taken from each of conda-forge's packages, into the folder of python.exe.
_RUNTIME = {
    "python": "python.exe python3*.dll DLLs Lib",
    "vc14_runtime": "vcruntime140*.dll msvcp140*.dll",  # Numba needs the C++ runtime
    "ucrt": "ucrtbase.dll",  # Windows uses its own, but Wine's lacks functions that NumPy calls
    "bzip2": "Library/bin/*.dll",
    "libexpat": "Library/bin/*.dll",
    "libffi": "Library/bin/*.dll",
    "liblzma": "Library/bin/*.dll",
    "libsqlite": "Library/bin/*.dll",
    "libzlib": "Library/bin/*.dll",
    "openssl": "Library/bin/*.dll",
}
_UNUSED_BY_PYTHON = """
    DLLs/_test* DLLs/_ctypes_test* DLLs/_tkinter* DLLs/xxlimited* Lib/site-packages
    Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/pydoc_data Lib/test Lib/tkinter Lib/turtle* Lib/venv
    Lib/distutils **/__pycache__
"""
_UNUSED_BY_PACKAGES = """
    bin include .lock */**/tests gevent/testing numpy/f2py numpy/_core/include
    **/*.c **/*.cpp **/*.h **/*.hpp **/*.lib **/*.pxd **/*.pyx **/*.pdb
"""
_LOCALES = ("root", "en", "en_US", "vi", "vi_VN")  # of Babel's thousand


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/package-windows", description=__doc__)
    parser.add_argument("zip", nargs="?", type=Path, default=ROOT / "dist/kyquan-windows.zip")
    target = parser.parse_args().zip
    if not shutil.which("micromamba"):
        sys.exit(
            "This needs micromamba, which fetches conda-forge's Python for Windows."
            " It is one file: put it on your PATH, as mamba's manual describes, and run this again."
        )
    with tempfile.TemporaryDirectory() as name:
        scratch, folder = Path(name), Path(name, FOLDER)
        credits = [*_add_python(folder, scratch), *_add_packages(folder, scratch)]
        _add_texts(folder, credits)
        _zip(folder, target)
    print(f"Wrote {target}, {target.stat().st_size / 1e6:.0f} MB.")


def _add_python(folder: Path, scratch: Path) -> Iterator[str]:
    """Yields a line of credit for each package."""
    conda, python = scratch / "conda", folder / "python"
    python.mkdir(parents=True)
    source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
    create = ["micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", conda]
    _run("Fetching Python", *create, *source, f"python={PYTHON}")
    records = [json.loads(file.read_bytes()) for file in sorted(conda.glob("conda-meta/*.json"))]
    for record in records:
        if (name := record["name"]) not in _RUNTIME:
            continue
        unpacked = Path(record["extracted_package_dir"])
        for found in _matches(unpacked, _RUNTIME[name]):
            _copy(found, python / found.name)
        for licences in unpacked.glob("info/licenses"):  # SQLite has none: it is public domain
            _copy(licences, folder / "licences" / name)
        yield f"{name} {record['version']}: {record['license']}"
    _remove(python, _UNUSED_BY_PYTHON)
    # With this file, Python and its children ignore any other Python's variables and registry keys.
    paths = f"python{PYTHON.replace('.', '')}._pth"
    (python / paths).write_text("DLLs\nLib\nLib/site-packages\nimport site\n", "ascii")


def _add_packages(folder: Path, scratch: Path) -> Iterator[str]:
    """Yields a line of credit for each package."""
    uv, packages = _uv(scratch), folder / "python/Lib/site-packages"
    (source := scratch / "source").mkdir()  # a copy, since building writes into static/vendor
    for name in _SOURCES.split():
        _copy(ROOT / name, source / name)
    build = ["build", "--wheel", "--quiet", "--build-constraints", _CONSTRAINTS]
    _run("Building Kỳ Quán", *uv, *build, "--python", sys.executable, "--out-dir", scratch, source)
    # Unlike pip, uv reads each dependency's conditions for the system that it is told of.
    windows = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"]
    install = ["pip", "install", "--quiet", "--only-binary=:all:", "--link-mode=copy", *windows]
    places = ["--python", sys.executable, "--target", packages, "--constraints", _CONSTRAINTS]
    _run("Fetching its dependencies", *uv, *install, *places, *scratch.glob("*.whl"))
    for package in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        for file in package.files or []:
            if _is_licence(file.parts):
                _copy(packages / file, folder.joinpath("licences", package.name, *file.parts[1:]))
        yield f"{package.name} {package.version}: {_licence_name(package.metadata.json)}"
    _copy(packages / "kyquan/static/vendor/licences", folder / "licences/pages")
    _remove(packages, f"{_UNUSED_BY_PACKAGES} *.dist-info/licenses */direct_url.json")
    for locale in (packages / "babel/locale-data").glob("*.dat"):
        if locale.stem not in _LOCALES:
            locale.unlink()


def _uv(scratch: Path) -> list[str | Path]:
    if find_spec("uv"):
        return [sys.executable, "-m", "uv"]
    venv = scratch / "venv"
    _run("Making an environment", sys.executable, "-m", "venv", venv)
    _run("Fetching uv", venv / "bin/pip", "install", "--quiet", "-c", _CONSTRAINTS, "uv")
    return [venv / "bin/uv"]


def _is_licence(parts: tuple[str, ...]) -> bool:
    is_named = parts[-1].upper().startswith(("LICEN", "COPYING", "NOTICE"))
    return parts[0].endswith(".dist-info") and (is_named or "licenses" in parts)


def _licence_name(metadata: dict[str, str | list[str]]) -> str:
    classified = [each for each in metadata.get("classifier", []) if each.startswith("License ::")]
    name = metadata.get("license_expression") or ", ".join(
        each.rpartition(":: ")[2] for each in classified
    )
    return str(name or metadata.get("license", "see its folder")).strip().splitlines()[0]


def _add_texts(folder: Path, credits: list[str]) -> None:
    readme = (ROOT / "README.md").read_text("utf-8")
    art = readme[readme.index("| Art |") :].split("\n\n")[0]
    for name, text in {
        "KyQuan.cmd": (_HERE / "KyQuan.cmd").read_text("utf-8"),
        "README.txt": (_HERE / "README.txt").read_text("utf-8"),
        "licences/INDEX.txt": "\n".join([*credits, "", art]),
    }.items():
        (folder / name).write_text(text, "utf-8", newline="\r\n")


def _zip(folder: Path, target: Path) -> None:
    print("Zipping", flush=True)
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_suffix(".unfinished")
    with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(each for each in folder.rglob("*") if each.is_file()):
            archive.write(file, file.relative_to(folder.parent))
    unfinished.replace(target)


def _matches(folder: Path, patterns: str) -> list[Path]:
    return [found for pattern in patterns.split() for found in folder.glob(pattern)]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def _remove(folder: Path, patterns: str) -> None:
    for found in _matches(folder, patterns):
        if found.is_dir():
            shutil.rmtree(found)
        else:
            found.unlink(missing_ok=True)


def _run(step: str, *command: object) -> None:
    print(step, flush=True)
    if subprocess.call([str(word) for word in command]):
        sys.exit(f"{step} failed, for the reason above.")


if __name__ == "__main__":
    main()
