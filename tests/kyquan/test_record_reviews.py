"""Reviews of records, with a real engine that the test runs by hand."""

import pytest
import sqlalchemy as sa

from game.catalog import GAMES
from game.grading.main_line import lines_in
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from kyquan.accounts import moderation, users
from kyquan.archive import quota
from kyquan.archive import store as records
from kyquan.computer.process import OUR_ENGINE, EngineProcess
from kyquan.db import database
from kyquan.play import timekeeper
from kyquan.reviews import store, work
from kyquan.reviews.tables import reviews
from tests.kyquan.library_support import Reader, pgn
from tests.support import CHESS

MISSED_MATE = "1. f3 e5 2. g4 Qg5 {Mine} 3. d4"  # Black could have mated on h4


@pytest.fixture(scope="module")
def searches(compiled_engines):
    engines = {game: EngineProcess(game, [*OUR_ENGINE, game], 0) for game in GAMES}
    for engine in engines.values():
        engine.warm_up()
    yield {game: work.search_with(engine, share=0.4) for game, engine in engines.items()}
    for engine in engines.values():
        engine.kill()


@pytest.fixture
def finish(app, searches):
    def run():
        with app.app_context():
            while due := store.due(now := timekeeper.now()):
                key, game, _ = due[0]
                work.work_on(store.claim(key, now), 600, searches[game])

    return run


@pytest.fixture
def an(app):
    return Reader(app, "An", is_account=True)


@pytest.fixture
def binh(app):
    return Reader(app, "Bình", is_account=True)


def imported(owner, text):
    """Its id, and the path of its review."""
    key = int(owner.upload(text)["path"].removeprefix("/r/"))
    return key, f"records/{key}/review"


def loaded(app, key):
    with app.app_context():
        return records.unchecked(key)


def count_reviews(app):
    with app.app_context(), database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(reviews))


def missed_win(person):
    return person.post("puzzles/chess/next", theme="missed")["puzzle"]


def test_the_findings_are_saved_once_and_change_nothing_that_was_there(app, an, finish):
    key, path = imported(an, pgn("1. f3 e5 2. g4! Qg5 {Mine} (2... d5) 3. d4", Black="an"))
    assert an.get(path)["error"] == "no-review"
    assert an.post(path)["done"] is False
    assert an.post(f"{path}/save")["error"] == "review-not-done"
    finish()
    report = an.get(path)
    assert (report["moves"][3]["label"], report["moves"][3]["best"]) == ("blunder", "d8h4")
    assert an.post(f"{path}/3", move="d8h4")["good"]

    assert an.post(f"{path}/save") == {"id": key, "is_copy": False}
    saved = loaded(app, key)
    assert [ply.move for ply in saved.plies] == ["f2f3", "e7e5", "g2g4", "d8g5", "d2d4"]
    assert saved.plies[2].glyphs == [1]
    miss = saved.plies[3]
    assert (miss.glyphs, miss.comment) == ([4], "Mine\nBlunder. It misses mate in 1.")
    assert miss.variations == [[Ply("d7d5")], [Ply("d8h4")]]
    assert an.get(path) == report
    an.client.post(f"/api/{path}/save", json={}, headers={"Accept-Language": "vi"})
    assert loaded(app, key) == saved

    puzzle = missed_win(an)  # since Black bears the name
    about = an.post(f"puzzles/{puzzle['id']}/move", moves=["d8h4"])["about"]
    assert (about["record_id"], about["game_id"], about["ply"]) == (key, None, 3)
    assert not puzzle["is_rated"]


def test_a_reader_gets_the_review_a_copy_and_puzzles_but_changes_nothing(app, an, binh, finish):
    key, path = imported(an, pgn(MISSED_MATE))
    before = loaded(app, key)
    assert binh.post(path)["error"] == "game-not-found"
    link = an.post("collections/1/share", link=True)["link"]
    binh.client.get(link[link.index("/collections") :])
    binh.post(path)
    finish()
    assert an.get(path)["puzzles"] == {"first": 0, "second": 1}
    assert missed_win(an) is missed_win(binh) is None
    for _ in range(2):
        assert binh.post(f"{path}/puzzles", side="second") == {}
        kept = binh.post(f"{path}/save")
    assert kept["is_copy"]
    assert binh.found("id") == [kept["id"]]
    assert loaded(app, kept["id"]).plies[3].variations == [[Ply("d8h4")]]
    assert loaded(app, key) == before
    assert missed_win(an) is None

    an.post("collections/1/share", link=False)
    assert binh.get(path)["error"] == binh.get(f"{path}/3")["error"] == "game-not-found"
    puzzle = missed_win(binh)
    assert binh.post(f"puzzles/{puzzle['id']}/move", moves=["d8h4"])["about"]["record_id"] is None
    assert missed_win(binh) is None


