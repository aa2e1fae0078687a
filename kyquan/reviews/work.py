"""Reviews are worked on in short time slices, each claimed from its row and saved at its end.

So a restart loses one time slice. Every review gets its first result before any is refined.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import gevent
import sqlalchemy as sa

from game.grading.survey import Opinion, Search
from game.grading.wins import ClearWin, clear_wins
from game.line import Line
from game.rules import Refusal, Side
from kyquan.accounts import users
from kyquan.computer.process import EngineProcess
from kyquan.computer.scheduler import Lease, Urgency
from kyquan.db import database
from kyquan.feature import publish
from kyquan.play import timekeeper
from kyquan.reviews import store, subjects
from kyquan.reviews.signals import MissedWin
from kyquan.reviews.subjects import OfGame, Subject
from kyquan.services import services
from kyquan.work import loops, pool

_SLICE_SECONDS = 1.5
_HELPER_IS_LATE_SECONDS = 0.4
_LONGEST_SEARCH_MS = 2000  # nodes end a search sooner, except on a slow or busy machine
_MOST_AT_ONCE = pool.MOST_HELPERS // 2  # of one game, since pages need helpers too
_UNHURRIED_FOR_EACH_CORE = 2  # first results
_LEAST_EFFORT = 0.4


def dispatch() -> None:
    """Queue as many of the waiting reviews as there are cores for."""
    in_hand, cores = services().reviews_in_hand, services().scheduler.cores
    waiting = [each for each in store.due(timekeeper.now()) if each[0] not in in_hand]
    new = Counter(game for _, game, has_draft in waiting if not has_draft)
    for key, game, has_draft in waiting:
        kind = game, has_draft
        is_full = [*in_hand.values()].count(kind) >= min(cores, _MOST_AT_ONCE)
        if not (is_full or (has_draft and new[game])):
            in_hand[key] = kind
            share = 1 if has_draft else effort(new.total(), cores)
            loops.spawn(
                _take_slice, key, game, Urgency.SPARE if has_draft else Urgency.REVIEW, share
            )


def effort(waiting: int, cores: int) -> float:
    """The share of its nodes that a glance gets, when so many wait for a first result."""
    return max(min(_UNHURRIED_FOR_EACH_CORE * cores / waiting, 1), _LEAST_EFFORT)


def _take_slice(key: str, game: str, urgency: Urgency, share: float) -> None:
    try:
        with ExitStack() as held:
            lease = held.enter_context(services().scheduler.lease(game, urgency))
            if review := store.claim(key, timekeeper.now()):
                _run_in_helper(review, lease, share, give_back=held.close)
    except Refusal as refusal:
        if refusal.code == "engine-failed":
            store.claim(key, timekeeper.now())  # a try with no engine, which fails
        elif refusal.code != "computer-unavailable":
            raise
        return
    finally:
        del services().reviews_in_hand[key]
    dispatch()  # waiting for the loop would leave the engine idle for a second of each review


def _run_in_helper(
    review: store.Review, lease: Lease, share: float, give_back: Callable[[], None]
) -> None:
    """Every helper may be busy for long, and no game must wait for an engine that waits for one."""
    scheduler, is_given_back = services().scheduler, False

    def watch() -> None:
        nonlocal is_given_back
        gevent.sleep(_HELPER_IS_LATE_SECONDS)
        while not scheduler.is_wanted_back(lease):
            gevent.sleep(_HELPER_IS_LATE_SECONDS / 4)
        is_given_back = True
        give_back()

    def search(line: Line, nodes: int, width: int) -> list[Opinion]:
        watcher.kill()
        if is_given_back:
            raise Refusal("computer-unavailable")
        return search_with(lease.engine, share=share)(line, nodes, width)

    watcher = gevent.spawn(watch)
    try:
        work = partial(work_on, must_end=partial(_is_wanted_back, lease.engine.id))
        pool.run(work, review, _SLICE_SECONDS, callback=search)
    finally:
        watcher.kill()


@pool.in_server
def _is_wanted_back(engine_id: int) -> bool:
    return services().scheduler.is_wanted_back_from(engine_id)


def search_with(
    engine: EngineProcess, most_ms: int = _LONGEST_SEARCH_MS, share: float = 1
) -> Search:
    def search(line: Line, nodes: int, width: int) -> list[Opinion]:
        # Several lines are asked for only to prove a puzzle, which is never hurried.
        hurried = round(share * nodes) if width == 1 else nodes
        found = engine.analyse(line, most_ms, nodes=hurried, width=width)
        return [Opinion(each.score, each.moves) for each in found]

    return search


def work_on(
    review: store.Review,
    seconds: float,
    search: Search,
    must_end: Callable[[], bool] = lambda: False,
) -> None:
    """One time slice, of at least one search. It ends early to save a first result."""
    if (subject := subjects.stored(review.key, review.record_id)) is None:
        store.drop(review)
        return
    deadline, survey = time.monotonic() + seconds, review.survey(subject)
    people = _people(subject, review)
    # Any reader may have played either side of a record.
    groups = [{side} for side in Side] if subject.record_id else [set(people)]
    had_draft = store.has_draft(survey)
    try:
        survey.advance(search)
        while not (is_done := survey.is_done) and time.monotonic() < deadline:
            if store.has_draft(survey) != had_draft or must_end():
                break
            survey.advance(search)
        wins = [win for sides in groups if is_done for win in clear_wins(survey, sides, search)]
    except Refusal as refusal:
        is_done, wins = False, []
        if refusal.code == "position-in-play":  # in a game that counts, so the review waits
            review = replace(review, asked_at=timekeeper.now() + store.LEASE_MS)
    with database.write() as connection:
        if store.save(connection, review, survey, wins, is_done=is_done):
            for side, user_id in people.items():
                give_puzzles(connection, subject, user_id, (w for w in wins if w.side is side))


def _people(subject: Subject, review: store.Review) -> dict[Side, int]:
    """Whose puzzles each side's missed wins become at once."""
    if isinstance(subject, OfGame):
        return {side: player.id for side in Side if (player := subject.game.players[side])}
    asker = users.find(review.asked_by) if review.asked_by else None
    return dict.fromkeys(subject.sides_of(asker), asker.id) if asker else {}


def give_puzzles(
    connection: sa.Connection, subject: Subject, user_id: int, wins: Iterable[ClearWin]
) -> None:
    whose = connection, user_id, "" if subject.record_id else subject.key, subject.rules.name
    for ply, _, solution, also_good in wins:
        fen = subject.lines[ply].fen
        publish(MissedWin(*whose, ply, fen, solution, also_good, subject.record_id))
