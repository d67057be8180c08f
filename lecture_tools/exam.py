"""Exam papers to print. Every variant has the same questions, with numbers of its own."""

import re
import secrets
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from lecture_helpers.course.contents import typed
from lecture_helpers.course.folder import Course
from lecture_helpers.exercises import ByHand, Choice, Draw, Problem, views
from lecture_helpers.exercises.catalogue import questions
from lecture_helpers.exercises.compare import plain, written
from lecture_helpers.exercises.markup import inline
from lecture_helpers.exercises.question import Question
from lecture_tools import editions
from lecture_tools.handout import publish
from lecture_tools.master import question_files, read_master
from lecture_tools.rendering import render

MOST_VARIANTS = 100
PRACTICE = 200  # how many of a topic's practice numbers are compared with each paper


class Worked(NamedTuple):
    """A by-hand problem, each step of its solution with its marks, and where mistakes lead."""

    statement: str
    steps: list[tuple[str, int]]
    marks: int
    mistakes: list[tuple[str, str]]


def write(
    course: Course, out: Path, variants: int, topics: list[str] | None, each: int, seed: str | None
) -> str:
    """Write the papers and their keys. Returns the seed that makes them again."""
    if not 1 <= variants <= MOST_VARIANTS or each < 0:
        raise ValueError(f"Ask for 1 to {MOST_VARIANTS} variants, and 0 or more questions a topic.")
    lessons = {lesson.stem.partition("_")[2]: lesson for lesson in course.lessons}
    banks = {topic: bank for topic in lessons if (bank := _bank(course, topic))}
    topics = list(dict.fromkeys(topics or banks))
    if unknown := [topic for topic in topics or ["any"] if topic not in banks]:
        raise ValueError(f"There are no questions on {unknown[0]!r}. Topics: {', '.join(banks)}.")
    seed = seed or secrets.token_hex(8)
    seeds = list(editions.seeds(course.root / "solutions").values())

    by_hand: list[list[Worked]] = []
    choices: list[Choice] = []
    for topic in topics:
        kinds = [question for question in banks[topic] if isinstance(question, ByHand)]
        drawn = (_variants(k, seed, variants, seeds) for k in Draw(seed, topic).shuffled(kinds))
        by_hand += (usable := list(islice(filter(None, drawn), each)))
        if each and kinds and not usable:
            raise ValueError(f"{topic!r} has too few different problems for {variants} papers.")
        choices += [q for q in banks[topic] if isinstance(q, Choice) and q.sealed]
    sheets = (
        re.search(r"(?ms)^#+ Formulas\n(.*?)^#", typed(lessons[t].read_bytes())) for t in topics
    )
    formulas = [found[1] for found in sheets if found]

    page = partial(render, "exam.html", course=course, formulas=formulas, seed=seed)
    files = {}
    for n in range(variants):
        mixed = [Choice(c.prompt, Draw(seed, n, c.prompt).shuffled(c.options)) for c in choices]
        paper = partial(page, number=n + 1, choices=mixed, by_hand=[q[n] for q in by_hand])
        files[f"paper-{n + 1}.html"] = paper(is_key=False).encode()
        files[f"keys/key-{n + 1}.html"] = paper(is_key=True).encode()
    publish(out, files, ".exam.json")
    return seed


def _bank(course: Course, topic: str) -> list[Question]:
    """A topic's open questions, and those of the homework that is named after it."""
    paths = list(course.root.glob(f"practice/{topic}.py"))
    for master in course.root.glob(f"solutions/*_{topic}.ipynb"):
        paths += question_files(master, read_master(master)[1]).values()
    found = (question for path in paths for question in questions(path).values())
    return list({q.make.__name__ if isinstance(q, ByHand) else id(q): q for q in found}.values())


def _variants(question: ByHand, seed: str, count: int, seeds: list[str]) -> list[Worked]:
    """Problems of equal size that no student has met, or none if the question has too few."""

    def text(problem: Problem) -> str:
        return f"{problem.text} {problem.given}"

    practised = {text(question.problem("practice", n)) for n in range(1, PRACTICE + 1)}
    if len(practised) < PRACTICE:  # it repeats itself, so endless practice would meet every draw
        return []
    pools = (question.problem("pool", s, n) for s in seeds for n in range(editions.POOL))
    seen = practised | set(map(text, pools))
    drawn = (question.problem("exam", seed, n) for n in range(40 + 12 * count))
    fresh = [_worked(p) for key, p in {text(p): p for p in drawn}.items() if key not in seen]
    # Of those with the usual marks and number of givens, take the ones of middling length.
    sizes = [(worked.marks, worked.statement.count("<td>")) for worked in fresh]
    usual = mode(sizes) if sizes else None
    alike = [worked for worked, size in zip(fresh, sizes, strict=True) if size == usual]
    apart = {worked.steps[-1]: worked for worked in alike}  # so that a copied answer is wrong
    alike = list(apart.values()) if len(apart) >= count else alike
    alike.sort(key=lambda worked: len(str(worked.steps)))
    spare = len(alike) - count
    return alike[spare // 2 :][:count] if spare >= 0 else []


def _worked(problem: Problem) -> Worked:
    """A mark for each sentence of the working, two for a table, and one for the answer."""
    steps: list[tuple[str, int]] = []
    for step in problem.working():
        if isinstance(step, str):
            steps.append((views.step(step), 0 if step.endswith(":") else 1))
        else:
            table, _, lines = views.step(step).partition("</table>")
            steps += [(f"{table}</table></div>", 2), (f"<div>{lines}", 1)]
    steps.append((f"<p><strong>Answer: {inline(written(plain(problem.answer)))}</strong></p>", 1))
    mistakes = [(mistake.name, written(plain(v))) for mistake, v in problem.mistakes.items()]
    return Worked(views.statement(problem.card()).html, steps, sum(n for _, n in steps), mistakes)
