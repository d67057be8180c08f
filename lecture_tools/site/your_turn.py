"""Questions that are checked in the browser, from the cards that `check` reads."""

import re
from html import escape

from lecture_helpers.bundle import course_folders
from lecture_helpers.exercises import Number, catalogue, mistakes, practice, views
from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.compare import plain, written
from lecture_helpers.exercises.markup import folded
from lecture_helpers.exercises.sitting import Sitting
from lecture_helpers.page import NO_MATHJAX
from lecture_tools.rendering import render

PRACTICE_QUESTIONS = 30  # for each topic


def your_turn(source: str) -> tuple[str, bool]:
    """A box for each `check` in a cell, and whether all are forms that stand in for its code."""
    html, kinds = "", set()
    for name in re.findall(r"""\bcheck\(\s*["']([\w.]+)""", source):
        try:
            card = Sitting({}).card(name)
        except ValueError:  # only the kernel knows it, and the cell's own output says the rest
            return "", False
        file, _, key = name.rpartition(".")
        entry = catalogue.deck(file)[key]
        folds = views.staged(card["hints"])
        if isinstance(entry, Number) and not _is_graded(name):
            folds += folded("Answer", f"<div>{escape(written(plain(entry.answer)))}</div>")
        html += _box(name, card, folds)
        kinds.add(card["kind"])
    return html, kinds == {"number"}


def practice_questions(topic: str) -> list[str]:
    """HTML for `practice(topic, 1)`, `practice(topic, 2)` and so on."""
    shown = [practice(topic, number) for number in range(1, PRACTICE_QUESTIONS + 1)]
    return [views.statement(s.card).html + _box(topic, s.card, s.solution) for s in shown]


def _box(name: str, card: Card, folds: str) -> str:
    stock = {"rounded": mistakes.ROUNDED_EARLY, "comma": mistakes.DECIMAL_COMMA}
    card = {**card, "stock": stock}
    return render("site/answer.html", name=name, card=card, folds=folds, classes=NO_MATHJAX)


def _is_graded(name: str) -> bool:
    masters = course_folders()[0].glob("solutions/*.ipynb")
    return any(name in master.read_text("utf-8") for master in masters)
