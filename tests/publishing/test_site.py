"""The real course, built once and opened from its folder with the network off."""

import json
import re
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lecture_tools import handout
from lecture_tools.master import read_master
from lecture_tools.site.parts import parse
from tests.publishing.built import COURSE, LESSONS, faults_in_links

pytestmark = pytest.mark.xdist_group("site")

PAGES = ["index", *LESSONS, "data", "practice", "search"]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_accessible_and_fits_a_phone(name, visit):
    page = visit(name, width=360)
    page.evaluate("document.querySelectorAll('.veil button').forEach(button => button.click())")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0
    # To preload, axe would fetch the style sheets, which a page in a folder may not do.
    options = {"preload": False, "resultTypes": ["violations"]}
    faults = Axe().run(page, options=options).response["violations"]
    page.set_viewport_size({"width": 1440, "height": 800})
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.add_style_tag(content="* { transition: none !important }")
    faults += Axe().run(page, options=options).response["violations"]
    bad = [f for f in faults if f["impact"] in ("serious", "critical")]
    assert not [(f["id"], node["html"][:200]) for f in bad for node in f["nodes"]]


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_markdown_or_formula_is_left_unset(lesson, visit):
    words = visit(lesson).evaluate("""() => {
        document.querySelectorAll("code, pre, mjx-container").forEach(code => code.remove())
        return [...document.querySelectorAll(".prose")].map(prose => prose.textContent).join()
    }""")
    assert len(words) > 1000
    assert not re.findall(r".{0,20}(?:\$|\*\*|`|\]\(|\|--|Shift \+ Enter).{0,20}", words)


def test_a_plot_can_be_enlarged_on_a_phone(visit):
    page = visit("01_knn", width=360)
    picture = page.locator(".still-picture img:visible").first
    assert picture.bounding_box()["width"] < 360
    page.locator(".enlarge-still:visible").first.click()
    assert picture.bounding_box()["width"] > 800
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", ["01_knn", "practice"])
def test_a_table_that_is_cut_off_says_so(name, visit):
    page = visit(name, width=240)
    table = page.locator("main table:visible").first
    cue = "table => getComputedStyle(table, '::before').content"
    expect(table).to_have_attribute("tabindex", "0")
    assert "scroll sideways" in table.evaluate(cue)
    page.set_viewport_size({"width": 1440, "height": 800})
    expect(table).not_to_have_attribute("tabindex", "0")
    assert table.evaluate(cue) == "none"


@pytest.mark.parametrize(
    ("typed", "lesson", "marked"),
    [
        ("residual", "02_loss_surface", "residual"),
        ("neighbor", "01_knn", "neighbour"),
        ("Nearest NEIGHBORS", "01_knn", "nearest"),
        ("standardize", "0", "standardise"),
        ("entropies", "0", "entrop"),
    ],
)
def test_search_takes_either_spelling_and_shows_excerpts(typed, lesson, marked, visit):
    page = visit("index")
    page.get_by_placeholder("Search").fill(typed)
    page.keyboard.press("Enter")
    found = page.locator(f"#found li:has(a[href^='{lesson}']):has(mark)").first
    expect(found.locator("p")).to_contain_text(marked, ignore_case=True)


def test_search_says_when_it_finds_nothing(visit):
    page = visit("search")
    page.get_by_label("Words to find").fill("<img src=x> zebra")
    expect(page.get_by_role("status")).to_have_text("Found in 0 sections.")


def test_no_link_is_broken_and_nothing_loads_from_elsewhere(site):
    pages = {path.stem for path in site.glob("*.html")}
    assert pages == {*PAGES, *(f"{lesson}-slides" for lesson in LESSONS)}
    assert faults_in_links(site) == []


def test_the_downloads_are_the_handout(site):
    handed, zipped = handout.files(COURSE), zipfile.ZipFile(site / "course.zip")
    assert set(zipped.namelist()) == handed.keys()
    assert zipped.read(handout.WHEEL) == (site / handout.WHEEL).read_bytes()
    for name in handed:
        if name.startswith(("notebooks/", "data/")):
            assert (site / "course" / name).read_bytes() == zipped.read(name) == handed[name]


def test_no_solution_or_hidden_test_is_published(site):
    files = [path for path in site.rglob("*") if path.suffix in (".html", ".ipynb")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in files)
    lessons = "\n".join(path.read_text(encoding="utf-8") for path in COURSE.lessons)
    lines = {
        line.strip()
        for master in COURSE.masters
        for cell in read_master(master)[1]
        for line in cell.source.splitlines()
        if line.strip() not in cell.released and len(line.strip()) > 25
    }
    secrets = {json.dumps(line, ensure_ascii=False)[1:-1] for line in lines}
    assert len(secrets) > 50
    assert not [line for line in secrets if line in text and line not in lessons]


def test_only_a_panel_that_says_so_needs_a_kernel(site):
    for lesson in LESSONS:
        page = parse((site / f"{lesson}.html").read_text(encoding="utf-8"))
        for panel in page.select(".widget"):
            assert "This panel needs Python" in panel.extract().get_text()
        assert not re.search("Not attempted|This is a still picture", page.get_text())


def test_progress_is_shown_and_other_files_are_kept(built):
    site, progress = built
    assert "100%" in progress
    assert (site / "CNAME").read_text(encoding="utf-8") == "example.org"
    assert (site / ".nojekyll").exists()


def test_no_page_sends_its_reader_to_a_menu_that_it_lacks(site):
    pages = {path.name: path.read_text("utf-8") for path in site.glob("*.html")}
    assert [name for name in pages if "Run All Cells" in pages[name]] == []
    assert "needs Python" in pages["07_your_own_data.html"]
