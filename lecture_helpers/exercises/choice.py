"""Multiple choice, for the lessons' self-checks and for the homework."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.question import Question


class Option(NamedTuple):
    text: str
    why: str
    is_right: bool
    mistake: str | None = None


def right(text: str, why: str) -> Option:
    """A true option, and why it is true.

    >>> right("The mean.", "Every value goes into the sum.").is_right
    True
    """
    return Option(text, why, True)


def wrong(text: str, why: str, mistake: str | None = None) -> Option:
    """A false option, and why it is false. `mistake` names it in the class summary.

    >>> wrong("The median.", "The order is the same.", "median for mean").is_right
    False
    """
    return Option(text, why, False, mistake)


@dataclass(frozen=True, eq=False)
class Choice(Question):
    """A question whose options are lettered A, B, C in the order given.

    `predict` heads it "Predict", for a question asked before the evidence is shown. `sealed`
    keeps its key from students, so `check` only records the answer.

    >>> Choice("2 + 2?", [wrong("5", "Count."), right("4", "Yes.")], sealed=True).judge("b").status
    'recorded'
    """

    prompt: str
    options: Sequence[Option]
    predict: bool = False
    sealed: bool = False

    def __post_init__(self) -> None:
        if not 0 < len(self.key) < len(self.options) <= 26:
            raise ValueError("A choice needs a right option, a wrong one, and at most 26 in all.")

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def key(self) -> set[str]:
        return {letter for letter, option in self.lettered.items() if option.is_right}

    def _card(self, student: str, secret: str | None) -> Card:
        options = self.lettered.items()
        card: Card = {"kind": "choice", "prompt": self.prompt, "predict": self.predict}
        card["options"] = {letter: option.text for letter, option in options}
        card["choose_one"] = len(self.key) == 1
        if not self.sealed or secret is not None:
            card["key"] = sorted(self.key)
            card["why"] = {letter: option.why for letter, option in options}
            card["mistakes"] = {letter: option.mistake for letter, option in options}
        return card
