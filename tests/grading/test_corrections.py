"""An instructor slips, or corrects a homework that is out. No student pays for it."""

import os
import re
from threading import Event

import nbformat
import pytest

from lecture_helpers.cli import main
from lecture_helpers.exercises.catalogue import card_for
from lecture_tools.editions import EDITION, read_call, seeds
from lecture_tools.grading import grade_one
from lecture_tools.grading.homework import Homework, Limits
from lecture_tools.grading.notebook import read_cells
from lecture_tools.grading.processes import clean_environment
from lecture_tools.grading.submissions import Submission
from tests.grading.build import Work, cell, grade, hand_in, hidden, read_csv, solution, write_master

QUESTIONS = """
from lecture_helpers.exercises import *

UNSORTED = Mistake("not sorted", "Sort first.")


def median(draw):
    v = draw.distinct(5, range(1, 30))
    return Problem("Median?", {"v": v}, sorted(v)[3], {UNSORTED: v[2]}, list)


middle = ByHand(median)
total = Number(41, hints=["Add."])
double = Function(lambda x: 2 * x, [(1,)], lambda draw: (draw.integer(2, 99),))
pick = Choice("Which?", [wrong("No.", "No."), right("Yes.", "Yes.")], sealed=True)
"""
SOLUTIONS = {
    "middle": 'middle = sorted(ask("week.middle").given["v"])[3]',
    "total": "total = sum(ages)",
    "double": "double = lambda x: 2 * x",
    "pick": 'pick = "B"',
}
SET_UP = "from lecture_helpers.exercises import ask, check\nages = [7, 1, 9, 4, 20]"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write the homework, with these changes to its texts."""
    hand_in(tmp_path, {"course.toml": b""})
    monkeypatch.chdir(tmp_path)
    versions = iter(range(1, 99))

    def write(*changes, without="", points=5):
        def changed(text):
            for old, new in changes:
                text = text.replace(old, new)
            return text

        cells = [cell("# A week\n\nFour questions, and one to write.", "title", code=False)]
        cells += [cell(changed(SET_UP), "setup")]
        cells += [cell(solution('student_id = "x"'), "student_id", solution=True)]
        for name, code in SOLUTIONS.items():
            test = f'from lecture_helpers.exercises import verify\nverify("week.{name}", {name})'
            cells += [cell(solution(changed(code)), f"{name}_answer", solution=True)]
            cells += [cell(f'{hidden(test)}\ncheck("week.{name}")', name, points=2)]
        cells += [cell(changed("Why?"), "prompt", code=False)]
        cells += [cell("Because.", "why", code=False, points=points, solution=True)]
        cells += [cell("## Practice", "more", code=False), cell("print('more')", "more_code")]
        path = hand_in(tmp_path, {"solutions/week.py": changed(QUESTIONS).encode()})
        os.utime(path / "solutions/week.py", (0, next(versions)))  # however coarse the clock is
        kept = [c for c in cells if not (without and c.id.startswith(f"id-{without}"))]
        return write_master(tmp_path / "solutions/week_1.ipynb", kept)

    return write


def work_of(master, student, **changes):
    answers = {f"{name}_answer": code for name, code in (SOLUTIONS | changes).items()}
    return Work(master, answers | {"student_id": f"student_id = {student!r}"})


def marks(master, works, tmp_path):
    source = hand_in(tmp_path / "in", {f"{name}.ipynb": work for name, work in works.items()})
    records = grade(master, source, tmp_path / "out", jobs=1)
    return {record.submission.student: (record.total, record.status) for record in records}


def test_a_corrected_key_accepts_the_right_answer_and_what_check_accepted(write, tmp_path):
    master, true = write(), SOLUTIONS["middle"].replace("[3]", "[2]")
    works = {f"true {n}": work_of(master, f"s{n}", middle=true) for n in range(20)}
    works["as checked"] = work_of(master, "t")
    works["typed total"] = work_of(master, "u", middle="middle = 99", total="total = 41")
    master = write(("[3]", "[2]"), ("Number(41", "Number(23"), ("4, 20]", "4, 2]"))
    found = marks(master, works, tmp_path)
    assert found.pop("typed total") == (6, "corrected question (total)")
    assert set(found.values()) == {(8, "corrected question (middle, total)")}

    for n in range(20):
        (line,) = EDITION.findall("\n".join(c.source for c in works[f"true {n}"].cells))
        cards = read_call((*seeds(tmp_path / "solutions").values(),), *line).cards
        seen = card_for("week.middle", cards["middle"], f"s{n}", True)["given"]["v"]
        page = (tmp_path / f"out/feedback/true {n}.html").read_text("utf-8")
        assert f"v: {', '.join(map(str, seen))}" in page


@pytest.mark.parametrize(("credit", "total"), [(0, 6), (0.25, 6.5)])
def test_a_pooled_question_gives_its_own_share_for_a_slip(write, tmp_path, credit, total):
    master = write(("ByHand(median)", f"ByHand(median, slip_credit={credit})"))
    work = work_of(master, "a", middle='middle = ask("week.middle").given["v"][2]')
    assert marks(master, {"a": work}, tmp_path) == {"a": (total, "ok")}


def test_an_answer_too_large_to_send_is_wrong_and_hides_no_failed_test(write, tmp_path):
    cells = nbformat.read(master := write(), 4).cells
    cells += [
        cell(solution("k = 7"), "k_answer", solution=True),
        cell("assert k == 7", "k", points=4),
    ]
    work = work_of(write_master(master, cells), "a", pick="pick = [[1 / 3] * 600] * 600", k="k = 1")
    (record,) = grade(master, hand_in(tmp_path / "in", {"a.ipynb": work}), tmp_path / "out")
    assert (record.total, record.score("k")) == (6, 0)
    assert record.result.outcomes["pick"].feedback == "This answer could not be checked."


def test_a_question_that_never_finishes_judging_holds_up_nobody(write, monkeypatch):
    endless = "Example(lambda n: n == 41 or any(False for _ in iter(int, 1)), "
    homework = Homework.read(master := write(("Number(41, ", endless)), Limits(seconds=600))
    monkeypatch.setattr(grade_one, "GRACE_SECONDS", 3 - homework.budget)
    file = Submission(("a",), read_cells(bytes(work_of(master, "a", total="total = 1"))))
    with clean_environment(homework.imports):
        assert grade_one.grade_file(homework, file, Event()).problem == "not graded"


def test_rewording_flags_nobody_and_a_changed_function_everybody(write, tmp_path):
    works = {"a": work_of(write(), "a")}
    assert marks(write(("Add.", "Sum."), ("Median?", "The median?")), works, tmp_path) == {
        "a": (8, "ok")
    }
    assert marks(write(("2 * x", "3 * x")), works, tmp_path) == {
        "a": (6, "corrected question (double)")
    }


def test_what_a_students_set_up_cell_gave_them_still_runs(write, tmp_path):
    master = write(("import ask, check", "import ask, check\nfrom math import fsum\ntwo = 2"))
    works = {
        "a": work_of(master, "a", total="total = fsum(ages)", double="double = lambda x: two * x")
    }
    assert marks(write(), works, tmp_path) == {"a": (8, "ok")}


def test_the_folded_cell_may_be_reformatted_but_not_changed(write, tmp_path):
    master = write()
    tidy, forged = work_of(master, "a"), work_of(master, "b")
    line = tidy.cells[tidy.index("edition")].source
    tidy.set(edition=line.replace('("', '(\n    "').replace('", "', '",\n    "')[:-1] + ",\n)")
    forged.set(edition=re.sub(r'"eN[^"]*"', '"eNqrrgUAAXUA+Q=="', line))
    assert marks(master, {"a": tidy, "b": forged}, tmp_path) == {
        "a": (8, "ok"),
        "b": (None, "unknown edition"),
    }


def test_a_deleted_folded_cell_is_flagged_even_with_no_class_to_compare(write, tmp_path):
    master = write()
    works = {"a": work_of(master, "a").delete("edition")}
    assert marks(master, works, tmp_path) == {"a": (8, "edition deleted")}


def test_marks_by_hand_survive_a_changed_master_and_never_change_their_worth(write, tmp_path):
    master, out = write(), tmp_path / "out"
    works = {"a": work_of(master, "a").set(why="So."), "blank": work_of(master, "b")}
    marks(master, works, tmp_path)
    sheet = out / "marking/why.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"\na,,", b"\na,3.5,"))
    (out / "upload.csv").write_bytes(b"from an earlier run")
    master = write(("Why?", "Give a reason."), without="more")
    assert marks(master, works, tmp_path) == {"a": (11.5, "ok"), "blank": (8, "ok")}
    assert [path.name for path in out.glob("upload*")] == ["upload (out of date).csv"]

    with pytest.raises(ValueError, match="why was out of 5, and is now out of 10"):
        marks(write(points=10), works, tmp_path)
    assert read_csv(sheet)[0]["mark"] == "3.5"


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (("Number(41", "Number(40"), "fails its own test 'total'"),
        (("total = Number", "totl = Number"), "names 'total', which is not in"),
        ((", sealed=True", ""), "week.pick is graded, so give it sealed=True"),
        (('["Add."]', '"Add."'), "in the question total: hints must be a list"),
        (("41,", '41, {"slip": 3},'), "in the question total: Name each mistake"),
        (("(draw.integer(2, 99),)", "draw.integer(2, 99)"), "in the question double"),
    ],
)
def test_a_broken_homework_is_not_handed_out(write, tmp_path, capsys, slip, message):
    write(slip)
    assert main(["release", "handout"]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "handout").exists()
