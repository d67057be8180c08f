"""Student copies, and the masters that must be refused."""

import nbformat
import pytest
from nbformat.v4 import new_output

from lecture_helpers.cli import main
from lecture_tools import handout
from lecture_tools import release as releasing
from tests.grading.build import SECRET, cell, hidden, master_cells, solution, write_master
from tests.stock import COURSE


def student_copy(master):
    return releasing.student_copy(master, COURSE.title)


def release(out, masters):
    handout.publish(out, handout.files(COURSE, masters), ".handout.json")
    return [out / master.name for master in masters]


def test_solutions_hidden_tests_outputs_and_pasted_pictures_are_removed(tmp_path):
    cells = master_cells()
    cells[4].outputs, cells[4].execution_count = [new_output("stream", text=SECRET)], 3
    cells[-2].source = "![](attachment:task.png)\n" + solution("![](attachment:answer.png)")
    cells[-2].attachments = {"task.png": {"image/png": "AA"}, "answer.png": {"image/png": SECRET}}
    scheme = f"Plot it.\n=== BEGIN MARK SCHEME ===\n{SECRET}\n=== END MARK SCHEME ==="
    cells.append(cell(scheme, "plot", code=False, points=1, task=True))
    master = write_master(tmp_path / "sums.ipynb", cells)
    notebook = nbformat.read(master, 4)
    notebook.metadata.widgets = {"state": SECRET}
    nbformat.write(notebook, master)

    copy = student_copy(master)
    nbformat.validate(copy)
    for secret in (SECRET, "x + x", "sum(sizes)", '\\"B\\"', "BEGIN", "END"):
        assert secret not in nbformat.writes(copy)
    assert copy.cells[4].source == (
        "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    )
    assert copy.cells[5].source == "assert double(2) == 4"
    assert list(copy.cells[-3].attachments) == ["task.png"]


def test_a_blank_outside_a_function_does_not_stop_run_all(tmp_path):
    cells = master_cells()
    cells[7].source = "centre = ...\n" + solution("centre = 3")
    copy = student_copy(write_master(tmp_path / "sums.ipynb", cells))
    assert [copy.cells[7].source, copy.cells[10].source] == ["centre = ...", "# YOUR CODE HERE"]


@pytest.mark.parametrize(
    ("index", "source", "message"),
    [
        (4, "### BEGIN SOLUTION\nx = 1", "cell 5: BEGIN SOLUTION has no END"),
        (4, "x = 1\n### END SOLUTION", "END SOLUTION has no BEGIN"),
        (4, "### BEGIN SOLUTION\n" + solution("x = 1"), "comes twice"),
        (5, "### BEGIN HIDDEN TESTS\nassert 1\n### END SOLUTION", "END SOLUTION has no BEGIN"),
        (5, "assert 1\n### END HIDDEN TESTS", "has no BEGIN HIDDEN TESTS"),
        (
            5,
            "### BEGIN HIDDEN TEST\nassert 1\n### END HIDDEN TEST",
            "write '### BEGIN HIDDEN TEST'",
        ),
        (4, "## begin solution\nx = 1\n## end solution", "write '## begin solution'"),
        (1, solution("x = 1"), "not an nbgrader solution cell"),
        (1, hidden("assert 1"), "not an nbgrader test cell"),
    ],
)
def test_a_master_that_could_leak_is_refused_and_nothing_is_written(
    tmp_path, index, source, message
):
    cells = master_cells()
    cells[index].source = source
    both = [write_master(tmp_path / "good.ipynb"), write_master(tmp_path / "bad.ipynb", cells)]
    with pytest.raises(ValueError, match=message):
        release(tmp_path / "out", both)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"grade_id": "Centre"}, "used twice"),
        ({"grade_id": "../x"}, "letters"),
        ({"points": -1}, "0 or more"),
    ],
)
def test_bad_metadata_is_refused(tmp_path, change, message):
    cells = master_cells()
    cells[5].metadata.nbgrader.update(change)
    with pytest.raises(ValueError, match=message):
        student_copy(write_master(tmp_path / "sums.ipynb", cells))


