"""Each game's course, with the exercises of each step."""

from collections import defaultdict
from pathlib import Path

from game.rules import Refusal
from kyquan.course import chess, xiangqi
from kyquan.course.exercise import Exercise
from kyquan.course.step import Chapter, Step


class Syllabus:
    def __init__(self, game: str, chapters: tuple[Chapter, ...]) -> None:
        self.chapters = chapters
        self.steps = {step.name: step for chapter in chapters for step in chapter.steps}
        # A ref is a step's name and a number from 1, such as "ladder/2". Progress and homework
        # store it, so a new position goes after the others of its step.
        self.refs: dict[str, list[str]] = defaultdict(list)
        self.exercises: dict[str, Exercise] = {}
        rows = Path(__file__).with_name(f"{game}.txt").read_text(encoding="utf-8").splitlines()
        for name, text in (row.split(";", 1) for row in rows[1:]):
            self.refs[name].append(ref := f"{name}/{len(self.refs[name]) + 1}")
            self.exercises[ref] = Exercise.from_text(game, text)

    def find(self, ref: str) -> tuple[Step, Exercise]:
        if ref not in self.exercises:
            raise Refusal("not-found")
        return self.steps[ref.split("/", maxsplit=1)[0]], self.exercises[ref]

    def after(self, ref: str) -> str | None:
        refs = list(self.exercises)
        return next(iter(refs[refs.index(ref) + 1 :]), None)


SYLLABUSES = {
    "chess": Syllabus("chess", chess.CHAPTERS),
    "xiangqi": Syllabus("xiangqi", xiangqi.CHAPTERS),
}
