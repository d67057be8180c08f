"""Endless exam practice, from the generators in a course's `practice` folder."""

import secrets
from dataclasses import dataclass

from IPython.display import display

from lecture_helpers.exercises import views
from lecture_helpers.exercises.attempt import Card, attempt
from lecture_helpers.exercises.by_hand import ByHand, Problem
from lecture_helpers.exercises.catalogue import questions, topics
from lecture_helpers.exercises.compare import plain, written
from lecture_helpers.exercises.judge import judge
from lecture_helpers.exercises.markup import BLUE, Shown, box, folded, inline


@dataclass(frozen=True, repr=False)
class Practice(Shown):
    """A practice question on show, with its worked solution folded under it."""

    problem: Problem
    card: Card
    solution: str

    def check(self, answer: object) -> None:
        """Judge an answer, and name the mistake, without opening the solution."""
        display(views.report(judge(self.card, attempt(self.card, answer))))


def practice(topic: str | None = None, number: int | None = None) -> Practice:
    """Show an exam-style question on a topic, or on any, with a folded worked solution.

    The same `number` always gives the same question. Leave it out for a new one each time.

    >>> practice(number=3)
    Practice 3. ...
    """
    # `secrets` ignores any seed that the notebook has set, so the question really is new.
    known = topics()
    topic = secrets.choice(list(known) or [""]) if topic is None else topic
    number = 1 + secrets.randbelow(99_999) if number is None else number
    key = "_".join(str(topic).lower().split())
    if key not in known:
        raise ValueError(f"There is no topic called {topic!r}. Choose from: {', '.join(known)}.")
    if not hasattr(number, "__index__"):
        raise ValueError(f"The number of a practice question is a whole number, not {number!r}.")
    kinds = [kind for kind in questions(known[key]).values() if isinstance(kind, ByHand)]
    # "practice" in the seed stops a student's ID, used as `number`, solving their homework.
    question = kinds[(number - 1) % len(kinds)]
    problem = question.problem("practice", number)
    card = question.card() | problem.card()
    asked, title = views.statement(card), f"Practice {number}."
    how = f'To check an answer first, run `practice("{key}", {number}).check(your_answer)`.'
    answer = f"<p><strong>Answer: {inline(written(plain(problem.answer)))}</strong></p>"
    html = f"<strong>{title}</strong>{asked.html}<div>{inline(how)}</div>"
    solution = folded("Worked solution", "".join(map(views.step, problem.working())) + answer)
    return Practice(f"{title} {asked.text}", box(html + solution, BLUE), problem, card, solution)
