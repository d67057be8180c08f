"""`lectures present`, in real Voilà and real Chromium."""

import re
import shutil
import time

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from lecture_helpers import bundle, demos
from lecture_helpers.cli import main
from lecture_tools.commands import find_lesson
from lecture_tools.present.server import stage
from tests.browser import serve
from tests.publishing.built import COURSE
from tests.publishing.test_slides import code, prose

pytestmark = pytest.mark.xdist_group("present")

KNN = COURSE.root / "notebooks" / "01_knn.ipynb"


@pytest.mark.parametrize("name", ["1", "01", "knn", "KNN", "01_knn", "01_knn.ipynb", str(KNN)])
def test_a_lesson_has_several_names(name):
    assert find_lesson(name, COURSE) == KNN


@pytest.mark.parametrize("name", ["99", "", "knnn", "missing/01_knn.ipynb"])
def test_an_unknown_name_lists_the_lessons(name, capsys):
    assert main(["present", name]) == 1
    assert "01_knn, 02_loss_surface" in capsys.readouterr().err


def test_the_courses_lesson_runs_in_a_copy_and_the_users_own_in_place(tmp_path):
    copy = stage(KNN, COURSE, tmp_path / "scratch")
    assert copy == tmp_path / "scratch/notebooks/01_knn.ipynb"
    assert copy.read_bytes() == KNN.read_bytes()
    assert stage(copy, COURSE, tmp_path / "unused") == copy


def test_a_master_is_refused_wherever_it_is(tmp_path):
    master = shutil.copy(COURSE.masters[0], tmp_path / "week_1.ipynb")
    with pytest.raises(ValueError, match="holds homework solutions"):
        stage(master, COURSE, tmp_path)


def test_a_file_that_is_no_notebook_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"Advertising\.csv is not a Jupyter notebook"):
        stage(bundle.DATA / "Advertising.csv", COURSE, tmp_path)


SET_UP = """import os
from lecture_helpers import demos
from lecture_helpers.exercises import quiz
print(os.getpid(), file=open(KERNELS, "a"), flush=True)"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An instructor's own course, with one lesson."""
    root = tmp_path_factory.mktemp("hall")
    (root / "course.toml").write_text('title = "Campus <data>"\nauthor = "The staff"', "utf-8")
    for folder in ("notebooks", "fig"):
        (root / folder).mkdir()
    demos.knn().save(root / "fig" / "my campus.png")
    cells = [
        code(SET_UP.replace("KERNELS", repr(str(root / "kernels")))),
        prose("# Walks\n\nHow far is $\\frac{1}{2}$ way? See [the rest](02_rest.ipynb).", "slide"),
        prose("Welcome them.", "notes"),
        prose("## A demo", "slide"),
        code("demos.knn()"),
        prose("## A poll\n\n![The campus](../fig/my%20campus.png)", "slide"),
        code('quiz("knn.large_k")'),
        prose("## It goes flat\n\nThe mean of all.", "slide", tags=["evidence"]),
        code("print(1, flush=True)\nprint(2, flush=True)\n1 / 0", slide_type="slide"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), root / "notebooks" / "01_walks.ipynb")
    return root


@pytest.fixture(scope="module")
def server(course):
    with serve("present", "walks", cwd=course) as running:
        yield running


def ready(page):
    page.wait_for_selector(".deck-ready", state="attached")
    page.locator(".widget [role=status]").wait_for(state="attached")


@pytest.fixture(scope="module")
def opened(browser, server):
    address, token = server
    context, requests = browser.new_context(viewport={"width": 1280, "height": 720}), []
    page = context.new_page()
    page.set_default_timeout(90_000)
    context.on("request", lambda request: requests.append(request.url))
    page.goto(f"{address}/?token={token}")
    ready(page)
    yield page, requests
    context.close()


@pytest.fixture
def page(opened):
    return opened[0]


def slide(page, number):
    page.evaluate(f"document.activeElement.blur(), Reveal.slide({number - 1})")
    return page.locator("section.present")


def test_the_title_names_the_course_and_its_formula_is_set(page):
    title = slide(page, 1)
    expect(title.locator("footer")).to_contain_text("Campus <data> · The staff")
    assert title.locator("mjx-mfrac").bounding_box()["height"] > 25
    expect(title).to_contain_text("See the rest.")
    assert title.locator("a").count() == 0


def test_a_slider_is_live_and_keeps_the_arrows_but_not_the_clicker(page):
    demo = slide(page, 2).locator(".widget")
    demo.get_by_role("slider").first.press("ArrowRight")
    live = demos.knn()
    live.set(k=live.values["k"] + 1)
    expect(demo.get_by_role("status")).to_have_text(live.readout, timeout=30_000)
    box = demo.bounding_box()
    assert box["width"] > 900 and box["y"] + box["height"] <= 720
    page.keyboard.press("PageDown")
    expect(page.locator("section.present h2")).to_have_text("A poll")


def test_code_shows_when_asked_for(page):
    source = slide(page, 2).locator(".code")
    expect(source).to_be_hidden()
    page.keyboard.press("c")
    expect(source).to_be_in_viewport(ratio=1)
    page.keyboard.press("c")
    expect(source).to_be_hidden()


def test_a_poll_keeps_its_picture_and_hides_its_evidence_until_a_choice(page):
    expect(slide(page, 4).get_by_text("It goes flat")).to_be_hidden()
    poll = slide(page, 3)
    assert poll.get_by_alt_text("The campus").evaluate("image => image.naturalWidth") > 0
    page.keyboard.press("2")
    expect(poll.locator("details[open] > summary")).to_contain_text("B.")
    expect(slide(page, 4).get_by_text("It goes flat")).to_be_visible()


def test_a_failing_cell_shows_its_error(page):
    expect(slide(page, 5)).to_contain_text("ZeroDivisionError")
    assert slide(page, 5).locator(".output").first.inner_text().split() == ["1", "2"]


def test_the_speakers_window_has_the_notes_and_starts_no_kernel(page, course):
    before = (course / "kernels").read_text()
    slide(page, 1)
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    expect(popup.value.get_by_text("Welcome them.")).to_be_visible(timeout=30_000)
    coming = popup.value.frame_locator("#upcoming-slide iframe").locator("section.present")
    expect(coming.locator("img").first).to_be_visible(timeout=30_000)
    popup.value.keyboard.press("PageDown")
    expect(page.locator("section.present h2")).to_have_text("A demo", timeout=30_000)
    popup.value.close()
    assert (course / "kernels").read_text() == before


def test_a_reload_keeps_the_place_and_stops_the_old_kernel(page, course):
    old = int((course / "kernels").read_text().split()[-1])
    slide(page, 4)
    expect(page).to_have_url(re.compile("#/4$"))
    page.reload()
    ready(page)
    deadline = time.monotonic() + 120
    while psutil.pid_exists(old) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not psutil.pid_exists(old)
    # With a clicker alone, the next press shows the evidence, and the one after moves on.
    expect(page.locator(".body").get_by_text("The mean of all.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator(".body").get_by_text("The mean of all.")).to_be_visible()


def test_nothing_comes_from_the_network(opened, server):
    assert all(url.startswith((server[0], "data:", "blob:")) for url in opened[1])


def test_the_token_is_needed_and_no_file_is_served(browser, server, page):
    stranger = browser.new_page()
    for query in ("", "?receiver"):
        stranger.goto(server[0] + query)
        assert "/login" in stranger.url and "Walks" not in stranger.content()
    stranger.close()
    assert page.request.get(f"{server[0]}/voila/files/01_walks.ipynb").status in (403, 404)
