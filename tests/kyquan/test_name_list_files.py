"""A class list as Excel saves it."""

import base64
import io
from datetime import date

import openpyxl
import pytest
import xlwt

ROWS = [["STT", "Họ và tên", None, "Ngày sinh"], [1, "Nguyễn Văn", "An", date(2015, 3, 1)]]
ROWS += [[2, "Trần Thị", "Bảo Ngọc", 2015]]
NAMES = ["Nguyễn Văn An", "Trần Thị Bảo Ngọc"]
CSV = "STT;Họ và tên\r\n1;Nguyễn Văn An\r\n2;Trần Thị Bảo Ngọc\r\n"

pytestmark = pytest.mark.parametrize("app", ["sqlite"], indirect=True)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(far_cell=None):
    book = openpyxl.Workbook()
    for title, rows in (("5A", ROWS), ("5B", [["Lê Chi"]])):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if far_cell:
        book["5A"][far_cell] = "x"
    return saved(book)


def xls():
    sheet = (book := xlwt.Workbook()).add_sheet("5A")
    for line, row in enumerate(ROWS):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    return saved(book)


def read(app, data, **more):
    client = app.test_client()
    client.post("/api/guest", json={"name": "Cô Hoa"})
    return client.post(
        "/api/name-list", json={"file": base64.b64encode(data).decode(), **more}
    ).json


@pytest.mark.parametrize(
    "save", [xlsx, xls, lambda: CSV.encode("utf-8-sig"), lambda: CSV.encode("utf-16")]
)
def test_each_kind_of_file(app, save):
    assert [person["name"] for person in read(app, save())["people"]] == NAMES


def test_dates_and_other_sheets(app):
    first = read(app, xlsx())
    assert [person["birth_date"] for person in first["people"]] == ["2015-03-01", "2015"]
    assert first["sheets"] == ["5A", "5B"]
    assert read(app, xlsx(), sheet="5B")["people"][0]["name"] == "Lê Chi"


@pytest.mark.parametrize(
    "make",
    [lambda: xlsx()[:-50], lambda: xls()[:700], lambda: xlsx("XFD1048576"), lambda: b"\x89PNG\1\2"],
)
@pytest.mark.usefixtures("with_helpers")
def test_a_bad_file_is_refused(app, make):
    assert read(app, make())["error"] == "not-a-list"
