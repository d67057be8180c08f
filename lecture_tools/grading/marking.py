"""The marks that a person enters: a sheet for each written question, and `overrides.csv`.

A row's key is made from the student and the answer, so a mark follows its answer through sorting,
a spreadsheet's reformatting and any number of regrades, and never passes to a changed answer.
A row with anything typed in it is never removed.
"""

import hashlib
import json
import math
import re
from pathlib import Path

from lecture_helpers.files import save
from lecture_tools.grading import sheets
from lecture_tools.grading.results import TOTAL, Mark, Record
from lecture_tools.grading.sheets import Row, as_text, legible
from lecture_tools.master import Cell

COLUMNS = ("student", "mark", "comment", "answer", "note", "key")
STALE = "NOT COUNTED: this answer has changed, or its file is gone"

# The 1 is the format's version. The letter stops a spreadsheet from reading the key as a number.
_KEY = re.compile(r"k1[0-9a-f]{16}")


def key(record: Record, question: Cell) -> str:
    answer = record.result.answers[question.name]
    parts = [record.submission.student, " ".join(answer.text.split()), *answer.pictures]
    return "k1" + hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def update(path: Path, question: Cell, records: list[Record], encoding: str | None) -> int:
    """Give the records their marks, and the sheet any new answers. Counts the stale marks."""
    sheet = sheets.marks_sheet(path, COLUMNS, encoding)
    answered = [record for record in records if question.name in record.result.answers]
    shown = {key(record, question): _shown(record, question) for record in answered}
    known = {c: {_as_saved(one[c]) for one in shown.values()} for c in ("student", "answer")}
    known["student"] |= {_as_saved(record.submission.student) for record in records}
    marks: dict[str, Mark] = {}
    for row in sheet.rows:
        where = f"{path}, in the row of {legible(row['student'])!r}"
        ours = shown.get(row["key"], {})
        sheets.check_legible(where, *_typed(row))
        if (row["mark"] or row["key"]) and not _KEY.fullmatch(row["key"]):
            raise ValueError(f"{where}: the key is damaged, or the columns have slipped.")
        if ours:
            _check_owner(where, row, ours, known)
        if row["mark"]:
            score = sheets.read_mark(where, row["mark"], question.points if ours else math.inf)
            if marks.setdefault(row["key"], Mark(score, row["comment"])).score != score:
                raise ValueError(f"{where}: the same answer has two different marks.")
    for record in answered:
        if mark := marks.get(key(record, question)):
            record.marks[question.name] = mark

    kept = [row for row in sheet.rows if row["key"] in shown or any(_typed(row))]
    listed = {row["key"] for row in kept}
    kept += [dict.fromkeys(sheet.keys, "") | {"key": new} for new in shown if new not in listed]
    rows = [_filled(row, shown.get(row["key"], {})) for row in kept]
    if rows != sheet.rows or encoding:
        save(path, sheets.sheet_bytes([sheet.header, *map(dict.values, rows)], sheet.separator))
    return len(marks.keys() - shown.keys())


def _check_owner(where: str, row: Row, ours: Row, known: dict[str, set[str]]) -> None:
    """A spreadsheet may rewrite a name or an answer, but not into someone else's."""
    for column in known:
        found = _as_saved(row[column])
        if found != _as_saved(ours[column]) and found in known[column]:
            raise ValueError(
                f"{where}: the key is that of {ours['student']!r}, but the {column} is another's. "
                "Was the sheet sorted without all its columns? Undo that, or put each key back "
                "from the HTML page beside it."
            )


def _shown(record: Record, question: Cell) -> Row:
    answer = record.result.answers[question.name]
    pointer = "[see the picture in the HTML page] " if answer.pictures else ""
    text = as_text(pointer + answer.text)[:30_000]
    return {"student": as_text(record.submission.student), "answer": text}


def _typed(row: Row) -> list[str]:
    """What a person has entered in a row, their note first."""
    others = (row[column] for column in row if column not in ("student", "answer", "note", "key"))
    return [row["note"].removeprefix(STALE).strip(), *others]


def _filled(row: Row, ours: Row) -> Row:
    warning = STALE if row["key"] and not ours else ""
    note = f"{warning} {_typed(row)[0]}".strip()
    return {column: legible(text) for column, text in row.items()} | ours | {"note": note}


def _as_saved(text: str) -> str:
    """A spreadsheet turns 007 into 7, and drops the mark that keeps text from being a formula."""
    return text.removesuffix(".0").lstrip("'0")


def override(
    path: Path, points: dict[str, float], records: list[Record], encoding: str | None
) -> None:
    """Give each record its overrides. A row that fits no student or question stops the run."""
    names = {"total": TOTAL} | {name.casefold(): name for name in points}
    sheet = sheets.marks_sheet(path, ("student", "question", "mark", "reason"), encoding)
    for number, row in enumerate(sheet.rows, 2):
        where, student = f"{path}, row {number}", row["student"]
        sheets.check_legible(where, student, row["reason"])
        if (name := names.get(row["question"].casefold())) is None:
            raise ValueError(f"{where}: {row['question']!r} is not one of {', '.join(points)}.")
        mark = Mark(sheets.read_mark(where, row["mark"], points[name]), row["reason"])
        saved = _as_saved(student).casefold()
        alike = [r for r in records if _as_saved(r.submission.student).casefold() == saved]
        theirs = [record for record in alike if record.submission.student == student] or alike
        if len({record.submission.student for record in theirs}) != 1:
            raise ValueError(f"{where}: grades.csv has no one student called {student!r}.")
        if name != TOTAL and all(record.result.problem for record in theirs):
            raise ValueError(f"{where}: nothing of {student!r} was graded. Override their total.")
        for record in theirs:
            if record.overrides.setdefault(name, mark).score != mark.score:
                raise ValueError(f"{where}: {student!r} has two different marks for {name}.")


def check_points(path: Path, points: dict[str, float], records: list[Record]) -> None:
    """Stop once if a mark that a person gave is now out of another number."""
    before = json.loads(path.read_bytes()) if path.exists() else points
    save(path, json.dumps(points).encode())
    given = sorted({name for record in records for name in record.marks | record.overrides})
    changes = [
        f"{name} was out of {before[name]:g}, and is now out of {points[name]:g}. "
        for name in given
        if before.get(name, points[name]) != points[name]
    ]
    if changes:
        advice = "Bring those marks into line, in marking/ or overrides.csv, and run this again."
        raise ValueError("".join(changes) + advice)
