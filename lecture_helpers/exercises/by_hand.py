"""Questions to work out on paper, with different numbers for every student."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import combinations

from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.compare import plain, same
from lecture_helpers.exercises.draw import Draw, normalise_id
from lecture_helpers.exercises.number import Number
from lecture_helpers.exercises.question import Question
from lecture_helpers.exercises.verdict import Mistake

PLACES = 2
# Two answers this far apart cannot be confused, even after rounding.
CLEAR_GAP = 0.03
NO_ID = "Your numbers come from your ID. Type it in the cell at the top, and run that cell."


@dataclass(frozen=True)
class Problem:
    """One set of numbers, with its answer.

    The lists in `given` are shown as the rows of a table, under `header`. Its single values
    belong in `text`. `working` returns the worked solution, as sentences and step tables.

    >>> Problem("Add these.", {"x": [2, 3]}, 5, {}, lambda: ["2 + 3 = 5."]).is_fair()
    True
    """

    text: str
    given: Mapping[str, object]
    answer: object
    mistakes: Mapping[Mistake, object]
    working: Callable[[], Sequence[object]]
    parts: Sequence[str] = ()
    _: KW_ONLY
    header: Sequence[str] = ()
    labels: Sequence[str] = ()

    def is_fair(self) -> bool:
        """Say whether the right answer and every named mistake can be told apart."""
        answers = map(plain, [self.answer, *self.mistakes.values()])
        return not any(same(a, b, CLEAR_GAP) for a, b in combinations(answers, 2))

    def card(self, salt: str = "") -> Card:
        """Its part of a card. The question adds its hints and its shares of credit."""
        number = Number(self.answer, self.mistakes, PLACES, self.parts, self.labels)
        asked = {"text": self.text, "given": dict(self.given), "header": list(self.header)}
        return number._card(salt, None) | asked


@dataclass(frozen=True, eq=False)
class ByHand(Question):
    """`make` draws a problem, or returns None to have another go.

    The name of `make` is part of the seed, so renaming it changes every student's numbers.

    >>> def doubling(draw):
    ...     n = draw.integer(2, 50)
    ...     return Problem(f"Double {n}.", {"n": n}, 2 * n, {}, lambda: [f"2 × {n} = {2 * n}."])
    >>> ByHand(doubling).problem_for("s1234567").text
    'Double 46.'
    """

    make: Callable[[Draw], Problem | None]

    def problems(self, *seed: str | int) -> Iterator[Problem]:
        """The stream of problems that `seed` starts."""
        draw = Draw(self.make.__name__, *seed)
        return filter(None, (self.make(draw) for _ in range(10_000)))

    def problem(self, *seed: str | int) -> Problem:
        """The first fair one."""
        if fair := next(filter(Problem.is_fair, self.problems(*seed)), None):
            return fair
        raise ValueError(f"{self.make.__name__} never tells its mistakes from the right answer.")

    def problem_for(self, student_id: object) -> Problem | None:
        """The problem that an ID draws in a notebook that was not released with a pool."""
        student = normalise_id(student_id)
        return self.problem("student", student) if student else None

    def _card(self, student: str, secret: str | None) -> Card:
        problem = self.problem_for(student)
        return problem.card(student) if problem else {"kind": "by hand", "text": NO_ID}
