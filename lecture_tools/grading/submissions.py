"""Read the submitted files in a folder or zip, and say whose each is. Nothing is unpacked."""

import contextlib
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lecture_tools.grading.notebook import SubmittedCell, read_cells
from lecture_tools.grading.owners import Owner, Owners, Parts

MAX_FILE_MB, MAX_ZIP_MB = 100, 10_000
MAX_FILES, MAX_FILES_IN_INNER_ZIP = 50_000, 2_000

# Handed in by mistake for a notebook. Other stray files, such as data, belong to no student.
_MISTAKEN = re.compile(r"(?i).*\.(pdf|html?|py|docx?|rar|7z|gz)")
_LITTER = re.compile(r"(^|/)((__MACOSX|\.(?!\./)[^/]*)/|\._|(\.DS_Store|Thumbs.db|desktop.ini)$)")
_NOTEBOOK = re.compile(rb'\W*\{\s*"(cells|metadata|nbformat\w*)"')  # saved as .txt or .json
_OTHER = "The file is not a Jupyter notebook."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Submission(NamedTuple):
    """One file. With a `problem` it has no cells, and `reason` says why."""

    parts: Parts
    cells: list[SubmittedCell] = []  # noqa: RUF012
    problem: str = ""
    reason: str = ""
    owner: Owner = Owner()

    @property
    def student(self) -> str:
        return self.owner.student

    @property
    def file(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.file.lower().endswith(".zip")

    @property
    def is_notebook(self) -> bool:
        return not self.problem or self.file.lower().endswith(".ipynb")


def find_submissions(
    source: Path, homework: str, leave_out: tuple[Path, ...] = ()
) -> tuple[list[Submission], list[str]]:
    """The submissions, and the names of the other files."""
    files, excluded = [], [path.resolve() for path in leave_out]
    if source.is_dir():
        for path in filter(Path.is_file, source.rglob("*")):
            if not any(map(path.resolve().is_relative_to, excluded)):
                files += _read(path.relative_to(source).parts, path.stat().st_size, path.read_bytes)
    elif not source.exists():
        raise ValueError(f"There is no folder or zip file at {source}.")
    elif source.suffix.lower() == ".ipynb":
        files = _read((source.name,), source.stat().st_size, source.read_bytes)
    else:
        files = _in_zip(source, (), MAX_FILES, MAX_ZIP_MB)

    owners = Owners([file.parts for file in files], homework)
    files = [file._replace(owner=owners.of(file.parts)) for file in files]
    submissions = [file for file in files if file.is_notebook or file.is_zip]
    students, ignored = {file.student for file in submissions}, []
    for file in (file for file in files if not (file.is_notebook or file.is_zip)):
        is_handed_in = file.owner.lms or file.reason != _OTHER or _MISTAKEN.fullmatch(file.file)
        if is_handed_in and students.isdisjoint([file.student, *file.parts]):
            submissions.append(file)
            students.add(file.student)
        else:
            ignored.append(file.file)
    return sorted(submissions, key=lambda s: (s.student.casefold(), s.file)), sorted(ignored)


def _read(
    parts: Parts, size: int, read: Callable[[], bytes], is_inner: bool = False
) -> list[Submission]:
    """One file. A student's own zip counts as a folder, but a zip inside that is not opened."""
    # macOS spells é as two characters, and Linux allows names that are not text at all.
    parts = tuple(unicodedata.normalize("NFC", p.encode(errors="replace").decode()) for p in parts)
    file = Submission(parts, problem="refused")
    if not parts or _LITTER.search(file.file):
        return []
    if any(re.fullmatch(r"\.\.|/+|[A-Za-z]:", part) for part in parts):
        return [file._replace(reason="Its path leads out of the zip file.")]
    if size > MAX_FILE_MB * 2**20:
        return [file._replace(reason=f"The file is larger than {MAX_FILE_MB} MB.")]
    try:
        data = read()
        if file.is_zip and not is_inner:
            inner = _in_zip(io.BytesIO(data), parts, MAX_FILES_IN_INNER_ZIP, 5 * MAX_FILE_MB)
            notebooks = [each for each in inner if each.is_notebook]
            return notebooks or [Submission(parts, [], "unreadable", "The zip holds no notebook.")]
        if file.is_notebook or _NOTEBOOK.match(data[:100]):
            return [Submission(parts, read_cells(data))]
        raise ValueError(_OTHER)
    except (OSError, ValueError) as error:
        problem = "refused" if file.is_zip else "unreadable"
        return [Submission(parts, [], problem, str(error))]


def _in_zip(source: Path | io.BytesIO, above: Parts, most: int, most_mb: int) -> list[Submission]:
    name, files = "/".join(above) or source, []
    try:
        archive = zipfile.ZipFile(source)
    except _ZIP_ERRORS as error:
        raise ValueError(f"{name} cannot be used as a zip file: {error}") from None
    with archive:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        if len(members) > most or sum(member.file_size for member in members) > most_mb * 2**20:
            raise ValueError(f"{name} holds more than {most:,} files or {most_mb:,} MB.")
        for member in members:
            path = member.filename.replace("\\", "/")
            with contextlib.suppress(UnicodeError):  # many zippers write UTF-8 without saying so
                path = path if member.flag_bits & 0x800 else path.encode("cp437").decode()
            read = partial(_unzip, archive, member)
            files += _read(above + PurePosixPath(path).parts, member.file_size, read, bool(above))
    return files


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only with these two methods does zipfile stop at the size that the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("The file is compressed in an unusual way. Unzip it first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_ERRORS:
        raise OSError("The file is damaged inside its zip, or needs a password.") from None
