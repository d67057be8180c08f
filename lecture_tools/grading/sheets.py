"""CSV files that pass through a spreadsheet and back."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecture_helpers.files import save

MAX_SHEET_MB = 50
Row = dict[str | int, str]

# The header is the first line that fills enough columns, as a title or "sep=;" does not.
_HEADER = r"(?m)^[^,;\t\n]*([,;\t])(?:[^,;\t\n]+\1){%d}[^,;\t\n]"
_UNREAD = re.compile("[\udc80-\udcff]")


def read_rows(
    path: Path, encoding: str | None = None, width: int = 3
) -> tuple[list[list[str]], str]:
    """The header and the rows below it, all of one length, and the separator.

    A few accents cannot tell one code page from another, so none is guessed. Unless `encoding`
    names it, bytes that are not Unicode are kept as they are, for `check_legible` to find.
    """
    if path.stat().st_size > MAX_SHEET_MB * 2**20:
        raise ValueError(f"{path} is larger than {MAX_SHEET_MB} MB.")
    try:
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data), "surrogateescape")
        text = data.decode(encoding) if encoding and _UNREAD.search(text) else text
        text = io.StringIO(text, newline=None).read()
        # Only the header is trusted to show the separator: the other rows hold students' prose.
        if (header := re.search(_HEADER % (width - 2), text)) is None:
            raise ValueError("It has no row of column names.")
        lines = io.StringIO(text[header.start() :])
        rows = [row for row in csv.reader(lines, delimiter=header[1], strict=True) if any(row)]
    except (ValueError, LookupError, csv.Error) as error:
        raise ValueError(f"{path} cannot be read as a CSV file. {error}") from None
    widest = max(map(len, rows))
    return [row + [""] * (widest - len(row)) for row in rows], header[1]


class Sheet:
    """A row has its `columns` by name, and any others by place."""

    def __init__(self, path: Path, columns: Sequence[str], encoding: str | None = None) -> None:
        (self.header, *rows), self.separator = read_rows(path, encoding, min(len(columns), 3))
        names = [name.strip().lower() for name in self.header]
        if missing := [name for name in columns if name not in names]:
            raise ValueError(f"{path} needs its column {missing[0]!r}.")
        named = {names.index(name): name for name in columns}
        self.keys = [named.get(place, place) for place in range(len(names))]
        self.rows: list[Row] = [
            dict(zip(self.keys, map(str.strip, row), strict=True)) for row in rows
        ]


def marks_sheet(path: Path, columns: Sequence[str], encoding: str | None) -> Sheet:
    """A sheet for marks, which is made if it is missing."""
    for copy in filter(Path.exists, map(path.with_suffix, (".xlsx", ".ods", ".numbers"))):
        if not path.exists() or copy.stat().st_mtime > path.stat().st_mtime:
            raise ValueError(f"Marks in {copy} would be missed. Save it as {path.name}.")
    if not path.exists():
        save(path, sheet_bytes([columns]))
    return Sheet(path, columns, encoding)


def check_legible(where: str, *texts: str) -> None:
    if garbled := next(filter(_UNREAD.search, texts), None):
        raise ValueError(
            f"{where}: {legible(garbled)[:60]!r} was not saved as UTF-8, and could reach a student "
            'garbled. Save the sheet as "CSV UTF-8", or name its encoding: --encoding cp1252 for '
            "Windows in western Europe and America, --encoding mac_roman for a Mac."
        )


def legible(text: str) -> str:
    return _UNREAD.sub("?", text)


def sheet_bytes(rows: Iterable[Iterable[str]], separator: str = ",") -> bytes:
    """The rows as a CSV file."""
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    text = file.getvalue()
    # Excel garbles accents unless there is a byte-order mark, which some other readers trip on.
    needs_mark = not (text.isascii() or _UNREAD.search(text))
    return text.encode("utf-8-sig" if needs_mark else "utf-8", "surrogateescape")


def as_text(text: str) -> str:
    """A student's text on one line, such that no spreadsheet takes it for a formula."""
    # Where Excel expects semicolons, it starts a new cell after each one.
    return re.sub(r"(^|;)(?=[ \"]*[=+\-@])", r"\1'", " ".join(text.split()))


def read_number(text: str) -> float | None:
    """A mark with a decimal point or comma, or None if the text is anything else."""
    is_number = re.fullmatch(r"\d+|\d*[.,]\d+", text.strip())
    return float(text.replace(",", ".")) if is_number else None


def read_mark(where: str, text: str, most: float) -> float:
    if (score := read_number(text)) is None:
        raise ValueError(f"{where}: the mark {text!r} is not a number, 0 or more.")
    if score > most:
        raise ValueError(f"{where}: {score:g} is more than {most:g}, the most.")
    return score
