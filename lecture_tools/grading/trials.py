"""What is tried before any submission runs: the confinement, and the master itself."""

import os
import socket
import tempfile
from pathlib import Path
from threading import Event

from lecture_tools.grading.code import parse
from lecture_tools.grading.confinement import readable
from lecture_tools.grading.examiner import Examiner
from lecture_tools.grading.grade_one import grade_notebook
from lecture_tools.grading.homework import Homework, Limits
from lecture_tools.grading.notebook import SubmittedCell, read_cells
from lecture_tools.grading.processes import clean_environment
from lecture_tools.grading.sandbox import Sandbox
from lecture_tools.grading.session import Step
from lecture_tools.parallel import each


class Unconfined(ValueError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"Submissions cannot be confined here, so none was run: {cause}. Grade on Linux 6.2 "
            "or later with libseccomp (on Windows, in WSL), or use `lectures gradescope`. If you "
            "trust every file, --unconfined runs them with all your rights."
        )


def check_out_of_reach(*paths: Path) -> None:
    for path in paths:
        if inside := next(filter(path.resolve().is_relative_to, readable()), None):
            raise ValueError(f"Submissions can read all of {inside}. Move {path} out of there.")


def prove_confinement(homework: Homework) -> None:
    """Try what it must stop, on files and a socket of our own."""
    if homework.confinement == "none":
        return
    sandbox = Sandbox(Examiner(homework), Event())
    with tempfile.TemporaryDirectory() as folder, socket.socket(type=socket.SOCK_DGRAM) as listener:
        (kept := Path(folder, "kept")).touch()
        tries = {
            "read the master": f"open({str(homework.master)!r})",
            "read your files": f"open({str(kept)!r})",
            "write your files": f"open({str(kept.with_name('new'))!r}, 'w')",
            "delete your files": f"import os; os.remove({str(kept)!r})",
            "signal your processes": f"import os; os.kill({os.getpid()}, 0)",
        }
        if homework.confinement == "system":
            listener.bind(("127.0.0.1", 0))
            send = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {listener.getsockname()})"
            tries["use the network"] = f"import socket; {send}"
        try:
            sandbox.run([Step("test", 0, parse(code), what) for what, code in tries.items()])
        except OSError as error:
            raise Unconfined(error) from None
    refused = [what for what, ran in sandbox.tests.items() if "PermissionError" in ran.detail]
    if failed := [what for what in tries if what not in refused]:
        raise Unconfined(f"they could {', '.join(failed)}")


def try_masters(masters: list[Path], limits: Limits) -> None:
    """Only the instructor's own code runs, so it needs no confinement."""
    homeworks = [Homework.read(master, limits, "none") for master in masters]
    with clean_environment([name for homework in homeworks for name in homework.imports]):
        each(try_master, homeworks, "Trying the masters")


def try_master(homework: Homework, stopped: Event) -> None:
    """A missing file or library would give the whole class 0, and an empty test its points."""
    master = homework.master
    solved = grade_notebook(homework, read_cells(master.read_bytes()), stopped)
    if solved.problem:
        raise ValueError(f"{master.name} could not be run. {solved.reason}")
    for name, outcome in solved.outcomes.items():
        if outcome.status != "right":
            why = outcome.detail or outcome.feedback or f"It scores {outcome.score:g}."
            raise ValueError(f"{master.name} fails its own test {name!r}. {why}")
    blank = [SubmittedCell(cell.released, cell.is_code, cell.id) for cell in homework.cells]
    outcomes = grade_notebook(homework, blank, stopped).outcomes
    if free := [name for name, outcome in outcomes.items() if outcome.score]:
        raise ValueError(
            f"A blank notebook earns points for {', '.join(free)} in {master.name}. Is that a "
            "student's copy? Give the master, in which each test checks an answer."
        )