def test_a_review_goes_with_the_moves_that_it_was_of(app, an, finish):
    key, path = imported(an, pgn(MISSED_MATE))
    an.post(path)
    with app.app_context():
        [(first, _, _)] = store.due(timekeeper.now())
        revision = records.revision_of(records.unchecked(key))
    other = {"game": "chess", "start_fen": CHESS.start_fen, "plies": [{"move": "e2e4"}]}
    an.post(f"analysis/save?record={key}&revision={revision}", **other)
    assert an.get(path)["error"] == "no-review"
    assert an.get(path, of=first)["error"] == "record-changed"
    finish()
    assert count_reviews(app) == 0
    an.post(path)
    finish()
    assert len(an.get(path)["moves"]) == 1


def test_a_review_is_kept_for_as_long_as_its_record_can_come_back(app, an, binh, finish):
    (key, path), (_, others) = (imported(each, pgn("1. e4")) for each in (an, binh))
    an.post(path)
    binh.post(others)
    finish()

    def tidy_up():
        with app.app_context():
            store.drop_orphans()

    deletion = an.post("records/delete", ids=[key])["deletion"]
    assert an.get(path)["error"] == "game-not-found"
    tidy_up()
    an.post("records/restore", deletion=deletion)
    assert an.get(path)["done"]
    an.post("records/delete", ids=[key])
    an.post("records/forget-deleted")
    tidy_up()
    assert count_reviews(app) == 1
    with app.test_request_context():
        moderation.delete(users.find(binh.id))
    assert count_reviews(app) == 0


def test_findings_that_do_not_fit_the_quota_are_refused(app, an, finish, monkeypatch):
    key, path = imported(an, pgn(MISSED_MATE))
    before = loaded(app, key)
    an.post(path)
    finish()
    monkeypatch.setattr(quota, "ACCOUNT_MB", 0)
    assert an.post(f"{path}/save")["error"] == "records-full"
    assert loaded(app, key) == before


def test_a_record_is_no_way_round_fair_play(app, an, binh):
    chi, moves = Reader(app, "Chi"), "a2a4 h7h5 a1a3 h8h6"
    game_id = an.play(binh, moves, resigns=False, rated=True, days=3)
    _, near = imported(an, pgn("1. a4 h5 2. Ra3 Rh6 3. Rb3"))
    _, elsewhere = imported(an, pgn("1. d4 d5 2. c4 e6"))
    _, saved = imported(chi, pgn("1. a4 h5", Site=f"http://club/g/{game_id}"))
    assert an.post(near)["error"] == "own-slow-game"
    assert an.post(elsewhere)["done"] is False
    assert chi.post(saved)["error"] == "position-in-play"


@pytest.mark.parametrize("name", ["xiangqi", "chess960", "jieqi"])
def test_the_findings_of_any_game_can_be_exported_and_read_again(app, an, binh, finish, name):
    rules = GAMES[name]
    position, plies = rules.parse_fen(rules.example_fen), []
    for number in range(12):  # the last legal move is seldom a good one
        plies.append(Ply(rules.drawn(position, max(position.legal_moves), number)))
        position = position.after(plies[-1].move)
    key, path = imported(an, as_pgn(Record(name, rules.example_fen, plies)))
    an.post(path)
    finish()
    assert an.status(f"/r/{key}/review") == 200
    labels = [each["label"] for each in an.get(path)["moves"]]
    assert any(labels)
    for _ in range(2):
        an.post(f"{path}/save")
    saved = loaded(app, key)
    assert [bool(ply.glyphs) for ply in saved.plies] == list(map(bool, labels))
    marked = [ply for ply in saved.plies if ply.glyphs]
    assert all(ply.variations or ply.comment.count("Better: ") == 1 for ply in marked)
    again = binh.upload(an.client.get(f"/r/{key}/pgn").text)
    assert again["problems"] == 0
    assert loaded(app, int(again["path"][3:])).plies == saved.plies


def test_a_game_that_was_played_here_keeps_its_findings_in_a_record(app, an, binh, finish):
    path = f"games/{an.play(binh, 'f2f3 e7e5 g2g4 d8g5')}/review"
    binh.post(path)
    finish()
    assert loaded(app, binh.post(f"{path}/save")["id"]).plies[3].variations == [[Ply("d8h4")]]
    assert binh.explored() == {"f2f3": (1, 0, 0)}


def test_play_that_went_on_after_a_repetition_is_reviewed(an, finish):
    moves = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4"
    _, path = imported(an, pgn(moves, FEN=CHESS.start_fen.replace("rnbq", "rnb1")))
    an.post(path)
    finish()
    chances = an.get(path)["chances"]
    assert len(chances) == 10
    assert min(chances) > 80  # White is a queen up throughout, and no draw is in sight


@pytest.mark.parametrize(
    ("fen", "moves", "reviewed"),
    [
        (CHESS.start_fen, "e2e4 0000 d2d4", 1),
        (CHESS.start_fen, "0000 e7e5", 0),
        ("4k3/8/8/8/8/8/4p3/4K3 w - - 0 1", "e1e2 e8e7 e2e3", 1),
        ("4k3/8/8/8/8/8/R7/4K3 w - - 98 80", "a2a3 e8e7 a3a4", 2),
    ],
)
def test_a_review_ends_where_the_rules_allow_no_more_play(fen, moves, reviewed):
    assert len(lines_in(Record("chess", fen, list(map(Ply, moves.split()))))) == reviewed + 1
