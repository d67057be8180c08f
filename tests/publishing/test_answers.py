"""A typed answer on the site gets the verdict that `check` gives in a notebook."""

import json
import random
from collections import Counter
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from lecture_helpers.exercises import catalogue, practice, views
from lecture_helpers.exercises.attempt import attempt
from lecture_helpers.exercises.compare import flat, plain
from lecture_helpers.exercises.judge import judge
from lecture_helpers.exercises.sitting import Sitting
from lecture_tools.site.parts import parse
from lecture_tools.site.your_turn import your_turn
from tests.publishing.built import LESSONS

pytestmark = pytest.mark.xdist_group("site")

ODD = ["abc", "1,5", "0,25", "24,995", "1,2,3", "[]", "1e400", "nan", "-inf", "1_0", "3 bits"]
ODD += ["0x10", "1e", "--1", "-0", "+.5", "5.", "'a', 'b'", "é" * 70, "<b>1</b>", "1e30, 5", "50%"]


def typings(answer, mistakes, rng):
    """The right answer and each mistake, as people type them, near misses included."""
    yield from ODD
    for value in [answer, *mistakes.values()]:
        items = flat(plain(value))
        for places in (0, 1, 2, 3, 9):
            for nudge in (0, 0, 1e-3, -2e-3, 0.01, -0.01, 0.0101):
                words = [
                    f"{item + rng.choice([nudge, nudge, 0]):.{places}f}"
                    if isinstance(item, float)
                    else rng.choice(
                        [item, item.upper(), f"'{item}'", item + "x" if nudge else item]
                    )
                    for item in items
                ]
                text = rng.choice([", ", " ", ";", ","]).join(words)
                yield rng.choice(["{}", " {} ", "[{}]", "({})"]).format(text)
        yield text.replace("-", "−")
        yield ", ".join(f"{x:.2f}".replace(".", ",") for x in items if isinstance(x, float)) or "?"
        yield ", ".join(map(str, items[::-1]))
        yield ", ".join(map(str, [*items[:-1], 77]))


def compare(page, card, typed, verdict_of):
    """Assert that the two judges agree, and count the kinds of verdict."""
    here = page.evaluate("([card, all]) => all.map(text => judgeTyped(card, text))", [card, typed])
    for text, ours in zip(typed, here, strict=True):
        assert ours == asdict(verdict_of(text)), text
    return Counter(verdict["mistake"] or verdict["status"] for verdict in here)


def test_your_turn_agrees_with_check(visit, site):
    page, rng, seen = visit("index"), random.Random(0), Counter()
    for lesson in LESSONS:
        for form in parse((site / f"{lesson}.html").read_text("utf-8")).select("form[data-card]"):
            name = form["data-question"]
            file, _, key = name.rpartition(".")
            question = catalogue.deck(file)[key]
            typed = list(typings(question.answer, question.mistakes, rng))
            card = json.loads(form["data-card"])
            seen += compare(page, card, typed, lambda text, n=name: Sitting({}).verdict(n, text))
    assert seen["right"] > 100 and seen["wrong"] > 100 and len(seen) > 12


def test_practice_agrees_with_check(visit, site):
    page, rng, seen, numbers = visit("index"), random.Random(0), Counter(), Counter()
    for question in parse((site / "practice.html").read_text("utf-8")).select("template"):
        numbers[topic := question["data-topic"]] += 1
        if numbers[topic] <= 8:
            asked = practice(topic, numbers[topic])
            typed = list(typings(asked.problem.answer, asked.problem.mistakes, rng))
            card = asked.card
            on_site = json.loads(question.form["data-card"])
            seen += compare(page, on_site, typed, lambda text, c=card: judge(c, attempt(c, text)))
    assert numbers == dict.fromkeys(catalogue.topics(), 30)
    assert seen["right"] > 500 and seen["wrong"] > 500 and len(seen) > 30


@pytest.mark.parametrize("name", ["01_knn", "01_knn-slides"])
def test_typing_an_answer_shows_the_verdict(name, visit):
    page, question = visit(name), catalogue.deck("knn")["two_neighbours"]
    form = page.locator("form[data-question='knn.two_neighbours']")
    if "slides" in name:
        page.wait_for_selector(".deck-ready", state="attached")
        form.evaluate("form => Reveal.slide(form.closest('.slide').dataset.number - 1, 0, 99)")
    page.evaluate(
        "document.querySelectorAll('[data-answers]').forEach(e => unveil(e.dataset.answers))"
    )
    mistake, value = next(iter(question.mistakes.items()))
    said = {"": "Not attempted", str(value): mistake.name, "14": "✓ Right.", "28/2": "✓ Right."}
    for typed, verdict in said.items():
        form.get_by_label("Your answer").fill("")
        form.get_by_label("Your answer").press_sequentially(typed)
        page.keyboard.press("Enter")
        expect(form.get_by_role("status")).to_contain_text(verdict)


def test_practice_steps_through_a_topic_and_keeps_its_place(visit):
    page, problem = visit("practice"), practice("entropy", 2).problem
    page.get_by_label("Topic").select_option("entropy")
    page.wait_for_url("**/practice.html#entropy/1")
    page.get_by_role("button", name="Next question").click()
    expect(page.locator("#number")).to_have_text("Question 2 of 30")
    page.reload()
    asked = parse(views.statement(problem.card()).html).div.get_text()
    expect(page.locator("#question")).to_contain_text(asked)
    expect(page.get_by_text("Answer:")).to_be_hidden()
    page.get_by_label("Your answer").fill(str(plain(problem.answer)))
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("✓ Right.")


def test_a_self_check_has_hints_and_a_folded_answer():
    html, _ = your_turn('answer = ...\ncheck("knn.two_neighbours", answer)')
    assert "<form" in html and "Hint 1" in html and ">Answer</summary><div>14</div>" in html


def test_a_graded_number_is_never_given_away(tmp_path, monkeypatch):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "course.toml").touch()
    source = "from lecture_helpers.exercises import Number\ntotal = Number(271.828)"
    (tmp_path / "solutions" / "week1.py").write_text(source, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert "271.828" in your_turn('check("week1.total")')[0]
    (tmp_path / "solutions" / "week1.ipynb").write_text('verify("week1.total")', "utf-8")
    assert "271.828" not in your_turn('check("week1.total")')[0]
