"""Read a homework master, which is an nbgrader source, and work out each cell's part in it."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import nbformat

from lecture_helpers.course.contents import EXERCISES
from lecture_helpers.exercises import Choice
from lecture_helpers.exercises.catalogue import locate, questions
from lecture_tools.editions import SEEDS

MAX_SUPPORT_MB = 200
_QUESTION = re.compile(r"""\b(ask|check|hint|quiz|solved|verify)\(\s*["']([\w.]+)\.(\w+)["']""")
# A note runs to the end of its comment or, in prose, of its paragraph.
_NOTE_IN_CODE = re.compile(r"#.*\*For the marker:\*.*(\n[ \t]*#.*)*")
_NOTE = re.compile(r"\*For the marker:\*.*(\n.+)*")

# What stands in place of a solution, in nbgrader's words.
CODE_STUB = "# YOUR CODE HERE"
RAISE_STUB = "raise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"

_REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
_MARKER = re.compile(rf"(BEGIN|END) ({'|'.join(_REGIONS)})")
# Left alone, a marker such as "### Begin hidden test" would hand its region to the class.
_NEARLY_A_MARKER = re.compile(
    r"\s*[#=]{2,}\s*(begin|end)[\s_-]*(solution|hidden[\s_-]*test|mark(ing)?[\s_-]*scheme)s?\W*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cell:
    """One cell of a master.

    A *given* cell is prose or set-up code. The student fills in an *answer*, which a *test* marks.
    A person marks a *written* answer, and a *task*, which is a prompt with no cell of its own.
    """

    role: Literal["given", "answer", "test", "written", "task"]
    name: str  # nbgrader's grade_id, if it has one
    id: str
    is_code: bool
    points: float
    source: str
    released: str
    solved: str = ""  # with its solution, for after the due date
    is_private: bool = False  # for instructors only

    @property
    def by_hand(self) -> bool:
        return self.role in ("written", "task")

    @property
    def is_question(self) -> bool:
        return self.role == "test" or self.by_hand

    @property
    def is_filled_in(self) -> bool:
        return self.role in ("answer", "written")


def read_master(path: Path) -> tuple[nbformat.NotebookNode, list[Cell]]:
    """The notebook and its cells. A master that could leak or be marked wrongly is refused."""
    data = path.read_bytes()
    try:
        notebook = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except Exception as error:  # nbformat raises whatever the first odd field happens to cause
        raise ValueError(f"{path.name} is not a Jupyter notebook: {error}") from error
    cells: list[Cell] = []
    for number, node in enumerate(notebook.cells, 1):
        try:
            cell = _read_cell(node)
            if cell.name and cell.name.casefold() in (other.name.casefold() for other in cells):
                raise ValueError(f"the grade_id {cell.name!r} is used twice")
        except ValueError as error:
            raise ValueError(f"{path.name}, cell {number}: {error}.") from None
        cells.append(cell)
    if not any(cell.is_question for cell in cells):
        raise ValueError(f"{path.name} is not a homework master: no cell has nbgrader points.")
    return notebook, cells


def _read_cell(node: nbformat.NotebookNode) -> Cell:
    meta = node.metadata.get("nbgrader", {})
    is_code = node.cell_type == "code"
    role: Literal["given", "answer", "test", "written", "task"]
    if meta.get("task"):
        role = "task"
    elif meta.get("solution"):
        role = "written" if meta.get("grade") else "answer"
    else:
        role = "test" if meta.get("grade") else "given"

    name = str(meta.get("grade_id", ""))
    if role != "given" and not re.fullmatch(r"[\w-]+", name):
        raise ValueError("its grade_id must be made of letters, digits, _ and -")
    if role == "test" and not is_code:
        raise ValueError("a graded Markdown cell must also be a solution cell")
    points = meta.get("points") if role in ("test", "written", "task") else 0
    if not isinstance(points, int | float) or not 0 <= points < math.inf:
        raise ValueError("its points must be a number, 0 or more")

    if role == "test" and re.search(r"(?m)^\s*###.*\bAUTOTEST\b", node.source):
        raise ValueError(
            "an AUTOTEST line tests nothing until nbgrader has filled it in. Run `nbgrader "
            "generate_assignment --source_with_tests`, and use the master in source_with_tests/"
        )
    is_private = bool(meta.get("remove"))
    if is_private and role in ("answer", "written", "task"):
        raise ValueError("students must answer it, so it cannot be for instructors only")

    released, regions = _cut_regions(node.source, is_code)
    if role in ("answer", "written"):
        released = released if "SOLUTION" in regions else CODE_STUB if is_code else TEXT_STUB
    elif "SOLUTION" in regions:
        raise ValueError("it has a solution region but is not an nbgrader solution cell")
    if "HIDDEN TESTS" in regions and role != "test":
        raise ValueError("it has hidden tests but is not an nbgrader test cell")
    solved = _cut_regions(without_markers(node.source, "SOLUTION"), is_code)[0]
    solved = _NOTE.sub("", _NOTE_IN_CODE.sub("", solved) if is_code else solved).rstrip()
    solved = released if name == "student_id" else solved  # their numbers, not the example's
    texts = (node.source, "" if is_private else released, solved)
    return Cell(role, name, node.get("id", ""), is_code, points, *texts, is_private)


def without_markers(source: str, region: str = "") -> str:
    """The source with the text of one kind of region, or of every kind, left in place."""
    marked = ((line, _MARKER.search(line)) for line in source.splitlines(keepends=True))
    return "".join(line for line, marker in marked if not (marker and region in marker[2]))


def question_files(master: Path, cells: list[Cell]) -> dict[str, Path]:
    """The files of questions that a master names. They are beside it, or in the course."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    if "lecture_helpers" not in code:  # its `check` is some other function
        return {}
    named = _QUESTION.findall(code)
    files = {file: locate(file, [master.resolve().parent]) for _, file, _ in named}
    for function, file, name in named:
        if files[file].suffix != ".py":
            raise ValueError(
                f"Only the students' cards for {file!r} are here. Run this in the course's folder, "
                f"which has solutions/{file}.py."
            )
        question = questions(files[file]).get(name)
        if question is None:
            raise ValueError(f"{master.name} names {name!r}, which is not in {files[file]}.")
        if function == "verify" and isinstance(question, Choice) and not question.sealed:
            raise ValueError(f"{file}.{name} is graded, so give it sealed=True to keep its key.")
    return dict(sorted(files.items()))


def support_files(master: Path, cells: list[Cell], sources: list[str]) -> dict[str, Path]:
    """What `sources` name beside the master or in ../../data, by its place in a working folder."""
    text, folder = "\n".join(sources), master.resolve().parent

    def is_named(path: Path) -> bool:
        stem = re.escape(path.stem)
        if path.is_dir() or path.suffix == ".py":
            as_path = rf"[\"'/]{re.escape(path.name)}[\"'/]"
            return re.search(rf"(?m)^\s*(import|from) {stem}\b|{as_path}", text) is not None
        return bool(path.suffix) and path.name in text

    keys = [path.resolve() for path in question_files(master, cells).values()]
    files = {
        f"{place}/{path.relative_to(above).as_posix()}": path
        for place, above in ((EXERCISES, folder), ("data", folder.parent.parent / "data"))
        for entry in filter(is_named, above.glob("[!.]*"))
        for path in (entry.rglob("*") if entry.is_dir() else [entry])
        if path.is_file() and path.suffix not in (".ipynb", ".pyc")
        if path.name != SEEDS and path not in keys
    }
    if sum(path.stat().st_size for path in files.values()) > MAX_SUPPORT_MB * 2**20:
        raise ValueError(f"The files that {master.name} names come to over {MAX_SUPPORT_MB} MB.")
    return files


def _cut_regions(source: str, is_code: bool) -> tuple[str, set[str]]:
    """The source without its marked regions, and the kinds of region that it had."""
    kept: list[str] = []
    inside: list[str] = []
    found: set[str] = set()
    for line in re.split(r"\r\n?|\n", source):
        marker = _MARKER.search(line)
        if marker is None:
            if _NEARLY_A_MARKER.fullmatch(line):
                spellings = ", ".join(_REGIONS)
                raise ValueError(f"write {line.strip()!r} as BEGIN or END and one of {spellings}")
            if not inside:
                kept.append(line)
        elif marker[1] == "END":
            if inside[-1:] != [marker[2]]:
                raise ValueError(f"{marker[0]} has no BEGIN {marker[2]} to match it")
            inside.pop()
        elif marker[2] in inside:
            raise ValueError(f"{marker[0]} comes twice with no END {marker[2]} between")
        else:
            if marker[2] == "SOLUTION" and not inside:
                kept += _stub(line[: len(line) - len(line.lstrip())], kept, is_code)
            inside.append(marker[2])
            found.add(marker[2])
    if inside:
        raise ValueError(f"BEGIN {inside[-1]} has no END {inside[-1]}")
    return "\n".join(kept), found


def _stub(indent: str, above: list[str], is_code: bool) -> list[str]:
    if not is_code:
        return [indent + TEXT_STUB]
    if indent:
        return [indent + CODE_STUB, indent + RAISE_STUB]
    # Outside a function, raising would stop Run All. After `x = ...` no prompt is needed either.
    return [] if any(re.match(r"\w[\w, ]*=.*\.\.\.", line) for line in above) else [CODE_STUB]
