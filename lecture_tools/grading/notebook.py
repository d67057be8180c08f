"""Read a submitted notebook. nbformat's schema refuses files that are easy to grade, so only
the few fields that matter are looked at."""

import json
from typing import NamedTuple

MAX_CELLS = 2_000
MAX_CHARACTERS = 2_000_000


class SubmittedCell(NamedTuple):
    source: str
    is_code: bool
    id: str
    name: str = ""  # nbgrader's grade_id, if it survived
    pictures: tuple[str, ...] = ()
    released: str = ""  # its text when it was handed out, if that survived

    @property
    def is_untouched(self) -> bool:
        return self.source == self.released != "" and not self.pictures


def read_cells(data: bytes) -> list[SubmittedCell]:
    """The cells of a notebook file. Raises ValueError, with the reason, if there are none."""
    try:
        nodes = _get(json.loads(data, strict=False), "cells")
    except (ValueError, RecursionError):
        raise ValueError("The file is empty or damaged, or is not a Jupyter notebook.") from None
    if not isinstance(nodes, list):
        raise ValueError("The file is not a Jupyter notebook: it has no cells.")
    if len(nodes) > MAX_CELLS:
        raise ValueError(f"The notebook has more than {MAX_CELLS:,} cells.")
    cells = [
        SubmittedCell(
            _text(_get(node, "source")),
            _get(node, "cell_type") == "code",
            _text(_get(node, "id")),
            _text(_get(node, "metadata", "nbgrader", "grade_id")),
            _pictures(_get(node, "attachments")),
            _text(_get(node, "metadata", "released")),
        )
        for node in nodes
    ]
    if sum(max(len(cell.source), len(cell.released)) for cell in cells) > MAX_CHARACTERS:
        raise ValueError(f"The notebook's cells hold more than {MAX_CHARACTERS:,} characters.")
    return cells


def _get(node: object, *keys: str) -> object:
    for key in keys:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def _text(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    text = "".join(part for part in parts if isinstance(part, str))
    # JSON can hold half of a surrogate pair, which no file or page can.
    return text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\0", "")


def _pictures(attachments: object) -> tuple[str, ...]:
    return tuple(
        f"data:{kind};base64,{data}"
        for bundle in (attachments.values() if isinstance(attachments, dict) else [])
        for kind in ("image/png", "image/jpeg", "image/gif")
        if (data := _text(_get(bundle, kind)))
    )
