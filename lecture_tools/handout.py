"""All that a class needs, in one folder: the course, the library as a wheel, and `start.py`."""

import io
import json
import zipfile
from collections.abc import Sequence
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from wheel.wheelfile import WheelFile

from lecture_helpers.bundle import VERSION
from lecture_helpers.course.contents import EXERCISES, student_files, typed
from lecture_helpers.course.folder import Course
from lecture_helpers.files import Ledger, digest
from lecture_tools import release
from lecture_tools.master import read_master, support_files
from lecture_tools.rendering import render

WHEEL = f"lecture_helpers-{VERSION}-py3-none-any.whl"
_SET_UP = "# Set-up, for Colab or a notebook by itself. Run this cell first."


def files(
    course: Course, masters: Sequence[Path] = (), solved: Sequence[Path] = ()
) -> dict[str, bytes]:
    """The handout's files by place. Each master in `solved` also has a solutions copy."""
    homework: dict[str, bytes] = {}
    beside: dict[str, bytes] = {}
    for master in masters or course.masters:
        if master.name in homework:
            raise ValueError(f"Two masters are called {master.name}. Rename one of them.")
        homework[master.name] = release.as_bytes(release.student_copy(master, course.title))
        if master in solved:
            copy = release.student_copy(master, course.title, solved=True)
            homework[f"{master.stem}_solutions.ipynb"] = release.as_bytes(copy)
        shown = [cell for cell in read_master(master)[1] if not cell.is_private]
        found = support_files(master, shown, [cell.released for cell in shown])
        beside |= {place: path.read_bytes() for place, path in found.items()}
    # Without its solutions folder, a course has only the student copies that it came with.
    inside = student_files(course, homework) | beside
    notebooks = [name for name in inside if name.endswith(".ipynb")]
    inside |= release.cards(course, "\n".join(typed(inside[n]) for n in notebooks))
    for name in notebooks:
        inside[name] = _standing_alone(course, name, inside[name])
    copies = {Path(n).name: inside[n] for n in notebooks if n.startswith(EXERCISES)}
    start = Path(__file__).with_name("handout_start.py").read_bytes()
    extras = {"start.py": start, "README.md": render("handout/README.md", course=course).encode()}
    return inside | copies | extras | {WHEEL: _wheel(inside)}


def _standing_alone(course: Course, name: str, data: bytes) -> bytes:
    """Add the cell with which a notebook runs in Colab, or wherever it was downloaded to."""
    notebook = nbformat.reads(data.decode(), as_version=4)
    if not any(cell.source.startswith(_SET_UP) for cell in notebook.cells):
        place = Path(name).parent.as_posix()
        code = render("handout/first_cell.txt", course=course, wheel=WHEEL, place=place)
        release.put_first(notebook, "set-up-anywhere", f"{_SET_UP}\n{code.strip()}")
    return release.as_bytes(notebook)


def package_files(package: str) -> dict[str, bytes]:
    """One of our two packages, without the course that it may carry."""
    above = Path(str(resources.files(package))).parent
    paths = (path.relative_to(above) for path in sorted((above / package).rglob("*")))
    wanted = (path for path in paths if {"bundled", "__pycache__"}.isdisjoint(path.parts))
    return {p.as_posix(): (above / p).read_bytes() for p in wanted if (above / p).is_file()}


def requirements() -> list[str]:
    """The libraries that a student's install needs."""
    return [need for need in metadata.requires("lecture-helpers") or [] if "extra ==" not in need]


def _wheel(course_files: dict[str, bytes]) -> bytes:
    """The library with this course inside it, and none of the instructor's tools."""
    contents = package_files("lecture_helpers")
    contents |= {f"lecture_helpers/bundled/{name}": data for name, data in course_files.items()}
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        text = render(f"wheel/{name}", version=VERSION, needs=requirements())
        contents[f"lecture_helpers-{VERSION}.dist-info/{name}"] = text.encode()
    with TemporaryDirectory() as folder:
        with WheelFile(Path(folder, WHEEL), "w") as wheel:
            for name, data in contents.items():
                wheel.writestr(name, data)
        return Path(folder, WHEEL).read_bytes()


def zipped(contents: dict[str, bytes]) -> bytes:
    """A zip file of these files. Its scripts can be run."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            mode = 0o100755 if content.startswith(b"#!") else 0o100644
            member.create_system, member.external_attr = 3, mode << 16  # 3 is Unix
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def publish(out: Path, contents: dict[str, bytes], ledger_name: str) -> None:
    """Make `out` hold these files in place of our last ones, or else write nothing."""
    ledger = Ledger(out, ledger_name)
    for name, data in contents.items():
        blockers = [parent for parent in (out / name).parents if parent.is_file()]
        if blockers or (ledger.is_theirs(name, data) and not _is_untouched_copy(out / name)):
            raise ValueError(
                f"{[*blockers, out / name][0]} is a master or holds someone's work, so nothing was "
                "written. Choose another folder, or move that file."
            )
    with ledger:
        for name in ledger.written.keys() - contents.keys():
            if not ledger.is_theirs(name):
                (out / name).unlink(missing_ok=True)
            del ledger.written[name]
        for name, data in contents.items():
            ledger.write(name, data)


def _is_untouched_copy(path: Path) -> bool:
    """The first release kept no ledger. It stamped each student copy with its digest."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = ["".join(cell["source"]) for cell in notebook["cells"]]
        stamp = notebook["metadata"]["lecture_helpers"]["released"]
        return stamp == digest("", ascii(cells).encode())
    except (ValueError, LookupError, TypeError, OSError):
        return False
