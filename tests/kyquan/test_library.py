"""Searching, and the explorer."""

import random
import re
from collections import Counter

import chess
import pytest
import sqlalchemy as sa

from kyquan.accounts import moderation, users
from kyquan.archive import position_index, tables
from kyquan.db import database
from kyquan.library import played_games, search
from tests.kyquan.library_support import Reader, pgn
from tests.support import XIANGQI, line_of

GAMES = (
    pgn("e4 c5", Event="Hà Nội", White="Nguyễn Văn An", Black="Đặng Bình", Date="2020.03.01"),
    pgn("d4 d5", "0-1", Event="Huế", White="Carlsen, Magnus", Black="Nguyen Van An", Date="2021"),
    pgn("C2=5 C8=5", "1/2-1/2", Event="全國賽", Red="趙國榮", Black="Trần Hùng", Date="19990423"),
)


def fen_after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board.fen(en_passant="fen")


def test_each_filter_and_order(app):
    an = Reader(app, "An")
    an.upload(*GAMES)
    Reader(app, "Chi").upload(pgn("c4", Event="Hers", White="Nguyễn Văn An"))
    for query, events in [
        ({"player": " ", "event": ""}, ["全國賽", "Huế", "Hà Nội"]),
        ({"player": "NGUYEN van an"}, ["Huế", "Hà Nội"]),
        ({"player": "an"}, ["Huế", "Hà Nội"]),
        ({"player": "dang binh"}, ["Hà Nội"]),
        ({"player": "magnus carl"}, ["Huế"]),
        ({"player": "国荣"}, ["全國賽"]),
        ({"player": "趙榮"}, []),
        ({"player": "%"}, []),
        ({"player": "Nguyễn", "side": "second"}, ["Huế"]),
        ({"player": "an", "opponent": "binh"}, ["Hà Nội"]),
        ({"player": "carlsen", "result": "won"}, []),
        ({"player": "carlsen", "result": "lost"}, ["Huế"]),
        ({"event": "ha noi"}, ["Hà Nội"]),
        ({"result": "1/2-1/2"}, ["全國賽"]),
        ({"game": "chess", "sort": "first"}, ["Huế", "Hà Nội"]),
        ({"from": "2020", "sort": "oldest"}, ["Hà Nội", "Huế"]),
        ({"from": "1999-04-23", "to": "2020"}, ["全國賽", "Hà Nội"]),
        ({"to": "2020-02"}, ["全國賽"]),
        ({"opening": "sicilian"}, ["Hà Nội"]),
        ({"opening": "Thuận pháo"}, ["全國賽"]),
        ({"fen": fen_after("d4")}, ["Huế"]),
        ({"fen": chess.STARTING_FEN, "player": "binh"}, ["Hà Nội"]),
        ({"fen": line_of(XIANGQI, None, ["b2e2", "b7e7"]).fen}, ["全國賽"]),
    ]:
        assert (an.found(**query), an.get("records", **query)["total"]) == (events, len(events)), (
            query
        )
    assert an.get("records", to="soon")["error"] == "bad-date"
    assert "is not a date" in an.client.get("/records?to=soon").text
    assert Reader(app).get("records")["total"] == 0


def test_pages_and_a_count_that_stops(app, monkeypatch):
    monkeypatch.setattr(search, "MOST_COUNTED", 25)
    an = Reader(app, "An")
    an.upload(*(pgn("e4", Event=number, White="An") for number in range(30)))
    for query in ({"result": "1-0"}, {"fen": fen_after("e4")}):
        first, second = (an.get("records", **query, page=page) for page in (1, 2))
        assert [(each["total"], each["is_capped"]) for each in (first, second)] == [
            (25, True),
            (30, False),
        ]
        assert [each["event"] for each in first["records"] + second["records"]] == [
            *map(str, range(29, -1, -1))
        ]
        assert len(an.get("records/ids", **query)["ids"]) == 30
    assert [an.get("records", **query)["total"] for query in ({}, {"player": "an"})] == [30, 30]


