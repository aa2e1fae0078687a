"""The rows of `surface.py` for the course and homework. The player teaches the class FORM."""

import json
from urllib.parse import urlencode

POSITION = {"kind": "position", "ref": "line;4k3/8/4K3/8/8/8/8/R7 w - - 0 1;a1a8"}
HOMEWORK = {"game": "chess", "tasks": [POSITION], "count": 1, "theme": "", "rating": 900}
HOMEWORK |= {"title": "Week 1", "due": "2030-01-31", "pupils": None}
WISH = {"game": "chess", "kind": "puzzle", "count": 1, "name": "", "fen": "", "goal": "line"}
WISH |= {"moves": [], "chosen": [], "class_id": None}
TURN = {"ask": "move", "move": "a1a8", "token": ""}
TRIAL = urlencode(POSITION | {"game": "chess"})

ANYONE = [200] * 5
TEACHER, MEMBER, LED_ON = [401, 404, 403, 200], [401, 404, 200, 200], [401, 404, 302, 302]

# As in class_surface.py: the statuses are for nobody, an outsider, its pupil and its teacher.
OF_THE_CLASS = [
    ("/api/classes/FORM/homework", TEACHER, HOMEWORK),
    *((f"/classes/FORM/homework{kind}", TEACHER) for kind in (".csv", ".xlsx")),
    ("/classes/FORM/homework", [302, *TEACHER[1:]]),
    ("/api/classes/FORM/progress", TEACHER),
    *((f"/homework/TASKS{part}", LED_ON) for part in ("", "/next", "/1")),
    ("/homework/TASKS/1?homework=TASKS-1", MEMBER),
    ("/homework/TASKS/worksheet", TEACHER),
    ("/api/homework/TASKS/1", MEMBER, TURN),
    ("/api/homework/TASKS/1/pupils/CHILD", TEACHER),
    ("/api/homework/TASKS", TEACHER, {"title": "Week 2", "due": "2030-02-07"}),
    ("/api/homework/TASKS/delete", TEACHER, {}),
]

ROUTES = [
    *((path, ANYONE) for path in ("/course", "/course/xiangqi", "/course/chess/ladder/1")),
    ("/api/course/chess/rook-mate/1", ANYONE, TURN),
    ("/api/homework/drafts", [400] * 5, WISH | {"kind": "position"}),
    ("/api/homework/drafts", [404] * 5, WISH | {"kind": "collection", "collection": 999}),
    ("/api/homework/drafts", ANYONE, WISH),
    *((path, ANYONE) for path in ("/homework/new", f"/homework/try?{TRIAL}")),
    (f"/api/homework/try?{TRIAL}", ANYONE, TURN),
    *((path, [302] * 5) for path in ("/homework", "/worksheet")),
    ("/worksheet", ANYONE, urlencode({"chosen": json.dumps(HOMEWORK)})),
    ("/api/homework", [401, 200, 200, 200, 200]),
    *(
        (path, [nobody, *[outsider] * 3, teacher], *body)
        for path, (nobody, outsider, _, teacher), *body in OF_THE_CLASS
    ),
]


def ids_of(site):
    group = site.post("player", "classes", {"name": "4C", "pupils": ["Hà"]})
    homework = site.post("player", f"classes/{group['id']}/homework", HOMEWORK)
    return {"FORM": group["id"], "TASKS": homework["id"], "CHILD": group["pupils"][0]["id"]}
