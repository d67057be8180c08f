"""How a notebook is cut into slides, and every slide of the course at 1280 x 720."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lecture_tools.site.parts import parse, parts
from lecture_tools.site.slides import slides
from tests.publishing.built import LESSONS

pytestmark = pytest.mark.xdist_group("site")


def prose(text, slide_type="", tags=(), **slideshow):
    metadata = {"slideshow": {"slide_type": slide_type} | slideshow, "tags": list(tags)}
    return new_markdown_cell(text, metadata=metadata)


def code(source, printed="", slide_type="", tags=()):
    outputs = [new_output("stream", text=printed)] if printed else []
    metadata = {"slideshow": {"slide_type": slide_type}, "tags": list(tags)}
    return new_code_cell(source, outputs=outputs, metadata=metadata)


def words(cells):
    return [text for cell in cells if (text := parse(cell.html).get_text().strip())]


def outline(*cells):
    return [(s.headline, words(s.parts), words(s.notes)) for s in slides(parts(cells))]


def test_the_metadata_cuts_the_slides():
    assert outline(
        code("import math"),
        prose("# Title\n\nopening", "slide"),
        prose("press a key", tags=["notebook-only"]),
        prose("## Section\n\nsay this", "notes"),
        code("print(1)", "1", "slide"),
        prose("later", "fragment"),
        prose("never", "skip"),
        prose("more", "subslide", headline="a < b"),
        prose("### Own\n\nlast", "slide", headline="unused"),
    ) == [
        ("Title", ["opening"], ["Section\nsay this"]),
        ("Section", ["1", "later"], []),
        ("a &lt; b", ["more"], []),
        ("Own", ["last"], []),
    ]


def test_what_comes_before_the_first_mark_is_kept():
    assert outline(prose("early"), prose("## One", "slide")) == [
        ("", ["early"], []),
        ("One", [], []),
    ]


def test_an_untagged_notebook_is_cut_at_headings_and_results():
    assert outline(
        prose("# Title\n\nopening\n\n## One"),
        prose("Now add:"),
        code("import math"),
        code("print(1 + 1)", "2"),
        prose("aside", "notes"),
        code("print(3)", "3"),
        prose("so"),
        prose("<details>\n\n## Folded\n\n</details>\n\n## Two\n\nend"),
    ) == [
        ("Title", ["opening"], []),
        ("One", ["Now add:", "2"], ["aside"]),
        ("One", ["3"], []),
        ("One", ["so"], []),
        ("One", ["Folded"], []),
        ("Two", ["end"], []),
    ]


def test_an_untagged_result_has_its_code_and_a_poll_ends_its_slide():
    poll, result = slides(parts([code('quiz("a.b")', "Which?"), code("print(True)", "True")]))
    assert [part.poll for part in poll.parts] == ["a.b"] and not poll.parts[0].code
    assert result.parts[0].shows_code


def test_evidence_belongs_to_the_nearest_poll_above():
    cells = [
        prose("no poll yet", tags=["evidence"]),
        code('quiz("a.first")', "?"),
        code('quiz("a.second")', "?"),
        code("print(2)", "2", tags=["evidence"]),
    ]
    assert [part.answers for part in parts(cells)] == ["", "", "", "a.second"]


def test_printed_text_stays_text():
    (part,) = parts([code("print(x)", "<b>bold</b> \x1b[31mred\x1b[0m")])
    assert words([part]) == ["<b>bold</b> red"]


def deck(visit, lesson):
    page = visit(f"{lesson}-slides", 1280, 720)
    page.wait_for_selector(".deck-ready", state="attached")
    return page


# Opens each fold on each slide, a poll's options one at a time, and says what is out of view.
OUT_OF_VIEW = """async () => {
    const faults = []
    const settle = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)))
    document.querySelectorAll("[data-answers]").forEach(e => delete e.dataset.answers)
    for (let at = 0; at < Reveal.getTotalSlides(); at++) {
        Reveal.slide(at, 0, 99)
        const body = Reveal.getCurrentSlide().querySelector(".body")
        await Promise.all([...body.querySelectorAll("img")].map(i => i.decode().catch(() => {})))
        const look = async (when) => {
            await settle()
            const isCut = body.scrollHeight > body.clientHeight + 1
                || body.scrollWidth > body.clientWidth + 1
            if (isCut || body.getBoundingClientRect().bottom > 720) faults.push([at + 1, when])
        }
        await look("as it opens")
        if (parseFloat(getComputedStyle(body).fontSize) < 20) faults.push([at + 1, "small type"])
        for (const fold of body.querySelectorAll("details")) {
            fold.open = true
            await look(fold.querySelector("summary").textContent)
            if (fold.closest("[data-poll]")) fold.open = false
        }
    }
    return faults
}"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slide_fits_and_everything_foldable_stays_in_view(lesson, visit):
    page = deck(visit, lesson)
    assert page.evaluate("Reveal.getTotalSlides()") > 5
    assert page.evaluate(OUT_OF_VIEW) == []
    assert page.locator("mjx-merror").count() == 0
    assert not re.search(r"Shift ?\+ ?Enter", page.locator(".slides").text_content())


def test_a_fragment_takes_a_new_size_at_once(visit):
    sizes = deck(visit, LESSONS[-1]).evaluate("""() => {
        const fragment = document.querySelector(".fragment"), body = fragment.closest(".body")
        Reveal.slide(body.parentElement.dataset.number - 1, 0, 99)
        fragment.offsetHeight
        body.style.setProperty("--type", 0.6)
        return [body, fragment].map(each => getComputedStyle(each).fontSize)
    }""")
    assert sizes == ["18px", "18px"]


def test_a_reload_keeps_the_place_and_the_overview_shows_the_rest(visit):
    page = deck(visit, LESSONS[1])
    page.evaluate("Reveal.slide(3)")
    page.wait_for_url(re.compile("#/4"))
    page.reload()
    page.wait_for_selector(".deck-ready", state="attached")
    total = page.locator("section").count()
    assert page.locator(".slide-number").inner_text().split() == ["4", "/", str(total)]
    assert page.locator(".slide:visible").count() == 1
    page.keyboard.press("o")
    assert page.locator(".slide:visible").count() > 4


def test_printing_gives_a_page_a_slide(visit):
    page = deck(visit, LESSONS[1])
    page.evaluate("Reveal.slide(3)")
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == page.locator("section").count()
    assert page.locator(".slide:visible").count() == 1


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slide_is_accessible(lesson, visit):
    page = deck(visit, lesson)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # which shows them all at once
    page.evaluate("""document.querySelectorAll("section").forEach(slide => {
        slide.hidden = slide.ariaHidden = null
    })""")
    options = {"preload": False, "resultTypes": ["violations"]}
    faults = Axe().run(page, options=options).response["violations"]
    bad = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert not [(fault["id"], node["html"][:200]) for fault in bad for node in fault["nodes"]]
