from kyquan.web.wire import Wire


class Message(Wire):
    id: int
    game_id: str
    user_id: int
    audience: str
    text: str
    name: str
    guest: bool


class Transcript(Wire):
    messages: list[Message]
    closed: bool  # to the reader, who is a pupil
