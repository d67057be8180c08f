"""Copies of a master: for students, with no key, and with the solutions for after the due date."""

import json
from pathlib import Path
from urllib.parse import unquote

import nbformat

from lecture_helpers.course.contents import EXERCISES, is_named
from lecture_helpers.course.folder import Course
from lecture_helpers.files import digest, save
from lecture_tools.editions import EDITION, edition_call, public_cards
from lecture_tools.master import Cell, question_files, read_master

_ABOUT = "# This cell brings in the questions. Run it, and leave it as it is.\n"
_IMPORT = "from lecture_helpers.exercises import edition\n\n"


def student_copy(master: Path, title: str, solved: bool = False) -> nbformat.NotebookNode:
    """The notebook that students get. Raises ValueError if the master could leak."""
    notebook, cells = read_master(master)
    notebook.cells = [
        _cleaned(node, cell, cell.solved if solved else cell.released)
        for node, cell in zip(notebook.cells, cells, strict=True)
        if not cell.is_private and EDITION.sub("", cell.source).strip() != _IMPORT.strip()
    ]
    if calls := [edition_call(*file, title) for file in question_files(master, cells).items()]:
        put_first(notebook, "edition", _ABOUT + _IMPORT + "\n".join(calls))
    # Saved widgets hold outputs too, so only the metadata that names the kernel is kept.
    kernel = {k: v for k, v in notebook.metadata.items() if k in ("kernelspec", "language_info")}
    notebook.metadata = nbformat.from_dict(kernel)
    return notebook


def put_first(notebook: nbformat.NotebookNode, name: str, source: str) -> None:
    """Add a folded cell above the first code cell."""
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form", "tags": ["notebook-only"]}
    cell = nbformat.v4.new_code_cell(source, id=name, metadata=folded | {"deletable": False})
    if notebook.nbformat_minor < 5:  # cells have had an id since 4.5
        del cell["id"]
    kinds = [node.cell_type for node in notebook.cells]
    notebook.cells.insert(kinds.index("code") if "code" in kinds else len(kinds), cell)


def _cleaned(node: nbformat.NotebookNode, cell: Cell, source: str) -> nbformat.NotebookNode:
    node.source = EDITION.sub("", source)
    node.metadata.released = node.source  # so that a later master need not guess what was typed
    for left_by_a_run in ("execution", "ExecuteTime"):
        node.metadata.pop(left_by_a_run, None)
    if cell.is_code:
        node.outputs, node.execution_count = [], None
    if "attachments" in node:
        # A picture pasted into the model answer is stored outside the marked region.
        shown = unquote(source)
        node.attachments = {k: v for k, v in node.attachments.items() if f"attachment:{k}" in shown}
    if cell.role != "given":
        node.metadata.deletable = False
    if cell.role == "test":
        node.metadata.editable = False
    return node


def as_bytes(notebook: nbformat.NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def cards(course: Course, text: str | None = None) -> dict[str, bytes]:
    """The cards of each question file in the course, or of each that `text` names."""
    paths = sorted((course.root / "solutions").glob("[!_]*.py"))
    named = (path for path in paths if text is None or is_named(path, text))
    return {f"cards/{path.stem}.json": public_cards(path) for path in named}


def generated(course: Course) -> dict[str, bytes]:
    """What a course's folder holds that is made from `solutions/`."""
    files = cards(course)
    for master in sorted((course.root / "solutions").glob("[!.]*.ipynb")):
        files[f"{EXERCISES}/{master.name}"] = as_bytes(student_copy(master, course.title))
    return files


def sources(course: Course) -> dict[str, str]:
    """A digest of everything that those files are made from."""
    paths = [*course.root.glob("solutions/[!.]*.*"), *course.root.glob("practice/*.py")]
    found = {p.relative_to(course.root).as_posix(): digest("", p.read_bytes()) for p in paths}
    return dict(sorted(found.items())) | {"title": course.title}


def remake(course: Course, always: bool = False) -> None:
    """Bring the student copies and the cards in a course's folder into step with `solutions/`."""
    stamp = course.root / "cards" / ".sources.json"
    before = json.loads(stamp.read_bytes()) if stamp.exists() else {}
    if before == sources(course) and not always:
        return
    for name, data in generated(course).items():
        save(course.root / name, data)
    for gone in map(Path, before.keys() - sources(course).keys()):
        made = f"cards/{gone.stem}.json" if gone.suffix == ".py" else f"{EXERCISES}/{gone.name}"
        if gone.parent.name == "solutions":
            (course.root / made).unlink(missing_ok=True)
    save(stamp, json.dumps(sources(course), indent=0).encode())
