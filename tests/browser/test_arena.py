"""A class hour, from creating the arena to its standings, with a restart in the middle."""

import re

from playwright.sync_api import expect

from tests.support import MATES
from tools.server import wait_until

AT_A_BOARD = re.compile(r"/g/\w+$")


def create(teacher):
    teacher.press("New arena")
    teacher.page.fill('[name="title"]', "Lớp <5A>")
    teacher.choose("game", "chess")
    teacher.press("Create")
    return teacher.page.locator(".arena-code").text_content()


def test_a_class_hour(own_server, visit):
    server = own_server
    teacher = visit(server, "/arenas", server.player("Cô Lan", "long enough"))
    code = create(teacher)
    path, home = f"arenas/{code}", re.compile(f"/a/{code}$")

    binh = server.player("Bình")
    binh.post(f"{path}/join")
    an = visit(server, "/tournaments", phone=True)
    an.page.fill('[name="code"]', code.upper())
    an.press("Continue")
    an.page.fill('#join [name="name"]', "An")
    an.press("Join the arena")
    expect(an.page.locator("#own")).to_contain_text("You are in, An")
    wall = visit(server, f"/a/{code}/projector").page
    expect(wall.locator("#heading")).to_have_text("Players: 2")

    teacher.press("Start the arena")
    expect(an.page).to_have_url(AT_A_BOARD)
    expect(an.page.locator("#tournament")).to_contain_text("Lớp <5A> · Time left")
    expect(wall.locator("#live .board img")).to_have_count(32)
    game = f"games/{an.page.url.rpartition('/')[2]}"
    for own, reply in zip(MATES["chess"][::2], MATES["chess"][1::2], strict=True):
        an.move(own, by="tap")
        wait_until(lambda: binh.get(game)["turn"] == "second")
        binh.move(binh.get(game), reply)
    binh.post(f"{path}/pause")
    expect(an.page).to_have_url(home)
    an.press("Take a break")
    expect(an.page.locator("#own")).to_contain_text("You are on a break")
    expect(wall.locator(".arena-points")).to_have_text(["2", "0"])

    binh.disconnect()
    server.kill()
    expect(an.page.locator("#offline")).to_be_visible()
    server.start()
    server.player("Chi").post(f"{path}/join")
    an.press("Play on")
    expect(an.page).to_have_url(AT_A_BOARD)
    expect(an.page.locator("#table")).to_contain_text("Chi")

    teacher.press("Change Chi")
    teacher.page.fill('#arena-player [name="name"]', "Kim Chi")
    teacher.press("Save")
    expect(teacher.page.locator("#standings")).to_contain_text("Kim Chi")
    teacher.press("+5 min")
    expect(wall.locator("#arena-terms")).to_contain_text("35 min")
    teacher.press("End now")
    teacher.page.click("#confirm-yes")
    expect(an.toast).to_contain_text("it does not count")
    expect(wall.locator("#time-left")).to_have_text("Finished")
    with teacher.page.expect_download() as download:
        teacher.page.get_by_text("Standings for Excel").click()
    assert "1,Bình,2,1,1,2" in download.value.path().read_text(encoding="utf-8-sig")