def test_transpositions_count_and_a_game_counts_once(app):
    an = Reader(app, "An")
    an.upload(
        pgn("e4 e6 d4 d5"),
        pgn("d4 e6 e4 d5", "1/2-1/2"),
        pgn("Nf3 Nf6 Ng1 Ng8 " * 4 + "e4 e6 d4 c5", "0-1"),
        pgn("e4 e6 d4 Ke7 Ke2 Ke8 Ke1 b6"),
        pgn("c4", "*"),
    )
    # The last of those four is there again without its castling rights.
    expected = {"d7d5": (1, 1, 0), "c7c5": (0, 0, 1), "e8e7": (1, 0, 0)}
    assert an.explored(fen=fen_after("e4 e6 d4").replace(" 0 2", " 7 30")) == expected
    assert an.explored() == {"e2e4": (2, 0, 0), "d2d4": (0, 1, 0), "g1f3": (0, 0, 1)}
    assert "c2c4" in an.explored(unfinished="true")
    assert len(an.get("explorer", game="chess", fen=fen_after("e4 e6 d4 d5"))["games"]) == 2


def test_mirror_images_count_when_asked(app):
    an = Reader(app, "An")
    an.upload(pgn("C2=5 H8+7"), pgn("C8=5 H2+3", "0-1"))
    fen = line_of(XIANGQI, None, ["h2e2"]).fen
    assert an.explored("xiangqi", fen=fen) == {"h9g7": (1, 0, 0)}
    assert an.explored("xiangqi", fen=fen, mirror="true") == {"h9g7": (1, 0, 1)}
    assert an.explored("xiangqi", mirror="true") == {"h2e2": (1, 0, 0), "b2e2": (0, 0, 1)}


def test_the_index_follows_every_change(app, monkeypatch):
    """Against python-chess, with shelves and an opening short enough for all paths to be taken."""
    monkeypatch.setattr(position_index, "_SHELF", 4)
    monkeypatch.setattr(position_index, "_EARLY_PLIES", 3)
    an, chance, games = Reader(app, "An"), random.Random(1), {}
    for number in range(1, 41):
        board, steps = chess.Board(), {}
        for _ in range(8):
            move = chance.choice([each for each in board.legal_moves if each.uci()[0] in "fg"][:3])
            steps.setdefault(board.epd(), move.uci())
            board.push(move)
        steps.setdefault(board.epd(), None)
        games[number] = (steps, pgn(chess.Board().variation_san(board.move_stack), Event=number))
    an.upload(*(text for _, text in games.values()))
    other = an.post("collections", name="Other")["id"]
    an.post("records/move", ids=chance.sample(list(games), 15), collection=other)
    an.post("records/delete", ids=chance.sample(list(games), 9), deletion="back")
    an.post("records/restore", deletion="back")
    for number in an.post("records/delete", ids=(gone := chance.sample(list(games), 9))) and gone:
        del games[number]
    for epd, _ in Counter(epd for steps, _ in games.values() for epd in steps).most_common(25):
        reached = {number: steps[epd] for number, (steps, _) in games.items() if epd in steps}
        counts = Counter(filter(None, reached.values()))
        assert an.explored(fen=epd) == {move: (count, 0, 0) for move, count in counts.items()}
        assert an.found("id", fen=epd) == sorted(reached, reverse=True)[:24]
    an.post("records/delete", ids=list(games))
    with app.app_context(), database.read() as connection:
        for table in (tables.position_lists, tables.position_counts, tables.name_words):
            assert connection.execute(sa.select(table)).all() == []


