from game import openings
from tests.support import CHESS, XIANGQI, line_of


def name_after(rules, moves):
    return openings.name_of(rules.name, line_of(rules, None, moves).fen)


def test_every_line_is_legal_and_has_a_position_of_its_own(game):
    listed = [name["en"] for name, _ in openings.lines(game)]
    assert len(listed) >= {"chess": 150, "xiangqi": 50}[game]
    assert {name["en"] for name in openings.book(game).names.values()} == set(listed)


def test_transpositions_count():
    name = {"en": "Nimzo-Indian Defence", "vi": "Phòng thủ Nimzo-Ấn Độ"}
    assert name_after(CHESS, "c2c4 e7e6 b1c3 f8b4 d2d4 g8f6") == name


def test_mirror_images_count():
    assert (
        name_after(XIANGQI, "h2e2 h7e7")["vi"]
        == name_after(XIANGQI, "b2e2 b7e7")["vi"]
        == "Thuận pháo"
    )
    assert name_after(XIANGQI, "b2e2 h7e7")["vi"] == "Nghịch pháo"


def test_unsound_lines_are_named_but_not_played():
    assert name_after(CHESS, "g2g4")["en"] == "Grob's Attack"
    first_moves = openings.sound_moves("chess", CHESS.start_fen)
    assert "g2g4" not in first_moves
    assert {"e2e4", "d2d4", "c2c4"} <= set(first_moves)
