"""Review the games that `tools.reviews.peers` scored, and compare our mistakes with the peer's.

\b
    python -m tools.reviews.agreement ../review-data

A peer's score becomes a winning chance by the curve that `tools.reviews.curve` fitted to that peer.
A blunder is matched when the other side calls the same move a mistake or a blunder.
"""

import json
from collections.abc import Sequence
from functools import reduce
from hashlib import sha256
from pathlib import Path
from typing import Any

import click
import msgspec
from tqdm import tqdm

from game.catalog import GAMES
from game.grading.chances import Curve, Label, label_for
from game.grading.grades import grades
from game.grading.survey import Opinion, Search, Survey, lines_of, loss
from game.line import Line
from game.rules import Rules
from kyquan.computer.process import OUR_ENGINE, EngineProcess
from kyquan.reviews.work import search_with
from tools.environment import ROOT
from tools.reviews.samples import PEERS, kept

_UNHURRIED_MS = 600_000  # so that other work on the machine changes nothing


def survey_of(rules: Rules[Any], moves: Sequence[str]) -> Survey:
    start = Line.starting_at(rules.parse_fen(rules.start_fen))
    line = reduce(lambda each, move: each.then(rules, move), moves, start)
    return Survey(rules, lines_of(rules, line), [])


def our_losses(survey: Survey, search: Search, file: Path) -> list[float]:
    def finish() -> list[Opinion]:
        while not survey.is_done:
            survey.advance(search)
        return survey.opinions

    survey.opinions = msgspec.convert(kept(file, finish), list[Opinion])
    return [each.loss for each in grades(survey)]


def fingerprint() -> str:
    """Of the code that forms opinions, so that those kept from other code are not used."""
    patterns = ("engine/**/*.py", "engine/**/*.npz", "grading/chances.py", "grading/survey.py")
    files = sorted(file for pattern in patterns for file in (ROOT / "game").glob(pattern))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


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
    ours, reviewed = [], folder / f"reviewed-{fingerprint()}"
    for file, scored in zip(tqdm(files, desc=game, unit="game"), played, strict=True):
        ours += our_losses(survey_of(GAMES[game], scored["moves"]), search, reviewed / file.name)
    click.echo(f"{game}: {len(played)} games, {len(ours)} moves, against {PEERS[game].name}")
    theirs = [each for scored in played for each in peer_losses(PEERS[game].curve, scored)]
    click.echo(
        f"  we mark {matched(theirs, ours)} of its blunders,"
        f" and it confirms {matched(ours, theirs)} of ours"
    )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    for game in PEERS:
        engine = EngineProcess(game, [*OUR_ENGINE, game], niceness=0)
        try:
            engine.warm_up()
            compare(folder, game, search_with(engine, _UNHURRIED_MS))
        finally:
            engine.kill()


if __name__ == "__main__":
    main()
