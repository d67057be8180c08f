"""Written answers: finding them, and keeping the marks that a person enters."""

import csv

import pandas as pd
import pytest

from lecture_tools.grading import marking
from lecture_tools.grading.marking import STALE
from lecture_tools.grading.matching import Matching
from lecture_tools.grading.notebook import read_cells
from lecture_tools.grading.owners import Owner
from lecture_tools.grading.results import Answer, Mark, Record, Result
from lecture_tools.grading.submissions import Submission
from lecture_tools.master import Cell, read_master
from tests.grading.build import Work, cell, master_cells, read_csv, write_master

WHY = Cell("written", "why", "", False, 3, "", "")


def answers(master, work):
    matching = Matching(read_master(master)[1], read_cells(bytes(work)))
    code = [i for i, found in enumerate(matching.cells) if found.is_code]
    return {name: answer.text for name, answer in matching.written_answers(code).items()}


@pytest.mark.parametrize("stripped", [False, True])
@pytest.mark.parametrize(
    "write",
    [
        lambda w: w.set(why="To sum up."),
        lambda w: w.append("why", "To sum up."),
        lambda w: w.set(why="To sum up.").retype("why", "code"),
        lambda w: w.add("why", "To sum up.", code=False),
        lambda w: w.add("why", "# To sum up."),
        lambda w: w.delete("why").add("why_prompt", "To sum up.", code=False),
        lambda w: w.append("why_prompt", "To sum up."),
        lambda w: w.add("end", "To sum up.", code=False),
        lambda w: w.set(why="A draft.").copy("why", "end", "To sum up."),
    ],
)
def test_a_written_answer_is_found_wherever_it_was_typed(tmp_path, write, stripped):
    master = write_master(tmp_path / "sums.ipynb")
    work = write(Work(master))
    assert "To sum up." in answers(master, work.strip() if stripped else work)["why"]


@pytest.mark.parametrize("stripped", [False, True])
def test_rewording_the_master_changes_no_answer(tmp_path, stripped):
    cells = master_cells()
    cells[-3].source = "## Why take the the mean of a list of sizes?"
    master = write_master(tmp_path / "sums.ipynb", cells)
    done, blank = Work(master).set(why="To sum up."), Work(master)
    cells[-3].source = "## Why take the mean of a list of sizes?"
    write_master(master, cells)
    assert answers(master, done.strip() if stripped else done) == {"why": "To sum up."}
    assert answers(master, blank.strip() if stripped else blank) == {}


def test_tasks_and_code_are_marked_by_hand_too(tmp_path):
    cells = [*master_cells(), cell("print(1)", "style", points=1, solution=True)]
    cells.append(cell("Draw the sizes.", "draw", code=False, points=2, task=True))
    master = write_master(tmp_path / "sums.ipynb", cells)
    work = Work(master).set(style="print(2)").add("draw", "plot(sizes)")
    assert answers(master, work) == {"style": "print(2)", "draw": "plot(sizes)"}


def update(folder, encoding=None, **texts):
    """Regrade a class with these answers, and return each student's mark and the stale count."""
    records = [
        Record(Submission((name,), owner=Owner(name)), Result(answers={"why": Answer(text)}))
        for name, text in texts.items()
    ]
    stale = marking.update(folder / "why.csv", WHY, records, encoding)
    return [record.marks.get("why") for record in records], stale


