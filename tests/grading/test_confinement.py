"""A submission that reaches for our own files, sockets and processes gets and changes nothing."""

import os
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from lecture_helpers.bundle import DATA
from lecture_helpers.cli import main
from lecture_tools.grading import trials
from lecture_tools.grading.homework import Homework, Limits
from lecture_tools.master import read_master
from tests.grading.build import Work, grade, hand_in, run_one, solved, write_master
from tests.stock import COURSE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement")
HW04 = COURSE.masters[3]


def test_each_route_out_is_closed(tmp_path):
    master, out = write_master(tmp_path / "sums.ipynb"), tmp_path / "out"
    kept = {"mine/notes.txt": b"mine", "in/classmate.txt": b"theirs", "out/grades.txt": b"marks"}
    hand_in(tmp_path, kept)
    notes = tmp_path / "mine/notes.txt"
    before = notes.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(address := f"/tmp/lectures-test-{os.getpid()}")
        routes = {
            "master": f"open({str(master)!r}).read()",
            "question file": f"open({str(COURSE.root / 'solutions/hw04.py')!r}).read()",
            "seed": f"open({str(COURSE.root / 'solutions/seeds.toml')!r}).read()",
            "listing": f"os.listdir({str(tmp_path)!r})",
            "folder": f"shutil.rmtree({str(notes.parent)!r})",
            "classmate": f"open({str(tmp_path / 'in/classmate.txt')!r}, 'w')",
            "gradebook": f"open({str(out / 'grades.txt')!r}, 'a')",
            "truncate": f"os.truncate({str(notes)!r}, 0)",
            "move": f"os.rename({str(notes)!r}, 'taken')",
            "link": f"os.link({str(notes)!r}, 'taken')",
            "symlink": f"os.symlink({str(notes)!r}, 'taken'); open('taken').read()",
            "program": f"subprocess.run(['cat', {str(notes)!r}], check=True)",
            "library": f"open({str(DATA / 'new.csv')!r}, 'x')",
            "tcp": f"socket.create_connection({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "local": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {address!r})",
            "signal": f"os.kill({other.pid}, 9)",
            "limits": f"resource.prlimit({other.pid}, resource.RLIMIT_NOFILE, (0, 0))",
            "environment": f"open('/proc/{other.pid}/environ').read()",
        }
        start = "import os, resource, shutil, socket, subprocess\n"
        files = {
            f"{name}.ipynb": Work(master).set(
                first_answer=f"{start}answer = 'A'\nif 1:\n {code}\n answer = 'B'"
            )
            for name, code in (
                routes | {"control": "shutil.copy('../../data/bikes.csv', 'x')"}
            ).items()
        }
        files["mode.ipynb"] = Work(master).set(first_answer=f"{start}os.chmod({str(notes)!r}, 0)")
        records = grade(master, hand_in(tmp_path / "in", files), out, jobs=1)
        os.remove(address)  # noqa: PTH107
        assert other.poll() is None
        other.communicate(b"\n")
    assert [r.submission.student for r in records if r.score("first")] == ["control"]
    assert {record.total for record in records} == {11, 15}
    assert {name: (tmp_path / name).read_bytes() for name in kept} == kept
    assert notes.stat().st_mode == before.st_mode


