"""People who write without a pause, and remember what the server has acknowledged."""

import random
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from itertools import count

from game.catalog import GAMES
from game.rules import Side
from game.tactics import shipped
from kyquan.homework.marks import STARS, Mark
from tools.server import Json, Player, Server, wait_until

PASSWORD = "long enough"  # noqa: S105 (of a scratch database)


class Lost(Exception):
    """The server broke a promise."""


class Writer(ABC):
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    @abstractmethod
    def write(self) -> None:
        """Once. The server may be killed at any moment of it."""

    @abstractmethod
    def check(self) -> None:
        """After a restart."""

    def is_in_mid_work(self) -> bool:
        return True

    def finish(self) -> None:
        """After the last restart that it takes part in."""
        self.check()


class Table(Writer):
    """Plays game after game."""

    def __init__(self, players: list[Player], game: str, level: int | None, seed: int) -> None:
        super().__init__()
        self.players, self.game, self.level = players, game, level
        self.chance = random.Random(seed)
        self.acknowledged: dict[str, Json] = {}  # by game, since the last check
        self.unanswered: str | None = None  # a move, or "resign"
        self._begin()
        self._connect()

    def _connect(self) -> None:
        """Beforehand, since a client that loses its server while connecting waits for long."""
        for player in self.players:
            player.disconnect()
            player.call("watch", {"id": self.state["id"]})

    def _begin(self) -> None:
        host, clock = self.players[0], {"initial": 3600}
        if self.level:
            out_of_book = next(iter(GAMES[self.game].handicaps.values()))[Side.FIRST]
            terms = {"opponent": "computer", "level": self.level, "fen": out_of_book}
            self._note(host.post("games", game=self.game, clock=clock, **terms))
        else:
            room = host.post("games", game=self.game, clock=clock, opponent="friend", rated=True)
            self._note(self.players[1].post(f"games/{room['id']}/join"))

    def _note(self, state: Json) -> None:
        self.state = self.acknowledged[state["id"]] = state
        self.unanswered = None

    @property
    def awaits_computer(self) -> bool:
        return bool(self.level and self.state["turn"] == "second" and not self.state["outcome"])

    def is_in_mid_work(self) -> bool:
        return not self.level or self.awaits_computer

    def write(self) -> None:
        state = self.state
        if state["outcome"]:
            self._begin()
        elif self.awaits_computer:
            time.sleep(0.05)
            self._note(self.players[0].get(f"games/{state['id']}"))
        else:
            player = self.players[state["turn"] == "second"]
            is_ending = state["plies"] >= 2 and self.chance.random() < 0.2 and not self.level
            move = self.unanswered = "resign" if is_ending else self.chance.choice(state["legal"])
            kind = "resign" if is_ending else "move"
            self._note(player.act(state, kind, step=state["step"], move=move)["state"])
            self.counts["endings" if is_ending else "moves"] += 1

    def check(self) -> None:
        """After a restart, each game is as acknowledged, or one unanswered command further on."""
        self.counts["searches cut short"] += self.awaits_computer
        self.counts["endings cut short"] += self.unanswered == "resign"
        self.counts["moves cut short"] += self.unanswered not in (None, "resign")
        for game_id, before in self.acknowledged.items():
            after = self.players[0].get(f"games/{game_id}")
            kept, added = after["moves"][: before["plies"]], after["moves"][before["plies"] :]
            by_people = [
                m for ply, m in enumerate(added, before["plies"]) if not (self.level and ply % 2)
            ]
            is_same_ending = before["outcome"] in (None, after["outcome"])
            if (
                kept != before["moves"]
                or by_people not in ([], [self.unanswered])
                or not is_same_ending
            ):
                raise Lost(f"Acknowledged {before}, but found {after}")
        self.acknowledged = {}

        def has_resumed() -> bool:
            self._note(self.players[0].get(f"games/{self.state['id']}"))
            return not self.awaits_computer

        wait_until(has_resumed, seconds=60)
        self._connect()


