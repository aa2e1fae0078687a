"""Importing, replaying and exporting."""

from playwright.sync_api import expect

ANNOTATED = '[Event "Club night"]\n1. e4 c5 {Sharp} (1... e5 2. Nf3 Nc6 3. Bb5) 2. Nf3 1-0'


def test_a_pasted_game_is_replayed_with_its_variation(server, visit):
    screen = visit(server, "/records", phone=True)
    screen.page.fill("#import [name=name]", "An")
    screen.page.fill("#import textarea", ANNOTATED)
    screen.press("Import")
    expect(screen.page.locator("#tree .comment")).to_have_text("Sharp")
    screen.press("Last move")
    expect(screen.page.locator("#opening")).to_have_text("Sicilian Defence")
    screen.press("1… e5")
    screen.page.keyboard.press("End")
    expect(screen.page.locator("#opening")).to_have_text("Ruy López")
    screen.page.evaluate("scrollTo(0, 0)")
    assert screen.drawn_pieces()["b5"] == "wb"

    screen.press("Delete")
    screen.page.click("#confirm-yes")
    expect(screen.page.get_by_text("Games that you import are kept here")).to_be_visible()
    screen.press("Bring back")
    expect(screen.page.locator("#found a.game-card")).to_have_count(1)


def test_chosen_and_dropped_files_are_imported_with_a_report(server, visit):
    screen = visit(server, "/records", server.player("An"))
    expect(screen.page.locator("#files")).to_be_enabled()
    files = {"a.pgn": ANNOTATED.encode(), "b.txt": "1. 炮二平五 马８进６".encode("gbk")}
    screen.page.set_input_files(
        "#files",
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()],
    )
    expect(screen.page.locator(".counts")).to_have_text(
        [f"Imported: 1 · Already here: 0 · Problems: {count}" for count in (1, 0)]
    )
    expect(screen.page.locator(".problems")).to_contain_text("Game 1, move 1... 马8进6")
    expect(screen.page.locator("#found a.game-card")).to_have_count(2)
    expect(screen.page.locator(".collections strong")).to_have_text(["b", "a"])

    screen.page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["P2-5 P8-5"], "c.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(screen.page.locator("#tree button")).to_have_text(["1. C2=5", "C8=5"])


def test_a_live_game_names_its_opening_and_is_exported(table):
    screen, _ = table("xiangqi", "h2e2 h7e7", screen={"locale": "vi"})
    expect(screen.page.locator("#opening")).to_have_text("Thuận pháo")
    screen.press("Xuất")
    expect(screen.page.locator("#fen")).to_have_value(
        "rnbakabnr/9/1c2c4/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2"
    )
    for button, content in (("PGN", b"1. C2=5 C8=5 *"), ("Hình ảnh", b"\x89PNG")):
        with screen.page.expect_download() as download:
            screen.press(button)
        assert content in download.value.path().read_bytes()
    screen.choose("notation", "chinese")
    screen.press("Biên bản")
    expect(screen.page.locator(".sheet td")).to_have_text(["炮二平五", "炮８平５"])
