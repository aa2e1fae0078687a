"""Gathers tokens into games, each a tree of moves as they were written."""

import re
from collections.abc import Iterable, Iterator

from game.records.record import MAX_NESTING, MAX_PLIES, Draft, NumberedPly, Ply, joined
from game.records.tokens import GLYPHS, Token
from game.rules import Refusal

_RESULTS = {
    "1-0": "1-0|W|(红|紅)先?方?(胜|勝)|黑先?方?(负|負)|(Đỏ|Trắng|Tiên)thắng",
    "0-1": "0-1|L|黑先?方?(胜|勝)|(红|紅)先?方?(负|負)|(Đen|Hậu)thắng",
    "1/2-1/2": "(1[/⁄]2|½|0[.,]5)(-.+)?|D|(红|紅)?先?和(棋|局)?|Hòa|Hoà",
    "*": r"\*",
}
_MOVE_NUMBER = re.compile(r"([0-9]+)\s?[.)、]+")
_MAX_TEXT = 1_000_000  # characters in one game


def drafts_in(tokens: Iterable[Token]) -> Iterator[Draft]:
    builder = _Builder()
    for token in tokens:
        if builder.is_finished_by(token):
            finished, builder = builder, builder.successor()
            yield from finished.finish()
        builder.add(token)
    yield from builder.finish()


def result_in(text: str) -> str | None:
    """The result that a text states, in figures or in words."""
    compact = re.sub(r"\s", "", text).replace(":", "-").rstrip(".。!")
    return next((result for result, said in _RESULTS.items() if re.fullmatch(said, compact)), None)


class _Builder:
    def __init__(self, title: str = "", number: int | None = None) -> None:
        self.draft, self.title = Draft(), title
        self.number = number  # written just now, for the move that follows
        self.last_prose = ""  # if no move has come since, it may be the next game's title
        self.lines = [self.draft.plies]  # the main line, and the variations open inside it
        self.waiting_comment: list[str] = []
        self.plies = self.characters = 0
        self.is_over_limit = False

    def is_finished_by(self, token: Token) -> bool:
        draft = self.draft
        if token.kind == "tag":
            return bool(draft.plies or draft.result or token.name == "Event" in draft.tags)
        # Bare move lists may follow each other with nothing between them but a new move 1.
        begins_again = self.number == 1 and len(self.lines) == 1 and len(draft.plies) >= 2
        return token.kind == "move" and bool(draft.result or begins_again)

    def successor(self) -> "_Builder":
        if result_in(self.last_prose):
            return _Builder("", self.number)
        if self.waiting_comment[-1:] == [self.last_prose]:
            self.waiting_comment.pop()
        return _Builder(joined(self.last_prose)[:200], self.number)

    def add(self, token: Token) -> None:
        self.characters += len(token.text) + 1
        if self.is_over_limit:
            self.draft.result = (
                result_in(token.text) if token.kind == "result" else self.draft.result
            )
            return
        if self.characters > _MAX_TEXT or self.plies > MAX_PLIES or len(self.lines) > MAX_NESTING:
            self.is_over_limit = True
            self.draft.problems.append(Refusal("record-too-large"))
        elif token.kind in ("tag", "prose", "result", "unclosed"):
            self._add_about_game(token)
        elif token.kind in ("comment", "word"):
            self.waiting_comment.append(token.text)
        elif token.kind == "number" and token.text.endswith(")") and len(self.lines) > 1:
            self.waiting_comment.append(token.text[:-1])  # as in "(diagram 2)"
            self.add(Token("close", ")"))
        elif token.kind == "number":
            # With no mark after it, it is as likely a time or a year.
            marked = _MOVE_NUMBER.fullmatch(token.text)
            self.number = int(marked[1]) if marked else None
        else:
            self._place_comment()
            self._add_to_tree(token)
        if token.kind in ("move", "word", "prose"):
            self.number, self.last_prose = None, token.text if token.kind == "prose" else ""

    def finish(self) -> Iterator[Draft]:
        if not self.draft.result and len(said := joined(*self.waiting_comment)) > 1:
            self.draft.result = result_in(said)
        self._place_comment()
        if len(self.lines) > 1 and not self.is_over_limit:
            self.draft.problems.append(Refusal("unclosed-variation"))
        if self.draft.tags or self.draft.plies or self.draft.problems:
            if self.title and not self.draft.tags:
                self.draft.tags["Event"] = self.title
            yield self.draft

    def _add_about_game(self, token: Token) -> None:
        if token.kind == "tag":
            self.draft.tags[token.name] = token.text
        elif token.kind == "unclosed":
            self.draft.problems.append(Refusal("unclosed-comment"))
        elif token.kind == "result":
            if len(self.lines) == 1:  # a variation may give its own
                self.draft.result = result_in(token.text)
        elif self.draft.result:
            return
        elif self.draft.tags or self.draft.plies:
            self.waiting_comment.append(token.text)
        else:
            self.title = joined(self.title, token.text)[:200]

    def _add_to_tree(self, token: Token) -> None:
        line = self.lines[-1]
        if token.kind == "move":
            self.plies += 1
            line.append(
                Ply(token.text)
                if self.number is None
                else NumberedPly(token.text, number=self.number)
            )
            if self.waiting_comment:
                line[-1].comment_before = joined(*self.waiting_comment)
                self.waiting_comment.clear()
        elif token.kind == "open" and not self.draft.result:
            self.lines.append([])
        elif token.kind == "close" and len(self.lines) > 1:
            self._close_variation()
        elif token.kind in ("glyph", "sign") and line:
            line[-1].glyphs.append(GLYPHS.get(token.text) or int(token.text))

    def _close_variation(self) -> None:
        variation = self.lines.pop()
        if variation and self.lines[-1]:
            # An alternative to a variation's first move is one more alternative to the same move.
            others, variation[0].variations = variation[0].variations, []
            self.lines[-1][-1].variations += [variation, *others]
        elif variation:
            self.draft.problems.append(Refusal("variation-before-move", text=variation[0].move))

    def _place_comment(self) -> None:
        """A comment belongs to the move before it. At a variation's start it waits for one."""
        if not self.waiting_comment:
            return
        text = joined(*self.waiting_comment)
        if line := self.lines[-1]:
            line[-1].comment = f"{line[-1].comment} {text}".strip()
        elif len(self.lines) == 1:
            self.draft.comment = f"{self.draft.comment} {text}".strip()
        else:
            return
        self.waiting_comment.clear()
