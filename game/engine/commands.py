"""Reads the arguments of UCI's `position`, `go` and `setoption`. Bad ones raise ValueError."""

from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from game import chess, chess960
from game.engine.limits import Limits, share_of_clock
from game.line import Line
from game.rules import Refusal, Rules, Side


class Option(NamedTuple):
    default: int
    least: int
    most: int


OPTIONS = {
    "Threads": Option(1, 1, 64),
    "Hash": Option(16, 1, 1024),  # megabytes
    "Level": Option(10, 1, 10),
    "MultiPV": Option(1, 1, 256),
    "VariedPlies": Option(0, 0, 100),
    "Seed": Option(0, 0, 2**31 - 1),
}

_NUMBERS = {"depth", "nodes", "movetime", "mate", "perft", "movestogo"} | {
    side + what for side in "wb" for what in ("time", "inc")
}


@dataclass(frozen=True)
class Go:
    limits: Limits
    moves: list[str]
    perft: int | None
    waits_for_stop: bool


def read_position(rules: Rules[Any], words: list[str], last: Line) -> Line:
    split = words.index("moves") if "moves" in words else len(words)
    moves = tuple(words[split + 1 :])
    if words[:split] != ["startpos"] and words[:1] != ["fen"]:
        raise ValueError("position needs startpos or fen")
    try:
        line = Line.starting_at(rules.set_up(" ".join(words[1:split]) or rules.start_fen))
    except Refusal as refusal:
        raise ValueError(f"bad FEN: {refusal.code}") from refusal
    # A game is sent whole for every move, and only its new moves need checking.
    if last.start_fen == line.start_fen and moves[: len(last.moves)] == last.moves:
        line = last
    for move in moves[len(line.moves) :]:
        try:
            rules.check_move(rules.parse_fen(line.fen), move)
        except Refusal as refusal:
            raise ValueError(f"bad move {move}: {refusal.code}") from refusal
        line = line.then(rules, move)
    return line


def read_go(words: list[str], turn: Side, legal_moves: list[str]) -> Go:
    numbers = {
        word: _integer(word, value)
        for word, value in zip(words, [*words[1:], ""], strict=False)
        if word in _NUMBERS
    }
    if not 1 <= numbers.get("perft", 1) <= 20:
        raise ValueError("perft takes a depth from 1 to 20")
    moves = legal_moves
    if "searchmoves" in words and not (moves := [move for move in moves if move in words]):
        raise ValueError("searchmoves names no legal move")

    soft = hard = inf
    side = "w" if turn is Side.FIRST else "b"
    if f"{side}time" in numbers:
        increment, moves_to_go = numbers.get(f"{side}inc", 0), numbers.get("movestogo") or 25
        soft, hard = share_of_clock(numbers[f"{side}time"], increment, moves_to_go)
    depth = numbers.get("depth", 6 * numbers["mate"] + 6 if "mate" in numbers else Limits.depth)
    limits = Limits(
        depth=min(depth, Limits.depth),
        nodes=numbers.get("nodes", Limits.nodes),
        soft_seconds=soft,
        hard_seconds=min(hard, numbers.get("movetime", inf) / 1000),
    )
    return Go(limits, moves, numbers.get("perft"), "infinite" in words or not numbers)


def read_chess960(words: list[str]) -> Rules[Any] | None:
    """The rules that `setoption` chooses, if it names UCI_Chess960."""
    match [word.lower() for word in words]:
        case ["name", "uci_chess960", "value", "true" | "false" as value]:
            return chess960.RULES if value == "true" else chess.RULES
        case ["name", "uci_chess960", *_]:
            raise ValueError("UCI_Chess960 is true or false")
    return None


def read_option(words: list[str]) -> tuple[str, int]:
    if words[::2] != ["name", "value"] or len(words) != 4:
        raise ValueError("setoption needs: name NAME value VALUE")
    name = next((name for name in OPTIONS if name.lower() == words[1].lower()), None)
    if name is None:
        raise ValueError(f"no option is called {words[1]}")
    value, option = _integer(name, words[3]), OPTIONS[name]
    if not option.least <= value <= option.most:
        raise ValueError(f"{name} goes from {option.least} to {option.most}")
    return name, value


def _integer(name: str, text: str) -> int:
    try:
        return max(min(int(text), 2**40), 0)
    except ValueError:
        raise ValueError(f"{name} needs a whole number") from None
