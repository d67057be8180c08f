"""A lesson's cells as HTML, which the pages and the slides then arrange."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode

from lecture_tools.rendering import render
from lecture_tools.site.your_turn import your_turn

WIDGET = "application/vnd.jupyter.widget-view+json"
_QUIZ = re.compile(r"""^quiz\(\s*["']([\w.]+)["']\s*\)$""", re.MULTILINE)


class Part(NamedTuple):
    """One cell. `poll` names the question that it asks, and `answers` the one it gives away."""

    html: str
    code: str = ""
    is_prose: bool = False
    shows_code: bool = False
    hides_code: bool = False
    slide_type: str = "-"
    headline: str = ""
    poll: str = ""
    answers: str = ""


def parts(cells: Iterable[NotebookNode], live: bool = False) -> Iterator[Part]:
    """Each cell, once it has been run. With `live`, a widget is left for Voilà to draw."""
    latest_poll = ""
    for cell in cells:
        tags, slideshow = cell.metadata.get("tags", []), cell.metadata.get("slideshow", {})
        html = code = poll = ""
        if "notebook-only" in tags or cell.cell_type == "raw":
            pass  # it may still start a slide
        elif cell.cell_type == "markdown":
            html = markdown(cell.source, cell.get("attachments"))
        else:
            boxes, is_form = your_turn(cell.source if "your-turn" in tags else "")
            cell, _ = CoalesceStreamsPreprocessor().preprocess_cell(cell, {}, 0)
            html = boxes or "".join(_output(output, live) for output in cell.outputs)
            if asked := _QUIZ.search(cell.source):
                poll = latest_poll = asked[1]
            if (source := _QUIZ.sub("", cell.source).strip()) and not is_form:
                code = markdown(f"~~~~~~~~python\n{source}\n~~~~~~~~")
        yield Part(
            html,
            code,
            is_prose=cell.cell_type == "markdown",
            shows_code="show-code" in tags,
            hides_code=cell.metadata.get("jupyter", {}).get("source_hidden", False),
            slide_type=slideshow.get("slide_type") or "-",
            headline=slideshow.get("headline", ""),
            poll=poll,
            answers=latest_poll if "evidence" in tags else "",
        )


def markdown(text: str, attachments: dict[str, dict[str, str]] | None = None) -> str:
    """Jupyter's Markdown as HTML. Formulas are left for MathJax, and headings get Jupyter's ids."""
    for name, forms in (attachments or {}).items():
        kind, content = next(iter(forms.items()))
        for spelling in (name, quote(name)):
            text = text.replace(f"attachment:{spelling}", data_url(kind, b64decode(content)))
    if lost := re.search(r"\]\((attachment:[^)]*)", text):
        raise ValueError(f"A cell shows {lost[1]}, which it does not hold. Paste it in again.")
    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True)
    page = parse(MarkdownWithMath(renderer).render(text))
    for heading in page.select("h1, h2, h3, h4"):
        heading["id"] = heading.get_text().replace(" ", "-")
    return str(page)


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def relink(html: str, address: Callable[[str], str | None]) -> str:
    """Replace each relative path with `address(path)`. None makes a link plain text."""
    page = parse(html)
    for tag in page.select("a[href], [src]:not(.demo *)"):  # a demo's frames are in place already
        attribute = "href" if tag.name == "a" else "src"
        url = urlsplit(str(tag[attribute]))
        if url.path and not (url.scheme or url.netloc):
            if new := address(unquote(url.path)):
                tag[attribute] = f"{new}#{url.fragment}" if url.fragment else new
            elif tag.name == "a":
                tag.unwrap()
    return str(page)


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _output(output: NotebookNode, live: bool) -> str:
    text = output.get("text") or "\n".join(output.get("traceback", []))
    data = output.get("data", {"text/plain": text})
    plain = escape(strip_ansi(data.get("text/plain", "")).rstrip())
    if "text/html" in data:
        html = data["text/html"]
    elif "text/markdown" in data or "text/latex" in data:
        html = markdown(data.get("text/markdown") or data["text/latex"])
    elif kind := next((kind for kind in data if kind.startswith("image/")), None):
        is_text = kind == "image/svg+xml"
        url = data_url(kind, data[kind].encode()) if is_text else f"data:{kind};base64,{data[kind]}"
        html = f'<img src="{url}" alt="{plain}">'
    else:
        html = "" if WIDGET in data else f"<pre>{plain}</pre>"
    return render("site/output.html", html=html, widget=data.get(WIDGET), live=live)
