"""Build the site from a student's copy of the course, which has no solutions to leak."""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lecture_helpers.course.folder import Course
from lecture_helpers.files import Ledger, save
from lecture_tools import handout, parallel
from lecture_tools.rendering import render
from lecture_tools.site import assets, execute
from lecture_tools.site.grid import BUDGET
from lecture_tools.site.pages import Page
from lecture_tools.site.parts import Part, markdown, parts
from lecture_tools.site.slides import deck
from lecture_tools.site.your_turn import practice_questions

LEDGER = ".lectures-site.json"
_OWN_PAGES = ("index", "data", "practice", "search")


def build(course: Course, out: Path, budget: int = BUDGET) -> Path:
    """Write the site into `out`, and return its front page. On any failure `out` keeps its files.

    `budget` is about the most frames that one demo may have.
    """
    if taken := [lesson for lesson in course.lessons if lesson.stem.casefold() in _OWN_PAGES]:
        raise ValueError(f"The site has a page of that name already. Rename {taken[0].name}.")
    _check_room(out)
    handed = handout.files(course)
    files = {f"course/{n}": handed[n] for n in handed if n.startswith(("notebooks/", "data/"))}
    files |= {"course.zip": handout.zipped(handed), handout.WHEEL: handed[handout.WHEEL]}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        site, work = Path(scratch, "site"), Path(scratch, "work")
        # A student's copy folds its evidence away, and a page has its own way to hold it back.
        whole = {f"notebooks/{lesson.name}": lesson.read_bytes() for lesson in course.lessons}
        for name, content in ({"data/README.md": b"# The data"} | handed | whole).items():
            save(work / name, content)
        (work / "fig").mkdir(exist_ok=True)
        assets.copy(site / "static")
        paths = [work / name for name in whole]
        runs = parallel.each(partial(execute.run, site, budget), paths, "Drawing the lessons")
        lessons = [Page(p, site, parts(cells)) for p, cells in zip(paths, runs, strict=True)]
        notes = work / "data" / "README.md"
        prose = Part(markdown(notes.read_text("utf-8-sig")), is_prose=True)
        data = Page(notes, site, [prose])
        for path in filter(Path.is_file, site.rglob("*")):
            files[path.relative_to(site).as_posix()] = path.read_bytes()
    files |= {name: text.encode() for name, text in _texts(course, lessons, data, handed).items()}
    handout.publish(out, files, LEDGER)
    return out / "index.html"


def _check_room(out: Path) -> None:
    """Refuse at once a folder that is plainly someone's own."""
    ledger = Ledger(out, LEDGER)
    if isinstance(ledger.written, list):  # the first release listed names alone
        inside = [n for n in ledger.written if (out / n).resolve().is_relative_to(out.resolve())]
        with ledger:
            ledger.written = {name: ledger.on_disk(name) or "" for name in inside}
    if out.is_file() or ledger.is_theirs("index.html"):
        blocker = out if out.is_file() else out / "index.html"
        raise ValueError(f"{blocker} is in the way. Move it, or name another folder.")


def _texts(
    course: Course, lessons: list[Page], data: Page, handed: dict[str, bytes]
) -> dict[str, str]:
    """Every page, and the words that the search looks through."""

    def inside(folder: str) -> list[str]:
        return sorted(name.removeprefix(folder) for name in handed if name.startswith(folder))

    titles = {lesson.name.partition("_")[2]: lesson.title for lesson in lessons}
    topics = {topic: titles[topic] for topic in titles if f"practice/{topic}.py" in handed}
    page = partial(render, course=course, lessons=lessons, topics=topics, wheel=handout.WHEEL)
    sections = [section for each in (*lessons, data) for section in each.sections()]
    texts = {
        "index.html": page("site/index.html", homework=inside("notebooks/exercises/")),
        "data.html": page("site/data.html", page=data, files=inside("data/")),
        "search.html": page("site/search.html"),
        "static/sections.js": f"const SECTIONS = {json.dumps(sections)};",
        ".nojekyll": "",  # or GitHub Pages would rework the files
    }
    if topics:
        questions = {topic: practice_questions(topic) for topic in topics}
        texts["practice.html"] = page("site/practice.html", questions=questions)
    for lesson in lessons:
        texts[f"{lesson.name}.html"] = page("site/lesson.html", page=lesson)
        texts[f"{lesson.name}-slides.html"] = deck(lesson.parts, lesson.title, course)
    return texts
