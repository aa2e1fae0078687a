"""The parts of a course. Its words are in `GAME.py`, and its positions in `GAME.txt`."""

from typing import NamedTuple


class Step(NamedTuple):
    name: str
    title: str
    text: str


class Chapter(NamedTuple):
    title: str
    steps: tuple[Step, ...]
