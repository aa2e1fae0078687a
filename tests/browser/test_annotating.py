"""A record is drawn on, tagged, played through, reviewed and guessed."""

import io
import re

import chess.pgn
import pytest
from playwright.sync_api import expect

from tests.kyquan.library_support import pgn


@pytest.fixture
def record(server, visit):
    """Imports a text as An, and opens its last game."""

    def open_record(text, **options):
        an = server.player("An")
        path = an.http.post(f"{server.url}/api/records", data=text.encode()).json()["path"]
        screen = visit(server, path, an, **options)
        expect(screen.page.locator("#open-save")).to_be_enabled()
        return screen, lambda: an.http.get(f"{server.url}{path}/pgn").text

    return open_record


def save(screen):
    with screen.page.expect_navigation():
        screen.page.click("#save [value=replace]")


def test_shapes_come_in_with_a_file_and_leave_in_one(record):
    screen, exported = record(pgn("1. e4 {Good [%clk 0:01:00] [%csl Rd5,Gi9][%cal Ye7e5]} e5"))
    page, shapes = screen.page, screen.page.locator(".shapes [data-ink]")
    page.click("#forward")
    expect(shapes).to_have_count(2)
    expect(page.locator("#comment")).to_have_value("Good")
    expect(page.locator("#unsaved")).to_be_hidden()
    screen.drag("g1", "f3", "right")
    screen.cell("a4").click()  # which rubs out nothing that is saved
    page.click("#pen")
    page.click("#inks [data-ink=B]")
    screen.drag("e7", "e5")
    screen.cell("h5").click()
    page.click("#forward")
    expect(shapes).to_have_count(0)
    expect(page.locator("#inks")).to_be_hidden()
    page.reload()
    expect(page.locator("#unsaved")).to_be_visible()
    page.click("#open-save")
    save(screen)

    first = chess.pgn.read_game(io.StringIO(exported().replace("Gi9,", ""))).next()
    drawn = {arrow.pgn() for arrow in first.arrows()}
    assert (drawn, first.clock()) == ({"Rd5", "Bh5", "Gg1f3", "Be7e5"}, 60)


def test_tags_are_added_changed_and_removed(record):
    screen, exported = record(pgn("1. e4", Date="2020.01.02", ECO="B00", Mode="OTB"), phone=True)
    page, rows = screen.page, screen.page.locator(".tag-row")
    screen.press("Edit the tags")
    page.get_by_label("Date").fill("2021.03.04")
    rows.last.get_by_role("button").click()
    screen.press("Add a tag")
    rows.last.get_by_label("Value").fill('Cô "Lan"')
    for name, problem in (("My tag", "one word"), ("fen", "written for you"), ("ECO", "twice")):
        rows.last.locator("input").first.fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#save .error")).to_contain_text(problem)
    rows.last.locator("input").first.fill("Annotator")
    save(screen)
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', exported()))
    assert (tags["Date"], tags["ECO"], tags["Annotator"]) == ("2021.03.04", "B00", r"Cô \"Lan\"")
    assert "Mode" not in tags


def test_autoplay_runs_to_the_end_unless_someone_takes_a_hand(record):
    screen, _ = record(pgn("1. e4 e5 2. Nf3 Nc6"))
    page, title = screen.page, screen.page.locator("#notes-title")
    button = page.locator("#autoplay")
    button.click()
    screen.press("Fast")
    expect(title).to_have_text("2… Nc6")
    expect(button).to_have_attribute("aria-pressed", "false")
    page.clock.install()
    button.click()
    page.click("#to-end")
    page.click("#to-start")
    page.clock.run_for(5000)
    expect(title).to_have_text("Before the first move")


