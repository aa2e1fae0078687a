"""Play a match between two UCI engines, judged by our rules.

\b
    python -m tools.match xiangqi kyquan fairy-stockfish --games 200
    python -m tools.match chess kyquan,Level=4 kyquan,Level=3 --limit "nodes 1000000"

An engine is `kyquan`, a peer or a command line, with any options after commas; or a script:
`random` or `novice`. Each opening is played twice, with the sides swapped. The third
occurrence of a position is final.
"""

import random
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import Any, Protocol

import click
from tqdm import tqdm

from game.catalog import GAMES, VARIANTS
from game.line import Line
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from game.rules import IllegalMove, Outcome, Reason, RepetitionWarning, Rules, Side, occurrences
from tools import elo
from tools.engines import Answer, Engine, EngineDied
from tools.scripted import SCRIPTS, ScriptedMover

_OPENING_PLIES = 4
_MAX_PLIES = 500
_WON, _LEVEL = 800, 15  # in hundredths of a pawn


class Mover(Protocol):
    def new_game(self) -> None: ...
    def think(self, fen: str, moves: Sequence[str], limit: str) -> Answer: ...


def _drawn(rules: Rules[Any], line: Line, move: str, luck: random.Random) -> str:
    draw = luck.getrandbits(32) if rules.chance else 0
    return rules.drawn(rules.parse_fen(line.fen), move, draw)


def random_opening(rules: Rules[Any], chance: random.Random) -> Line:
    """A few random moves, none a capture or a check. No engine has a say in them."""
    line = Line.starting_at(rules.parse_fen(rules.start_fen))
    for _ in range(_OPENING_PLIES):
        position = rules.parse_fen(line.fen)
        moves = [_drawn(rules, line, move, chance) for move in sorted(position.legal_moves)]
        quiet = [
            move
            for move in moves
            if not position.captured_by(move) and not position.after(move).checked_square
        ]
        line = line.then(rules, chance.choice(quiet))
    return line


def play(
    rules: Rules[Any], line: Line, movers: dict[Side, Mover], limit: str, adjudicates: bool
) -> tuple[Line, Outcome]:
    for mover in movers.values():
        mover.new_game()
    leads: list[int] = []
    luck = random.Random(line.fen)
    while len(line.moves) < _MAX_PLIES:
        position = rules.parse_fen(line.fen)
        seen = VARIANTS[rules.name].known_to(position.turn, line)
        move, score, _ = movers[position.turn].think(line.start_fen, seen.moves, limit)
        leads.append(score if position.turn is Side.FIRST else -score)
        if adjudicates and (agreed := _agreed_result(leads)):
            return line, agreed
        try:
            rules.check_choice(position, move)
        except IllegalMove as refusal:
            tqdm.write(f"Illegal move {move} in {line.fen}: {refusal.code}")
            return line, Outcome(Reason.FOULS, winner=position.turn.other)
        line = line.then(rules, _drawn(rules, line, move, luck))
        match rules.judge(line.recent):
            case Outcome() as outcome:
                return line, outcome
            case RepetitionWarning(outcome) if len(occurrences(line.recent)) >= 3:
                return line, outcome
    return line, Outcome(Reason.MOVE_LIMIT)


def play_out(
    rules: Rules[Any], line: Line, movers: dict[Side, Mover], limit: str, adjudicates: bool
) -> tuple[Line, Outcome]:
    """A game in which an engine dies says nothing of strength, so it is played again."""
    for _ in range(5):
        try:
            return play(rules, line, movers, limit, adjudicates)
        except EngineDied as death:
            tqdm.write(f"Replaying a game: {death}")
    raise click.ClickException("An engine keeps dying.")


def _agreed_result(leads: Sequence[int]) -> Outcome | None:
    """A win once both engines see a large lead for four moves; a draw after ten level ones."""
    if len(leads) >= 8 and (min(leads[-8:]) >= _WON or max(leads[-8:]) <= -_WON):
        return Outcome(Reason.RESIGNATION, Side.FIRST if leads[-1] > 0 else Side.SECOND)
    if len(leads) >= 80 and max(map(abs, leads[-20:])) <= _LEVEL:
        return Outcome(Reason.AGREEMENT)
    return None


def record_of(rules: Rules[Any], names: Sequence[str], line: Line, outcome: Outcome) -> Record:
    tags = {"White": names[0], "Black": names[1], "TerminationDetails": outcome.reason.value}
    return Record(rules.name, line.start_fen, [*map(Ply, line.moves)], outcome.result, tags)


def summary(points: Sequence[float]) -> str:
    low, high = elo.interval(_pairs(points))
    tally = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    score = fmean(points)
    return f"{tally}, {score:.1%}, Elo {elo.elo(score):+.0f} ({low:+.0f} to {high:+.0f})"


def _pairs(points: Sequence[float]) -> list[float]:
    return [fmean(points[index : index + 2]) for index in range(0, len(points), 2)]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("engines", nargs=2)
@click.option("--games", default=200)
@click.option("--limit", default="movetime 100", help="What follows UCI's `go`.")
@click.option("--seed", default=1, help="Chooses the openings.")
@click.option("--adjudicate", is_flag=True, help="End a game when both engines agree on it.")
@click.option("--sprt", nargs=2, type=float, help="Stop once one of these two Elo gains is shown.")
@click.option("--pgn", type=click.Path(path_type=Path), help="Add the games to this file.")
def main(
    game: str,
    engines: tuple[str, str],
    games: int,
    limit: str,
    seed: int,
    adjudicate: bool,
    sprt: tuple[float, float] | None,
    pgn: Path | None,
) -> None:
    rules, openings = GAMES[game], random.Random(seed)
    points: list[float] = []
    with ExitStack() as stack:
        ours, theirs = (
            ScriptedMover(rules, SCRIPTS[spec], random.Random(seed))
            if spec in SCRIPTS
            else stack.enter_context(Engine(game, spec))
            for spec in engines
        )
        progress = stack.enter_context(tqdm(total=games, unit="game"))
        while len(points) < games:
            opening = random_opening(rules, openings)
            for side in Side:
                line, outcome = play_out(
                    rules, opening, {side: ours, side.other: theirs}, limit, adjudicate
                )
                points.append(outcome.points(side))
                if pgn:
                    names = engines if side is Side.FIRST else engines[::-1]
                    with pgn.open("a", encoding="utf-8") as file:
                        file.write(as_pgn(record_of(rules, names, line, outcome)))
            progress.set_postfix_str(summary(points), refresh=False)
            progress.update(2)
            evidence = elo.log_likelihood_ratio(_pairs(points), *sprt) if sprt else 0
            if sprt and abs(evidence) >= elo.SPRT_BOUND:
                tqdm.write(f"SPRT: {sprt[evidence > 0]:+g} Elo accepted")
                break
    click.echo(f"{engines[0]} against {engines[1]}: {summary(points)}")


if __name__ == "__main__":
    main()
