from typing import Literal

from kyquan.web.wire import Wire

Relation = Literal["none", "friend", "blocked"]


class Person(Wire):
    id: int
    name: str
    guest: bool
    status: Literal["away", "here", "playing"]
    watch: str | None  # the game that they are playing, if it is public
    relation: Relation  # what the viewer has made of them
    pupil: bool  # they count as a guest too, having no account


class People(Wire):
    people: list[Person]
    more: bool  # than are listed


class Company(Wire):
    here: People
    friends: list[Person]
    blocked: list[Person]
    hidden: bool
