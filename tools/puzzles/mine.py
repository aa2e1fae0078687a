"""Mine puzzles from our engine's games, and check each with the peer engine.

    python -m tools.puzzles.mine xiangqi ../mined --games 3000

It adds a line to a file in the folder for each game played, and resumes from there.
"""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from tqdm import tqdm

from game.catalog import GAMES
from game.engine.selection import select
from tools.puzzles.standards import Find, Peer

if TYPE_CHECKING:
    from tools.puzzles.finding import Blunder, Finder

# Easy kinds are far commoner, so each kind stops at its share.
WANTED = {"mate in 1": 105, "mate in 2": 230, "mate in 3": 110, "mate in 4": 70}
WANTED |= {"gain in 1": 60, "gain in 2": 150, "gain in 3": 100}
_SCREEN, _PROOF = 4_000, 50_000  # nodes for each move
_FIRST_MOVE_NUMBER, _MOVES_APART = 8, 6


def read_games(folder: Path, game: str) -> list[dict[str, Any]]:
    path = folder / f"{game}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def _mine_game(
    finder: "Finder", peer: Peer, seed: int, have: Counter[str], mates_only: bool
) -> dict[str, Any]:
    kept: list[Find] = []
    doubted: list[Find] = []
    turns: set[str] = set()  # the same one often stays in the air for the rest of a game
    next_move_number = _FIRST_MOVE_NUMBER
    for blunder in finder.blunders(seed, mates_only=mates_only):
        if blunder.before.move_number < next_move_number:
            continue
        if find := _proved(finder, blunder, Counter(WANTED) - have, turns):
            turns.update(find.solution[::2])
            if peer.confirms(find):
                kept.append(find)
                have[find.kind] += 1
                next_move_number = blunder.before.move_number + _MOVES_APART
            else:
                doubted.append(find)
    return {"seed": seed, "kept": kept, "doubted": doubted}


def _proved(
    finder: "Finder", blunder: "Blunder", short: Counter[str], turns: set[str]
) -> Find | None:
    """The puzzle that follows a blunder, if it is new and of a kind that we are short of."""
    before, move, mate = blunder
    if not any(kind.startswith(f"mate in {min(mate, 4)}" if mate else "gain") for kind in short):
        return None
    find = finder.refute(before, move, _SCREEN)
    if not (find and find.kind in short and turns.isdisjoint(find.solution[::2])):
        return None
    finder.searcher.forget()
    find = finder.refute(before, move, _PROOF)
    return find if find and find.kind in short else None


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--games", default=3000, help="Stop at this many in all, or when no kind is short.")
@click.option("--mates-only", is_flag=True, help="Wins of material cost much more to find.")
def main(game: str, folder: Path, games: int, mates_only: bool) -> None:
    select(game)
    from tools.puzzles.finding import Finder  # noqa: PLC0415 (after `select`)

    played, finder = read_games(folder, game), Finder()
    have = Counter(Find(*find).kind for each in played for find in each["kept"])
    folder.mkdir(parents=True, exist_ok=True)
    with Peer(game) as peer, (folder / f"{game}.jsonl").open("a") as file:
        for seed in tqdm(range(len(played), games), unit="game", disable=None):
            if have >= Counter(WANTED):
                break
            print(
                json.dumps(_mine_game(finder, peer, seed, have, mates_only)), file=file, flush=True
            )
    click.echo(", ".join(f"{kind}: {have[kind]}" for kind in WANTED))


if __name__ == "__main__":
    main()
