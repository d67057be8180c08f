"""A question whose answer is a function, judged by what it returns."""

import inspect
import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from lecture_helpers.exercises.attempt import Card, Case, arguments, outcome
from lecture_helpers.exercises.compare import Plain, plain
from lecture_helpers.exercises.draw import Draw
from lecture_helpers.exercises.question import Question
from lecture_helpers.exercises.verdict import Mistake

PUBLIC, HIDDEN = 16, 12  # how many cases are drawn for `check`, and how many more for the marker


@dataclass(frozen=True, eq=False)
class Function(Question):
    """The student's function must agree with `reference` on `examples` and on drawn cases.

    A case is a tuple of arguments, in which each list is passed as a NumPy array and each dict
    as a DataFrame. `make` draws one, or returns None to have another go. `mistakes` holds a
    function that makes each named mistake. `forbidden` lists modules ("scipy.stats") and
    functions ("numpy.corrcoef") that the answer may not call.

    >>> total = Function(sum, [([1, 2],)], lambda draw: (draw.integers(4, 0, 9),))
    >>> total.judge(lambda values: values.sum()).status
    'right'
    """

    reference: Callable[..., object]
    examples: Sequence[Case]
    make: Callable[[Draw], Case | None]
    mistakes: Mapping[Mistake, Callable[..., object]] = field(default_factory=dict)
    forbidden: Collection[str] = ()

    def _drawn(self, count: int, *seed: str) -> list[Case]:
        draw = Draw(self.make.__name__, *seed)
        return list(islice(filter(None, (self.make(draw) for _ in range(100_000))), count))

    def _card(self, student: str, secret: str | None) -> Card:
        public = [*self.examples, *self._drawn(PUBLIC)]
        cases = public if secret is None else public + self._drawn(HIDDEN, "hidden", secret)
        cases = json.loads(json.dumps(cases, default=lambda array: array.tolist()))
        try:
            parameters = list(inspect.signature(self.reference).parameters)
        except ValueError:  # some built-in functions do not say
            parameters = [f"argument_{n}" for n in range(1, len(cases[0]) + 1)]
        return {
            "kind": "function",
            "cases": cases,
            "public": len(public),
            "final": secret is not None,
            "parameters": parameters,
            "forbidden": sorted(self.forbidden),
            "expected": [_steady(plain(self.reference(*arguments(case)))) for case in cases],
            "mistakes": [
                (mistake, [_steady(outcome(mistaken, arguments(case))) for case in cases])
                for mistake, mistaken in self.mistakes.items()
            ],
        }


def _steady(result: Plain) -> Plain:
    """The last digits vary by processor, and would make an unchanged homework look corrected."""
    return json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 9) + 0.0)
