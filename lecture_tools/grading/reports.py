"""Write the gradebook, the feedback and its zip, the pages for markers and the class summary."""

import re
from collections import Counter, defaultdict
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean, median

import nbformat

from lecture_helpers.files import Ledger, save
from lecture_tools.grading.homework import Homework
from lecture_tools.grading.marking import key
from lecture_tools.grading.results import Record
from lecture_tools.grading.sheets import as_text, legible, sheet_bytes
from lecture_tools.handout import zipped
from lecture_tools.master import Cell
from lecture_tools.rendering import render, write_number


def write_reports(
    out: Path, homework: Homework, records: list[Record], ignored: list[str], remarks: list[str]
) -> list[str]:
    """Write every report. Returns a remark for each file that had been edited by hand."""
    titles = {question.name: homework.title(question) for question in homework.questions}
    page = partial(render, homework=homework, titles=titles)
    rows = dict(zip(_page_names(records), records, strict=True))
    pages = {name: page("grading/feedback.html", record=record) for name, record in rows.items()}
    said = {"rows": rows, "ignored": ignored, "remarks": list(map(legible, remarks))}
    pages["summary.html"] = page("grading/summary.html", **said, **_statistics(homework, records))
    for above, question in zip([None, *homework.cells], homework.cells, strict=False):
        if question.by_hand:
            pages[f"marking/{question.name}.html"] = page(
                "grading/marking.html", question=question, prompt=above, records=records, key=key
            )
    files = {name: html.encode(errors="replace") for name, html in pages.items()}
    files["grades.csv"] = _gradebook(homework, records)
    if returned := _for_the_lms([(record, files[name]) for name, record in rows.items()]):
        files["feedback.zip"] = zipped(returned)
    return _replace(out, files)


def _gradebook(homework: Homework, records: list[Record]) -> bytes:
    names = [question.name for question in homework.questions]
    rows = [["student", "status", "total", *names]]
    for record in records:
        total = "" if record.total is None else write_number(record.total)
        marks = ["pending" if s is None else write_number(s) for s in map(record.score, names)]
        if record.result.problem:  # an override may give it a total, but it has no parts
            marks = [""] * len(names)
        rows.append([as_text(record.submission.student), as_text(record.status), total, *marks])
    return sheet_bytes(rows)


def _page_names(records: list[Record]) -> list[str]:
    """A file name for each record that is legal, and distinct, on every system."""
    names, taken = [], {"con", "prn", "aux", "nul"}
    for record in records:
        stem = re.sub(r"[^\w() @.-]", "_", record.submission.student)[:60].strip(" .") or "_"
        options = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(option for option in options if option.casefold() not in taken)
        taken.add(name.casefold())
        names.append(f"feedback/{name}.html")
    return names


def _statistics(homework: Homework, records: list[Record]) -> dict[str, object]:
    graded = [record for record in records if not record.result.problem]
    totals = [record.total or 0 for record in graded]
    statuses, mistakes = Counter[tuple[str, str]](), defaultdict[str, Counter[str]](Counter)
    for name, outcome in (item for record in graded for item in record.result.outcomes.items()):
        statuses[name, outcome.status] += 1
        if outcome.mistake:
            mistakes[outcome.mistake][name] += 1

    def difficulty(question: Cell) -> tuple[Cell, float | None, int]:
        """The mean share of its points, unknown until marking is done, and how many are left."""
        scores = [score for r in graded if (score := r.score(question.name)) is not None]
        pending = len(graded) - len(scores)
        is_known = scores and question.points and not pending
        return question, fmean(scores) / question.points if is_known else None, pending

    return {
        "totals": totals,
        "median": median(totals or [0]),
        "statuses": statuses,
        "hardest": sorted(map(difficulty, homework.questions), key=lambda r: (r[1] is None, r[1])),
        "mistakes": sorted(mistakes.items(), key=lambda item: -item[1].total()),
    }


def _for_the_lms(pages: list[tuple[Record, bytes]]) -> dict[str, bytes]:
    """The feedback, under the names by which Canvas or Moodle takes it back."""
    files: dict[str, bytes] = {}
    for record, page in pages:
        owner = record.submission.owner
        if owner.lms == "Moodle":
            # Moodle cuts the folder's name at each underscore, and wants the number second.
            folder = f"{owner.name.replace('_', ' ')}_{owner.number}_assignsubmission_file"
            before = sum(name.startswith(f"{folder}/") for name in files)
            files[f"{folder}/feedback{f'-{before + 1}' if before else ''}.html"] = page
        elif owner.lms == "Canvas":
            # Canvas takes the first two bare numbers for the user and the upload. It hands the
            # file back under the upload's own name, so the feedback must be of that kind.
            prefix = f"{owner.name.replace('_', '')}_{owner.number}_{owner.upload}_feedback"
            if any(part.lower().endswith(".zip") for part in record.submission.parts):
                files[f"{prefix}.zip"] = zipped({"feedback.html": page})
            else:
                files[f"{prefix}.ipynb"] = _as_notebook(page)
    return files


def _as_notebook(page: bytes) -> bytes:
    body = page.decode().partition("<main>")[2].rpartition("</main>")[0]
    # On one line, it is all one block of HTML, and none of it is taken for Markdown.
    body = re.sub(r"(?s)<pre\b.*?</pre>", lambda pre: pre[0].replace("\n", "<br>"), body)
    html = f"<div>{body.replace(chr(10), ' ').replace('$', '&#36;')}</div>"
    cell = nbformat.v4.new_markdown_cell(html, id="feedback")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # or Jupyter asks
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell], metadata=kernel)).encode()


def _replace(out: Path, files: dict[str, bytes]) -> list[str]:
    """Replace the last run's reports. One that a person has changed since is set aside."""
    remarks = []
    with Ledger(out, ".reports.json") as ledger:
        for name in sorted(ledger.written.keys() | files.keys()):
            path = out / name
            if ledger.is_theirs(name, files.get(name, b"")):
                aside = out / "edited" / f"{path.stem}-{ledger.on_disk(name)}{path.suffix}"
                save(aside, path.read_bytes())
                remarks.append(f"{name} had been changed by hand. That version is now {aside}.")
            if name in files:
                ledger.write(name, files[name])
            else:
                path.unlink(missing_ok=True)
                del ledger.written[name]
    return remarks
