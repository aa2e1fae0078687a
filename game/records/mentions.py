"""Tells the moves that were played from those that a sentence only mentions.

A doubtful run of moves is held until the game goes on. The next move number then shows whether the
game needs it. One that is not needed stays in its sentence, as a comment. Where no number
comes and the words do not settle it, a token says what was taken or left.

A ply's place is twice its move number, and one more for the second player.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from game.records.passages import Run
from game.records.tokens import Token

_FIRST_PLACE = 2
_SURELY_A_LIST = 3  # moves on a line of their own
_MOST_HELD = 2000

_Test = Callable[[Run, int], object]  # of a run, at the place where it would begin
_Verdict = Literal["played", "taken", "left", "mentioned"]  # the middle two are guesses


def played(passages: Iterable[Token | Run]) -> Iterator[Token]:
    game = _Follower()
    for passage in passages:
        yield from game.follow(passage) if isinstance(passage, Run) else game.note(passage)
    yield from game.settle(None)


def _measure(run: Run) -> tuple[tuple[int, ...], int]:
    """The places at which its numbers let a run begin, and its moves outside variations."""
    places: tuple[int, ...] = ()
    depth = count = 0
    for token in run.tokens:
        depth += (token.kind == "open") - (token.kind == "close")
        if depth <= 0 and not places and (number := token.move_number) is not None:
            # Some write the second player's number with one dot too.
            sides = (1,) if token.text.count(".") > 1 else (0,) if count else (0, 1)
            places = tuple(2 * number + side - count for side in sides)
        count += depth <= 0 and token.kind == "move"
    return places, count


def _moves_of(run: Run) -> str:
    return "\n".join(token.text for token in run.tokens if token.kind == "move")


def _manner(run: Run) -> tuple[str, bool]:
    return run.setting, run.tokens[0].kind == "number"


class _Follower:
    def __init__(self) -> None:
        self._held: list[Token | Run] = []
        self._holds_run = self._has_found_game = False
        self._begin_game()

    def _begin_game(self) -> None:
        self._due, self._plies, self._depth = _FIRST_PLACE, 0, 0
        self._is_numbered = self._has_tags = self._is_after_words = False
        self._aside_due: int | None = None  # where an alternative on lines of its own has got to
        self._manners: set[tuple[str, bool]] = set()  # in which this game's moves were written

    def note(self, token: Token) -> Iterator[Token]:
        if token.kind in ("tag", "unclosed"):
            self._has_found_game = True
            yield from self.settle(None)
            self._begin_game()
            self._has_tags = True
        elif token.kind == "prose":
            self._is_after_words, self._aside_due = True, None
        if self._held or (token.kind == "prose" and not token.text.endswith("\n")):
            yield from self._hold(token)
        else:
            yield token

    def follow(self, run: Run) -> Iterator[Token]:
        if self._depth:  # the builder and the rules see to a variation
            yield from self.settle(None)
            is_mention = run.follows_words and all(each.kind == "move" for each in run.tokens)
            yield from [Token("prose", run.text)] if is_mention else self._play(run)
            return
        places, count = _measure(run)
        if run.cue in ("supposed", "hedged") and self._could_begin(places):
            run.cue = "" if self._is_introduced(run, count) else "supposed"
        if count and self._is_alternative(run, places):
            run.cue = "supposed"
        if count and run.is_supposed and places and self._plies:
            self._aside_due = None if run.follows_words else places[0] + count
            yield from self._hold(run)
        elif count and self._is_doubtful(run, places, count):
            yield from self._hold(run)
            if run.tokens[-1].kind == "result" and not run.is_supposed:
                yield from self.settle(None)
        elif count or self._plies or not run.follows_words or self._holds_run:
            yield from self._go_on(run, places if count else ())
        else:
            yield from self.note(Token("prose", run.text))  # a score in a title

    def _could_begin(self, places: tuple[int, ...]) -> bool:
        is_free = not self._plies and (self._has_tags or not places)
        return is_free or places[:1] == (_FIRST_PLACE,)

    def _is_introduced(self, run: Run, count: int) -> bool:
        """Whether "For example:" brings in a game, and not another first move for this one."""
        is_apart = run.setting == "first" or (run.setting == "labelled" and not run.previous)
        is_short = run.follows_words and count < _SURELY_A_LIST
        if self._plies:
            is_past_first_move = self._plies > 2 or (run.cue == "hedged" and count > 2)
            return is_apart and is_past_first_move and not is_short
        return is_apart and not (is_short and run.precedes_words)

    def _go_on(self, run: Run, places: tuple[int, ...]) -> Iterator[Token]:
        is_new_game = places[:1] == (_FIRST_PLACE,) and self._plies >= 2
        yield from self.settle(places[0] if places and not is_new_game else None)
        if run.precedes_words and (self._is_numbered or places):
            run.is_played = True
            run, mention = self._without_last_mention(run, places)
            yield from self._play(run)
            yield from mention
        else:
            yield from self._play(run)

    def _without_last_mention(self, run: Run, places: tuple[int, ...]) -> tuple[Run, list[Token]]:
        """In "2. M2.3 X9-8. X1-2 is best", the first player's move would have had its number."""
        *_, third, second, last = ["", "", *(each.kind for each in run.tokens)]
        start = self._due if self._due in places or not places else places[0]
        if third == second == last == "move" and (start + _measure(run)[1]) % 2:
            return Run(run.tokens[:-1], run.text), [Token("prose", run.tokens[-1].text)]
        return run, []

    def _is_alternative(self, run: Run, places: tuple[int, ...]) -> bool:
        goes_back = bool(places) and max(places) < self._due and places[0] != _FIRST_PLACE
        goes_on_aside = self._aside_due in places and not run.follows_gap
        return goes_on_aside or (goes_back and (self._is_after_words or run.precedes_words))

    def _is_doubtful(self, run: Run, places: tuple[int, ...], count: int) -> bool:
        kinds = [each.kind for each in run.tokens]
        if kinds[0] == "open" or kinds.count("open") > kinds.count("close"):
            return False
        if run.is_supposed:
            return True
        if places[:1] == (_FIRST_PLACE,):
            is_game = self._plies and count > _SURELY_A_LIST and not run.precedes_words
            return run.follows_words and not (run.is_in_list or is_game)
        if run.follows_words or run.setting == "subject" or run.cue == "hedged":
            return True
        if places or (count >= _SURELY_A_LIST and not run.precedes_words):
            return False
        return run.precedes_words or self._is_after_words or not (self._plies or self._has_tags)

    def _hold(self, passage: Token | Run) -> Iterator[Token]:
        self._held.append(passage)
        self._holds_run |= isinstance(passage, Run)
        if len(self._held) > _MOST_HELD:
            yield from self.settle(None)

    def settle(self, next_place: int | None) -> Iterator[Token]:
        """Decide on all that is held, knowing where the game goes on, if it does."""
        if not self._held:
            return
        held, self._held, self._holds_run = self._held, [], False
        runs = [each for each in held if isinstance(each, Run)]
        chosen, guesses = (self._needed(runs, next_place), []) if next_place else self._likely(runs)
        taken, words = set(map(id, chosen)), ""
        for each in held:
            if id(each) not in taken and (isinstance(each, Run) or each.kind == "prose"):
                words += each.text
                if not words.endswith("\n"):
                    continue
            if words:
                yield Token("prose", words)
            if isinstance(each, Run) and id(each) in taken:
                yield from self._play(each)
            elif isinstance(each, Token) and each.kind != "prose":
                yield each
            words = ""
        if words:
            yield Token("prose", words)
        yield from guesses

    def _needed(self, runs: list[Run], next_place: int) -> list[Run]:
        """Those that fill the gap exactly, the likeliest kinds first."""
        kinds: tuple[_Test, ...] = (
            lambda run, _: False,
            lambda run, _: not run.is_supposed and _measure(run)[0],
            lambda run, _: not run.is_supposed,
            lambda run, _: _measure(run)[0],
            lambda run, _: True,
        )
        for is_kind in kinds:
            chain, place = self._chain(runs, is_kind, self._due, next_place)
            if place == next_place or (not chain and place > next_place):
                return chain
        return []

    def _likely(self, runs: list[Run]) -> tuple[list[Run], list[Token]]:
        """With no number to come: those that are written as the game's are, and the guesses."""
        numbered = [run for run in runs if _measure(run)[0] and not run.is_supposed]
        is_numbered = self._is_numbered or any(run.is_in_list for run in numbered)
        # Any moves are the game, in a text that has no others.
        is_all = not (self._has_found_game or numbered)
        guesses: list[Token] = []
        line_starts = {_measure(run)[0][:1] for run in runs if run.setting == "first"}

        def is_likely(run: Run, place: int) -> bool:
            places, count = _measure(run)
            if run.is_supposed:
                is_start = place == _FIRST_PLACE and (places or count >= _SURELY_A_LIST)
                # Line after line of moves may be the rest of the game, whatever led up to them.
                is_long = places and run.setting == "first" and (place + count,) in line_starts
                verdict: _Verdict = (
                    "played" if is_all and is_start else "left" if is_long else "mentioned"
                )
            elif self._plies and run.previous and not run.previous.is_played and not places:
                verdict = "mentioned"
            elif places or run.tokens[-1].kind == "result":
                verdict = self._verdict_on_numbered(run)
            elif run.follows_words:
                verdict = self._verdict_after_words(run, place, is_numbered)
            elif is_numbered:
                is_reply = not run.precedes_words and count == 1 and place % 2 == 1
                could_be = run.setting == "first" and (place % 2 == 1 or count > 1)
                verdict = "played" if is_reply else "left" if could_be else "mentioned"
            else:
                is_lone = run.precedes_words and count == 1 and (self._plies or len(runs) == 1)
                is_left = is_lone and run.setting == "first"
                verdict = "left" if is_left else "mentioned" if is_lone else "played"
            run.is_played = verdict in ("played", "taken")
            if run.is_played:  # what was left before it is no longer at the game's end
                guesses[:] = [each for each in guesses if each.kind == "taken"]
            if verdict in ("taken", "left"):
                guesses.append(Token(verdict, _moves_of(run)))
            return run.is_played

        # From a FEN, the numbers may begin anywhere.
        is_free = self._has_tags and not self._plies and numbered
        start = _measure(numbered[0])[0][0] if is_free else self._due
        return self._chain(runs, is_likely, start, None)[0], guesses

    def _verdict_on_numbered(self, run: Run) -> _Verdict:
        """On a run that has the number that is due, or ends with a result."""
        if not self._plies:
            return "played"
        if run.previous and not run.previous.is_played and run.cue != "told":
            return "left"
        goes_on_in_list = run.previous and run.is_in_list
        is_usual = run.cue == "told" or _manner(run) in self._manners or goes_on_in_list
        if is_usual and run.cue != "hedged":
            return "played"
        is_apart = run.setting == "labelled" and _measure(run)[1] > 1 and not run.precedes_words
        has_result = run.tokens[-1].kind == "result"
        return "taken" if run.setting == "first" or is_apart or has_result else "left"

    def _verdict_after_words(self, run: Run, place: int, is_numbered: bool) -> _Verdict:
        count = _measure(run)[1]
        is_labelled = run.is_in_list and (count > 1 or not is_numbered)
        if not self._plies and (is_labelled or count >= _SURELY_A_LIST):
            return "played"
        is_on_games_line = run.is_in_list and run.previous and run.previous.is_played
        if is_on_games_line and run.setting == "resumed":
            return "played"
        # The first player's move would have had its number.
        is_reply = is_on_games_line and (place % 2 == 1 or not is_numbered)
        is_told = run.cue == "told" and run.previous and run.previous.cue == "told"
        if is_reply and (is_told or _manner(run) in self._manners):
            return "played"
        return "left" if is_reply or run.cue == "told" else "mentioned"

    def _chain(
        self, runs: list[Run], is_wanted: _Test, place: int, end: int | None
    ) -> tuple[list[Run], int]:
        """The runs that follow on from a place, and the place after them."""
        chain = []
        for run in runs:
            places, count = _measure(run)
            fits = not places or (place in places and (end is None or place + count <= end))
            if fits and is_wanted(run, place):
                chain.append(run)
                place += count
        return chain, place

    def _play(self, run: Run) -> list[Token]:
        self._is_after_words, self._aside_due = False, None
        self._has_found_game = run.is_played = True
        if self._plies or run.setting == "subject":  # any game may begin after a title
            self._manners.add(_manner(run))
        for token in run.tokens:
            if token.kind == "move":
                self._due += not self._depth
                self._plies += not self._depth
            elif token.kind == "open":
                self._depth += 1
            elif self._depth:
                self._depth -= token.kind == "close" or token.text.endswith(")")
            elif token.kind == "result":
                self._begin_game()
            elif (number := token.move_number) is not None:
                self._is_numbered = True
                if number != self._due // 2 or token.text.count(".") > 1:
                    self._due = 2 * number + (token.text.count(".") > 1)
        return run.tokens
