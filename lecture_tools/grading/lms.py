"""The grade sheet that an instructor exported from Canvas or Moodle."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from lecture_helpers.files import save
from lecture_tools.grading.results import Record
from lecture_tools.grading.sheets import read_number, read_rows, sheet_bytes
from lecture_tools.rendering import write_number


@dataclass
class LmsSheet:
    """An exported sheet: the row of each student, and the column and scale of the grade."""

    lms: str
    rows: list[list[str]]
    separator: str
    students: dict[str, list[str]]
    column: int
    maximum: str

    @classmethod
    def read(cls, path: Path, column: str | None = None) -> "LmsSheet":
        """`column` names the grade's column. Without it, there must be only one candidate."""
        rows, separator = read_rows(path)
        header, *body = rows
        names = [name.strip() for name in header]
        lowered = [name.lower() for name in names]
        if "id" in lowered and "section" in lowered:
            lms, at = "Canvas", lowered.index("id")
            students = {row[at].strip().lstrip("0"): row for row in body if row[at].strip()}
            no_student = [row for row in body if not row[at].strip()]
            # Canvas ends an assignment's name with its number.
            found = [i for i, name in enumerate(names) if re.search(r"\(\d+\)$", name)]
            at = _choose(path, names, column, found)
            # The points possible come below the header, after any row of posting policies.
            cells = [row[at] for row in no_student if row[at].strip()] or [""]
            maximum = next((cell for cell in cells if read_number(cell) is not None), cells[-1])
        elif body and all(ids := [re.fullmatch(r"\D+(\d+)\s*", row[0]) for row in body]):
            # Moodle translates its headers, but "Participant 7" always comes first, and the grade
            # always stands before the maximum, which is one number all the way down.
            lms = "Moodle"
            students = {found[1]: row for found, row in zip(ids, body, strict=True) if found}
            found = [i for i in range(1, len(names) - 1) if _is_moodle_grade(body, i)]
            at = _choose(path, names, column, found[-1:])
            maximum = "".join(body[0][at + 1 : at + 2])
        else:
            raise ValueError(f"{path} is not a Canvas gradebook or a Moodle grading worksheet.")
        if (maximum or lms == "Moodle") and read_number(maximum) is None:
            raise ValueError(f"{path} gives {maximum!r} as the maximum of {names[at]!r}.")
        return cls(lms, rows, separator, students, at, maximum)

    def name(self, number: str) -> str:
        row = self.students[number]
        return f"{row[0]} ({number})" if self.lms == "Canvas" else f"{row[1]} ({row[0]})"

    def fill(self, work: dict[str, list[Record]], points: float, target: Path) -> list[str]:
        """Write each settled total, by the student's number. Returns what was and was not done."""
        history = target.with_name(".uploaded.json")
        ours: dict[str, list[float]] = json.loads(history.read_bytes()) if history.exists() else {}
        scale = (read_number(self.maximum) or points) / points if points else 1
        has_commas = "," in self.maximum or (self.separator == ";" and "." not in self.maximum)
        left: dict[str, list[str]] = defaultdict(list)
        for number, theirs in work.items():
            row, student = self.students[number], theirs[0].submission.student
            totals = {record.total for record in theirs if record.total is not None}
            if any(record.is_pending for record in theirs):
                left["written answers still to mark"].append(student)
            elif len(totals) != 1:
                why = "files with different totals" if totals else "nothing to grade"
                left[why].append(student)
            else:
                grade, old = round(totals.pop() * scale, 2), row[self.column].strip()
                ours[number] = sorted({grade, *ours.get(number, [])})
                # A grade that no run of ours gave may be an excusal, a late penalty or an appeal.
                if old and read_number(old) not in ours[number]:
                    left["the sheet already has another grade"].append(f"{student} ({grade:g})")
                else:
                    row[self.column] = write_number(grade).replace(".", "," if has_commas else ".")
        save(target, sheet_bytes(self.rows, self.separator))
        save(history, json.dumps(ours).encode())

        filled = len(work) - sum(map(len, left.values()))
        remarks = [f"{target} is ready for {self.lms}. Grades filled in: {filled}."]
        if scale != 1:
            remarks.append(f"Totals out of {points:g} were scaled to the sheet's {self.maximum}.")
        for why, who in left.items():
            remarks.append(f"Not filled in, {why}: {', '.join(dict.fromkeys(who))}")
        return remarks


def _is_moodle_grade(body: list[list[str]], at: int) -> bool:
    maxima = {read_number(row[at + 1]) for row in body}
    grades = [row[at] for row in body if row[at].strip()]
    return len(maxima) == 1 and all(maxima) and None not in map(read_number, grades)


def _choose(path: Path, names: list[str], wanted: str | None, candidates: list[int]) -> int:
    named = re.compile(rf"(?i){re.escape(wanted or '')}(\s*\(\d+\))?").fullmatch
    matches = [i for i, name in enumerate(names) if named(name)] if wanted else candidates
    if len(matches) != 1:
        options = ", ".join(map(repr, [names[i] for i in candidates] or names))
        raise ValueError(
            f"Say with --column which column of {path.name} takes the grades: {options}."
        )
    return matches[0]
