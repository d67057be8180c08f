"""Draw a demo's frames in advance, inside the kernel that runs its lesson."""

import gzip
import json
from base64 import b64encode
from itertools import count, product
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import HTML, display

from lecture_helpers.demos.engine.demo import Demo
from lecture_helpers.demos.engine.layers import Frame, Values
from lecture_helpers.demos.engine.output import Panel
from lecture_helpers.files import save
from lecture_helpers.page import NO_MATHJAX
from lecture_tools.rendering import render
from lecture_tools.site import grid

_NEEDS_PYTHON = "This demo needs Python, so here it is a picture. Open the notebook to use it."


def capture(shell: InteractiveShell, site: str, lesson: str, budget: int) -> None:
    """From now on, showing a demo writes its frames into `site` and displays their player."""
    numbers = count(1)

    def show(demo: Panel) -> None:
        display(HTML(record(demo, Path(site), f"{lesson}-{next(numbers)}", budget)))

    assert shell.display_formatter
    shell.display_formatter.ipython_display_formatter.for_type(Panel, show)


def record(demo: Panel, site: Path, name: str, budget: int = grid.BUDGET) -> str:
    """Write `frames/NAME.js` and its still layers into `site`. Returns the player's HTML."""
    if not isinstance(demo, Demo) or not all(dial.stops() for dial in demo.dials.values()):
        return demo.still(_NEEDS_PYTHON)["text/html"]
    stops = grid.choose(demo, budget)
    stills: dict[bytes, dict[str, object]] = {}

    def coded(values: Values) -> dict[str, int]:
        """The place of each value among its control's stops."""
        return {control: stops[control].index(values[control]) for control in stops}

    def stored(frame: Frame) -> dict[str, object]:
        if frame.still not in stills:
            file = f"frames/{name}-{len(stills)}.png"
            save(site / file, frame.still)
            places = {n: [(value, at) for at, value in enumerate(stops[n])] for n in stops}
            zones = [drag.zone(places) for drag in demo.drag]
            stills[frame.still] = {"id": len(stills), "src": file, "zones": zones}
        still = stills[frame.still]["id"]
        return {"still": still, "moving": frame.moving, "readout": frame.readout}

    # The last control varies fastest, and a new still layer is the slowest thing to draw.
    order = sorted(stops, key=lambda control: control not in demo.layers.backdrop_controls)
    frames = {}
    with demo.layers.borrowed():
        for setting in product(*(stops[control] for control in order)):
            values = demo.values | dict(zip(order, setting, strict=True))
            frame = demo.layers.attempt(values)
            if frame.error:
                raise ValueError(f"The demo cannot be drawn at {values}: {frame.error}")
            frames[",".join(map(str, coded(values).values()))] = stored(frame)

    # A page opened from a folder may load scripts, but may not fetch data.
    packed = b64encode(gzip.compress(json.dumps(frames).encode(), 6, mtime=0)).decode()
    save(site / f"frames/{name}.js", f'framesLoaded({json.dumps(name)}, "{packed}");'.encode())
    setup = demo.outline(coded) | {"first": stored(demo.frame), "stills": list(stills.values())}
    return render(
        "site/demo.html",
        name=name,
        classes=NO_MATHJAX,
        setup=setup,
        dials=demo.dials,
        labels={n: [dial.text(value) for value in stops[n]] for n, dial in demo.dials.items()},
        places=coded(demo.values),
        still=stills[demo.frame.still]["src"],
    )
