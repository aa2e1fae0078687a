"""One value for each side."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from game.rules import Side

T = TypeVar("T")


class Pair(Struct, Generic[T], frozen=True):
    first: T
    second: T

    def __getitem__(self, side: Side) -> T:
        return self.first if side == Side.FIRST else self.second  # a template passes a plain text

    def __iter__(self) -> Iterator[T]:
        return iter((self.first, self.second))

    def having(self, side: Side, value: T) -> "Pair[T]":
        return Pair(value, self.second) if side is Side.FIRST else Pair(self.first, value)

    def swapped(self) -> "Pair[T]":
        return Pair(self.second, self.first)
