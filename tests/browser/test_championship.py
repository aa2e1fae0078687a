"""A small championship in two sections, from the pasted list to the certificates."""

import re
from datetime import date

from playwright.sync_api import expect

BORN = date.today().year - 9
LIST = f"""STT\tHọ và tên\tNgày sinh\tGiới tính\tTrường
1\tNguyễn Hoàng Minh Anh\t02/03/{BORN}\tNam\tLê Lợi
2\tNgô Hữu Mạnh Anh\t14/05/{BORN}\tNam\tKim Đồng
3\tTrần Văn Bình\t21/07/{BORN}\tNam\tLê Lợi
4\tLê Quốc Cường\t30/01/{BORN}\tNam\tKim Đồng
5\tPhạm Thị Dung\t09/09/{BORN}\tNữ\tLê Lợi
6\tĐỗ Thu Hà\t11/11/{BORN}\tNữ\tKim Đồng
7\tVũ Ngọc Lan\t25/12/{BORN}\tNữ\tKim Đồng
8\tBùi Mai Yến\t\tNữ\tLê Lợi"""


def save(screen, dialog):
    screen.press("Save")
    expect(screen.page.locator(dialog)).to_be_hidden()


def set_up(desk):
    page = desk.page
    desk.press("Add players")
    page.fill("#name-list textarea", LIST)
    desk.press("Add (8)")
    expect(page.locator(".entrants li")).to_have_count(8)
    page.get_by_text("Championship", exact=True).click()
    desk.press("Sections")
    page.get_by_label("Age groups").fill("10")
    desk.press("Add these age groups")
    expect(page.locator("#section-list > li")).to_have_count(2)
    save(desk, "#sections-dialog")
    expect(page.locator("#desk-status")).to_contain_text("In no section, and so not paired: 1")
    page.select_option("#tabs [name=section]", "0")
    desk.press("Change Bùi Mai Yến")
    page.get_by_label("Year of birth").fill(str(BORN))
    save(desk, "#player-dialog")
    expect(page.locator("#tabs [name=section] option")).to_have_text(
        ["Boys U10 (4)", "Girls U10 (4)"]
    )

    desk.press("Tie-breaks and teams")
    page.get_by_label("Buchholz Cut 1", exact=True).check()
    desk.press("Move Sonneborn-Berger up")
    page.fill("[name=team_size]", "2")
    page.fill("[name=apart_rounds]", "1")
    save(desk, "#ranking-dialog")
    desk.press("Helpers")
    page.get_by_label("The helper's account name").fill("Thầy Trọng Tài")
    desk.press("Add")
    expect(page.locator("#helpers")).to_contain_text("Thầy Trọng Tài")
    desk.press("Close")


def enter_results(screen, section, number):
    """White wins on both boards."""
    screen.page.select_option("#tabs [name=section]", str(section))
    for board in (1, 2):
        screen.page.click(f'[value="board {number} {board}"]')
        screen.page.locator("#results button").first.click()
        expect(screen.page.locator("#board-dialog")).to_be_hidden()


def pair_the_boys_by_hand(desk):
    desk.page.select_option("#tabs [name=section]", "1")
    desk.press("Check or change the pairings first")
    seats = desk.page.locator("#draft button")
    expect(seats).to_have_text([re.compile(each) for each in ("Bình", "Minh", "Mạnh", "Cường")])
    seats.nth(0).click()
    seats.nth(3).click()
    expect(desk.page.locator("#draft p")).to_have_text(["These two have already met."] * 2)
    desk.press("Start anyway (warnings: 2)")
    expect(desk.page.locator(".pairings tbody tr").first).to_contain_text("Lê Quốc Cường")