def enter(folder, *changes, encoding="utf-8", **dialect):
    rows = [row | change for row, change in zip(read_csv(folder / "why.csv"), changes, strict=True)]
    with (folder / "why.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(reversed(rows))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_marks_survive_a_spreadsheet_and_a_late_submission(tmp_path, encoding, delimiter):
    texts = {"007": 'One; "two",\nthree \\"', "é": "Déjà vu"}
    assert update(tmp_path, **texts) == ([None, None], 0)
    first = {"student": "7", "mark": "1,5", "comment": "Très bien;\nmais…", "marker": "x"}
    enter(tmp_path, first, {"mark": " 0 ", "marker": "y"}, encoding=encoding, delimiter=delimiter)
    marks = [Mark(1.5, "Très bien;\nmais…"), Mark(0, ""), None]
    named = None if encoding.startswith("utf") else encoding
    assert update(tmp_path, named, **texts, late="New.") == (marks, 0)
    assert update(tmp_path, **texts, late="New.") == (marks, 0)
    assert f"key{delimiter}marker" in (tmp_path / "why.csv").read_text(encoding="utf-8")


def test_a_mark_stays_with_the_answer_that_earned_it(tmp_path):
    update(tmp_path, a="First.", b="Unmarked.")
    enter(tmp_path, {"mark": "3"}, {})
    assert update(tmp_path, a="Second.", c="First.") == ([None, None], 1)
    assert [(r["answer"], r["mark"], r["note"]) for r in read_csv(tmp_path / "why.csv")] == [
        ("First.", "3", STALE),
        ("Second.", "", ""),
        ("First.", "", ""),
    ]
    assert update(tmp_path, a="First.") == ([Mark(3, "")], 0)
    assert [row["note"] for row in read_csv(tmp_path / "why.csv")] == [""]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mark": "good"}, "'good' is not a number"),
        ({"mark": "01. Mai"}, "not a number"),
        ({"mark": "-1"}, "0 or more"),
        ({"mark": "nan"}, "not a number"),
        ({"mark": "30"}, "30 is more than 3"),
        ({"mark": "1", "key": ""}, "key is damaged"),
        ({"key": "k10123456789abcdef;2"}, "columns have slipped"),
    ],
)
def test_a_bad_mark_names_its_row_and_changes_nothing(tmp_path, change, message):
    update(tmp_path, a="First.")
    enter(tmp_path, change)
    before = (tmp_path / "why.csv").read_bytes()
    with pytest.raises(ValueError, match=f"row of 'a'.*{message}"):
        update(tmp_path, a="First.", b="New.")
    assert (tmp_path / "why.csv").read_bytes() == before


def test_two_marks_for_one_answer_or_marks_in_a_workbook_are_refused(tmp_path):
    update(tmp_path, a="First.", b="Second.")
    enter(tmp_path, {"mark": "1"}, {"mark": "2", "key": read_csv(tmp_path / "why.csv")[0]["key"]})
    with pytest.raises(ValueError, match="two different marks"):
        update(tmp_path, a="First.")
    (tmp_path / "why.csv").rename(tmp_path / "why.xlsx")
    with pytest.raises(ValueError, match=r"Save it as why\.csv"):
        update(tmp_path, a="First.")


def test_a_sheet_from_the_first_release_still_counts(tmp_path):
    (tmp_path / "why.csv").write_bytes(
        b"student,mark,comment,answer,note,key\r\n"
        b"student_a,2.5,Good.,To sum up.,,k125b662bd196e0813\r\n"
    )
    assert update(tmp_path, student_a="To sum\nup.") == ([Mark(2.5, "Good.")], 0)


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("Schön", "mac_roman"), ("Très bien", "cp1252"), ("Нет", "cp1251"), ("很好", "gbk")],
)
def test_a_comment_in_a_code_page_is_never_guessed_at(tmp_path, comment, encoding):
    update(tmp_path, a="First.")
    enter(tmp_path, {"mark": "1", "comment": comment}, encoding=encoding)
    with pytest.raises(ValueError, match=r"row of 'a'.*CSV UTF-8.*--encoding"):
        update(tmp_path, a="First.")
    assert update(tmp_path, encoding, a="First.") == ([Mark(1, comment)], 0)


def test_a_code_page_needs_no_name_if_only_our_own_columns_have_accents(tmp_path):
    update(tmp_path, é="Déjà vu")
    enter(tmp_path, {"mark": "1", "comment": "Good"}, encoding="mac_roman")
    assert update(tmp_path, é="Déjà vu") == ([Mark(1, "Good")], 0)
    assert read_csv(tmp_path / "why.csv")[0]["answer"] == "Déjà vu"


def test_a_sheet_saved_by_pandas_with_its_index(tmp_path):
    texts = {"007": "First.", "8": "Second."}
    update(tmp_path, **texts)
    pd.read_csv(tmp_path / "why.csv").assign(mark=[2, None]).to_csv(tmp_path / "why.csv")
    assert update(tmp_path, **texts) == ([Mark(2, ""), None], 0)


@pytest.mark.parametrize("moved", ["key", "student", "answer"])
@pytest.mark.parametrize("texts", [{"a": "One.", "b": "Two."}, {"学生": "一", "老师": "二"}])
def test_a_sheet_sorted_without_one_of_its_columns_stops_the_command(tmp_path, moved, texts):
    update(tmp_path, **texts)
    one, two = read_csv(tmp_path / "why.csv")
    enter(tmp_path, {"mark": "3", moved: two[moved]}, {"mark": "0", moved: one[moved]})
    with pytest.raises(ValueError, match="sorted without all its columns"):
        update(tmp_path, **texts)
