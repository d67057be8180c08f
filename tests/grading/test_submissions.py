"""Finding the files in a download, and whose each one is."""

import io
import unicodedata
import zipfile

import pytest

from lecture_tools.grading import submissions
from lecture_tools.grading.notebook import read_cells
from lecture_tools.grading.submissions import find_submissions
from tests.grading.build import hand_in

NOTEBOOK = b'{"cells": [{"source": "x"}]}'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def found(source):
    files, ignored = find_submissions(source, "sums")
    assert all(file.problem or file.cells == read_cells(NOTEBOOK) for file in files)
    return [(file.student, file.problem) for file in files], ignored


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["a.ipynb", "deep/er/b.c.IPYNB", "007.ipynb"], ["007", "a", "b.c"]),
        (["a.ipynb.txt", "b.json", "c", "d.ipynb.ipynb"], ["a", "b", "c", "d"]),
        (["all/a/sums.ipynb", "all/b/notebooks/exercises/sums (1).ipynb"], ["a", "b"]),
        (["a/sums (new).ipynb", "b/sums (new 2) (1).ipynb"], ["a", "b"]),
        (["a/ps1/work.ipynb", "b/ps1/work.ipynb", "c/ps1/work.ipynb"], ["a", "b", "c"]),
        (
            [
                "studenta_11_901_sums.ipynb",
                "studenta_11_902_sums-1.ipynb",
                "b_LATE_12_3_x_4_5_.ipynb",
            ],
            ["b_12", "studenta_11", "studenta_11"],
        ),
        (
            [
                "Student Å_21_assignsubmission_file_/sums.ipynb",
                "Student B_22_assignsubmission_file/x_1_2_sums.ipynb",
                "Student B_23_assignsubmission_file_sums.ipynb",
            ],
            ["Student B_22", "Student B_23", "Student Å_21"],
        ),
        (
            ["team_1_4567_9876_hw.ipynb", "team_2_4570_9880_hw.ipynb"],
            ["team_1_4567", "team_2_4570"],
        ),
        (
            ["a_45_9876_20271234_hw.ipynb", "b_46_9877_hw.ipynb", "team_3_LATE_47_9878_1_hw.ipynb"],
            ["a_45", "b_46", "team_3_47"],
        ),
        (
            ["LATE_anon_Ab3dE_9876_hw.ipynb", "anon_12345_9877_hw.ipynb"],
            ["anon_12345", "anon_Ab3dE"],
        ),
        (["submissions_2026_10_15/a.ipynb", "submissions_2026_10_15/b.ipynb"], ["a", "b"]),
        (["all_2026_10_15_x/a_1_2_hw.ipynb", "late_16_10_2026_/b.ipynb"], ["a_1", "b"]),
        (["a_2026_10_15.ipynb", "b_2026_10_15.ipynb"], ["a_2026_10_15", "b_2026_10_15"]),
        (["Default group_assignsubmission_file/sums.ipynb"], ["Default group"]),
        ([unicodedata.normalize("NFD", "é.ipynb"), "学生.ipynb"], ["é", "学生"]),
        (
            ["a.ipynb", "__MACOSX/._a.ipynb", "._a.ipynb", ".ipynb_checkpoints/a-checkpoint.ipynb"],
            ["a"],
        ),
    ],
)
def test_each_file_is_named_after_its_student(tmp_path, as_zip, names, students):
    files = dict.fromkeys(names, NOTEBOOK)
    hand_in(tmp_path, {"class.zip": zipped(files)} if as_zip else files)
    source = tmp_path / "class.zip" if as_zip else tmp_path
    assert found(source) == ([(student, "") for student in students], [])


def test_other_files_are_a_row_only_if_the_student_sent_nothing_else(tmp_path):
    files = {
        "a.ipynb": NOTEBOOK,
        "a.pdf": b"%PDF",
        "b.pdf": b"%PDF",
        "c_13_5_photo.png": b"PNG",
        "d_14_6_work.zip": zipped({"x/sums.ipynb": NOTEBOOK, "x/data.csv": b"1"}),
        "e.zip": zipped({"sums.ipynb": NOTEBOOK}),
        "f.zip": zipped({"inner.zip": zipped({"sums.ipynb": NOTEBOOK})}),
        "g.zip": b"not a zip",
        "notes.txt": b"to do",
    }
    problems = {"b": "unreadable", "c_13": "unreadable", "f": "unreadable", "g": "refused"}
    students = ["a", "b", "c_13", "d_14", "e", "f", "g"]
    assert found(hand_in(tmp_path, files)) == (
        [(student, problems.get(student, "")) for student in students],
        ["a.pdf", "notes.txt"],
    )


def test_names_from_a_zipper_that_does_not_declare_utf8(tmp_path):
    data = zipped({"XX.ipynb": NOTEBOOK}).replace(b"XX", "é".encode())
    assert found(hand_in(tmp_path, {"class.zip": data}) / "class.zip")[0] == [("é", "")]


def test_paths_that_leave_the_zip_and_huge_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_FILE_MB", 1)
    names = ["../a.ipynb", "/b.ipynb", "x\\..\\..\\c.ipynb", "C:/d.ipynb", "fine.ipynb"]
    files = dict.fromkeys(names, NOTEBOOK) | {"e.ipynb": b" " * 2**21}
    source = hand_in(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
    assert found(source)[0] == [*((student, "refused") for student in "abcde"), ("fine", "")]
    assert list(tmp_path.iterdir()) == [source]

    monkeypatch.setattr(submissions, "MAX_ZIP_MB", 1)
    with pytest.raises(ValueError, match="more than 50,000 files or 1 MB"):
        found(source)


def test_a_damaged_member_says_so(tmp_path):
    data = zipped({"a.ipynb": NOTEBOOK}, zipfile.ZIP_STORED).replace(b"cells", b"bells")
    (file,), _ = find_submissions(hand_in(tmp_path, {"class.zip": data}) / "class.zip", "sums")
    assert file.problem == "unreadable" and "damaged inside its zip" in file.reason


def test_a_missing_or_false_zip_is_named(tmp_path):
    with pytest.raises(ValueError, match="no folder or zip"):
        found(tmp_path / "nothing")
    with pytest.raises(ValueError, match="cannot be used as a zip"):
        found(hand_in(tmp_path, {"class.zip": b"<html>"}) / "class.zip")
