"""How often the middle levels play an opening move that no person would.

python -m tools.benchmarks.manners [ENGINE]
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from game.catalog import GAMES
from game.line import Line
from game.rules import Rules
from tools.engines import Engine

_GAMES, _PLIES = 200, 24


def oddities(rules: Rules[Any], engine: Engine) -> Iterator[str]:
    """In one game against itself. Leaving a check, or taking something, is a reason."""
    line = Line.starting_at(rules.parse_fen(rules.start_fen))
    engine.new_game()
    while len(line.moves) < _PLIES and (position := rules.parse_fen(line.fen)).legal_moves:
        move = engine.think(line.start_fen, line.moves, "depth 99").move
        if not position.checked_square and not position.captured_by(move):
            if position.piece_on(move[:2]) in "Kk" and abs(ord(move[0]) - ord(move[2])) < 2:
                yield "a king walked"
            if move[2:4] + move[:2] in line.moves[-2:-1]:
                yield "a move was undone at once"
        line = line.then(rules, move)


@click.command(help=__doc__)
@click.argument("command", default="kyquan")
def main(command: str) -> None:
    for game in ("chess", "xiangqi"):
        found: Counter[str] = Counter()
        with Engine(game, command.replace("GAME", game) + ",Seed=1,VariedPlies=8") as engine:
            for number in range(_GAMES):
                engine.send(f"setoption name Level value {4 + number % 3}")
                found.update(set(oddities(GAMES[game], engine)))
        click.echo(f"{game}, of {_GAMES} games at levels 4 to 6: {dict(found)}")


if __name__ == "__main__":
    main()
