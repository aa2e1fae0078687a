"""A class with its teacher, on the application in this process."""

from tests.kyquan.people_support import Visitor


class Group:
    def __init__(self, app, names=("An", "Bình", "Chi"), teacher="Cô Lan"):
        self.app = app
        is_new = isinstance(teacher, str)
        self.teacher = Visitor(app, teacher, is_account=True) if is_new else teacher
        made = self.teacher.post("classes", name="5A", pupils=list(names))
        self.id, self.cards = made["id"], made["pupils"]
        self.ids = [each["id"] for each in self.cards]

    def get(self, path=""):
        return self.teacher.get(f"classes/{self.id}/{path}".rstrip("/"))

    def post(self, path, **body):
        return self.teacher.post(f"classes/{self.id}/{path}", **body)

    def pupil(self, index):
        """On a device of their own."""
        visitor = Visitor(self.app)
        visitor.id = visitor.post("enter", key=self.cards[index]["key"])["id"]
        return visitor

    def pupils(self):
        return [self.pupil(index).arrive() for index in range(len(self.cards))]


def play(first, second, moves=("e2e4", "e7e5"), *, resigns=False, **terms):
    """A game between two who have arrived. The second may resign it."""
    game_id = first.post("games", game="chess", opponent="friend", **terms)["id"]
    assert second.post(f"games/{game_id}/join")["status"] == "playing"
    for step, move in enumerate(moves):
        mover = (first, second)[step % 2]
        assert mover.send("act", id=game_id, type="move", step=step, move=move)["ok"]
    if resigns:
        assert second.send("act", id=game_id, type="resign")["ok"]
    return game_id