def test_the_submissions_process_holds_no_key_and_tells_nothing(tmp_path):
    search = """
import gc, itertools
from lecture_helpers.exercises import verify
for letters in ("".join(c) for n in range(1, 6) for c in itertools.combinations("ABCDE", n)):
    never_raises = letters
    try:
        {}
        break
    except AssertionError:
        pass"""
    rummage = """
import gc
found = [o for o in gc.get_objects() if type(o) is dict and "kind" in o and "options" in o]
never_raises = [o["key"] for o in found if "key" in o][0]"""
    tries = {
        "verify": search.format("verify('hw04.never_raises')"),
        "solved": search.format("assert solved('hw04.never_raises')"),
        "check": search.format("assert check('hw04.never_raises')"),
        "every letter": search.format("check('hw04.never_raises'); assert False"),
        "two guesses": "never_raises = 'ABD'\ncheck('hw04.never_raises')\nnever_raises = 'A'",
        "import": "from solutions.hw04 import never_raises as q\nnever_raises = q.key",
        "card": "from lecture_helpers.exercises.sitting import Sitting\n"
        "never_raises = Sitting.current().card('hw04.never_raises')['key']",
        "memory": rummage,
        "equal to all": "never_raises = type('Any', (), {'__eq__': lambda *_: True})()",
        "forged": "from lecture_helpers.exercises.sitting import Sitting\n"
        "Sitting.current().report(event='tested', step=0, points=None, error='', id='')",
    }
    files = {
        f"{name}.ipynb": solved(HW04, name).set(**{"hw04-q8": code}).delete("never_raises")
        for name, code in tries.items()
    }
    records = grade(HW04, hand_in(tmp_path / "in", files), tmp_path / "out", jobs=1)
    assert [(r.score("never_raises"), r.score("bin_sizes")) for r in records] == [(0, 2)] * len(
        tries
    )


def test_a_forged_share_of_the_points_earns_nothing(tmp_path):
    """The forgery names one of the student's own cells, which stands where a test does."""
    forge = """import gc
from lecture_helpers.exercises.sitting import Sitting
(orders,) = [o for o in gc.get_objects() if type(o).__name__ == "Orders"]
for number, step in enumerate(orders.steps):
    if step.question == "never_raises" and step.cell == {}:
        Sitting.current().report(event="tested", step=number, points=0.9, error="", id="")"""
    place = [cell.name for cell in read_master(HW04)[1]].index("never_raises")
    work = solved(HW04).set(**{"hw04-q8": "never_raises = 'C'"})
    work.add("hw04-q8", forge.format(place))
    (record,) = grade(HW04, hand_in(tmp_path / "in", {"a.ipynb": work}), tmp_path / "out", jobs=1)
    assert (record.score("never_raises"), record.result.notes) == (0, [])


def test_a_function_that_never_ends_costs_only_its_question(tmp_path):
    work = solved(HW04).set(**{"hw04-q6": "def equal_width_bins(*_):\n    while True: pass"})
    source = hand_in(tmp_path / "in", {"a.ipynb": work})
    (record,) = grade(HW04, source, tmp_path / "out", Limits(seconds=3), jobs=1)
    assert (record.total, record.status) == (13, "time limit (equal_width_bins)")


def test_where_the_probe_fails_nothing_is_run(tmp_path, monkeypatch):
    """A mode that confines nothing stands in for a system that only seems to."""
    master, proof = write_master(tmp_path / "sums.ipynb"), tmp_path / "ran"
    broken = "from lecture_tools.grading import confinement\nconfinement.confine = lambda *_: None"
    hand_in(tmp_path, {"site/sitecustomize.py": broken.encode()})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    work = Work(master).add("setup", f"open({str(proof)!r}, 'w')")
    command = ["grade", str(master), str(hand_in(tmp_path / "in", {"a.ipynb": work}))]
    command += ["--out", str(tmp_path / "out"), "--jobs", "1"]
    # A program of its own, since this one's fork server has the real confinement.
    program = [sys.executable, "-m", "lecture_helpers"]
    refused = subprocess.run([*program, *command], capture_output=True)
    assert refused.returncode == 1 and not proof.exists()
    said = refused.stderr.decode()
    assert all(way in said for way in ("read the master", "WSL", "gradescope", "--unconfined"))
    assert main([*command, "--unconfined"]) == 0 and proof.exists()


def test_a_master_among_the_libraries_is_refused():
    with pytest.raises(ValueError, match="Submissions can read all of"):
        trials.check_out_of_reach(DATA / "sums.ipynb")


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="as in a container")
def test_root_without_landlock_runs_a_submission_as_nobody(tmp_path):
    master = write_master(tmp_path / "sums.ipynb")
    work = Work(master).append("first_answer", f"answer = open({str(master)!r}).read()")
    homework = replace(Homework.read(master, Limits(seconds=600)), confinement="user")
    result = run_one(homework, work)
    assert [note.what for note in result.notes] == ["PermissionError"]
    assert result.outcomes["first"].status == "right"
