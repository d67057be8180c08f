"""Cut a lesson into slides, as its cells' slideshow metadata says."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape

from bs4 import Tag

from lecture_helpers.course.folder import Course
from lecture_tools.rendering import render
from lecture_tools.site.parts import Part, parse

_STARTS = ("slide", "subslide")
_HEADINGS = ("h1", "h2", "h3", "h4")
_CUT = "\f"


@dataclass
class Slide:
    """`answers` names the poll that the headline would give away."""

    headline: str
    is_title: bool = False
    answers: str = ""
    parts: list[Part] = field(default_factory=list)
    notes: list[Part] = field(default_factory=list)


def deck(lesson: Iterable[Part], title: str, course: Course, assets: str = "static") -> str:
    """A reveal.js page. `assets` is the address of what `assets.copy` wrote."""
    made = slides(lesson)
    return render("site/deck.html", slides=made, title=title, course=course, assets=assets)


def slides(lesson: Iterable[Part]) -> list[Slide]:
    """The slides, in order. A notebook that marks none is cut at its headings and results."""
    lesson = list(lesson)
    if not any(part.slide_type in _STARTS for part in lesson):
        lesson = list(_marked(lesson))
    made, latest = [Slide("")], ""
    for part in lesson:
        page = parse(part.html if part.is_prose else "")
        first, headings = page.find(), page.find_all(_HEADINGS)
        if part.slide_type in _STARTS:
            slide = Slide(escape(part.headline) or latest, answers=part.answers)
            if isinstance(first, Tag) and first.name in _HEADINGS:
                slide.headline, slide.is_title = first.decode_contents(), first.name == "h1"
                first.extract()
                part = part._replace(html=str(page).strip())
            made.append(slide)
        if headings:
            latest = headings[-1].decode_contents()
        if part.slide_type == "notes":
            made[-1].notes.append(part)
        elif part.slide_type != "skip" and (part.html or part.code):
            made[-1].parts.append(part)
    if not any(part.html or part.shows_code for part in made[0].parts):
        before = made.pop(0)  # only set-up came before the first slide
        for slide in made[:1]:
            slide.notes[:0] = before.notes
    return made


def _marked(lesson: list[Part]) -> Iterator[Part]:
    """A slide is a stretch of prose, and the result that it leads up to."""
    last = Part("")
    for part in lesson:
        page = parse(part.html)
        for heading in page.find_all(_HEADINGS, recursive=False):
            heading.insert_before(_CUT)
        for html in str(page).split(_CUT):
            # A bare result would mean nothing without its code.
            is_bare = bool(html) and not (part.hides_code or re.search("<img|widget", html))
            piece = part._replace(html=html, shows_code=part.shows_code or is_bare)
            if html and part.slide_type not in ("skip", "notes"):
                is_heading_only = re.search(r"</h[1-4]>\s*$", last.html)
                if not last.is_prose or (part.is_prose and not is_heading_only):
                    piece = piece._replace(slide_type="slide")
                last = piece
            yield piece