class Pupils(Writer):
    """One after another, each solves a whole set of homework."""

    _CLASS, _PUZZLES = 40, 50

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.url, self.teacher = server.url, server.player("Teacher", PASSWORD)
        self.solutions = {
            each.puzzle.key(): each.puzzle.solution[::2] for each in shipped.entries("chess")
        }
        self.cards: list[tuple[str, list[str]]] = []  # each with its homework
        self.solved: dict[Player, int] = {}  # by pupil, since the last check
        self.left: list[str] = []
        self.check()

    def write(self) -> None:
        if not self.left:
            card, puzzles = self.cards.pop()
            pupil = Player(self.url)
            pupil.id = pupil.post("enter", key=card)["id"]
            self.solved[pupil], self.left = 0, [*puzzles]
        *_, pupil = self.solved
        reply = pupil.post(f"puzzles/{self.left[-1]}/move", moves=self.solutions[self.left[-1]])
        if "error" in reply:
            raise RuntimeError(f"A solution was refused: {reply}")
        self.left.pop()
        self.solved[pupil] += 1
        self.counts["homework answers"] += 1

    def check(self) -> None:
        for pupil, solved in self.solved.items():
            found = pupil.get("homework")["stars"] / STARS[Mark.SOLVED]
            if found not in (solved, solved + 1):
                raise Lost(f"Pupil {pupil.id} solved {solved} puzzles, but has stars for {found}")
        self.solved = dict([*self.solved.items()][-1:])
        if len(self.cards) < self._CLASS / 4:
            names = [f"Pupil {number}" for number in range(self._CLASS)]
            group = self.teacher.post("classes", name="5A", pupils=names)
            path = f"classes/{group['id']}/homework"
            puzzles = self.teacher.post(path, game="chess", count=self._PUZZLES)["puzzles"]
            self.cards += [(each["key"], puzzles) for each in group["pupils"]]


class Arbiter(Writer):
    """Enters a round's results, and keeps correcting them."""

    _BOARDS = 10

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.desk, self.chance = server.player("Arbiter", PASSWORD), random.Random(1)
        names = [f"Player {number}" for number in range(2 * self._BOARDS)]
        terms = {"game": "chess", "system": "round-robin", "players": names}
        self.path = f"tournaments/{self.desk.post('tournaments', name='Cup', **terms)['id']}"
        self.acknowledged = self.asked = self._results(self.desk.post(f"{self.path}/rounds"))

    @staticmethod
    def _results(event: Json) -> list[str | None]:
        return [board["result"] for board in event["rounds"][0]]

    def write(self) -> None:
        at = self.chance.randrange(self._BOARDS)
        result = self.chance.choice(sorted({"1-0", "0-1", "1/2-1/2"} - {self.acknowledged[at]}))
        self.asked = [*self.acknowledged[:at], result, *self.acknowledged[at + 1 :]]
        reply = self.desk.post(f"{self.path}/results", round=1, board=at + 1, result=result)
        self.acknowledged = self._results(reply)
        self.counts["results"] += 1

    def check(self) -> None:
        found = self._results(self.desk.get(self.path))
        if found not in (self.acknowledged, self.asked):
            raise Lost(f"Acknowledged the results {self.acknowledged}, but found {found}")
        self.acknowledged = self.asked = found


class Coach(Writer):
    """Imports files. The second after each restart is left to the background."""

    _GAMES = 20

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.coach = server.player("Coach", PASSWORD)
        self.names: Iterator[str] = (f"File {number}" for number in count())
        self.done, self.promised = set[str](), set[str]()
        self.since_restart = 0

    def write(self) -> None:
        name = next(self.names)
        games = (
            f'[Event "{name}"]\n[White "Player {number}"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n'
            for number in range(self._GAMES)
        )
        query = {"name": name, "background": str(self.since_restart == 1).lower()}
        reply = self.coach.http.post(f"{self.coach.url}/api/records", "".join(games), params=query)
        {"done": self.done, "running": self.promised}[reply.json()["state"]].add(name)
        self.since_restart += 1
        self.counts["imports"] += 1

    def _missing(self, names: set[str]) -> set[str]:
        listed = self.coach.get("collections")["collections"]
        if sum(each["size"] for each in listed) > self._GAMES * len({e["name"] for e in listed}):
            raise Lost(f"Some games were imported twice: {listed}")
        return names - {each["name"] for each in listed if each["size"] == self._GAMES}

    def check(self) -> None:
        self.since_restart = 0
        if missing := self._missing(self.done):
            raise Lost(f"These imports were done, but are not whole: {missing}")

    def finish(self) -> None:
        """An import that was cut off goes on when its lease ends."""

        def are_all_ended() -> bool:
            return all(each["state"] != "running" for each in self.coach.get("imports")["imports"])

        wait_until(are_all_ended, seconds=600)
        if missing := self._missing(self.done | self.promised):
            raise Lost(f"These imports were accepted, but are not whole: {missing}")