def test_played_games_are_found_with_the_imported_and_only_the_public_by_others(app):
    an, binh, chi = (Reader(app, name) for name in ("An", "Bình", "Chi"))
    first = an.play(binh, "e2e4 e7e5", public=True)
    binh.play(an, "d2d4 d7d5", public=False)
    an.play(binh, "c2c4 c7c5", public=True, resigns=False)
    an.upload(pgn("e4 c5", "0-1", White="An"))
    assert an.explored(unfinished="true") == {"e2e4": (1, 0, 1), "d2d4": (1, 0, 0)}
    assert an.explored(side="first") == {"e2e4": (1, 0, 1)}
    assert an.explored(side="second") == {"d2d4": (1, 0, 0)}
    assert an.found("game_id", result="won") == [first]
    assert an.get("records", player="binh")["total"] == 2
    for other in (chi, Reader(app)):
        assert other.explored(source="site", unfinished="true") == {"e2e4": (1, 0, 0)}
        assert other.explored() == other.explored(source="shared") == {}
        assert other.found("game_id", source="site") == [first]
    assert an.post("records/delete", ids=an.found("id", player="binh"))["count"] == 0

    # With notes it is another record, but still one game.
    noted = an.upload(an.client.get(f"/g/{first}/pgn").text.replace("e5", "e5 {Mine}"), name="n")
    assert (noted["added"], an.explored()["e2e4"]) == (1, (1, 0, 1))
    assert an.explored(collection=noted["collection"]) == {"e2e4": (1, 0, 0)}


def test_a_played_game_is_found_by_what_its_card_says(app):
    an = Reader(app, "An")
    game = an.post("games", game="chess", opponent="computer", level=3)
    an.arrive().send("act", id=game["id"], type="move", step=0, move="e2e4")
    an.send("act", id=game["id"], type="resign")
    an.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "vi"
    assert an.found("second", opponent="may cap 3") == ["Máy cấp 3"]
    assert an.found(event="giao hữu") == ["Ván giao hữu tại Kỳ Quán"]
    assert an.found(opponent="Máy cấp 4") == an.found(event="giao hữu tại nhà") == []

    days = {}
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati"):  # which never share a date
        an.client.set_cookie("zone", zone)
        (days[zone],) = an.found("date")
    for zone, own in days.items():
        an.client.set_cookie("zone", zone)
        for day in days.values():
            assert an.found("date", **{"from": day, "to": day}) == [day] * (day == own)


def test_records_that_bear_a_new_name_become_ones_own(app):
    guest = Reader(app, "Khách")
    guest.upload(pgn("e4", Event="A", White="Le Cuong"), pgn("d4", Event="B", Black="Le Cuong"))
    assert guest.found(result="won") == []
    guest.post("guest", name="Lê Cường")
    assert (guest.found(result="won"), guest.found(result="lost")) == (["A"], ["B"])
    assert guest.explored(side="first") == {"e2e4": (1, 0, 0)}
    assert guest.found(sort="order") == ["A", "B"]


def test_played_games_follow_a_new_name_a_login_and_a_deleted_account(app):
    an, guest, account = Reader(app, "An"), Reader(app, "Bình"), Reader(app, "Chi", is_account=True)
    an.play(guest, "e2e4 e7e5", public=True)
    assert an.found("second", player="binh") == ["Bình"]
    guest.post("guest", name="Dũng")
    with app.app_context():
        played_games.follow_new_names()
    assert (an.found("second", player="dung"), an.found(player="binh")) == (["Dũng"], [])
    guest.log_in("Chi")
    assert account.explored(side="second") == {"e2e4": (1, 0, 0)}
    with app.app_context():
        moderation.delete(users.find(account.id))
    for source in ("mine", "site"):
        assert (an.found("second", source=source), an.found(source=source, player="chi")) == (
            [None],
            [],
        )
    assert an.explored() == {"e2e4": (1, 0, 0)}


@pytest.mark.parametrize("path", ["explorer", "records"])
def test_fair_play(app, path):
    an, binh, chi = (Reader(app, name, is_account=True) for name in ("An", "Bình", "Chi"))
    an.play(binh, "a2a3 h7h6", rated=True, resigns=False)
    assert an.get(path, fen=chess.STARTING_FEN)["error"] == "no-help-during-play"
    assert chi.get(path, fen=fen_after("a3 h6"))["error"] == "position-in-play"
    assert "error" not in chi.get(path, fen=chess.STARTING_FEN) | an.get("records", player="an")


def test_a_card_without_names_shows_its_event_or_else_the_two_sides(app):
    an = Reader(app, "An")
    an.upload(pgn("1. e4"), pgn("1. d4", Event="Lesson one"))
    names = re.findall(r"<strong>([^<]*)</strong></span>", an.client.get("/records").text)
    assert names == ["Lesson one", "White", "Black"]
