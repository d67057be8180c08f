"""Each slide, poll and button that a run sheet names is where it says."""

import json
import re

import pytest

from lecture_helpers.course.folder import named
from lecture_tools.site.parts import parse
from tests.publishing.built import COURSE

pytestmark = pytest.mark.xdist_group("site")

SHEETS = (COURSE.root / "docs" / "instructors.md").read_text("utf-8").split("\n## ")[1:]


def lesson_of(sheet):
    return named(re.search(r"`lectures present (\w+)`", sheet)[1], COURSE.lessons)


def rows(sheet):
    """Each row's first and last minute, its first slide, and its text."""
    found = re.findall(r"^\| (\d+)–(\d+) \| (\d+) (.*)", sheet, re.MULTILINE)
    return [(int(start), int(end), int(slide), text) for start, end, slide, text in found]


def buttons(slides):
    demos = [json.loads(script.string) for s in slides for script in s.select(".demo script")]
    labels = {label for demo in demos for label, _ in demo["buttons"]}
    return labels | {"Play" for demo in demos if demo["play"]}


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.partition("\n")[0])
def test_a_lecture_fills_fifty_minutes(sheet):
    starts, ends, _, _ = zip(*rows(sheet), strict=True)
    assert (*starts, 50) == (0, *ends)


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda path: path.stem)
def test_the_run_sheets_follow_the_slides(lesson, site):
    slides = parse((site / f"{lesson.stem}-slides.html").read_text("utf-8")).select(".slide")
    sheet = "\n".join(sheet for sheet in SHEETS if lesson_of(sheet) == lesson)
    for number, headline in re.findall(r"(\d+)\s\*([^*]+)\*", sheet):
        said = " ".join(headline.replace("\\|", "|").split())
        assert slides[int(number) - 1].select_one(".headline").get_text() == said

    firsts = [row[2] for row in rows(sheet)]
    assert firsts[0] == 1 and firsts == sorted(set(firsts))
    assert all(int(n) in firsts for n in re.findall(r"`, from slide (\d+)", sheet))
    for (_, _, first, text), after in zip(rows(sheet), [*firsts[1:], len(slides) + 1], strict=True):
        covered = slides[first - 1 : after - 1]
        polls = [slide["data-number"] for slide in covered if slide.select("[data-poll]")]
        lists = re.findall(r"Polls? on slides? ((?:\d+(?:, | and )?)+)", text)
        assert re.findall(r"\d+", " ".join(lists)) == polls, text
        assert set(re.findall(r"\*\*(.+?)\*\*", text)) <= buttons(covered), text
