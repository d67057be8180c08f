"""What the tests know of the site that conftest.py builds."""

from urllib.parse import unquote, urlsplit

from lecture_helpers import bundle
from lecture_helpers.course.folder import Course
from lecture_tools.site.parts import parse

COURSE = Course.read(bundle.ROOT)
LESSONS = [lesson.stem for lesson in COURSE.lessons]
BUDGET = 60  # a coarse grid keeps this quick; the benchmark builds the full one


def faults_in_links(site):
    """Each link or source that leads nowhere, or loads something from outside the site."""
    pages = {path.name: parse(path.read_text("utf-8")) for path in site.glob("*.html")}

    def is_sound(name, tag):
        url = urlsplit(tag.get("href") or tag["src"])
        if url.scheme:
            return tag.name == "a" or url.scheme == "data" or tag.get("rel") == ["canonical"]
        target = unquote(url.path) or name
        if target.startswith("/") or not (site / target).is_file():
            return False
        return not url.fragment or pages[target].find(id=unquote(url.fragment))

    tags = ((name, tag) for name, page in pages.items() for tag in page.select("[href], [src]"))
    return [(name, str(tag)[:200]) for name, tag in tags if not is_sound(name, tag)]