def test_only_an_untouched_copy_is_replaced(tmp_path):
    master = write_master(tmp_path / "sums.ipynb")
    with pytest.raises(ValueError, match="is a master"):
        release(tmp_path, [master])
    release(tmp_path / "out", [master])
    (copy,) = release(tmp_path / "out", [master])
    work = copy.read_text(encoding="utf-8").replace("YOUR ANSWER HERE", "My answer")
    copy.write_text(work, encoding="utf-8")
    with pytest.raises(ValueError, match="someone's work"):
        release(tmp_path / "out", [master])
    assert copy.read_text(encoding="utf-8") == work


def test_a_copy_from_the_first_release_is_known_to_be_untouched(tmp_path):
    (tmp_path / "sums.ipynb").write_bytes(
        b'{"nbformat": 4, "nbformat_minor": 5, "cells": [{"cell_type": "markdown", "id": "why",'
        b'"source": "YOUR ANSWER HERE", "metadata": {"nbgrader": {"grade_id": "why", "points": 1,'
        b'"grade": true, "solution": true, "locked": false, "schema_version": 3}}}],'
        b'"metadata": {"lecture_helpers": {"format": 1, "released": "7fd87f0312d73611"}}}'
    )
    (copy,) = release(tmp_path, [write_master(tmp_path / "source/sums.ipynb")])
    assert len(nbformat.read(copy, 4).cells) == len(master_cells()) + 1  # and the cell for Colab


def test_the_command_releases_every_homework_or_those_named(tmp_path, capsys):
    assert main(["release", str(tmp_path / "all")]) == 0
    assert sorted(path.name for path in (tmp_path / "all").glob("*.ipynb")) == [
        m.name for m in COURSE.masters
    ]
    for path in (tmp_path / "all").glob("*.ipynb"):
        text = path.read_text(encoding="utf-8")
        assert "verify" not in text
        assert "SOLUTION" not in text
    assert main(["release", str(tmp_path / "one"), "hw04"]) == 0
    assert [path.name for path in (tmp_path / "one").glob("*.ipynb")] == ["hw04_entropy.ipynb"]
    assert main(["release", str(tmp_path / "none"), "hw99"]) == 1
    assert "hw01_knn" in capsys.readouterr().err


def test_a_cell_for_instructors_only_is_in_no_copy(tmp_path):
    cells = [*master_cells(), cell(f"key = {SECRET}", "notes", locked=True)]
    cells[-1].metadata.nbgrader["remove"] = cells[8].metadata.nbgrader["remove"] = True
    master = write_master(tmp_path / "sums.ipynb", cells)
    for solved in (False, True):
        copy = releasing.student_copy(master, COURSE.title, solved)
        assert len(copy.cells) == len(cells) - 2 and SECRET not in nbformat.writes(copy)


def test_a_solutions_copy_has_the_answers_and_no_hidden_test_or_markers_note(tmp_path, capsys):
    assert main(["release", str(tmp_path), "--solutions"]) == 1
    assert "due date" in capsys.readouterr().err
    assert main(["release", str(tmp_path), "hw04", "--solutions"]) == 0
    assert len(list(tmp_path.glob("*.ipynb"))) == len(COURSE.masters) + 1
    cells = nbformat.read(tmp_path / "hw04_entropy_solutions.ipynb", 4).cells
    text = "\n".join(found.source for found in cells if found.id != "edition")
    assert 'never_raises = "A, B, D"' in text and "Entropy depends only on the shares" in text
    assert not any(word in text for word in ("verify", "BEGIN", "For the marker", '"example"'))
    assert main(["release", str(tmp_path)]) == 0
    assert "did not ask for them: hw04_entropy_solutions.ipynb" in capsys.readouterr().out


def test_a_markers_note_takes_only_its_own_paragraph_or_comment(tmp_path):
    cells = master_cells()
    cells[-2].source = solution(f"(a) One.\n\nSee #2. *For the marker:* x\n{SECRET}\n\n(b) Two.")
    note = f"# *For the marker:* x\n    # {SECRET}\n    return x + x"
    cells[4].source = "def double(x):\n" + solution(note, "    ")
    copy = releasing.student_copy(write_master(tmp_path / "sums.ipynb", cells), "", solved=True)
    assert copy.cells[-2].source.split() == ["(a)", "One.", "See", "#2.", "(b)", "Two."]
    assert copy.cells[4].source.split() == ["def", "double(x):", "return", "x", "+", "x"]
