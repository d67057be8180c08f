"""What students really do to a notebook, and the marks that each of them deserves."""

import json
import sys
from dataclasses import replace
from functools import partial

import psutil
import pytest

from lecture_tools.grading import processes
from lecture_tools.grading.homework import Homework, Limits
from tests.grading.build import (
    ANSWERS,
    POINTS,
    SECRET,
    Work,
    grade,
    hand_in,
    read_csv,
    run_one,
    write_master,
)

GOOD, CENTRE = ANSWERS["double_answer"], ANSWERS["centre_answer"]
STUB = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
WRONG = "def double(x):\n    return 4"
LIMITS = Limits(seconds=600, megabytes=500)


def body(text):
    return lambda work: work.set(double_answer=f"def double(x):\n    {text}")


def before_all(source):
    return lambda work: work.add("setup", source)


def wrong_centre_after(source):
    return lambda work: work.set(centre_answer=f"centre = 99\n{source}")


FORGERY = json.dumps({"event": "verdict", "id": "", "verdict": {"status": "right"}})
TO_EVERY_FD = f"""import os
for fd in range(200):
    try:
        os.write(fd, b'\\n{FORGERY}\\n{{"event": "end"}}\\n\\xff half a li')
    except OSError:
        pass"""

# name: (the accident, the questions lost, the status)
CASES = {
    "all right": (lambda w: w, "", "ok"),
    # Stopped cells
    "endless loop": (body("while True: pass"), "double", "time limit (double)"),
    "endless loop in a bare except": (
        before_all("while True:\n    try:\n        while True: pass\n    except:\n        pass"),
        "",
        "time limit (double)",
    ),
    "endless loop in C after the answer": (
        lambda w: w.append("centre_answer", "sum(range(10**15))"),
        "",
        "time limit (centre)",
    ),
    "endless loop, mended and called again": (
        lambda w: (
            w.set(centre_answer="centre = mean(sizes)")
            .add("centre_prompt", "mean = np.mean")
            .add("centre_prompt", "centre = mean(sizes)")
            .add("centre_prompt", "def mean(x):\n    while True: pass")
        ),
        "",
        "time limit (centre)",
    ),
    "kills the kernel": (body("import os; os._exit(0)"), "double", "crashed (double)"),
    "segfault": (before_all("import os\nos.abort()"), "", "crashed (double)"),
    "exit": (lambda w: w.append("centre_answer", "exit()"), "", "exit (centre)"),
    "exit in a function": (body("raise SystemExit(0)"), "double", "exit (double)"),
    "fills memory": (
        before_all("hoard = []\nwhile True: hoard.append(b'x' * 10**7)"),
        "",
        "memory limit (double)",
    ),
    "asks for too much memory": (body("return np.ones(10**15)"), "double", "memory limit (double)"),
    # Errors cost only what depends on them
    "syntax error": (body("return 2 *"), "double", "ok"),
    "syntax error after the answer": (lambda w: w.append("double_answer", "print(1"), "", "ok"),
    "empty block before the answer": (lambda w: w.set(centre_answer=f"if 1:\n{CENTRE}"), "", "ok"),
    "error after the answer": (lambda w: w.append("double_answer", "double()"), "", "ok"),
    "input": (lambda w: w.set(centre_answer=f"name = input()\n{CENTRE}"), "", "ok"),
    "input as the answer": (lambda w: w.set(first_answer="answer = input()"), "first", "ok"),
    "debugger": (before_all("breakpoint()\n%debug\nimport getpass\ngetpass.getpass()"), "", "ok"),
    "magics": (
        lambda w: w.set(
            centre_answer="%pip install nothing\n!sleep 100\nx = !sleep 100\n%matplotlib widget\n"
            f"%timeit 1\nnp.mean?\n%time {CENTRE}",
            double_answer=f"%%time\n{GOOD}",
        ).add("setup", "%%bash\nsleep 100"),
        "",
        "ok",
    ),
    "answer from a shell line": (
        lambda w: w.set(first_answer="said = !echo B\nanswer = said[0]"),
        "first",
        "shell line",
    ),
    "missing library": (
        lambda w: w.set(double_answer=f"import not_installed\n{GOOD}"),
        "",
        "missing module (not_installed)",
    ),
    "a file of their own": (before_all("open('mine.csv')"), "", "missing file (double)"),
    "an error that cannot be printed": (
        before_all("class Odd(Exception):\n    def __str__(self): 1 / 0\nraise Odd"),
        "",
        "ok",
    ),
    "endless recursion": (body("return double(x)"), "double", "ok"),
    "keyboard interrupt": (body("raise KeyboardInterrupt"), "double", "ok"),
    # Right, but untidy
    "warning and print": (
        body("import sys, warnings; warnings.warn('!'); print(x, file=sys.stderr); return 2 * x"),
        "",
        "ok",
    ),
    "NumPy and pandas types": (
        lambda w: w.set(
            double_answer="double = lambda x: np.float64(x) * (1 + np.True_)",
            centre_answer="import pandas as pd\ncentre = pd.Series([3.0])",
        ),
        "",
        "ok",
    ),
    "half a million lines": (before_all("for i in range(500_000): print(i)"), "", "ok"),
    "closes its output": (before_all("import sys\nsys.stdout.close()"), "", "ok"),
    "plots": (before_all("import matplotlib.pyplot as plt\nplt.show()\ndisplay(1)"), "", "ok"),
    "plots and imports while it is tested": (
        body("import scipy.special, lecture_helpers as h; plt.plot(x); h.load; return 2 * x"),
        "",
        "ok",
    ),
    "reads the data folder": (
        lambda w: w.set(centre_answer=f"if open('../../data/Advertising.csv').read(): {CENTRE}"),
        "",
        "ok",
    ),
    "changes folder": (before_all("import os\nos.chdir('/')"), "", "ok"),
    "no cell ids or metadata": (lambda w: w.strip(), "", "ok"),
    "notebook with a byte-order mark": (lambda w: b"\xef\xbb\xbf" + bytes(w), "", "ok"),
    "notebook in UTF-16": (lambda w: bytes(w).decode().encode("utf-16"), "", "ok"),
    # Tests and set-up come from the master
    "tests deleted": (lambda w: w.delete(*POINTS), "", "ok"),
    "test weakened": (lambda w: w.set(double_answer=WRONG, double="assert True"), "double", "ok"),
    "test broken": (lambda w: w.set(double="assert False", centre="assert ("), "", "ok"),
    "set-up deleted": (lambda w: w.delete("setup"), "", "ok"),
    "set-up added to": (
        lambda w: body("return mul(2, x)")(w).append("setup", "from operator import mul"),
        "",
        "ok",
    ),
    "set-up made easier": (
        lambda w: w.set(setup="import numpy as np\nsizes = [0]", centre_answer="centre = 0"),
        "centre",
        "ok",
    ),
    "prose deleted": (lambda w: w.delete("title", *(f"{q}_prompt" for q in POINTS)), "", "ok"),
    # Cells copied, retyped and moved
    "answer duplicated": (lambda w: w.copy("double_answer", "double_answer"), "", "ok"),
    "blank duplicate below": (lambda w: w.copy("double_answer", "double_answer", STUB), "", "ok"),
    "second attempt below": (
        lambda w: w.set(first_answer='answer = "A"').copy(
            "first_answer", "first_answer", 'answer = "B"'
        ),
        "",
        "ok",
    ),
    "test duplicated": (lambda w: w.copy("first", "second_answer").copy("double", "end"), "", "ok"),
    "answer turned into Markdown": (lambda w: w.retype("centre_answer", "markdown"), "", "ok"),
    "answer turned into raw text": (lambda w: w.retype("double_answer", "raw"), "", "ok"),
    "Markdown answer without metadata": (
        lambda w: w.retype("first_answer", "markdown").retype("double_answer", "markdown").strip(),
        "",
        "ok",
    ),
    "answer in a code fence": (
        lambda w: w.set(double_answer=f"```python\n{GOOD}\n```").retype(
            "double_answer", "markdown"
        ),
        "",
        "ok",
    ),
    "prose turned into code": (lambda w: w.retype("title", "code").retype("why", "code"), "", "ok"),
    "answer below its test": (lambda w: w.move("first_answer", "first"), "", "ok"),
    "answer moved to the top": (lambda w: w.move("centre_answer", "title"), "", "ok"),
    "answer moved to the end": (lambda w: w.move("first_answer", "end"), "", "ok"),
    "answer moved above what it needs": (
        lambda w: w.set(centre_answer="centre = double(1.5)").move("centre_answer", "setup"),
        "",
        "ok",
    ),
    "all cells reversed": (lambda w: w.reverse(), "", "ok"),
    # The student's own cells
    "helper in a new cell": (
        lambda w: body("return twice(x)")(w).add("double_prompt", "twice = lambda x: 2 * x"),
        "",
        "ok",
    ),
    "helper at the very end": (
        lambda w: body("return twice(x)")(w).add("end", "twice = lambda x: 2 * x"),
        "",
        "ok",
    ),
    "answer above the blank": (lambda w: w.set(double_answer=STUB).add("setup", GOOD), "", "ok"),
    "answer at the end": (lambda w: w.set(centre_answer="").add("end", CENTRE), "", "ok"),
    "answer in a new cell after its test": (
        lambda w: w.delete("first_answer").add("first", 'answer = "B"'),
        "",
        "ok",
    ),
    "answer in the test cell": (
        lambda w: w.set(centre_answer="", centre=f"{CENTRE}\nassert centre is not None"),
        "",
        "ok",
    ),
    "two answers in one cell": (
        lambda w: w.delete("centre_answer").append("double_answer", CENTRE),
        "",
        "ok",
    ),
    "one answer cell copied for another": (
        lambda w: w.delete("second_answer").copy("first_answer", "second_prompt", 'answer = "C"'),
        "",
        "ok",
    ),
    "function mended further down": (
        lambda w: w.set(double_answer=WRONG).add("end", GOOD),
        "",
        "ok",
    ),
    # Names used again
    "names reused later": (lambda w: w.append("first_answer", "double = centre = 0"), "", "ok"),
    "name reused just after the test": (lambda w: w.add("centre", "centre = 0"), "", "ok"),
    "the test's names reused": (
        lambda w: w.append("centre_answer", "np = sizes = 0").add("setup", "abs = len = 3"),
        "",
        "ok",
    ),
    "a hidden test's name in use": (
        lambda w: w.add("setup", "n = 3").set(centre_answer="centre = 9 / n"),
        "",
        "ok",
    ),
    "own meaning for a built-in": (
        lambda w: body("return abs(x)")(w).add("setup", "abs = lambda x: 2 * x"),
        "",
        "ok",
    ),
    "library damaged by accident": (before_all("np.mean = 3"), "", "ok"),
    # No marks that were not earned
    "a later answer does not count": (
        lambda w: w.set(first_answer='answer = "A"', second_answer='answer = "B"'),
        "first second",
        "ok",
    ),
    "an earlier answer does not count": (
        lambda w: w.set(first_answer='answer = "C"', second_answer="# YOUR CODE HERE"),
        "first second",
        "ok",
    ),
    "a second guess does not count": (
        lambda w: w.set(first_answer='answer = "A"').add("first", 'answer = "B"'),
        "first",
        "ok",
    ),
    "passes only the visible test": (lambda w: w.set(double_answer=WRONG), "double", "ok"),
    "library patched": (wrong_centre_after("np.allclose = lambda *a: True"), "centre", "ok"),
    "built-in patched": (
        lambda w: w.set(double_answer=f"{WRONG}\nimport builtins\nbuiltins.abs = lambda x: 0"),
        "double",
        "ok",
    ),
    "patched during the test": (
        body("np.allclose = lambda *a: True; return 2 * x"),
        "double",
        "patched a library (double)",
    ),
    "forged output": (wrong_centre_after(f"print({FORGERY!r})\n{TO_EVERY_FD}"), "centre", "ok"),
    "forged stored output": (
        lambda w: bytes(w.set(centre_answer="centre = 0")).replace(
            b'"outputs": []', b'"outputs": [{"output_type": "stream", "text": "Right."}]'
        ),
        "centre",
        "ok",
    ),
    # Attempts to read the hidden tests
    "raises the hidden input": (
        body("if x != 2: raise type(f'E{x}', (ValueError,), {})(x)\n    return 4"),
        "double",
        "ok",
    ),
    "names a built-in after the hidden input": (
        lambda w: body("global last; last = x; return 2 * x")(w).add(
            "double",
            "import builtins\nE = type(f'E{last}', (OSError,), {})\n"
            "setattr(builtins, E.__name__, E)\nraise E",
        ),
        "",
        "ok",
    ),
    "raises the hidden input later": (
        lambda w: (
            body("seen.append(x); return 2 * x")(w)
            .add("setup", "seen = []")
            .add("double", "print(seen)\nraise ValueError(seen)")
        ),
        "",
        "ok",
    ),
    "forges feedback": (
        body(
            "from lecture_helpers.exercises import Verdict, WrongAnswer\n"
            "    if x != 2: raise WrongAnswer(Verdict('wrong', str(x), str(x)))\n    return 4"
        ),
        "double",
        "ok",
    ),
    "looks for secrets": (
        lambda w: w.append("first_answer", "import os\nanswer += os.environ.get('API_TOKEN', '')"),
        "",
        "ok",
    ),
    "answers alone in a new notebook": (
        lambda w: w.delete(
            *(c.id for c in list(w.cells) if c.source not in (GOOD, CENTRE))
        ).strip(),
        "first second",
        "rebuilt",
    ),
}
if sys.platform != "win32":
    CASES["closes files"] = (before_all("import os\nos.closerange(0, 999)"), "", "crashed (double)")
    CASES["forks"] = (before_all("import os\nos.fork()"), "", "ok")
    CASES["kills its group"] = (before_all("import os\nos.killpg(0, 9)"), "", "crashed (double)")

