"""The routes of a class, with the answer for nobody, an outsider, its pupil and its teacher."""

from tests.support import CHESS

CLASS = {"name": "5A", "pupils": ["An", "Bình", "Chi"]}
FRAME = {"game": "chess", "fen": CHESS.start_fen, "last_move": None, "shapes": ["e2e4"]}
OCCASION = {"game": "chess", "clock": {"initial": 300}}

TEACHER = [401, 404, 403, 200]
TEACHERS_PAGE = [302, 404, 403, 200]
_API = "/api/classes/CLASS"

# A path, those four statuses, and for a POST its body.
ROUTES = [
    ("/classes", [200, 200, 302, 200]),
    ("/enter", [200] * 4),
    *((f"/classes/CLASS{part}", TEACHERS_PAGE) for part in ("", "/settings", "/lesson")),
    ("/classes/CLASS/cards", TEACHERS_PAGE),
    ("/classes/CLASS/export.zip", TEACHER),
    *((f"{_API}{part}", TEACHER) for part in ("", "/lesson", "/answers")),
    (f"{_API}/settings", TEACHER, {"name": "5B", "chat": True, "outsiders": False}),
    (f"{_API}/pupils", TEACHER, {"pupils": ["Dũng"], "key": "list"}),
    (f"{_API}/teachers", TEACHER, {"add": None, "remove": 999}),
    (f"{_API}/door", TEACHER, {"open": True, "undo": 1}),
    ("/classes/CLASS/door.svg", TEACHER),
    (f"{_API}/pair", [401, 404, 403, 409], OCCASION | {"by": "level", "fen": None, "pupils": []}),
    *((f"{_API}/{part}", TEACHER, OCCASION) for part in ("tournament", "arena")),
    (f"{_API}/projector", TEACHER, {"game_id": None}),
    (f"{_API}/board", TEACHER, FRAME | {"asking": True}),
    ("/class", [302, 302, 200, 302]),
    ("/api/class", [401, 404, 200, 404]),
    ("/api/class/answer", [401, 404, 409, 404], {"question": 0, "move": "e2e4"}),
    *((f"{_API}/{part}", TEACHER, {}) for part in ("board/stop", "end-games", "forget-tablets")),
    (f"{_API}/pupils/PUPIL", TEACHER, {"name": "Châu", "level": 2, "may_keep": True}),
    (f"{_API}/pupils/PUPIL/move", [401, 404, 403, 404], {"to": "nowhere"}),
    *((f"{_API}/pupils/PUPIL/{part}", TEACHER, {}) for part in ("card", "remove")),
    (f"{_API}/delete", [401, 404, 403, 400], {"name": "Another"}),
    *((f"/api/enter{part}", [404] * 4, {"key": "abc"}) for part in ("", "/look")),
    ("/api/enter/names", [403] * 4),
    ("/api/enter/name", [403] * 4, {"pupil": 1}),
]

# For surface.py, whose player teaches the class.
FOR_THE_WHOLE_SITE = [
    ("/api/classes", [401, 403, 200, 200, 200], CLASS),
    *(
        (path, [nobody, *[outsider] * 3, teacher], *body)
        for path, (nobody, outsider, _, teacher), *body in ROUTES
    ),
]
# They sign the caller out.
LEAVING = [("/api/classes/CLASS/tablet", [401] * 5, {}), ("/api/enter/leave", [200] * 5, {})]


def ids_of(group):
    return {"CLASS": group["id"], "PUPIL": group["pupils"][-1]["id"]}
