"""Watch a submission's process. When something has to be stopped, start again without it."""

import ast
import re
import shutil
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lecture_helpers.course.contents import EXERCISES
from lecture_helpers.course.workspace import LEDGER
from lecture_tools.grading import processes, session
from lecture_tools.grading.examiner import Attempts, Examiner
from lecture_tools.grading.results import Note, Outcome, Result
from lecture_tools.grading.session import Orders, Step

_ENDINGS = {"SystemExit": "exit", "MemoryError": "memory limit"}
_EXPLANATIONS = {
    "time limit": "It ran for too long and was stopped. Look for a loop that never ends.",
    "memory limit": "It used too much memory and was stopped.",
    "crashed": "It made Python stop.",
    "exit": "It called exit().",
    "patched a library": "It changed a library that the test relies on.",
}


def _place(step: Step, statement: ast.stmt) -> object:
    return step.kind, step.cell, statement.lineno, statement.col_offset


class Sandbox:
    """Runs steps under the homework's limits, and gathers flags, notes and IDs in `result`.

    After each `run`, `tests` and `attempts` hold what that pass through the notebook sent out.
    """

    def __init__(self, examiner: Examiner, stopped: threading.Event) -> None:
        self.homework, self.examiner, self.stopped = examiner.homework, examiner, stopped
        self.test_of = {q: test for test, names in self.homework.verified.items() for q in names}
        self.deadline = time.monotonic() + self.homework.budget
        self.skip: set[object] = set()  # the tests, and the places of statements, that were stopped
        self.result, self.unreached = Result(), Outcome("not attempted")

    def run(self, steps: list[Step]) -> None:
        self.tests: dict[str, Outcome] = {}
        self.attempts: dict[str, Attempts] = defaultdict(dict)
        while not self._attempt(steps):
            if time.monotonic() > self.deadline:
                self._flag("time limit (whole notebook)")
                self.unreached = Outcome("stopped", feedback="The notebook ran out of time.")
                return

    def _left_of(self, step: Step) -> Step:
        return step._replace(code=step.code.only(lambda s: _place(step, s) not in self.skip))

    def _attempt(self, steps: list[Step]) -> bool:
        """Run one process. Returns whether it reached the end."""
        steps = [self._left_of(s) for s in steps if s.kind != "test" or s.question not in self.skip]
        step, number, trying, limits = None, 0, "", self.homework.limits
        with self._started(steps) as child:
            for event in child.events(limits.seconds, limits.megabytes):
                kind = event["event"]
                if self.stopped.is_set():
                    raise KeyboardInterrupt
                if kind in ("tested", "end") or event.get("when") == "list":
                    self._typed(event["id"])
                if kind == "start":
                    step, number, trying = steps[event["step"]], event["statement"], ""
                    child.start_clock(step.kind, step.cell)
                elif kind == "card":
                    child.reply(**self.examiner.blind_card(event["name"], event["id"]))
                elif kind in ("trying", "attempt"):  # one too large to arrive stays None
                    name = event["name"]
                    trying = name if kind == "trying" else ""
                    self.attempts[name][event["when"]] = event["id"], event.get("attempt")
                    child.start_clock(step and step.cell, name)
                elif kind == "tested":
                    self._passed(steps[event["step"]], event["points"])
                elif kind == "end":
                    return True
                elif step is None:
                    if kind == "stopped":
                        raise OSError(f"a confined Python did not start ({event['why']})")
                elif time.monotonic() > self.deadline:
                    break
                elif why := event.get("why") or _ENDINGS.get(event.get("kind", "")):
                    self._stopped(step, step.code.statements[number], trying, why)
                    if why != "exit":
                        break
                elif kind == "error" and "line" in event:
                    self._failed(step, event["kind"], event["line"], event["detail"])
        return False

    def _typed(self, student_id: str) -> None:
        if student_id and student_id[:100] not in self.result.ids:
            self.result.ids.append(student_id[:100])

    def _passed(self, step: Step, points: float | None) -> None:
        """The process has a say in the points of a plain test, and of no other."""
        if step.kind == "test":
            outcome = Outcome("right", self.homework.cells[step.cell].points)
            is_plain = not self.homework.verified.get(step.question)
            if is_plain and points is not None and 0 <= points < outcome.score:
                outcome = Outcome("wrong", points)
            self.tests.setdefault(step.question, outcome)

    def _failed(self, step: Step, kind: str, line: int, detail: str) -> None:
        if step.kind == "test":
            self.tests.setdefault(step.question, Outcome("wrong", detail=detail))
        elif step.kind == "student":
            self.note(step, kind, line)
            if module := re.match(r"ModuleNotFoundError: No module named '([\w.]{1,40})", detail):
                self._flag(f"missing module ({module[1]})")
            elif kind == "FileNotFoundError":
                self._flag(f"missing file ({step.question or 'last cells'})")

    def _stopped(self, step: Step, statement: ast.stmt, trying: str, why: str) -> None:
        if trying or step.kind == "test":
            where = self.test_of.get(trying, step.question)
            self.skip.add(where)
            self.tests.setdefault(where, Outcome("stopped", feedback=_EXPLANATIONS[why]))
        else:
            where = "a given cell" if step.kind == "set-up" else step.question or "last cells"
            self.skip.add(_place(step, statement))
            self.note(step, _EXPLANATIONS[why], statement.lineno)
        self._flag(f"{why} ({where})")

    def _flag(self, flag: str) -> None:
        if flag not in self.result.flags:
            self.result.flags.append(flag)

    def note(self, step: Step, what: str, line: int) -> None:
        """Record a student's error, quoting the submitted file and never the process."""
        quoted = "".join(step.code.text.split("\n")[line - 1 : line]).strip()[:200]
        note, notes = Note(step.question, step.cell + 1, what[:100], quoted), self.result.notes
        if step.kind == "student" and note not in notes and len(notes) < 50:
            notes.append(note)

    @contextmanager
    def _started(self, steps: list[Step]) -> Iterator[processes.Child]:
        """A process in a working folder of its own. Nothing of either is left behind."""
        homework = self.homework
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for place in (EXERCISES, "fig"):
                Path(folder, place).mkdir(parents=True)
            for place, path in (homework.files | processes.font_list()).items():
                Path(folder, place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, Path(folder, place))
            for mark in ("course.toml", LEDGER):
                Path(folder, mark).touch()
            asked = [name for name, test in self.test_of.items() if test not in self.skip]
            limits = homework.confinement, homework.limits.megabytes
            orders = Orders(steps, asked, homework.students_names, Path(folder), *limits)
            with closing(processes.Child(session.run, orders)) as child:
                yield child
