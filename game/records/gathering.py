"""Gathers tokens into games, each a tree of moves as they were written."""

from collections.abc import Iterable, Iterator
from itertools import compress

from game.records.phrases import (
    headings_in,
    result_ending,
    result_in,
    result_in_title,
    result_stated,
)
from game.records.record import NumberedPly, Ply, RawGame, joined, paragraphs, quoted
from game.records.tokens import GLYPHS, Token
from game.rules import Refusal

_MAX_TEXT = 1_000_000  # characters in one game
_MAX_TITLE = 200


def raw_games_in(tokens: Iterable[Token]) -> Iterator[RawGame]:
    builder = _Builder()
    for token in tokens:
        if builder.is_finished_by(token):
            finished, builder = builder, builder.successor()
            yield from finished.finish()
        builder.add(token)
    builder.headings = builder.later_headings | builder.headings  # some name the players last
    yield from builder.finish()


class _Builder:
    def __init__(self, title: str = "", number: int | None = None) -> None:
        self.raw, self.title = RawGame(), title
        self.number = number  # written just now, for the move that follows
        self.last_prose = ""  # if no move has come since, it may be the next game's title
        self.headings: dict[str, str] = {}  # tags from lines such as "Red: An"
        self.later_headings: dict[str, str] = {}  # since the last move, so perhaps the next game's
        self.said_result: str | None = None  # in words, since the last move
        self.lines = [self.raw.plies]  # the main line, and the variations open inside it
        self.waiting_comment: list[str] = []
        self.characters = 0

    def is_finished_by(self, token: Token) -> bool:
        raw = self.raw
        if token.kind == "tag":
            return bool(raw.plies or raw.result or token.name in raw.tags.keys() & {"Event", "FEN"})
        # Bare move lists may follow each other with nothing between them but a new move 1.
        begins_again = self.number == 1 and len(self.lines) == 1 and len(raw.plies) >= 2
        return token.kind == "move" and bool(raw.result or begins_again)

    def successor(self) -> "_Builder":
        is_ours = (
            each != self.last_prose and not headings_in(each) for each in self.waiting_comment
        )
        self.waiting_comment = list(compress(self.waiting_comment, is_ours))
        following = _Builder(joined(self.last_prose)[:_MAX_TITLE], self.number)
        following.headings = self.later_headings
        return following

    def add(self, token: Token) -> None:
        self.characters += len(token.text) + 1
        if self.characters > _MAX_TEXT:
            self.raw.result = result_in(token.text) if token.kind == "result" else self.raw.result
        elif token.kind in ("tag", "prose", "result", "unclosed"):
            self._add_about_game(token)
        elif token.kind == "taken":
            self.raw.problems.append(Refusal("moves-taken", moves=quoted(token.text.splitlines())))
        elif token.kind == "left":
            self.raw.left_out.append(token.text.splitlines())
        elif token.kind == "comment":
            self.waiting_comment.append(token.text)
        elif token.kind == "number" and token.text.endswith(")") and len(self.lines) > 1:
            self.waiting_comment.append(token.text[:-1])  # as in "(diagram 2)"
            self.add(Token("close", ")"))
        elif token.kind == "number":
            self.number = token.move_number
        else:
            self._place_comment()
            self._add_to_tree(token)
        if token.kind == "move":
            self.number, self.last_prose, self.said_result = None, "", None
            self.later_headings.clear()
            self.raw.left_out.clear()

    def finish(self) -> Iterator[RawGame]:
        raw = self.raw
        comment = joined(*self.waiting_comment[-1:])
        # A file that has a tag for its result is not overruled by the end of a remark.
        is_open = "Result" not in raw.tags and not raw.result
        implied = (result_ending(comment) or result_in_title(self.title)) if is_open else None
        stated = result_stated(comment)
        raw.result = raw.result or self.said_result or stated or implied
        self._place_comment()
        if self.characters > _MAX_TEXT:
            raw.problems.append(Refusal("text-cut"))
        elif len(self.lines) > 1:
            raw.problems.append(Refusal("unclosed-variation"))
        if raw.tags or raw.plies or raw.problems:
            title = {"Event": self.title} if self.title and not raw.tags else {}
            raw.tags = title | self.headings | raw.tags
            yield raw

    def _add_about_game(self, token: Token) -> None:
        if token.kind == "tag":
            self.raw.tags[token.name] = token.text
        elif token.kind == "unclosed":
            self.raw.problems.append(Refusal("unclosed-comment"))
        elif token.kind == "result":
            if len(self.lines) == 1:  # a variation may give its own
                self.raw.result = result_in(token.text)
        else:
            self._add_prose(token.text)

    def _add_prose(self, text: str) -> None:
        raw, self.number = self.raw, None
        if raw.plies and (said := result_ending(text.strip())):
            self.said_result = self.said_result or said
        elif headings := headings_in(text):
            (self.later_headings if raw.plies else self.headings).update(headings)
            if not raw.plies:
                return
        elif not (raw.tags or raw.plies):
            self.title = joined(self.title, text)[:_MAX_TITLE]
        else:
            self.last_prose = text
        if (raw.tags or raw.plies) and not raw.result:
            self.waiting_comment.append(text)

    def _add_to_tree(self, token: Token) -> None:
        line = self.lines[-1]
        if token.kind == "move":
            line.append(
                Ply(token.text)
                if self.number is None
                else NumberedPly(token.text, number=self.number)
            )
            if self.waiting_comment:
                line[-1].comment_before = paragraphs(" ".join(self.waiting_comment))
                self.waiting_comment.clear()
        elif token.kind == "open" and not self.raw.result:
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
            self.raw.problems.append(Refusal("variation-before-move", text=variation[0].move))

    def _place_comment(self) -> None:
        """A comment belongs to the move before it. At a variation's start it waits for one."""
        line = self.lines[-1]
        if not self.waiting_comment or (len(self.lines) > 1 and not line):
            return
        owner = line[-1] if line else self.raw
        owner.comment = f"{owner.comment} {paragraphs(' '.join(self.waiting_comment))}".strip()
        self.waiting_comment.clear()
