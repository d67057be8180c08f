"""A row of the gradebook: a file, what running it found, and the marks given by hand."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from lecture_tools.grading.submissions import Submission

TOTAL = "the total"  # with its space, this can be no question's name


class Outcome(NamedTuple):
    """One automatic question. `status` is right, wrong, not attempted or stopped."""

    status: str
    score: float = 0
    mistake: str = ""
    feedback: str = ""
    detail: str = ""  # the error's own text, which may quote a hidden test: not for students
    asked: str = ""  # a by-hand question, with this student's numbers
    typed: str = ""  # their answer, as it stands in the submitted file

    @property
    def headline(self) -> str:
        word = "partly right" if self.status == "wrong" and self.score else self.status
        return f"{word.capitalize()}: {self.mistake}." if self.mistake else f"{word.capitalize()}."


class Note(NamedTuple):
    """An error in the student's own code. All of it is safe to show them."""

    question: str
    cell: int
    what: str
    line: str


class Answer(NamedTuple):
    """A written answer, with its pasted pictures as data URLs."""

    text: str
    pictures: tuple[str, ...] = ()


class Mark(NamedTuple):
    score: float
    comment: str


@dataclass
class Result:
    """With a `problem`, nothing could be graded and `reason` says why."""

    problem: str = ""
    reason: str = ""
    edition: str = ""
    flags: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)  # blank ones are left out

    @property
    def is_attempted(self) -> bool:
        return any(outcome.status != "not attempted" for outcome in self.outcomes.values())

    def to_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Result":
        fields = json.loads(data)
        fields["outcomes"] = {name: Outcome(*found) for name, found in fields["outcomes"].items()}
        fields["notes"] = [Note(*note) for note in fields["notes"]]
        fields["answers"] = {name: Answer(*found) for name, found in fields["answers"].items()}
        return cls(**fields)


@dataclass
class Record:
    submission: Submission
    result: Result
    marks: dict[str, Mark] = field(default_factory=dict)
    overrides: dict[str, Mark] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # from comparing it with the rest of the class

    @property
    def scores(self) -> dict[str, float]:
        """Every mark that is known, by question."""
        automatic = {name: outcome.score for name, outcome in self.result.outcomes.items()}
        return automatic | {name: m.score for name, m in (self.marks | self.overrides).items()}

    def score(self, question: str) -> float | None:
        """None while a written answer waits for its mark."""
        return self.scores.get(question, None if question in self.result.answers else 0)

    @property
    def total(self) -> float | None:
        """The marks so far, or None if nothing could be graded."""
        return self.scores.get(TOTAL, None if self.result.problem else sum(self.scores.values()))

    @property
    def is_pending(self) -> bool:
        return TOTAL not in self.overrides and bool(self.result.answers.keys() - self.scores.keys())

    @property
    def flags(self) -> list[str]:
        """What an instructor should look at."""
        late = "late" if self.submission.owner.late else ""
        changed = f"overridden ({', '.join(self.overrides)})" if self.overrides else ""
        found = [self.result.problem, *self.doubts, *self.result.flags, late, changed]
        return list(filter(None, found))

    @property
    def status(self) -> str:
        return "; ".join([*self.flags, "pending"] if self.is_pending else self.flags) or "ok"


def flag_clashes(records: list[Record]) -> None:
    """Flag a file that shares its student or its ID, or is not of the edition that most have."""
    students = Counter(record.submission.student.casefold() for record in records)
    ids = Counter(student_id for record in records for student_id in record.result.ids)
    editions = Counter(record.result.edition for record in records if record.result.edition)
    for record in records:
        if students[record.submission.student.casefold()] > 1:
            record.doubts.append(f"duplicate student ({record.submission.file})")
        record.doubts += [f"duplicate ID ({id_})" for id_ in record.result.ids if ids[id_] > 1]
        if 0 < editions[record.result.edition] < max(editions.values(), default=0):
            record.doubts.append("other edition")
