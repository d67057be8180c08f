"""A question whose answer is a number, a word, or a short list of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.compare import flat, plain, same
from lecture_helpers.exercises.draw import Draw
from lecture_helpers.exercises.question import Question
from lecture_helpers.exercises.seals import Seal, seal
from lecture_helpers.exercises.verdict import Mistake


@dataclass(frozen=True, eq=False)
class Number(Question):
    """`mistakes` gives the answer that each named mistake leads to.

    `places` is how many decimal places count. If `parts` names the items of a list, `check` says
    which are wrong. If `labels` lists the words allowed, it points out a misspelt one.

    >>> Number(0.75, places=2).judge(0.74).status, Number(2 / 3, places=2).judge(0.66).status
    ('wrong', 'right')
    """

    answer: object
    mistakes: Mapping[Mistake, object] = field(default_factory=dict)
    places: int = 3
    parts: Sequence[str] = ()
    labels: Sequence[str] = ()

    def __post_init__(self) -> None:
        for mistake, value in self.mistakes.items():
            if same(plain(value), plain(self.answer), 10.0**-self.places):
                raise ValueError(f"The mistake {mistake.name!r} gives the right answer here.")

    def _card(self, student: str, secret: str | None) -> Card:
        salt = str(Draw(student, *self.hints).integer(0, 10**6))

        def seals(value: object) -> list[Seal]:
            return [seal(item, self.places, salt) for item in flat(plain(value))]

        items = flat(plain(self.answer))
        rough = [round(x, self.places - 1) if isinstance(x, float) else x for x in items]
        return {
            "kind": "number",
            "salt": salt,
            "right": seals(items),
            "rough": seals(rough if self.places > 0 else items),
            "mistakes": [(mistake, seals(value)) for mistake, value in self.mistakes.items()],
            "places": self.places,
            "parts": list(self.parts),
            "labels": list(self.labels) if any(isinstance(x, str) for x in items) else None,
        }
