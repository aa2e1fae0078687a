"""An event from a TRF file, at whatever round it has reached. A refusal names the line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import cast, get_args

from game.rules import Refusal
from game.tournament import entries
from game.tournament.event import (
    USUAL_TIEBREAKS,
    Attendance,
    Board,
    Event,
    Result,
    Round,
    System,
    Tiebreak,
)
from game.tournament.trf.lines import WORTH, Player, player_in
from game.tournament.trf.writing import NOTE

_MOST_SWISS_ROUNDS = 50
_RESULTS: dict[str, Result | None] = {"10": "1-0", "01": "0-1", "==": "1/2-1/2", "  ": None}
_RESULTS |= {"+-": "+-", "-+": "-+", "--": "--", "00": "--"}
_UNRATED = str.maketrans("WDL", "1=0")

Players = dict[int, Player]
Headers = dict[str, tuple[int, str]]  # the line and the text, by code


def read(text: str, game: str, tidy: Callable[[str], str] = str.strip) -> Event:
    """`tidy` cleans the names, which are then cut to what an event can hold."""
    players, headers = _lines_in(text)
    kind = headers.get("092", (0, ""))[1].lower()
    if "team" in kind:
        raise Refusal("trf-unsupported", line=headers["092"][0])
    system: System = "round-robin" if re.search("robin|berger|vòng tròn", kind) else "swiss"
    rounds = _rounds(players, system)
    met = Counter(frozenset((each.first, each.second)) for boards in rounds for each in boards)
    is_double = "double" in kind or any(len(k) > 1 and None not in k and met[k] > 1 for k in met)
    codes = headers.get("tiebreaks", (0, " ".join(USUAL_TIEBREAKS[system])))[1].split()
    event = Event(
        tidy(headers.get("012", (0, ""))[1])[:100] or "TRF",
        game,
        system,
        swiss_rounds=_planned(headers, len(rounds)) if system == "swiss" else 0,
        meetings=2 if is_double and system != "swiss" else 1,
        is_seeded_by_entry=True,
        tiebreaks=tuple(cast(Tiebreak, k) for k in dict.fromkeys(codes) if k in get_args(Tiebreak)),
    )
    for player in players.values():
        name, club = (_note(headers, each, player) for each in ("name", "club"))
        name = tidy(name or player.name)[:40].strip() or str(player.number)
        event = entries.add(event, [(name, replace(player.details, club=tidy(club)[:60]))])
    entrants = (
        replace(
            entrant,
            byes=_byes(player, headers, len(rounds), event.swiss_rounds),
            attendance=_attendance(player, headers, len(rounds), system),
        )
        for entrant, player in zip(event.entrants, players.values(), strict=True)
    )
    return replace(event, entrants=tuple(entrants), rounds=rounds)


def _lines_in(text: str) -> tuple[Players, Headers]:
    players: Players = {}
    headers: Headers = {}
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\xa0", " "))
    for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
        if (line := line.lstrip()).startswith("001"):
            player = player_in(line, number)
            if players.setdefault(player.number, player) is not player:
                raise Refusal("trf-number-twice", line=number, number=player.number)
            if len(players) > (most := entries.MOST_PLAYERS["swiss"]):
                raise Refusal("event-full", most=most)
        elif note := re.match(rf"{NOTE} (tiebreaks|\w+ \d+) ?(.*)", line):
            headers[note[1]] = number, note[2].strip()
        elif line[:3] in ("XXA", "XXP", "250", "260"):  # accelerated rounds, and forbidden pairs
            raise Refusal("trf-unsupported", line=number)
        else:
            headers[line[:3]] = number, line[3:].strip()
    if not players:
        raise Refusal("trf-no-players")
    line_number, count = headers.get("062", (0, ""))
    if re.fullmatch("[0-9]{1,9}", count) and int(count) > len(players):
        raise Refusal("trf-players-missing", line=line_number, said=count, found=len(players))
    for player in players.values():
        _check_points(player)
    return dict(sorted(players.items())), headers


def _check_points(player: Player) -> None:
    """A bye in a round that is still to come may have been counted already, or not."""
    worth = [WORTH[each.result] for each in player.cells]
    ahead = len(list(takewhile(lambda each: not each.opponent, reversed(player.cells))))
    sums = [sum(worth[: len(worth) - left_out]) for left_out in range(ahead + 1)]
    if player.points is not None and player.points not in sums:
        said, found = f"{player.points:g}", f"{sums[0]:g}"
        raise Refusal("trf-points", line=player.line, said=said, found=found)


def _planned(headers: Headers, played: int) -> int:
    dated = len(headers.get("132", (0, ""))[1].split())  # a date for each round
    line, text = headers.get("XXR") or headers.get("142") or (1, str(max(played, dated, 1)))
    if not (re.fullmatch("[0-9]{1,2}", text) and max(played, 1) <= int(text) <= _MOST_SWISS_ROUNDS):
        raise Refusal("trf-rounds", line=line, least=max(played, 1), most=_MOST_SWISS_ROUNDS)
    return int(text)


def _rounds(players: Players, system: System) -> tuple[Round, ...]:
    ids = {number: index for index, number in enumerate(players, 1)}
    scores = dict.fromkeys(ids.values(), 0.0)
    rounds: list[Round] = []
    for index in range(max(len(each.cells) for each in players.values())):
        found = (_board(each, index, players, ids, system) for each in players.values())
        rounds.append(tuple(sorted(filter(None, found), key=lambda each: _order(each, scores))))
        for number, each in players.items():
            scores[ids[number]] += WORTH[each.cell(index).result]
    # A round robin's file may list the rounds to come. They will be paired when they are due.
    while rounds and not any(each.second for each in rounds[-1]):
        rounds.pop()
    while system != "swiss" and rounds and not any(b.second and b.result for b in rounds[-1]):
        rounds.pop()
    for index, boards in enumerate(rounds[:-1]):
        waiting = [each.first for each in boards if not each.result]
        if waiting or not boards:
            line = list(players.values())[waiting[0] - 1 if waiting else 0].line
            raise Refusal("trf-result-missing", line=line, round=index + 1)
    return tuple(rounds)


def _order(board: Board, scores: dict[int, float]) -> tuple[float, ...]:
    """The file has no board numbers, so the leaders come first, as they do when paired here."""
    seats = sorted((-scores[each], each) for each in (board.first, board.second) if each)
    return board.second is None, seats[0][0], seats[-1][0], seats[0][1]


def _board(
    player: Player, index: int, players: Players, ids: dict[int, int], system: System
) -> Board | None:
    """The board on which this player has White or the pairing's bye."""
    own = player.cell(index)
    if not own.opponent:
        if system != "swiss":
            return Board(ids[player.number], None, "0-1") if own.result != " " else None
        return Board(ids[player.number], None, "1-0") if own.result in "U+1W" else None
    other = players.get(own.opponent)
    if other is None or other is player:
        raise Refusal("trf-no-opponent", line=player.line, round=index + 1, number=own.opponent)
    theirs = other.cell(index)
    results, colours = (own.result + theirs.result).translate(_UNRATED), own.colour + theirs.colour
    if colours in ("--", "  ") and "-" in results:
        colours = "WB" if player.number < other.number else "BW"
    if theirs.opponent != player.number or results not in _RESULTS or colours not in ("WB", "BW"):
        raise Refusal("trf-disagreement", line=player.line, round=index + 1, other=other.line)
    if colours == "BW":
        return None
    result = _RESULTS[results]
    return Board(ids[player.number], ids[other.number], result, is_typed=result is not None)


