"""Someone with a browser, on the application in this process."""

from kyquan.people import attendance

PASSWORD = "long enough"


class Visitor:
    def __init__(self, app, name=None, *, is_account=False):
        self.app, self.client, self.socket = app, app.test_client(), None
        if name:
            route = "register" if is_account else "guest"
            self.id = self.post(route, name=name, password=PASSWORD)["id"]

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", query_string=query).json

    def post(self, path, **body):
        return self.client.post(f"/api/{path}", json=body).json

    def arrive(self):
        sockets = self.app.extensions["kyquan"].sockets
        self.socket = sockets.test_client(self.app, flask_test_client=self.client)
        with self.app.app_context():
            attendance.take()
        return self

    def send(self, event, **content):
        return self.socket.emit(event, content, callback=True)

    def heard(self, event):
        return [each["args"][0] for each in self.socket.get_received() if each["name"] == event]

    def challenge(self, other, **terms):
        return self.post(
            "games", **{"game": "chess", "opponent": "friend"} | terms, invitee=other.id
        )

    def invitations(self):
        return [each["id"] for each in self.get("me")["invitations"]]

    def relate(self, other, relation):
        return self.post(f"people/{other.id}", relation=relation)

    def log_in(self, name):
        self.id = self.post("login", name=name, password=PASSWORD)["id"]
