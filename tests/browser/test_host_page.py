"""A host's evening, from the launcher's link to Stop, with a player on the site."""

import pytest
from playwright.sync_api import expect

from kyquan.settings import Settings
from tests.browser.test_every_page import faults_of
from tests.kyquan.host_support import PASSWORD, new_secret
from tests.support import assert_no_traceback
from tools.server import Server


@pytest.fixture
def club(tmp_path, compiled_engines):
    with Server(tmp_path, environment={"KYQUAN_PUBLIC_URL": "http://club.test"}) as running:
        yield running
    assert_no_traceback(running.log.read_text())


def open_host_page(club, visit, player=None, **options):
    link = f"/host#{new_secret(Settings(club.folder / 'data'))}"
    screen = visit(club, link, player, **options)
    expect(screen.page.locator("#address")).to_have_text("http://club.test")
    assert "#" not in screen.page.url
    return screen.page, link


def press(page, selector):
    expect(page.locator("html.shielded")).to_have_count(0)
    page.click(selector)


def show(page, part):
    press(page, f'#parts [value="{part}"]')


def test_a_pupil_is_listed_as_a_pupil(club, visit):
    club.player("Lan", PASSWORD).post("classes", name="5A", pupils=["Chi"])
    page, _link = open_host_page(club, visit)
    show(page, "people")
    expect(page.locator("#found .tag")).to_have_text(["Pupil"])
    expect(page.locator("#found a")).to_have_text(["Lan"])


def test_a_message_links_only_to_what_the_host_may_open(club, visit):
    teacher, chi, an = club.player("Lan", PASSWORD), club.player(), club.player("An")
    group = teacher.post("classes", name="5A", pupils=["Chi"])
    teacher.post(f"classes/{group['id']}/settings", chat=True)
    chi.post("enter", key=group["pupils"][0]["key"])
    for other in (chi, an):
        room = teacher.post("games", game="chess", opponent="friend")["id"]
        other.post(f"games/{room}/join")
        for player in (teacher, other):
            player.post(f"games/{room}/chat", text="Hello")
    page, _link = open_host_page(club, visit)
    show(page, "people")
    press(page, '#search [value="messages"]')
    expect(page.locator("#found li")).to_contain_text(["An", "Lan", "Chi", "Lan"])
    links = ["An", "Open the game", "Lan", "Open the game", "Lan"]
    expect(page.locator("#found a")).to_have_text(links)


def test_a_host_moderates_restores_and_stops(club, visit, tmp_path):
    an = club.player("An")
    page, link = open_host_page(club, visit, club.player("Lan", PASSWORD))
    expect(visit(club, link).page.locator("#door .error")).to_contain_text("has been used")
    press(page, '#pass [value="promote"]')
    expect(page.locator('#pass [value="promote"]')).to_have_count(0)

    binh = club.player("Bình")
    room = an.post("games", game="chess", opponent="friend", side="first")
    state = binh.move(an.move(binh.post(f"games/{room['id']}/join"), "e2e4"), "e7e5")
    binh.post(f"games/{room['id']}/chat", text="<i>rude</i>")
    phone = visit(club, f"/g/{room['id']}", an, phone=True).page
    expect(phone.locator("#messages")).to_contain_text("<i>rude</i>")
    show(page, "people")
    press(page, '#search [value="messages"]')
    press(page, '#found [aria-label="Remove"]')
    press(page, "#confirm-yes")
    expect(phone.locator("#messages li")).to_have_count(0)

    show(page, "backups")
    with page.expect_download() as download:
        press(page, '#keeping [value="download"]')
    download.value.save_as(file := tmp_path / "saved.db")
    an.move(state, "g1f3")
    expect(phone.locator("#moves")).to_contain_text("Nf3")
    expect(page.locator("#keeping[aria-busy]")).to_have_count(0)
    page.set_input_files("#backup-file", club.log)
    expect(page.locator("#keeping .error")).to_contain_text("not a whole Kỳ Quán backup")
    page.set_input_files("#backup-file", file)
    expect(page.locator("#confirm")).to_contain_text("People: 3 (now 3)")
    with phone.expect_navigation():
        press(page, "#confirm-yes")
    expect(page.locator("#shelf")).to_contain_text("Before a restore")
    expect(phone.locator("#moves")).to_contain_text("e5")
    expect(phone.locator("#moves")).not_to_contain_text("Nf3")

    show(page, "site")
    press(page, '#server [value="stop"]')
    press(page, "#confirm-yes")
    expect(page.locator("#stopped")).to_be_visible()
    assert club.process.wait(20) == 0
    assert not (club.folder / "data/kyquan.db-wal").exists()


def test_every_part_fits_a_phone_and_the_poster_one_sheet(club, visit):
    club.player("Nguyễn Hoàng Phương Anh", PASSWORD)
    page, _ = open_host_page(club, visit, phone=True, locale="vi", reduced_motion="reduce")
    show(page, "site")
    page.fill("#naming input", name := "Câu lạc bộ cờ Trường Tiểu học Kim Đồng")
    press(page, "#naming button")
    expect(page.locator(".brand")).to_contain_text(name)
    for part in ("join", "backups", "site", "people"):
        show(page, part)
        assert faults_of(page) == [], part
    press(page, "#found button")
    assert faults_of(page) == []
    page.fill("#rename input", "Phương Anh")
    press(page, "#rename button")
    expect(page.locator("#found strong")).to_have_text("Phương Anh")

    page.goto("/host/poster")
    page.fill('#wifi [name="name"]', "Lop5A")
    expect(page.locator("#network")).to_contain_text("Lop5A")
    assert faults_of(page) == []
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
