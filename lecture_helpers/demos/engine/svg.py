"""Draw a few artists as SVG."""

import re
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import cast

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from lecture_helpers.stats.inputs import Floats

_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_SETTINGS: dict = {"svg.fonttype": "none", "svg.hashsalt": "", "svg.image_inline": True}


class _Renderer(RendererSVG):
    """matplotlib's SVG renderer, with a shortcut for `Labels`."""

    def draw_labels(self, points: Floats, labels: Sequence[str], like: Text) -> None:
        """Many short texts in one style. The browser aligns them, so none needs measuring."""
        size, anchor = float(like.get_fontsize()), _ANCHORS[like.get_horizontalalignment()]
        font = f"font: {like.get_fontweight()} {size:g}px 'DejaVu Sans', Verdana, sans-serif"
        self.writer.start("g", {"text-anchor": anchor}, style=font, fill=to_hex(like.get_color()))
        for (x, y), label in zip(points.tolist(), labels, strict=True):
            baseline = self.height - y + size / 2.8
            self.writer.element("text", label, x=f"{x:.1f}", y=f"{baseline:.1f}")
        self.writer.end("g")


def draw_svg(fig: Figure, artists: Iterable[Artist]) -> str:
    """A transparent SVG of the figure's size that holds only these artists. Needs 72 dpi."""
    stream, (width, height) = StringIO(), fig.get_size_inches()
    with mpl.rc_context(_SETTINGS):
        vector = _Renderer(width * 72, height * 72, stream, image_dpi=144, metadata=_NO_METADATA)
        # The mixed renderer turns an artist marked `rasterized=True` into an embedded picture.
        renderer = MixedModeRenderer(fig, width, height, 144, vector)
        # It finishes that picture only when another artist follows, hence the empty line.
        for artist in [*artists, Line2D([], [], visible=False)]:
            artist.draw(cast(RendererBase, renderer))
        renderer.finalize()
    # A style sheet in each frame would make the browser restyle it all. The view has those rules.
    return re.sub(r"<\?xml.*?(<svg.*?>).*?</defs>", r"\1", stream.getvalue(), count=1, flags=re.S)
