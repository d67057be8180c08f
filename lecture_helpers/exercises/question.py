"""What every kind of question has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from lecture_helpers.exercises.attempt import Card, attempt
from lecture_helpers.exercises.draw import normalise_id
from lecture_helpers.exercises.judge import judge
from lecture_helpers.exercises.verdict import Mistake, Verdict


@dataclass(frozen=True, eq=False, kw_only=True)
class Question(ABC):
    """`hints` are shown one at a time, the gentlest first.

    A named slip earns `slip_credit` of the points. In a list that is at least half right, each
    right item earns `part_credit` of its equal share. `first_release` is the question as it
    stands in notebooks that name no edition.
    """

    hints: Sequence[str] = ()
    slip_credit: float = 0.5
    part_credit: float = 1.0
    first_release: "Question | None" = None

    def card(self, student: str = "", secret: str | None = None) -> Card:
        """What the judge needs. With a `secret`, it is the marker's card, with the hidden parts."""
        if not (0 <= self.slip_credit < 1 and 0 <= self.part_credit <= 1):
            raise ValueError("slip_credit and part_credit are shares of the points, from 0 to 1.")
        if isinstance(self.hints, str):
            raise ValueError("hints must be a list, in square brackets.")
        if not all(isinstance(mistake, Mistake) for mistake in getattr(self, "mistakes", ())):
            raise ValueError('Name each mistake with Mistake("name", "advice").')
        credit = {"slip_credit": self.slip_credit, "part_credit": self.part_credit}
        return {**self._card(student, secret), **credit, "hints": list(self.hints)}

    @abstractmethod
    def _card(self, student: str, secret: str | None) -> Card: ...

    def judge(self, answer: object, student_id: object = None, *, final: bool = False) -> Verdict:
        """Judge an answer as `check` does or, if `final`, as the marker does."""
        card = self.card(normalise_id(student_id), "" if final else None)
        return judge(card, attempt(card, answer))
