"""How long the teacher's grid takes for a class of 40 with a year's homework, beside other pages.

python -m tools.benchmarks.homework
"""

import random
import tempfile
from pathlib import Path
from statistics import median

import click
import psutil

from kyquan.course.syllabus import SYLLABUSES
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.homework.tables import assignment_marks
from kyquan.settings import Settings
from tools.benchmarks.pages import milliseconds
from tools.server import Player, Server

_PUPILS, _WEEKS, _PUZZLES, _STEPS = 40, 40, 8, 2
_TURNS, _IN_A_TURN = 5, 20
_OTHER_PAGES = ("/", "/games", "/puzzles", "/rules/xiangqi", "/course/xiangqi")
_PASSWORD = "long enough"  # noqa: S105 (of a scratch database)


def new_class(teacher: Player, data_dir: Path, weeks: int) -> str:
    """Every pupil has tried every task."""
    chance, refs = random.Random(1), list(SYLLABUSES["chess"].exercises)
    group = teacher.post("classes", name="5A", pupils=[f"Pupil {n}" for n in range(_PUPILS)])
    rows = []
    for _ in range(weeks):
        steps = [{"kind": "step", "ref": ref} for ref in chance.sample(refs, _STEPS)]
        made = teacher.post(
            f"classes/{group['id']}/homework", game="chess", tasks=steps, count=_PUZZLES
        )
        for pupil in group["pupils"]:
            marks = "".join(chance.choices("ssshfcg", k=_PUZZLES + _STEPS))
            rows.append({"assignment_id": made["id"], "user_id": pupil["id"], "marks": marks})
    with create_app(Settings(data_dir), "helper").app_context(), database.write() as connection:
        connection.execute(assignment_marks.insert(), rows)
    return str(group["id"])


def processor_ms(server: Server) -> float:
    """With its helpers'. On a busy machine the waits hide what a page costs."""
    own = psutil.Process(server.process.pid)
    helpers = (each for each in own.children() if each not in server.engines())
    return 1000 * float(sum(sum(each.cpu_times()[:2]) for each in (own, *helpers)))


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        teacher, pages = server.player("Teacher", _PASSWORD), {}
        for weeks in (3, _WEEKS):
            class_id = new_class(teacher, Path(folder, "data"), weeks)
            pages[f"The grid after {weeks} weeks"] = f"/classes/{class_id}/homework"
        pages |= {path: path for path in _OTHER_PAGES}
        spent: dict[str, list[tuple[float, float]]] = {name: [] for name in pages}
        for _ in range(_TURNS):
            for name, path in pages.items():
                before = processor_ms(server)
                waits = [milliseconds(teacher.http, server.url + path) for _ in range(_IN_A_TURN)]
                spent[name].append((median(waits), (processor_ms(server) - before) / _IN_A_TURN))
        for name, turns in spent.items():
            wait, work = map(median, zip(*turns, strict=True))
            click.echo(f"{name:28} {wait:5.1f} ms to wait, {work:5.1f} ms of processor time")


if __name__ == "__main__":
    main()
