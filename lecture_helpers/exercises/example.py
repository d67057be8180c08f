"""A question with many right answers: build an example that meets some conditions."""

from collections.abc import Callable
from dataclasses import dataclass

from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.compare import Plain
from lecture_helpers.exercises.question import Question
from lecture_helpers.exercises.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Example(Question):
    """`inspect` gets the answer as plain numbers, text and lists, and returns the verdict.

    >>> even = Example(lambda n: Verdict("right" if n % 2 == 0 else "wrong"))
    >>> even.judge(8).status
    'right'
    """

    inspect: Callable[[Plain], Verdict]

    def _card(self, student: str, secret: str | None) -> Card:
        return {"kind": "example", "inspect": self.inspect}