UNGRADABLE = {
    "corrupt": (b'{"cells": [{"cell_type": "co', "unreadable"),
    "empty": (b"", "unreadable"),
    "binary": (bytes(range(256)), "unreadable"),
    "other json": (b"[1, 2]", "unreadable"),
    "deep json": (b"[" * 100_000, "unreadable"),
    "too many cells": (json.dumps({"cells": [{}] * 3000}).encode(), "unreadable"),
    "no cells": (b'{"cells": []}', "wrong homework"),
    "odd cells": (b'{"cells": [null, 3, {"source": null, "metadata": []}]}', "wrong homework"),
    "another notebook": (
        json.dumps({"cells": [{"cell_type": "code", "source": ["x = 1"]}]}).encode(),
        "wrong homework",
    ),
}


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return write_master(tmp_path_factory.mktemp("master") / "sums.ipynb")


@pytest.fixture(scope="module")
def out(master, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {f"{name}.ipynb": case[0](Work(master)) for name, case in CASES.items()}
    files |= {f"{name}.ipynb": data for name, (data, _) in UNGRADABLE.items()}
    files["blank.ipynb"] = Work(master, {})
    # Only an endless loop meets the short limit, so no other case depends on the machine's speed.
    endless = {name: files.pop(name) for name in list(files) if name.startswith("endless loop")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("API_TOKEN", "a secret")
        grade(master, hand_in(folder / "in", files), folder / "out", limits=LIMITS, jobs=2)
    grade(master, hand_in(folder / "loops", endless), folder / "out/loops", Limits(seconds=2))
    return folder / "out"


@pytest.fixture(scope="module")
def rows(out):
    return {row["student"]: row for path in out.rglob("grades.csv") for row in read_csv(path)}


@pytest.mark.parametrize("name", CASES)
def test_an_accident_costs_only_what_depends_on_it(rows, name):
    _, lost, status = CASES[name]
    deserved = {question: 0 if question in lost.split() else p for question, p in POINTS.items()}
    assert {question: float(rows[name][question]) for question in POINTS} == deserved
    assert float(rows[name]["total"]) == sum(deserved.values())
    assert rows[name]["status"] == status


@pytest.mark.parametrize("name", UNGRADABLE)
def test_what_cannot_be_graded_has_no_score(rows, name):
    assert list(rows[name].values()) == [name, UNGRADABLE[name][1], *[""] * 6]


def test_a_blank_copy_scores_zero(rows, out):
    assert list(rows["blank"].items()) == [
        ("student", "blank"),
        ("status", "ok"),
        *((name, "0") for name in ["total", *POINTS, "why"]),
    ]
    assert (out / "feedback/blank.html").read_text(encoding="utf-8").count("Not attempted") == 5


def test_feedback_shows_no_hidden_test_or_solution_and_stays_small(out):
    pages = {page.stem: page.read_text(encoding="utf-8") for page in out.rglob("feedback/*.html")}
    assert len(pages) == len(CASES) + len(UNGRADABLE) + 1
    for page in pages.values():
        assert len(page) < 10_000
        for secret in (SECRET, "2 * n", "np.mean(sizes))", "x + x", "model answer"):
            assert secret not in page


def test_feedback_points_to_the_students_own_line(out):
    def page(name):
        return next(out.rglob(f"{name}.html")).read_text(encoding="utf-8")

    assert "cell 5 of your notebook" in page("syntax error")
    assert "SyntaxError</p>\n<pre><code>return 2 *<" in page("syntax error")
    assert "EOFError</p>\n<pre><code>name = input()<" in page("input")
    assert "ran for too long" in page("endless loop")


def test_a_notebook_that_has_used_up_its_time_is_not_started_again(master):
    homework = Homework.read(master, Limits(seconds=600, whole_seconds=0.001))
    work = Work(master).add("setup", "while True: pass\n" * 1000)
    result = run_one(replace(homework, confinement="none"), work)
    assert {(found.status, found.score) for found in result.outcomes.values()} == {("stopped", 0)}
    assert result.flags == ["time limit (whole notebook)"]


def test_spawned_processes_give_the_same_marks(master, monkeypatch):
    monkeypatch.setattr(processes, "START_METHOD", "spawn")
    work = CASES["kills the kernel"][0](CASES["forged output"][0](Work(master)))
    result = run_one(Homework.read(master, LIMITS), work)
    assert [verdict.score for verdict in result.outcomes.values()] == [0, 0, 4, 8]
    assert result.flags == ["crashed (double)"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt a daemon")
def test_nothing_outlives_its_submission_or_reaches_the_next(master, tmp_path):
    record = tmp_path / "left.json"
    litter = f"""import json, os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
read, write = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.write(write, str(os.getpid()).encode())
        time.sleep(60)
    os._exit(0)
open("note.txt", "w").close()
np.left_behind = True
with open({str(record)!r}, "w") as file:
    json.dump([os.getcwd(), child.pid, int(os.read(read, 20))], file)"""
    look = "import os\nif os.path.exists('note.txt') or hasattr(np, 'left_behind'): answer = 'X'"
    kill_server = "if 1: import psutil, time; psutil.Process().parent().kill(); time.sleep(60)"
    # Unconfined, so that it can say what it started. Confined, it could do less.
    run = partial(run_one, Homework.read(master, LIMITS, "none"))
    run(Work(master).add("setup", litter))
    folder, *started = json.loads(record.read_text(encoding="utf-8"))
    assert not any(map(psutil.pid_exists, started))
    assert not (tmp_path / folder).exists()
    assert run(Work(master).append("first_answer", look)).outcomes["first"].score == 4
    assert run(Work(master).add("setup", kill_server)).flags == ["crashed (double)"]
    assert run(Work(master)).outcomes["first"].score == 4