def _note(headers: Headers, kind: str, player: Player) -> str:
    return headers.get(f"{kind} {player.number}", (0, ""))[1]


def _byes(
    player: Player, headers: Headers, played: int, planned: int
) -> tuple[tuple[int, float], ...]:
    is_ours = "tiebreaks" in headers  # then the notes say who is away, and why
    byes = {
        number: WORTH[cell.result]
        for number, cell in enumerate(player.cells, 1)
        if not cell.opponent
        and cell.result in ("FH=D" if number <= played or is_ours else "FH=DZ-")
    }
    for number, worth in re.findall(
        r"\b([1-9][0-9]?):(0\.5|0|1)\b", _note(headers, "byes", player)
    ):
        if int(number) > played:
            byes[int(number)] = float(worth)
    return tuple(sorted(each for each in byes.items() if each[0] <= planned))


def _attendance(player: Player, headers: Headers, played: int, system: System) -> Attendance:
    """The format cannot say who has left. Someone who has given up the last two rounds has."""
    if "tiebreaks" in headers:
        noted = _note(headers, "attendance", player)
        return cast(Attendance, noted) if noted in get_args(Attendance) else "present"
    cells = [player.cell(index) for index in range(played)]
    if system != "swiss":
        cells = [each for each in cells if each.opponent]
    missed = [each.result == "-" or (not each.opponent and each.result in "Z0 ") for each in cells]
    if missed[-2:] == [True, True]:
        return "withdrawn"
    return "absent" if str(player.number) in headers.get("XXZ", (0, ""))[1].split() else "present"
