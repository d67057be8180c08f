"""Filling in the sheets that Canvas and Moodle export."""

import pytest

from lecture_tools.grading.lms import LmsSheet
from lecture_tools.grading.owners import Owner
from lecture_tools.grading.results import Answer, Outcome, Record, Result
from lecture_tools.grading.roster import Roster
from lecture_tools.grading.submissions import Submission

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Homework 1 (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"A, Student",11,00012,a,One,4.00,,80.00
"B, Stüdent",12,00011,b,One,,,
"C, Student",13,00013,c,One,,EX,
"""
MOODLE = """\
ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Zuletzt geändert;Feedback
Teilnehmer/in11;Student A;Abgegeben;1;;100,00;Ja;-;
Teilnehmer/in12;Stüdent B;Abgegeben;1;;100,00;Ja;-;"Gut; weiter so"
"""


def record(lms, number, score, name="Student A", **result):
    submission = Submission(("file",), owner=Owner(f"student_{number}", lms, name, str(number)))
    return Record(submission, Result(outcomes={"q": Outcome("wrong", score)}, **result))


def fill(tmp_path, text, records, column=None, encoding="utf-8"):
    (tmp_path / "export.csv").write_text(text, encoding=encoding)
    sheet = LmsSheet.read(tmp_path / "export.csv", column)
    work, remarks = Roster(sheet).match(records, asks_for_id=False)
    remarks += sheet.fill(work, 20, tmp_path / "up.csv")
    back = encoding if encoding == "cp1252" else "utf-8-sig"  # a code page passes through untouched
    return (tmp_path / "up.csv").read_text(encoding=back), "\n".join(remarks)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("column", ["homework 1", "Homework 1 (71)"])
def test_canvas_is_matched_on_id_and_nothing_else_changes(tmp_path, encoding, column):
    records = [record("Canvas", n, score) for n, score in [(11, 17.5), (12, 0), (13, 9), (14, 1)]]
    text, remarks = fill(tmp_path, CANVAS, records, column, encoding)
    assert text == CANVAS.replace("4.00,,", "4.00,17.5,").replace("b,One,,", "b,One,,0")
    assert "already has another grade: student_13 (9)" in remarks
    assert "not in this sheet: student_14" in remarks


@pytest.mark.parametrize("start", ["", "sep=;\n"])
def test_a_translated_moodle_sheet_is_filled_on_its_own_scale(tmp_path, start):
    records = [record("Moodle", 11, 17.5), record("Canvas", 12, 20)]
    text, remarks = fill(tmp_path, start + MOODLE, records, encoding="cp1252")
    assert text == MOODLE.replace("A;Abgegeben;1;", "A;Abgegeben;1;87,5")
    assert "scaled to the sheet's 100,00" in remarks


@pytest.mark.parametrize(
    ("records", "why"),
    [
        ([record("Moodle", 11, 5, answers={"why": Answer("x")})], "still to mark"),
        ([record("Moodle", 11, 5), record("Moodle", 11, 6)], "different totals"),
        ([record("Moodle", 11, 0, problem="unreadable")], "nothing to grade"),
    ],
)
def test_a_total_that_is_not_settled_is_left_blank(tmp_path, records, why):
    text, remarks = fill(tmp_path, MOODLE, records)
    assert text == MOODLE
    assert f"{why}: student_11" in remarks


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (CANVAS, None, r"--column .*'Quiz \(70\)', 'Homework 1 \(71\)'"),
        (CANVAS, "Homework 2", "--column"),
        (CANVAS, "Current Score", "'.read only.' as the maximum"),
        (MOODLE, "Bestwertung", "'Ja' as the maximum"),
        ("name,email,mark\na,b,c\n", None, "not a Canvas gradebook"),
        ("", None, "cannot be read"),
    ],
)
def test_a_sheet_is_never_guessed_at(tmp_path, text, column, message):
    with pytest.raises(ValueError, match=message):
        fill(tmp_path, text, [], column)


def test_a_teams_number_is_never_taken_for_a_participants(tmp_path):
    text, remarks = fill(tmp_path, MOODLE, [record("Moodle", 11, 20, name="Team A")])
    assert text == MOODLE and "not in this sheet" in remarks
    teams = MOODLE.replace("B;Abgegeben;1", "B;Abgegeben;Team_A")
    text, _ = fill(tmp_path, teams, [record("Moodle", 11, 20, name="Team A")])
    assert text == teams.replace("Team_A;", "Team_A;100")


def test_blind_marking_in_moodle(tmp_path):
    sheet = "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted,,20.00\n"
    text, _ = fill(tmp_path, sheet, [record("Moodle", 11, 7, name="Participant")])
    assert text == sheet.replace(",,", ",7,")


def test_anonymous_canvas_files_are_matched_by_an_id_that_only_one_has_typed(tmp_path):
    typed = {"Ab3dE": "a", "Zz9zZ": "b", "Yy8yY": "b"}
    records = [record("Canvas", code, 9, "anon", ids=[id_]) for code, id_ in typed.items()]
    text, remarks = fill(tmp_path, CANVAS, records, "Homework 1")
    assert text == CANVAS.replace("4.00,,", "4.00,9,")
    assert "not in this sheet: student_Zz9zZ; student_Yy8yY" in remarks


def test_a_grade_of_ours_is_replaced_by_a_regrade(tmp_path):
    first, _ = fill(tmp_path, MOODLE, [record("Moodle", 11, 10)])
    second, _ = fill(tmp_path, first, [record("Moodle", 11, 12)])
    assert second == first.replace(";50;", ";60;") != first