def test_a_record_is_reviewed_and_keeps_the_findings(record):
    screen, exported = record(pgn("1. f3 e5 2. g4 Qg5 3. d4", White="Chi", Black="Dũng"))
    page = screen.page
    page.click("#review")
    expect(page.locator("#accuracies")).to_contain_text("Dũng")
    expect(page.locator("#keeping")).to_be_visible(timeout=120_000)
    screen.press("Make Black's missed wins my puzzles (1)")
    expect(page.locator("#puzzle-offers a")).to_be_visible()
    screen.press("Save the findings in the record")
    expect(page.locator("#tree")).to_contain_text("It misses mate in 1.")
    assert "( 2... Qh4# )" in " ".join(exported().split())
    page.goto("/puzzles/chess?theme=missed")
    screen.move("d8h4")
    page.get_by_role("link", name="See the review of this game").click()
    expect(page.locator("#verdict")).to_contain_text("2… Qg5")


def test_a_game_is_guessed_move_by_move(record):
    text = "1. e4 {The centre} e5 {Now attack it} 2. Nf3 (2. Bc4) (2. Qh5? {Too soon}) Nc6 3. Bb5"
    screen, _ = record(pgn(text), phone=True)
    page, prompt = screen.page, screen.page.locator("#prompt")
    page.click("#guess")
    screen.move("e2e5", by="tap")
    expect(screen.toast).to_be_visible()
    screen.move("e2e4", by="tap")
    expect(page.locator("#so-far b")).to_have_text(["1. e4", "1… e5"])
    expect(prompt).to_contain_text("The centre")
    expect(page.locator("#so-far")).not_to_contain_text("Now attack it")
    screen.move("f1c4", by="tap")
    expect(prompt).to_contain_text("2. Bc4 is in the notes")
    screen.move("g1f3", by="tap")
    screen.move("a2a3", by="tap")
    expect(prompt).to_contain_text("That is not the move")
    expect(screen.cell("f1")).to_have_class(re.compile("movable"))
    screen.type_move("Bb5")
    expect(prompt).to_contain_text("Found at the first try: 2 of 3")


def test_a_repertoire_is_asked_until_every_line_is_known(record):
    one = pgn("1. e4 c5 (1... f5? {Never}) 2. Nf3 (2. c3 d5 3. exd5) d6", "*")
    screen, _ = record(one + pgn("1. d4 Nf6", "*"))
    page, prompt = screen.page, screen.page.locator("#prompt")
    page.click(".chapters a:not(.button)")
    page.get_by_role("link", name="Guess the move").click()
    screen.choose("side", "second")
    screen.move("f7f5")
    expect(prompt).to_contain_text("Never")
    for move in ("c7c5", "d7d6"):
        screen.move(move)
    expect(prompt).to_contain_text("It will come again")
    screen.press("Next line")
    for move in ("c7c5", "d7d5"):
        screen.move(move)
    expect(prompt).to_contain_text("Lines: 1 / 3")
    page.reload()
    for move in ("c7c5", "d7d6"):
        screen.move(move)
    screen.press("Next line")
    screen.move("g8f6")
    expect(prompt).to_contain_text("You know every line")


def test_what_a_covered_piece_was_is_no_part_of_the_guess(record):
    screen, _ = record(pgn("1. C2=5=H H8+7=P 2. P3+1=R", Variant="Jieqi"))
    screen.page.click("#guess")
    screen.move("h2e2")
    expect(screen.cell("g3")).to_have_class(re.compile("movable"))
    screen.type_move("P3+1")
    expect(screen.page.locator("#prompt")).to_contain_text("Found at the first try: 2 of 2")


def test_an_accounts_unsaved_moves_wait_for_it_and_nobody_else(server, visit):
    screen = visit(server, "/analysis?game=chess", server.player("Drafter", "long enough"))
    page, cookies = screen.page, screen.page.context.cookies()
    screen.move("e2e4")
    expect(page.locator("#unsaved")).to_be_visible()
    for signed_in, count in (([], 0), (cookies, 1)):
        page.context.clear_cookies()  # as when it is logged out from another device
        page.context.add_cookies(signed_in)
        page.reload()
        expect(page.locator("#open-save")).to_be_enabled()
        expect(page.locator("#tree button")).to_have_count(count)
