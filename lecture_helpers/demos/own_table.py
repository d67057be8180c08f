"""A panel for the user's own table: choose a file, pick its columns, and run any demo on it."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import ipywidgets as widgets
import pandas as pd

from lecture_helpers import demos, discretize, entropy, rank_features
from lecture_helpers.bundle import DATA
from lecture_helpers.demos.engine.controls import choice, row
from lecture_helpers.demos.engine.demo import Demo
from lecture_helpers.demos.engine.output import ADVICE, Panel, attempt, text_block
from lecture_helpers.demos.file_picker import UPLOADS, FilePicker
from lecture_helpers.stats.ranking import MOST_CLASSES, is_id
from lecture_helpers.tables import Report

SAMPLE = DATA / "samples" / "penguins_untidy.csv"
_MEMORY = UPLOADS / ".choices.json"

# Each view's demo, and the pickers whose columns it takes. With no x, it takes the whole table.
_VIEWS: dict[str, tuple[Callable[..., Demo], str]] = {
    "K nearest neighbours": (demos.knn, "x y"),
    "Choosing k": (demos.knn_error, "x y"),
    "Loss surface": (demos.loss_surface, "x y"),
    "Gradient descent": (demos.gradient_descent, "x y"),
    "Resamples": (demos.resamples, "x y"),
    "Correlation": (demos.correlation, "x y"),
    "Distance": (demos.distance, "x y"),
    "Guess the correlation": (demos.guess_correlation, ""),
    "One outlier": (demos.outlier, "x y"),
    "Four extreme points": (demos.intersalt, "x y"),
    "Bins and entropy": (demos.bins, "x"),
    "Mutual information": (demos.mutual_information, "x y"),
    "Chance level": (demos.chance_level, "x y"),
    "Feature ranking": (demos.feature_ranking, "target"),
    "Network of columns": (demos.gene_network, ""),
}
_TAKE_TEXT = ("Bins and entropy", "Mutual information", "Chance level")


class OwnData(Panel):
    """The panel. `frame` is the table, `demo` is what is on show, and `error` is why none is."""

    def __init__(self, path: str | Path | None) -> None:
        self.frame: pd.DataFrame | None = None
        self.demo: Demo | None = None
        self.error: Exception | None = None
        self._pickers = {name: choice(name, []) for name in ("x", "y", "target")}
        self._choices = {"view": choice("show", _VIEWS)} | self._pickers
        self._stage, self._notes = widgets.VBox(), widgets.HTML()
        self._file, self._started = FilePicker(SAMPLE, self._use), False
        self.controls = self._file.controls | self._choices
        super().__init__(self._file, row(self._choices.values()), self._stage, self._notes)
        for control in self._choices.values():
            control.observe(lambda _: self.frame is None or self._show(), "value")

        self._key, last = str(path or ""), _recall().get(str(path or ""), {})
        self._wanted, self._private = last.get("choices", {}), bool(last)
        self._file.load(last.get("path", self._key), last.get("boxes"), last.get("stamp", 0))
        self._started = True

    def _use(self, report: Report | None) -> None:
        self.frame = None  # nothing is drawn while the pickers change
        if report is not None:
            names, wanted = list(report.frame), self._wanted
            if not all(wanted.get(name) in names for name in self._pickers):
                wanted = _first_choices(report.frame)
            for picker in self._pickers.values():
                picker.options = names
            for name, control in self._choices.items():
                control.value = wanted[name]
            self.frame = report.frame
        self._show()

    def _show(self) -> None:
        chosen = {name: control.value for name, control in self._choices.items()}
        for name, picker in self._pickers.items():
            picker.layout.display = None if name in _VIEWS[chosen["view"]][1].split() else "none"
        old, self.demo, self.error, self._notes.value = self.demo, None, self._file.error, ""
        if (frame := self.frame) is not None:
            table, self.error, notes = attempt(lambda: self._build(frame, chosen))
            self._notes.value = f'{notes}<div class="jp-RenderedHTMLCommon">{table or ""}</div>'
        self._stage.children = [self.demo] if self.demo else []
        if old:
            _close(old)
        if self._started and frame is not None:
            self._remember(chosen)

    def _build(self, frame: pd.DataFrame, chosen: dict[str, str]) -> str:
        """Make the demo, if these columns have one, and return any table that goes below it."""
        build, needs = _VIEWS[chosen["view"]]
        columns = [frame[chosen[need]] for need in needs.split()]
        if len(columns) == 2 and chosen["x"] == chosen["y"]:
            raise ValueError("This needs two different columns. For one, show Bins and entropy.")
        if needs == "target":
            self.demo, best = build(frame, chosen["target"]), rank_features(frame, chosen["target"])
            return _table(best.head(20), "The best features, with 5 bins:")
        worded = [column.name for column in columns if column.dtype.kind == "O"]
        if worded and chosen["view"] in _TAKE_TEXT:
            return _counts(pd.concat(columns, axis=1).dropna())
        if worded:
            raise ValueError(f"This needs numbers. {worded[0]!r} is text: try Mutual information.")
        self.demo = build(*map(_as_numbers, columns)) if columns else build(_varied(frame))
        return ""

    def _remember(self, chosen: dict[str, str]) -> None:
        self._wanted, file = chosen, self._file
        boxes = {name: box.value for name, box in file.options.items()}
        path = file.controls["path"].value
        state = {"path": path, "stamp": file.stamp, "boxes": boxes, "choices": chosen}
        with suppress(OSError):  # a folder that cannot be written to only has no memory
            UPLOADS.mkdir(exist_ok=True)
            _MEMORY.write_text(json.dumps(_recall() | {self._key: state}), encoding="utf-8")

    def __repr__(self) -> str:
        return "<A panel for your own data>"

    def still(
        self, note: str = f"{ADVICE} Your last file and choices will come back."
    ) -> dict[str, str]:
        """The report and a picture, for a viewer with no kernel."""
        advice = text_block(note, "note")
        if self._private:  # a remembered file may be private, and must not reach a published page
            return {"text/html": advice}
        shown = self.demo.still("")["text/html"] if self.demo else self._notes.value
        return {"text/html": self._file.html + shown + advice}


def own_data(path: str | Path | None = None) -> OwnData:
    """Load a file by path or upload, pick its columns, and see every demo on it.

    With no path it opens a sample. Run again, it carries on with the last file and choices.

    >>> own_data(SAMPLE).frame.shape
    (344, 8)
    """
    return OwnData(path)


def _recall() -> dict[str, dict]:
    """What each panel in this folder last showed, by the path that it was called with."""
    return attempt(lambda: dict(json.loads(_MEMORY.read_bytes())))[0] or {}


def _varied(frame: pd.DataFrame) -> pd.DataFrame:
    """The table without its IDs and constants, unless it has nothing else."""
    names = [name for name, column in frame.items() if column.nunique() > 1 and not is_id(column)]
    return frame[names] if names else frame


def _first_choices(frame: pd.DataFrame) -> dict[str, str]:
    """Open on something worth seeing: no ID, constant or column of comments."""
    counts, varied = frame.nunique(), list(_varied(frame))
    numbers = [name for name in varied if frame[name].dtype.kind in "if"]
    most = min(MOST_CLASSES, len(frame) - 1)
    classes = [name for name in varied if name not in numbers and counts[name] <= most]
    dates = [name for name in varied if frame[name].dtype.kind == "M"]
    pair = (list(dict.fromkeys(numbers + classes + dates)) or list(frame)[:1])[:2]
    x, y = pair[0], pair[-1]
    view = "Mutual information" if frame[y].dtype.kind == "O" else "K nearest neighbours"
    target = classes[0] if classes else y
    return {"view": view if x != y else "Bins and entropy", "x": x, "y": y, "target": target}


def _as_numbers(column: pd.Series) -> pd.Series:
    if column.dtype.kind != "M":
        return column
    days = (column - column.min()) / pd.Timedelta(days=1)
    return days.rename(f"days since {column.min():%Y-%m-%d}")


def _counts(columns: pd.DataFrame) -> str:
    """Entropy or mutual information where a column is text, over the counts that it comes from."""
    for name, column in columns.items():
        if column.dtype.kind != "O" and column.nunique() > MOST_CLASSES:
            columns[name] = discretize(_as_numbers(column), 5, "frequency")
    x, *others = (column for _, column in columns.astype("category").items())
    words = f"From {len(x):,} complete rows, H(x) = {entropy(x):.3f} bits"
    table = x.value_counts().head(MOST_CLASSES).to_frame()
    for y in others:
        found = rank_features(pd.concat([x, y], axis=1), y.name).iloc[0]
        words += f" and H(y) = {entropy(y):.3f}.\nMI = {found.mi:.3f} bits, where chance alone "
        words += f"gives {found.chance:.3f}. NMI = {found.nmi:.3f}"
        common = x.isin(table.index) & y.isin(y.value_counts().index[:10])
        table = pd.crosstab(x[common], y[common])
    return _table(table, f"{words}.\nHow many rows have each of the commonest answers:")


def _table(table: pd.DataFrame, words: str) -> str:
    return text_block(words) + table.to_html(float_format="{:.3f}".format, na_rep="", border=0)


def _close(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget, and so each demo's copy of the data, until it is closed."""
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()
