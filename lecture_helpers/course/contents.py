"""The files of a course, as a student gets them."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

from lecture_helpers.course.folder import Course

EXERCISES = "notebooks/exercises"
_FOLD = "<details><summary>Make your prediction, then open this.</summary>\n\n{}\n\n</details>"


def student_files(course: Course, homework: dict[str, bytes] | None = None) -> dict[str, bytes]:
    """Each file by its place. `homework` stands in for the student copies in the course."""
    homework = homework or {path.name: path.read_bytes() for path in course.homework}
    notebooks = {f"notebooks/{path.name}": path.read_bytes() for path in course.lessons}
    notebooks |= {f"{EXERCISES}/{name}": data for name, data in homework.items()}
    files = {name: _student_copy(data, set(notebooks)) for name, data in notebooks.items()}
    out = "\n".join(map(typed, notebooks.values()))
    everything = "\n".join(typed(p.read_bytes()) for p in course.root.glob("notebooks/**/*.ipynb"))
    saved = "\n".join(line for line in everything.splitlines() if "savefig(" in line)

    def is_wanted(path: Path) -> bool:
        """Not if a lesson makes it, or if only what is not out has a use for it."""
        if path.parent.name in ("cards", "practice"):
            is_topic = any(lesson.stem.partition("_")[2] == path.stem for lesson in course.lessons)
            return path.name.startswith("_") or is_topic or is_named(path, out)
        is_data = path.is_relative_to(course.root / "data")
        is_for_later = path.name in everything and path.name not in out
        return path.name not in saved and (is_data or not is_for_later)

    for folder in ("notebooks", "data", "fig", "cards", "practice"):
        for path in sorted((course.root / folder).rglob("*")):
            place = path.relative_to(course.root).as_posix()
            is_litter = re.search(r"/\.|__pycache__|/uploads/|\.ipynb$", place)
            if path.is_file() and not is_litter and is_wanted(path):
                files[place] = path.read_bytes()
    settings = {"title": course.title, "author": course.author, "address": course.address}
    lines = (f"{key} = {json.dumps(text, ensure_ascii=False)}\n" for key, text in settings.items())
    return files | {"course.toml": "".join(lines).encode()}


def is_named(questions: Path, text: str) -> bool:
    """Whether a notebook's text asks a question from this file."""
    return re.search(rf"[\"']{re.escape(questions.stem)}[.\"']", text) is not None


def typed(notebook: bytes) -> str:
    """The text of a notebook's cells."""
    return "\n".join("".join(cell["source"]) for cell in json.loads(notebook)["cells"])


def _student_copy(data: bytes, notebooks: set[str]) -> bytes:
    """Hold back the answer to each prediction, and unlink whatever is not out."""
    notebook = json.loads(data)
    for cell in notebook["cells"]:
        is_evidence = "evidence" in cell["metadata"].get("tags", [])
        if cell["cell_type"] == "markdown":
            link = r"\[([^]]*)\]\(([^):#]+\.ipynb)[^)]*\)"
            text = re.sub(link, lambda found: _link(notebooks, found), "".join(cell["source"]))
            is_open = is_evidence and not text.startswith("<details>")
            cell["source"] = (_FOLD.format(text) if is_open else text).splitlines(keepends=True)
        elif is_evidence and "outputs" in cell:
            cell["outputs"], cell["execution_count"] = [], None
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _link(notebooks: set[str], link: re.Match[str]) -> str:
    is_out = any(name.endswith(f"/{Path(unquote(link[2])).name}") for name in notebooks)
    return link[0] if is_out else link[1]
