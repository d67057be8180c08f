"""What `check`, `solved` and `verify` are in a submission's process. They tell it nothing."""

import os
from collections.abc import Callable
from types import SimpleNamespace

from lecture_helpers import exercises
from lecture_helpers.exercises import student
from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.sitting import IN_NOTEBOOK, Sitting
from lecture_tools.grading.processes import Line


class Blind(Sitting):
    """Sends each attempt at `questions` out to be judged. A card holds only givens or inputs."""

    def __init__(self, variables: dict[str, object], questions: list[str], line: Line) -> None:
        super().__init__(variables)
        self.questions, self.line, self.pid, self.has_listed = questions, line, os.getpid(), False
        Sitting.current = lambda: self  # type: ignore[method-assign]
        stand_ins: dict[str, Callable[..., object]] = {
            "check": self.check,
            "verify": lambda name, answer=IN_NOTEBOOK: self.send(name, "verify", answer),
            "progress": lambda homework: self.list_all(),
            "solved": lambda name: True,
            "practice": lambda *_, **__: SimpleNamespace(check=lambda answer: None),
            **dict.fromkeys(["edition", "hint", "quiz"], lambda *_, **__: None),
        }
        for module in (exercises, student):
            vars(module).update(stand_ins)

    def report(self, **event: object) -> None:
        if os.getpid() != self.pid:
            os._exit(0)  # a copy that the student's code forked
        self.line.send(**event | {"id": self.student})

    def card(self, name: str) -> Card:
        self.report(event="card", name=str(name))
        while not (replies := self.line.receive()):
            continue  # a long card takes several reads
        return replies[0]

    def check(self, name: str, answer: object = IN_NOTEBOOK) -> None:
        if answer is IN_NOTEBOOK:
            self.send(name, "check")

    def list_all(self) -> None:
        self.has_listed = True
        for name in self.questions:
            self.send(name, "list")

    def send(self, name: str, when: str, answer: object = IN_NOTEBOOK) -> None:
        if name not in self.questions:
            return
        card, attempt = self.card(name), None
        self.report(event="trying", name=name, when=when)
        try:
            attempt = self.attempt(name, card, answer)
        except BaseException as error:  # the judge will say that it could not be checked
            self.report(event="error", kind=type(error).__name__)
        self.report(event="attempt", name=name, when=when, attempt=attempt)
