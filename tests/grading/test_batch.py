"""`lectures grade` from end to end: regrading, resuming, flags and hostile text."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from lecture_helpers.cli import main
from lecture_tools.grading import processes
from lecture_tools.grading.homework import Homework, Limits
from lecture_tools.release import as_bytes, student_copy
from tests.grading.build import (
    Work,
    cell,
    grade,
    hand_in,
    hidden,
    master_cells,
    read_csv,
    write_master,
)


def table(out, *columns):
    return [tuple(row[name] for name in columns) for row in read_csv(out / "grades.csv")]


def test_a_class_is_graded_marked_regraded_and_sent_back(tmp_path, monkeypatch, capsys):
    master, source, out = write_master(tmp_path / "sums.ipynb"), tmp_path, tmp_path / "out"
    attack = "=1+1 <script>alert(1)</script>;@A1"
    files = {
        "a_11_1_sums.ipynb": Work(master).set(student_id='student_id = "07"', why=attack),
        "b_LATE_12_2_sums.ipynb": Work(master).set(student_id="student_id = 7"),
        "=c&d_13_3_sums.ipynb": Work(master),
        "=c&d_13_4_sums-1.ipynb": Work(master).set(first_answer="answer = '<b>"),
    }
    command = ["grade", str(master), str(hand_in(source, files)), "--out", str(out), "--jobs", "1"]
    assert main(command) == 0
    printed = capsys.readouterr()
    assert "4/4" in printed.err
    assert "Graded 4 of 4 files" in printed.out
    assert table(out, "student", "status", "total", "why") == [
        ("'=c&d_13", "duplicate student (=c&d_13_3_sums.ipynb)", "15", "0"),
        ("'=c&d_13", "duplicate student (=c&d_13_4_sums-1.ipynb)", "11", "0"),
        ("a_11", "duplicate ID (7); pending", "15", "pending"),
        ("b_12", "duplicate ID (7); late", "15", "0"),
    ]
    assert len(list(out.glob("feedback/*.html"))) == 4
    pages = "".join(page.read_text(encoding="utf-8") for page in out.rglob("*.html"))
    assert not any(raw in pages for raw in ("<script>", "<b>", "c&d"))
    assert all(text in pages for text in ("&lt;script&gt;", "&lt;b&gt;", "c&amp;d"))
    sheet = out / "marking/why.csv"
    assert read_csv(sheet)[0]["answer"] == "'=1+1 <script>alert(1)</script>;'@A1"

    # Marks join the total without a notebook being run again, and a hand edit is kept.
    sheet.write_bytes(sheet.read_bytes().replace(b"a_11,,", b"a_11,2.5,Well put"))
    edited = (out / "grades.csv").read_bytes() + b"typed by hand"
    (out / "grades.csv").write_bytes(edited)
    export = hand_in(tmp_path, {"export.csv": b"Student,ID,Section,Sums (1)\nA,11,x,\nB,12,x,\n"})
    with monkeypatch.context() as patch:
        patch.setattr(processes, "Child", None)
        assert main([*command, "--sheet", str(export / "export.csv")]) == 0
    assert table(out, "total", "why")[2] == ("17.5", "2.5")
    assert [row["Sums (1)"] for row in read_csv(out / "upload.csv")] == ["17.5", "15"]
    assert "Well put" in (out / "feedback/a_11.html").read_text(encoding="utf-8")
    assert [path.read_bytes() for path in (out / "edited").iterdir()] == [edited]

    # A corrected master and a changed file are both run again. The mark survives.
    cells = master_cells()
    cells[14].metadata.nbgrader.points = 10
    write_master(master, cells)
    (source / "=c&d_13_4_sums-1.ipynb").unlink()
    hand_in(source, {"b_LATE_12_2_sums.ipynb": Work(master, {})})
    assert main(command) == 0
    assert table(out, "status", "total") == [("ok", "17"), ("ok", "19.5"), ("late", "0")]
    assert len(list(out.glob("feedback/*.html"))) == 3


def test_a_master_may_bring_its_own_files_patch_libraries_and_give_partial_credit(tmp_path):
    cells = master_cells()
    cells[1].source += "\nfrom tools import half\nk = int(open('k.txt').read())"
    cells[5].source = hidden("1 if double(k) == 6 else half")
    cells[8].source = hidden("del np.median\nassert centre and not hasattr(np, 'median')")
    master = write_master(tmp_path / "course/sums.ipynb", cells)
    hand_in(master.parent, {"tools.py": b"half = 0.5", "k.txt": b"3", "private.txt": b""})
    before = Homework.read(master, Limits())
    assert [name for name in before.files if "exercises" in name and "private" in name] == []
    source = hand_in(tmp_path / "in", {"a.ipynb": Work(master).set(double_answer="double = int")})
    grade(master, source, tmp_path / "out", jobs=1)
    assert table(tmp_path / "out", "double", "total") == [("0.5", "14.5")]

    # With that file changed, the stored results no longer stand, and nor does the master.
    hand_in(master.parent, {"k.txt": b"three"})
    with pytest.raises(ValueError, match=r"fails its own test 'double'.*NameError"):
        grade(master, source, tmp_path / "out", jobs=1)


def test_load_finds_the_data_of_the_masters_own_course(tmp_path):
    cells = master_cells()
    cells[1].source += "\nfrom lecture_helpers import load\nsizes = list(load('sizes')['size'])"
    cells[8].source = hidden("assert centre == 4")
    hand_in(tmp_path, {"course.toml": b"", "data/sizes.csv": b"size\n3\n4\n5\n"})
    master = write_master(tmp_path / "solutions/sums.ipynb", cells)
    grade(master, hand_in(tmp_path / "in", {"a.ipynb": Work(master)}), tmp_path / "out")
    assert table(tmp_path / "out", "status", "total") == [("ok", "15")]


def test_looking_at_a_given_table_does_not_make_it_the_students(tmp_path):
    cells = master_cells()
    cells[1].source += "\nsizes = np.array(sizes)"
    cells[7].source += "\nsizes.cumsum().max()"
    master = write_master(tmp_path / "sums.ipynb", cells)
    work = Work(master).set(centre_answer="sizes = sizes[:1]\ncentre = 1")
    grade(master, hand_in(tmp_path / "in", {"a.ipynb": work}), tmp_path / "out")
    assert table(tmp_path / "out", "centre", "total") == [("0", "13")]


def test_set_up_code_may_have_a_name_called_solved(tmp_path):
    cells = master_cells()
    cells[1].source += "\ndef same(solved): return solved\ndef twice(x): return 2 * same(x)"
    master = write_master(tmp_path / "sums.ipynb", cells)
    work = Work(master).set(double_answer="double = twice")
    grade(master, hand_in(tmp_path / "in", {"a.ipynb": work}), tmp_path / "out")
    assert table(tmp_path / "out", "status", "total") == [("ok", "15")]


def test_a_student_copy_is_not_taken_for_the_master(tmp_path):
    cells = [cell("x = 1", "x", solution=True), cell(hidden("assert x"), "q", points=1)]
    copy = tmp_path / "copy.ipynb"
    copy.write_bytes(as_bytes(student_copy(write_master(tmp_path / "sums.ipynb", cells), "")))
    source = hand_in(tmp_path / "in", {"a.ipynb": copy.read_bytes()})
    with pytest.raises(ValueError, match="Is that a student's copy"):
        grade(copy, source, tmp_path / "out", jobs=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "in"], "a folder of their own"),
        (["--out", "out"], "no notebooks"),
        (["--out", "out", "--time-limit", "0"], "more than 0"),
        (["--out", "out", "--column", "x"], "needs --sheet"),
    ],
)
def test_bad_arguments_are_explained(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    assert main(["grade", "hw01", "in", *options]) == 1
    assert message in capsys.readouterr().err


def test_the_markers_warning_settings_cost_no_mark(tmp_path):
    master = write_master(tmp_path / "sums.ipynb")
    work = Work(master).set(first_answer="import warnings\nanswer = warnings.warn('!') or 'B'")
    command = ["grade", master, hand_in(tmp_path / "in", {"a.ipynb": work}), "--unconfined"]
    python = [sys.executable, "-W", "error::UserWarning", "-m", "lecture_helpers"]
    subprocess.run([*python, *command, "--out", tmp_path / "out"], check=True)
    assert table(tmp_path / "out", "status", "total") == [("ok", "15")]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_an_interrupted_run_ends_its_processes_and_keeps_finished_work(tmp_path):
    master, log = write_master(tmp_path / "sums.ipynb"), tmp_path / "log"
    note = f"import os, time\nwith open({str(log)!r}, 'a') as log: print(os.getpid(), file=log)\n"
    # The second notebook waits for Ctrl-C, the first time that it is run.
    stop = f"if len(open({str(log)!r}).readlines()) == 2: time.sleep(60)"
    log.touch()
    files = {"a.ipynb": Work(master).add("setup", note)}
    files["b.ipynb"] = Work(master).add("setup", note + stop)
    source, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    # A test run in the background inherits an ignored SIGINT, which the command must not.
    start = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from lecture_helpers.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", start, "grade", master, source, "--out", out, "--jobs", "1"]
    command.append("--unconfined")  # so that the notebooks can write to the log
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while run.poll() is None and log.read_bytes().count(b"\n") < 2:
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.communicate()[1]
    assert run.returncode == 130
    for pid in filter(psutil.pid_exists, map(int, log.read_text(encoding="utf-8").split())):
        assert psutil.Process(pid).status() == psutil.STATUS_ZOMBIE

    assert main(list(map(str, command[3:]))) == 0
    assert table(out, "student", "status", "total") == [("a", "ok", "15"), ("b", "ok", "15")]
    assert len(log.read_text(encoding="utf-8").split()) == 3


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("### AUTOTEST centre", "AUTOTEST line tests nothing"),
        ("### HASHED AUTOTEST centre", "AUTOTEST line tests nothing"),
        ("# to be written", "blank notebook earns points for centre in"),
        ("assert len(sizes) == 3", "blank notebook earns points for centre in"),
    ],
)
def test_a_test_that_tests_nothing_is_refused(tmp_path, test, message):
    cells = master_cells()
    source = hand_in(tmp_path / "in", {"a.ipynb": Work(write_master(tmp_path / "sums.ipynb"))})
    cells[8].source = test
    with pytest.raises(ValueError, match=message):
        grade(write_master(tmp_path / "sums.ipynb", cells), source, tmp_path / "out", jobs=1)


def test_another_notebook_of_an_nbgrader_assignment_invents_no_student(tmp_path):
    master, other = write_master(tmp_path / "problem1.ipynb"), b'{"cells": []}'
    files = {f"{name}/ps1/problem1.ipynb": Work(master) for name in "ab"}
    files |= {f"{name}/ps1/problem2.ipynb": other for name in "ac"}
    grade(master, hand_in(tmp_path / "submitted", files), tmp_path / "out", jobs=1)
    assert table(tmp_path / "out", "student", "status", "total") == [
        ("a", "ok", "15"),
        ("b", "ok", "15"),
        ("c", "wrong homework", ""),
    ]
