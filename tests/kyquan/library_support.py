"""Someone who keeps records."""

from game.match.commands import Move, Resign
from kyquan.accounts import users
from kyquan.play import service
from tests.kyquan.people_support import Visitor


def pgn(moves, result="1-0", **tags):
    tags = {"Event": "?", **tags, "Result": result}
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"
    )


class Reader(Visitor):
    def upload(self, *texts, **query):
        return self.client.post("/api/records", data="".join(texts), query_string=query).json

    def found(self, part="event", **query):
        return [each[part] for each in self.get("records", **query)["records"]]

    def explored(self, game="chess", **query):
        moves = self.get("explorer", game=game, **query)["moves"]
        return {each["move"]: (each["first"], each["draws"], each["second"]) for each in moves}

    def status(self, path):
        return self.client.get(path).status_code

    def play(self, other, moves, *, resigns=True, **terms):
        """With the first side. The other resigns at the end."""
        terms = {"game": "chess", "opponent": "friend", "side": "first"} | terms
        game_id = self.post("games", **terms)["id"]
        other.post(f"games/{game_id}/join")
        with self.app.app_context():
            people = [users.find(self.id), users.find(other.id)]
            for step, move in enumerate(moves.split()):
                service.act(game_id, people[step % 2], Move(step, move), 0)
            if resigns:
                service.act(game_id, people[1], Resign(), 0)
        return game_id
