"""What a feature hands to the factory, and how features hear of each other's doings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from flask import Blueprint

from kyquan.services import services

Signal = TypeVar("Signal")


class SocketEvent(NamedTuple):
    handle: Callable[[object], Any]  # gets the payload unchecked, and may raise a Refusal
    cost: int = 1  # towards its socket's rate


class Loop(NamedTuple):
    seconds: float  # between two calls
    work: Callable[[], None]
    runs_on: Literal["server", "engines", "all"] = "server"  # "engines": where the computer thinks


class Subscription(NamedTuple):
    kind: type
    handle: Callable[[Any], None]


@dataclass(frozen=True)
class Feature:
    blueprint: Blueprint | None = None
    events: Mapping[str, SocketEvent] = field(default_factory=dict)
    refusals: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # by status and code
    subscriptions: Sequence[Subscription] = ()
    loops: Sequence[Loop] = ()


def on(kind: type[Signal], handle: Callable[[Signal], None]) -> Subscription:
    return Subscription(kind, handle)


def publish(signal: Signal) -> Signal:
    """Call its subscribers, now and in the order of the features. They may add to it."""
    for kind, handle in services().subscriptions:
        if isinstance(signal, kind):
            handle(signal)
    return signal
