"""Gathers tokens into games, each a tree of moves as they were written."""

import re
from collections.abc import Iterable, Iterator

from game.records.record import MAX_NESTING, MAX_PLIES, Draft, Ply, joined
from game.records.tokens import GLYPHS, Token
from game.rules import Refusal

_MAX_TEXT = 1_000_000  # characters in one game


def drafts_in(tokens: Iterable[Token]) -> Iterator[Draft]:
    builder = _Builder("")
    for token in tokens:
        if builder.is_finished_by(token):
            yield from builder.finish()
            builder = _Builder(builder.next_title)
        builder.add(token)
    yield from builder.finish()


def result_in(text: str) -> str | None:
    compact = re.sub(r"\s", "", text).replace(":", "-")
    if re.fullmatch("(1[/⁄]2|½|0[.,]5)(-.+)?", compact):
        return "1/2-1/2"
    return compact if compact in ("1-0", "0-1", "*") else None


class _Builder:
    def __init__(self, title: str) -> None:
        self.draft, self.title = Draft(), title
        self.next_title = ""  # text after the result may be the title of a game that follows
        self.lines = [self.draft.plies]  # the main line, and the variations open inside it
        self.waiting_comment: list[str] = []
        self.plies = self.characters = 0
        self.is_over_limit = False

    def is_finished_by(self, token: Token) -> bool:
        draft = self.draft
        if token.kind == "tag":
            return bool(draft.plies or draft.result or token.name == "Event" in draft.tags)
        if draft.result:
            return token.kind in ("move", "number")
        # Bare move lists may follow each other with nothing between them but a new move 1.
        is_move_one = token.kind == "number" and token.text in ("1.", "1)")
        return is_move_one and len(self.lines) == 1 and len(draft.plies) >= 2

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
        elif token.kind in ("tag", "title", "result", "unclosed"):
            self._add_about_game(token)
        elif token.kind in ("comment", "word"):
            self.waiting_comment.append(token.text)
        elif token.kind != "number":
            self._place_comment()
            self._add_to_tree(token)

    def finish(self) -> Iterator[Draft]:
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
            self.next_title = joined(token.text)[:200]
        elif self.draft.tags:
            self.waiting_comment.append(token.text)
        else:
            self.title = joined(self.title, token.text)[:200]

    def _add_to_tree(self, token: Token) -> None:
        line = self.lines[-1]
        if token.kind == "move":
            self.plies += 1
            line.append(Ply(token.text, comment_before=joined(*self.waiting_comment)))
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
