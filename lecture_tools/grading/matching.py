"""Pair a submission's cells with the master's, whatever was copied, moved or stripped."""

from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

from lecture_tools.grading.notebook import SubmittedCell
from lecture_tools.grading.results import Answer
from lecture_tools.master import CODE_STUB, RAISE_STUB, TEXT_STUB, Cell

_STUB_LINES = {"", "pass", CODE_STUB, RAISE_STUB, TEXT_STUB}


def _lines(source: str) -> list[str]:
    return [line for line in map(str.strip, source.split("\n")) if line not in _STUB_LINES]


def _line_set(sources: Iterable[str]) -> set[str]:
    return {line for source in sources for line in _lines(source)}


def _length(lines: Iterable[str]) -> int:
    return sum(map(len, lines))


class Matching:
    """`places[i]` is the master cell that submitted cell `i` is a copy of, or None if the student
    added it. `near[i]` is the last such place at or above it, or -1."""

    def __init__(self, master: list[Cell], cells: list[SubmittedCell]) -> None:
        self.master, self.cells = master, cells
        self._released = [_lines(cell.released) for cell in master]
        # An answer is known by its first line, if no other cell has that line.
        self._headers = {
            lines[0]: m
            for m, lines in enumerate(self._released)
            if master[m].is_filled_in and lines
            if sum(lines[0] in other for other in self._released) == 1
        }
        self.places: list[int | None] = []
        self.near: list[int] = []
        last = -1
        for cell in cells:
            place = self._place(cell, last)
            # A filled-in answer, copied further down, is being used for something else.
            if place is not None and place + 1 < last and self.attempts(place):
                place = place if self._is_blank(cell, place) else None
            last = last if place is None else place
            self.places.append(place)
            self.near.append(last)

    def _place(self, cell: SubmittedCell, last: int) -> int | None:
        lines = _lines(cell.source)
        everywhere = [*range(last + 1, len(self.master)), *range(last, -1, -1)]
        named = [m for m in everywhere if cell.name and cell.name == self.master[m].name]
        named += [m for m in everywhere if cell.id and cell.id == self.master[m].id]
        same = [m for m in named + everywhere if lines and lines == self._released[m]]
        headed = [self._headers[line] for line in lines if line in self._headers]
        reworded = (
            m
            for m in everywhere[:3]
            if self.master[m].role == "given" and not (cell.is_code or self.master[m].is_code)
            if _is_alike(cell.source, self.master[m].released)
        )
        return next(iter(same or headed or named or reworded), None)

    def _is_blank(self, cell: SubmittedCell, place: int) -> bool:
        released = self._released[place]
        is_empty = _lines(cell.source) in (released, released[:1], []) and not cell.pictures
        return is_empty or cell.is_untouched

    def _is_written_in(self, cell: SubmittedCell, place: int) -> bool:
        """Whether text was added or replaced. A prompt reworded since its release is neither."""
        is_whole = all(line in cell.source for line in self._released[place])
        is_changed = is_whole or not _is_alike(cell.source, self.master[place].released)
        return is_changed and not self._is_blank(cell, place)

    def attempts(self, place: int) -> list[int]:
        """The copies of a master's answer cell that the student wrote in."""
        return [
            i
            for i, other in enumerate(self.places)
            if other == place
            if self.master[place].is_filled_in and not self._is_blank(self.cells[i], place)
        ]

    def is_recognised(self) -> bool:
        """Whether at least half of the homework's prose, or of its question cells, is there."""
        submitted = _line_set(cell.source for cell in self.cells)
        prose = _line_set(c.released for c in self.master if not c.is_code)
        code = _line_set(c.released for c in self.master if c.is_code and c.role != "given")
        return any(
            part and 2 * _length(part & submitted) >= _length(part) for part in (prose, code)
        )

    def is_foreign(self) -> bool:
        """Whether it shows signs of being some other document: other questions, or other prose."""
        names = {cell.name for cell in self.cells if cell.name}
        if 2 * len(names - {cell.name for cell in self.master}) > len(names):
            return True
        prose = _line_set(cell.released for cell in self.master if not cell.is_code)
        theirs = _line_set(cell.source for cell in self.cells if not cell.is_code)
        return 2 * _length(theirs - prose) > _length(prose) > 0

    def written_answers(self, code: Collection[int]) -> dict[str, Answer]:
        """What a marker should read for each written question, wherever the student put it.

        `code` lists the cells that were run. They count only if they stand beside the question.
        """
        own = [i for i, m in enumerate(self.places) if m is None and _lines(self.cells[i].source)]
        own = [i for i in own if not self.cells[i].is_untouched]  # since dropped from the master
        beside = {m: self._beside(m, own) for m, cell in enumerate(self.master) if cell.by_hand}
        claimed = {i for found in beside.values() for i in found}
        stray = [i for i in own if i not in claimed and i not in code]
        answers = {}
        for m, found in beside.items():
            if found:
                found = found + [i for i in stray if i > found[0]]
            else:
                # Blank, unless it was typed into the prompt, or in a cell that stands elsewhere.
                found = stray + [
                    i
                    for i, cell in enumerate(self.cells)
                    if self.near[i] == m - 1 and not cell.is_code
                    if m not in self.places or self.master[m - 1].role == "given"
                    if self._is_written_in(cell, m - 1)
                ]
            cells = [self.cells[i] for i in sorted(set(found))]
            if cells or self.master[m].role == "task":
                texts = dict.fromkeys(cell.source.strip() for cell in cells)
                pictures = tuple(picture for cell in cells for picture in cell.pictures)
                answers[self.master[m].name] = Answer("\n\n".join(texts), pictures)
        return answers

    def _beside(self, m: int, own: list[int]) -> list[int]:
        if self.master[m].role == "task":
            later = (k for k in range(m + 1, len(self.master)) if self.master[k].by_hand)
            section = range(m, next(later, len(self.master)))
        else:
            section = range(m - (m > 0 and self.master[m - 1].role == "given"), m + 1)
        attempts = [i for k in section for i in self.attempts(k)]
        return sorted(attempts + [i for i in own if self.near[i] in section])


def _is_alike(one: str, other: str) -> bool:
    matcher = SequenceMatcher(None, one.split(), other.split())
    return matcher.real_quick_ratio() > 0.7 and matcher.ratio() > 0.7
