"""Match each submission with its students in a Canvas or Moodle sheet."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from lecture_helpers.exercises import normalise_id
from lecture_tools.grading.lms import LmsSheet
from lecture_tools.grading.results import Record
from lecture_tools.grading.sheets import Sheet


class Roster:
    """`teams` is a Canvas group export. Moodle's worksheet names the teams itself."""

    def __init__(self, sheet: LmsSheet, teams: Path | None = None) -> None:
        self.sheet = sheet
        rows = Sheet(teams, ("canvas_user_id", "group_name")).rows if teams else []
        self.team_of = {row["canvas_user_id"]: row["group_name"] for row in rows}
        # Whatever a student may know as their ID: a number, a login or an email address.
        last = 6 if sheet.lms == "Canvas" else sheet.column
        self.ids = {
            number: {normalise_id(form) for c in row[1:last] for form in (c, c.partition("@")[0])}
            for number, row in sheet.students.items()
        }

    def match(
        self, records: list[Record], asks_for_id: bool
    ) -> tuple[dict[str, list[Record]], list[str]]:
        """Each student's files, and remarks. A doubtful ID is flagged in its record."""
        typed = Counter(student_id for record in records for student_id in record.result.ids)
        members = [(record, self._members(record, typed)) for record in records]
        has_ids = any(self._is_own(record, numbers) for record, numbers in members)
        work = defaultdict(list)
        for record, numbers in members:
            for number in numbers:
                work[number].append(record)
            if asks_for_id and not record.result.problem:
                record.doubts += self._doubt(record, numbers, has_ids)

        lists = {
            "Not filled in, not in this sheet": [r.submission.student for r, n in members if not n],
            "No submission": [self.sheet.name(n) for n in self.sheet.students if n not in work],
        }
        remarks = [f"{what}: {'; '.join(dict.fromkeys(who))}" for what, who in lists.items() if who]
        if asks_for_id and not has_ids:
            remarks.append("The sheet holds none of the typed IDs, so they are unchecked.")
        if any(record.submission.owner.is_anonymous for record in records):
            remarks.append("Anonymous files were matched by the ID typed in them.")
        if not self.team_of and any(self._is_canvas_team(r, n) for r, n in members):
            remarks.append("Some files bear a team's name. To credit every member, add --teams.")
        return work, remarks

    def _members(self, record: Record, typed: Counter[str]) -> list[str]:
        owner, rows = record.submission.owner, self.sheet.students
        if owner.lms != self.sheet.lms:
            return []
        if owner.lms == "Moodle":
            return self._moodle_members(owner.name, owner.number)
        number = owner.number
        if owner.is_anonymous:
            ids = {student_id for student_id in record.result.ids if typed[student_id] == 1}
            found = [number for number in rows if ids & self.ids[number]]
            number = found[0] if len(found) == 1 else ""
        team = self.team_of.get(number)
        return [n for n in rows if n == number or (team and self.team_of.get(n) == team)]

    def _moodle_members(self, name: str, number: str) -> list[str]:
        """A team's folder has the group's name and number, which is no participant's."""
        rows, before_grade = self.sheet.students, slice(2, self.sheet.column)
        team = [n for n, row in rows.items() if _plain(name) in map(_plain, row[before_grade])]
        if team or number not in rows:
            return team
        # A person's folder has their name or, under blind marking, the word "Participant".
        participant, full_name = rows[number][0].rstrip("0123456789 "), rows[number][1]
        is_theirs = _gist(full_name) in _gist(name) or _plain(participant) == _plain(name)
        return [number] if is_theirs else []

    def _is_canvas_team(self, record: Record, numbers: list[str]) -> bool:
        owner = record.submission.owner
        names = [_gist(self.sheet.students[number][0]) for number in numbers]
        is_named = owner.lms == "Canvas" and not owner.is_anonymous
        return is_named and names not in ([], [_gist(owner.name)])

    def _is_own(self, record: Record, numbers: list[str]) -> bool:
        return any(self.ids[number].intersection(record.result.ids) for number in numbers)

    def _doubt(self, record: Record, numbers: list[str], has_ids: bool) -> list[str]:
        if not record.result.ids:
            return ["no ID"]
        is_foreign = has_ids and numbers and not self._is_own(record, numbers)
        if is_foreign or record.result.ids == ["example"]:
            return [f"wrong ID ({record.result.ids[-1]})"]
        return []


def _gist(text: str) -> str:
    """What is left of a name in any encoding, and in any file name."""
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _plain(name: str) -> str:
    """A name less its punctuation, which Moodle drops from a folder's."""
    return _gist(name) if _gist(name).strip("0123456789") else "".join(filter(str.isalnum, name))
