import chess.pgn
import pytest
from click.testing import CliRunner

from tests.support import required_program
from tools import elo, match


def test_elo_and_its_interval():
    assert elo.elo(0.75) == pytest.approx(190.85, abs=0.01)
    low, high = elo.interval([0.25, 0.75] * 50)
    assert high == pytest.approx(-low) == pytest.approx(elo.elo(0.5 + 1.96 * 0.025))


def test_the_sequential_test_leans_the_right_way():
    assert elo.log_likelihood_ratio([0.5, 0.75] * 50, 0, 10) > elo.SPRT_BOUND
    assert elo.log_likelihood_ratio([0.5, 0.25] * 50, 0, 10) < -elo.SPRT_BOUND


@pytest.mark.parametrize(("game", "peer"), [("chess", "stockfish"), ("xiangqi", "fairy-stockfish")])
def test_a_peer_mates_a_random_mover_from_both_sides(tmp_path, game, peer):
    required_program(peer)
    file = tmp_path / "games.pgn"
    arguments = [game, peer, "random", "--games=2", "--limit=depth 6", f"--pgn={file}"]
    assert "+2 =0 -0, 100.0%" in CliRunner().invoke(match.main, arguments).stdout
    assert "faults" not in file.read_text()
    if game == "chess":
        with file.open() as pgn:
            records = [chess.pgn.read_game(pgn) for _ in range(2)]
        assert all(record.end().board().is_checkmate() for record in records)
        first, second = (list(record.mainline_moves()) for record in records)
        assert first[:4] == second[:4]
