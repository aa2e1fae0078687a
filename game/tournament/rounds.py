"""Beginning a round, and its results. Each change returns the next event or raises a Refusal."""

from dataclasses import replace

from game.rules import Refusal
from game.tournament import schedule
from game.tournament.entries import MOST_PLAYERS
from game.tournament.event import Attendance, Board, Event, Result, Round


def check_ready(event: Event) -> None:
    """Refuse unless the next round can be paired."""
    if schedule.is_finished(event):
        raise Refusal("event-finished")
    check_results_are_in(event)
    if sum(map(event.plays_next, event.entrants)) < 2:
        raise Refusal("too-few-players")
    if len(event.entrants) > MOST_PLAYERS[event.system]:
        raise Refusal("event-full", most=MOST_PLAYERS[event.system])


def check_results_are_in(event: Event) -> None:
    latest = event.rounds[-1] if event.rounds else ()
    if waiting := [str(number) for number, each in enumerate(latest, 1) if not each.result]:
        listed = waiting if len(waiting) <= 10 else [*waiting[:9], "…", waiting[-1]]
        raise Refusal("round-unfinished", boards=", ".join(listed))


def begin(event: Event, boards: Round) -> Event:
    absent = tuple(each.id for each in event.entrants if each.attendance == "absent")
    event = replace(event, rounds=(*event.rounds, boards), last_absent=absent)
    return _with_attendance(event, absent, "present")


def cancel(event: Event, round_number: int) -> Event:
    """Take back the latest round, to pair it again."""
    _check_latest(event, round_number)
    if any(each.is_typed or each.is_played_out for each in event.rounds[-1]):
        raise Refusal("round-has-results")
    earlier = replace(event, rounds=event.rounds[:-1], last_absent=())
    return _with_attendance(earlier, event.last_absent, "absent")


def board_at(event: Event, round_number: int, board_number: int) -> Board:
    """Both count from 1."""
    boards = event.rounds[round_number - 1] if 1 <= round_number <= len(event.rounds) else ()
    if not 1 <= board_number <= len(boards):
        raise Refusal("board-not-found")
    if boards[board_number - 1].second is None:
        raise Refusal("board-is-bye")
    return boards[board_number - 1]


def with_board(event: Event, round_number: int, board_number: int, board: Board) -> Event:
    rounds = [list(boards) for boards in event.rounds]
    rounds[round_number - 1][board_number - 1] = board
    return replace(event, rounds=tuple(map(tuple, rounds)))


def rule(event: Event, round_number: int, board_number: int, result: Result) -> Event:
    """Type a result in, or correct one."""
    board = board_at(event, round_number, board_number)
    if result == board.result:
        return event
    board = replace(board, result=result, is_typed=True, original=board.original or board.result)
    return with_board(event, round_number, board_number, board)


def off_screen(event: Event, round_number: int, board_number: int) -> Event:
    """Leave a board with no screen game and no result. That also undoes a typed result."""
    board = board_at(event, round_number, board_number)
    _check_latest(event, round_number)
    if board.is_played_out:
        raise Refusal("board-finished")
    original = board.original or board.result
    bare = replace(board.without_game(), result=None, is_typed=False, original=original)
    return with_board(event, round_number, board_number, bare)


def with_outcomes(event: Event, outcomes: dict[str, Result | None]) -> Event:
    """Take in the screen games that have ended. One with no result leaves its board open."""

    def settled(board: Board) -> Board:
        if not (board.is_live and board.game_id and board.game_id in outcomes):
            return board
        if result := outcomes[board.game_id]:
            return replace(board, result=result, is_played_out=True)
        return board.without_game()

    if not outcomes:
        return event
    return replace(event, rounds=tuple(tuple(map(settled, boards)) for boards in event.rounds))


def _check_latest(event: Event, round_number: int) -> None:
    if not event.rounds or round_number != len(event.rounds):
        raise Refusal("not-latest-round")


def _with_attendance(event: Event, ids: tuple[int, ...], attendance: Attendance) -> Event:
    entrants = (
        replace(each, attendance=attendance)
        if each.id in ids and each.attendance != "withdrawn"
        else each
        for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants))
