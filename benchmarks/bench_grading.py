"""The homework commands, as an instructor runs them, beside nbgrader on the same files."""

import copy
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import nbformat

from benchmarks.timing import Row
from lecture_tools.master import read_master
from lecture_tools.release import student_copy
from tests.stock import COURSE

CLASS, SAMPLE = 300, 10


@cache
def _released(master: Path) -> nbformat.NotebookNode:
    return student_copy(master, COURSE.title)


def _submission(master: Path, number: int) -> str:
    """A different ID in every file, and a mix of right, blank, broken and untidy answers."""
    rng = random.Random(number)
    notebook, cells = copy.deepcopy(_released(master)), read_master(master)[1]
    extras = ["", "", "", "", "\nprint(dir())", "\nundefined_name", "\nprint(1"]
    for node, cell in zip(notebook.cells, cells, strict=True):
        if cell.name == "student_id":
            node.source = f"student_id = 's{number}'"
        elif cell.role == "answer" and rng.random() < 0.9:
            slipped = cell.source.replace("log2", "log").replace("mean", "sum")
            node.source = rng.choice([cell.source] * 3 + [slipped]) + rng.choice(extras)
        elif cell.role == "written":
            node.source = f"Answer {number}. " + "It depends on the bins. " * 30
    return nbformat.writes(notebook)


def _seconds(folder: Path, *command: object) -> float:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *map(str, command)],
        cwd=folder,
        env=os.environ | {"PATH": path},
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # nbgrader runs `verify` in its own folder, where it needs the keys.
        for part in ("notebooks", "data", "solutions", "practice", "cards"):
            shutil.copytree(COURSE.root / part, folder / part)
        shutil.copy(COURSE.root / "course.toml", folder)
        for master in COURSE.masters:
            (folder / "source" / master.stem).mkdir(parents=True)
            shutil.copy(master, folder / "source" / master.stem)
        ours = _seconds(folder, "lecture_helpers", "release", "copies")
        theirs = _seconds(folder, "nbgrader", "generate_assignment", "*")
        yield Row("release, the whole handout", ours, "nbgrader generate_assignment", theirs)
        yield Row("gradescope", _seconds(folder, "lecture_helpers", "gradescope", "hw04", "g.zip"))
        yield Row(
            "exam, 8 variants", _seconds(folder, "lecture_helpers", "exam", "e", "--variants=8")
        )
        for master in (COURSE.masters[0], COURSE.masters[3], COURSE.masters[5]):
            yield from _grade(folder, master)


def _grade(folder: Path, master: Path) -> Iterator[Row]:
    name = master.stem
    for number in range(CLASS):
        text = _submission(master, number)
        places = [f"{name}/student_{number + 1}_9_{master.name}"]
        if number < SAMPLE:
            places.append(f"submitted/{number}/{name}/{master.name}")
        for place in places:
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_text(text, encoding="utf-8")
    shutil.make_archive(str(folder / name), "zip", folder / name)
    sheet = ["Student,ID,Section,Homework (1)", *(f"S,{n + 1},A," for n in range(CLASS))]
    (folder / "export.csv").write_text("\n".join(sheet), encoding="utf-8")

    command = ("lecture_helpers", "grade", master, f"{name}.zip", "--out", f"{name}-out")
    ours = _seconds(folder, *command, "--jobs", 2)
    with (folder / f"{name}-out/grades.csv").open(encoding="utf-8") as file:
        assert [row["status"] for row in csv.DictReader(file)] == ["pending"] * CLASS
    yield Row(f"grade {name}, {CLASS} submissions on two cores", ours, limit=60)
    theirs = sum(
        _seconds(folder, "nbgrader", step, name) for step in ("autograde", "generate_feedback")
    )
    peer = f"nbgrader autograde + feedback, {SAMPLE} submissions"
    yield Row(f"grade {name}, each", ours / CLASS, peer, theirs / SAMPLE, goal=20)
    again = _seconds(folder, *command, "--sheet", "export.csv")
    yield Row(f"grade {name} again, to add marks and fill in a sheet", again)
