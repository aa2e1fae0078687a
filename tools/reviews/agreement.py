"""Review the games that `tools.reviews.peers` scored, and compare our faults with the peer's.

\b
    python -m tools.reviews.agreement ../review-data

A peer's score becomes a winning chance by the curve that `tools.reviews.curve` fitted to that peer.
A blunder is matched when the other side calls the same move a mistake or a blunder.
"""

import json
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from game.catalog import GAMES
from game.grading.chances import Curve, Label, label_for
from game.grading.grades import grades
from game.grading.survey import Opinion, Search, Survey, lines_of, loss
from game.line import Line
from game.rules import Rules
from kyquan.computer.process import OUR_ENGINE, EngineProcess
from kyquan.reviews.work import search_with
from tools.reviews.curve import fitted, samples_by_game
from tools.reviews.samples import PEERS

_LICHESS = Curve(298)  # the curve that Lichess uses for Stockfish


def our_losses(rules: Rules[Any], moves: Sequence[str], search: Search) -> list[float]:
    start = Line.starting_at(rules.parse_fen(rules.start_fen))
    line = reduce(lambda each, move: each.then(rules, move), moves, start)
    survey = Survey(rules, lines_of(rules, line), [])
    while not survey.is_done:
        survey.advance(search)
    return [each.loss for each in grades(survey)]


def peer_losses(curve: Curve, scored: dict[str, Any]) -> list[float]:
    seen = [Opinion(score, (move,)) for move, score in scored["answers"]]
    return [loss(curve, seen[ply], move, seen[ply + 1]) for ply, move in enumerate(scored["moves"])]


def matched(these: Sequence[float], those: Sequence[float]) -> str:
    pairs = zip(map(label_for, these), map(label_for, those), strict=True)
    others = [other for label, other in pairs if label is Label.BLUNDER]
    count = sum(other in (Label.MISTAKE, Label.BLUNDER) for other in others)
    return f"{count} of {len(others)} ({count / max(len(others), 1):.1%})"


def compare(folder: Path, game: str, search: Search) -> None:
    files = sorted(folder.glob(f"{game}-peer-*.json"))
    if not files:
        raise click.ClickException(f"First run: python -m tools.reviews.peers {folder}")
    played = [json.loads(file.read_text(encoding="utf-8")) for file in files]
    ours = [
        each
        for scored in tqdm(played, desc=game, unit="game")
        for each in our_losses(GAMES[game], scored["moves"], search)
    ]
    click.echo(f"{game}: {len(played)} games, {len(ours)} moves, against {PEERS[game][0]}")
    own_curve = fitted(samples_by_game(folder, game, "peer"))
    for name, curve in (("its own curve", own_curve), ("Lichess's curve", _LICHESS)):
        theirs = [each for scored in played for each in peer_losses(curve, scored)]
        click.echo(
            f"  on {name}: we mark {matched(theirs, ours)} of its blunders,"
            f" and it confirms {matched(ours, theirs)} of ours"
        )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    for game in GAMES:
        engine = EngineProcess(game, [*OUR_ENGINE, game], niceness=0)
        try:
            engine.warm_up()
            compare(folder, game, search_with(engine))
        finally:
            engine.kill()


if __name__ == "__main__":
    main()
