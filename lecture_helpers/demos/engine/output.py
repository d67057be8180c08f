"""Pictures and text as notebook output that needs no kernel."""

import os
import warnings
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import ipywidgets as widgets
from anywidget import AnyWidget
from IPython.display import display
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont
from traitlets import Unicode

from lecture_helpers.page import NO_MATHJAX

T = TypeVar("T")
ADVICE = "To get the controls, run all the cells down to this one: choose Run ▸ Run All Cells."


class _Minder(AnyWidget):
    """Keeps a panel's keys from the notebook, and says what to do if the kernel has gone."""

    _esm, _css = (Path(__file__).with_name(name) for name in ("panel.js", "panel.css"))
    advice = Unicode(f"Python has stopped or restarted. {ADVICE}").tag(sync=True)


class Panel(widgets.VBox):
    """A column of widgets that also has a `still` form, for a viewer with no kernel."""

    _ipython_display_ = None  # ipywidgets 7 would show the widget this way, and nothing else

    def __init__(self, *children: widgets.Widget) -> None:
        classes = ["live-panel", *NO_MATHJAX.split()]
        super().__init__([*children, _Minder()], layout={"max_width": "74em"}, _dom_classes=classes)

    def still(self, note: str = "") -> dict[str, str]:
        """A mime bundle. `note` says how to get the controls."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, object], dict[str, object]]:
        # Colab shows an anywidget only if the output has the metadata that anywidget gives.
        live, metadata = AnyWidget._repr_mimebundle_(self) or ({}, {})
        return live | self.still(), metadata


def text_block(text: str, role: str = "status") -> str:
    """Plain text as HTML that keeps its line breaks, and that MathJax leaves alone."""
    return (
        f'<div role="{role}" class="{NO_MATHJAX}" style="white-space: pre-wrap; '
        f'font-size: 1.15em; line-height: 1.45; font-variant-numeric: tabular-nums">'
        f"{escape(text)}</div>"
    )


def attempt(action: Callable[[], T]) -> tuple[T | None, Exception | None, str]:
    """The result or the error, and HTML of the error and warnings, which Jupyter would only log."""
    result, failure = None, None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            result = action()
        except Exception as error:
            failure = error
    said = dict.fromkeys(str(w.message) for w in caught if w.category is UserWarning)
    alert = text_block(str(failure), "alert") if failure else ""
    return result, failure, alert + "".join(text_block(message, "note") for message in said)


def picture(png: bytes, alt: str, html_below: str = "", dpi: int = 100) -> dict[str, str]:
    """A mime bundle for a picture. Only its HTML form can carry alt text in JupyterLab."""
    data, width = b64encode(png).decode(), Image.open(BytesIO(png)).width * 100 // dpi
    look = f'alt="{escape(alt)}" width="{width}" style="max-width: 100%"'
    image = f'<img src="data:image/png;base64,{data}" {look}>'
    return {"image/png": data, "text/html": image + html_below}


def captioned(image: Image.Image, lines: Sequence[str]) -> Image.Image:
    """The picture with lines of text under it."""
    size = image.width // 70
    page = Image.new("RGB", (image.width, image.height + size * 3 // 2 * (len(lines) + 1)), "white")
    page.paste(image)
    font = ImageFont.truetype(str(findfont("DejaVu Sans")), size)
    corner = size, image.height + size // 2
    ImageDraw.Draw(page).text(corner, "\n".join(lines), "black", font, spacing=size // 2)
    return page


def show(alt: str) -> None:
    """Like `plt.show()`, with a description of the figure for readers who cannot see it.

    >>> import matplotlib.pyplot as plt
    >>> _ = plt.plot([1, 2, 4])
    >>> show("A line that curves upward.")  # doctest: +ELLIPSIS
    {...A line that curves upward...}
    """
    import matplotlib.pyplot as plt  # the live demos manage without pyplot

    dpi = int(os.environ.get("LECTURES_DPI", 100))  # the site and slides ask for more
    plt.savefig(png := BytesIO(), format="png", dpi=dpi, bbox_inches="tight")
    plt.close()
    display(picture(png.getvalue(), alt, dpi=dpi) | {"text/plain": alt}, raw=True)
