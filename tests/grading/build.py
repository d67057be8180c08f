"""A small master with plain asserts, and ways to make submissions for it."""

import copy
import csv
import json
from functools import cache
from threading import Event

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_tools.grading import batch
from lecture_tools.grading.grade_one import grade_notebook
from lecture_tools.grading.homework import Homework, Limits
from lecture_tools.grading.notebook import read_cells
from lecture_tools.grading.processes import clean_environment
from lecture_tools.master import read_master
from lecture_tools.release import student_copy
from tests.stock import COURSE

SECRET = "987654"  # appears only in hidden tests
SET_UP = "import sys\nimport matplotlib.pyplot as plt\nimport numpy as np\nsizes = [1, 2, 6]"
POINTS = {"double": 1, "centre": 2, "first": 4, "second": 8}
ANSWERS = {
    "double_answer": "def double(x):\n    return 2 * x",
    "centre_answer": "centre = np.mean(sizes)",
    "first_answer": 'answer = "B"',
    "second_answer": 'answer = "C"',
}


def cell(source, name, *, code=True, points=None, solution=False, locked=False, task=False):
    made = (new_code_cell if code else new_markdown_cell)(source, id=f"id-{name}")
    if solution or locked or points is not None:
        made.metadata.nbgrader = {
            "schema_version": 3,
            "grade_id": name,
            "grade": points is not None and not task,
            "solution": solution,
            "locked": not solution,
            "task": task,
        } | ({} if points is None else {"points": points})
    return made


def solution(text, indent=""):
    return f"{indent}### BEGIN SOLUTION\n{indent}{text}\n{indent}### END SOLUTION"


def hidden(text):
    return f"### BEGIN HIDDEN TESTS\n{text}\n### END HIDDEN TESTS"


def master_cells():
    def question(name, prompt, answer, test):
        return [
            cell(f"## {prompt}", f"{name}_prompt", code=False),
            cell(answer, f"{name}_answer", solution=True),
            cell(test, name, points=POINTS[name]),
        ]

    return [
        cell("# Sums\n\nA short homework on doubling, means and choices.", "title", code=False),
        cell(SET_UP, "setup", locked=True),
        cell(
            'student_id = "type it"\n' + solution('student_id = "m"'), "student_id", solution=True
        ),
        *question(
            "double",
            "Write a function that doubles a number",
            "def double(x):\n" + solution("return x + x", "    "),
            "assert double(2) == 4\n" + hidden(f"n = {SECRET}\nassert abs(double(n) - 2 * n) < 1"),
        ),
        *question(
            "centre",
            "Find the mean of the sizes",
            solution("centre = sum(sizes) / 3"),
            "assert centre is not None\n" + hidden("assert np.allclose(centre, np.mean(sizes))"),
        ),
        *question(
            "first",
            "Choose the second letter",
            solution('answer = "B"'),
            "assert len(answer) == 1\n" + hidden('assert answer == "B"'),
        ),
        *question(
            "second",
            "Now choose the third one",
            solution('answer = "C"'),
            "assert answer.isupper()\n" + hidden('assert answer == "C"'),
        ),
        cell("## Why take a mean?", "why_prompt", code=False),
        cell("The model answer.", "why", code=False, points=3, solution=True),
        cell("That is the end.", "end", code=False),
    ]


def write_master(path, cells=None):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(
        new_notebook(cells=cells or master_cells(), metadata={"kernelspec": kernel}), path
    )
    return path


@cache
def _released(master, content):
    return student_copy(master, COURSE.title)


class Work:
    """A student's copy of a master. Cells are known by their id or grade_id; edits chain."""

    def __init__(self, master, answers=ANSWERS):
        self.notebook = copy.deepcopy(_released(master, master.read_bytes()))
        self.cells = self.notebook.cells
        self.set(**answers)

    def index(self, name):
        return next(
            i
            for i, found in enumerate(self.cells)
            if found.get("id") in (name, f"id-{name}")
            or found.metadata.get("nbgrader", {}).get("grade_id") == name
        )

    def set(self, **sources):
        for name, source in sources.items():
            self.cells[self.index(name)].source = source
        return self

    def append(self, name, text):
        self.cells[self.index(name)].source += f"\n{text}"
        return self

    def add(self, after, source, code=True):
        new = (new_code_cell if code else new_markdown_cell)(source)
        self.cells.insert(self.index(after) + 1, new)
        return self

    def copy(self, name, after, source=None):
        twin = copy.deepcopy(self.cells[self.index(name)])
        twin.source = twin.source if source is None else source
        self.cells.insert(self.index(after) + 1, twin)
        return self

    def delete(self, *names):
        for name in names:
            del self.cells[self.index(name)]
        return self

    def retype(self, name, cell_type):
        self.cells[self.index(name)].cell_type = cell_type
        return self

    def move(self, name, after):
        moved = self.cells.pop(self.index(name))
        self.cells.insert(self.index(after) + 1, moved)
        return self

    def reverse(self):
        self.cells.reverse()
        return self

    def strip(self):
        self.notebook.metadata = {}
        for found in self.cells:
            found.metadata = {}
            found.pop("id", None)
        return self

    def __bytes__(self):
        return json.dumps(self.notebook).encode()


def solved(master, student_id="1"):
    cells = read_master(master)[1]
    work = Work(master, {cell.name: cell.solved for cell in cells if cell.role == "answer"})
    return work.set(student_id=f"student_id = {student_id!r}")


def grade(master, source, out, limits=None, **options):
    """Grade a class and return its records. The usual time limit is one that no machine meets."""
    homework = Homework.read(master, limits or Limits(seconds=600))
    return batch.grade(homework, source, out, **options)[0]


def run_one(homework, work):
    """The result of one notebook, with nothing tried first."""
    with clean_environment(homework.imports):
        return grade_notebook(homework, read_cells(bytes(work)), Event())


def hand_in(folder, files):
    for name, work in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(work))
    return folder


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