def test_a_championship_in_two_sections(server, visit):
    organiser = server.player("Cô Tổng Phụ Trách", "long enough")
    helper = server.player("Thầy Trọng Tài", "long enough")
    terms = {"name": "Giải cờ vua học sinh", "game": "chess", "system": "swiss", "rounds": 2}
    path = f"/t/{organiser.post('tournaments', **terms)['id']}"
    desk = visit(server, path, organiser)
    set_up(desk)
    desk.press("Start round 1")
    phone = visit(server, path, helper, phone=True)
    enter_results(phone, 1, 1)
    pair_the_boys_by_hand(desk)
    enter_results(phone, 2, 1)
    desk.press("Start round 2")
    expect(desk.page.locator("#desk-status")).to_contain_text("Girls U10 · R2")

    paper = visit(server, f"{path}/print", locale="vi-VN").page
    paper.select_option("#part", "slips")
    expect(paper.locator(".slips li")).to_have_count(4)
    paper.select_option("#part", "by-name")
    names = paper.locator(".by-name").last.locator("td:first-child")
    expect(names).to_have_text(["Phạm Thị Dung", "Đỗ Thu Hà", "Vũ Ngọc Lan", "Bùi Mai Yến"])

    enter_results(desk, 1, 2)
    enter_results(desk, 2, 2)
    headings = ["#", "Player", "Points", "SB", "BH", "DE", "W", "BH-1"]
    expect(desk.page.locator("#shown .standings th")).to_have_text(headings)
    value = desk.page.locator("#shown .value").nth(1)
    value.click()
    expect(desk.page.locator("#sum tbody tr")).to_have_count(2)
    expect(desk.page.locator("#sum tfoot b")).to_have_text(value.inner_text())

    paper.reload()
    expect(paper.locator("#parts section").first).to_contain_text("Tổng trọng tài")
    paper.select_option("#section", label="Girls U10")
    paper.select_option("#part", "certificates")
    paper.fill("#places", "1")
    expect(paper.locator(".certificate .winner")).to_have_text(["Bùi Mai Yến", "Lê Lợi"])
    expect(paper.locator(".certificate .place")).to_have_text(["Đạt giải Nhất"] * 2)


def test_an_empty_section_is_neither_shown_first_nor_printed(server, visit):
    organiser = server.player("Cô Nhóm Tuổi", "long enough")
    terms = {"name": "Cup", "game": "chess", "system": "swiss", "rounds": 1}
    sections = [{"name": "Boys", "sex": "male"}, {"name": "Girls", "sex": "female"}]
    girls = [{"name": name, "sex": "female"} for name in ("Chi", "Hà")]
    event = organiser.post("tournaments", **terms, sections=sections, players=girls)
    desk = visit(server, f"/t/{event['id']}", organiser)
    expect(desk.page.locator(".entrants li")).to_have_count(2)
    expect(desk.page.locator("#desk-status")).not_to_contain_text("Boys")
    desk.press("Start round 1")
    expect(desk.page.locator(".pairings tbody tr")).to_contain_text("Chi")
    desk.page.goto(f"/t/{event['id']}/print")
    desk.page.select_option("#part", "standings")
    expect(desk.page.locator("#parts h2")).to_have_text(["Girls · Standings"])


def test_the_projector_shows_everyone_in_turn_under_names_that_differ(server, visit):
    organiser = server.player("Cô Máy Chiếu", "long enough")
    middles = ("Hoàng", "Hữu", "Hồng", "Huy", "Hải")
    givens = ("Anh", "Phương", "Khuê", "Nguyệt", "Châu", "Trang", "Khôi", "Quân")
    boys = [{"name": f"Nguyễn {a} Minh {b}", "sex": "male"} for a in middles for b in givens]
    terms = {"name": "Cup", "game": "chess", "system": "swiss", "rounds": 2}
    sections = [{"name": "Boys", "sex": "male"}, {"name": "Open"}]
    event = organiser.post("tournaments", **terms, sections=sections, players=[*boys, "A", "B"])
    organiser.post(f"tournaments/{event['id']}/rounds")
    wall = visit(server, f"/t/{event['id']}/projector", before=lambda page: page.clock.install())
    page, seen = wall.page, []
    expect(page.locator("#section-name")).to_have_text("Boys")
    page.evaluate("document.fonts.ready")
    for _ in range(int(page.locator("#standings-page").inner_text().split("/")[1])):
        cells = page.locator("#standings td:nth-child(2):visible")
        box = cells.last.bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"]
        seen += cells.all_inner_texts()
        page.clock.run_for(10_000)
    assert len(set(seen)) == 40
    assert {name.split()[-1] for name in seen} == set(givens)
    expect(page.locator("#section-name")).to_have_text("Open")
