"""Run the steps of one submission. This is the only code that shares a process with a student's."""

import ast
import asyncio
import builtins
import contextlib
import inspect
import io
import numbers
import os
import random
import sys
import tempfile
import traceback
import warnings
from copy import deepcopy
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from lecture_helpers.course.contents import EXERCISES
from lecture_tools.grading.blind import Blind
from lecture_tools.grading.code import Code, Statements, assigned, changed, used, walk
from lecture_tools.grading.confinement import Mode, confine
from lecture_tools.grading.processes import Line, detach
from lecture_tools.grading.shell import Snapshot, prepare

_BUILT_IN = [value for value in vars(builtins).values() if isinstance(value, type)]


class Step(NamedTuple):
    """`cell` counts in the submission for the student's own code, and otherwise in the master."""

    kind: Literal["set-up", "stub", "student", "test"]
    cell: int
    code: Code
    question: str
    number: int = 0  # the cell's own after Restart and Run All, as in `Out[7]`
    hidden_names: frozenset[str] = frozenset()  # set by a hidden test, unknown to the student


class Orders(NamedTuple):
    """All that a submission's process is told. None of it holds a key."""

    steps: list[Step]
    questions: list[str]  # those that are judged outside, from cards
    students_names: set[str]  # for any other name, a test sees the master's
    scratch: Path
    confinement: Mode
    megabytes: float


def run(orders: Orders, line: Line) -> None:
    """The life of a submission's process."""
    detach(line, orders.megabytes)
    homes = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR")
    os.environ.update(dict.fromkeys(homes, str(orders.scratch)))
    tempfile.tempdir = None
    session = Session(orders, line)
    os.chdir(session.home)
    try:
        confine(orders.confinement, orders.scratch)
    except Exception as error:
        return session.report(event="stopped", why=str(error))
    sys.path.insert(0, str(session.home))
    warnings.resetwarnings()  # the marker's own settings may make errors of them
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 (the generator that unseeded student code draws from)
    for index, step in enumerate(orders.steps):
        session.run_step(index, step)
    if not session.blind.has_listed:
        session.blind.list_all()
    session.report(event="end")
    line.receive()  # while it waits to be ended, whatever it started can still be found


class Session:
    """One namespace, as in a notebook, in which the master's tests keep the master's names."""

    def __init__(self, orders: Orders, line: Line) -> None:
        self.orders, self.home, self.shell = orders, orders.scratch / EXERCISES, prepare()
        self.names: dict[str, object] = self.shell.user_ns
        self.blind = Blind(self.names, orders.questions, line)
        self.report = self.blind.report
        self.trusted = {k: v for k, v in vars(builtins).items() if not k.startswith("_")}
        # With no test to run here, nothing needs guarding, and all is just as in Jupyter.
        is_tested = any(step.kind == "test" for step in orders.steps)
        self.libraries = Snapshot([]) if is_tested else None

    def run_step(self, index: int, step: Step) -> None:
        # No output is kept: a student's code sees hidden inputs, and could print them.
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
        sys.stdin, statements = io.StringIO(), step.code.statements
        if self.libraries is None or step.kind in ("stub", "student"):
            self._run(index, step, statements)
            return
        before = dict(self.names)
        with contextlib.chdir(self.home):
            value, failed = self._run(index, step, self._with_masters_names(statements))
        names = changed(*statements) & assigned(*statements)
        if step.kind == "set-up":  # `import *` sets names that the code does not show
            names |= {name for name, now in self.names.items() if now is not before.get(name)}
        self.trusted.update({name: self.names[name] for name in names if name in self.names})
        self.names.update({name: before[name] for name in step.hidden_names if name in before})
        if step.kind == "set-up":
            self.libraries = Snapshot(self.trusted.values())
        elif self.libraries.is_intact() or any(map(_is_patch, walk(statements))):
            self.libraries.restore()
            # As in nbgrader, a test that ends in a number awards that many points.
            is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
            points = float(value) if is_number else None  # type: ignore[arg-type]
            if not failed:
                self.report(event="tested", step=index, points=points)
        else:  # the student's function did it, while it was being tested
            self.report(event="stopped", why="patched a library")

    def _run(self, index: int, step: Step, statements: Statements) -> tuple[object, bool]:
        """Run each statement. Returns the last value, and whether a test ended at an error."""
        file, value = self.shell.compile.cache(step.code.text, index), None
        # Jupyter stops a cell at its first error. Going on may find an answer, but replaces none.
        kept = self._answered() if step.code.broken else set()
        for number, statement in enumerate(statements):
            if kept and kept & changed(statement):
                continue
            self.report(event="start", step=index, statement=number)
            try:
                value = self._execute(statement, file)
            except BaseException as error:
                self._report_error(error, file, statement.lineno)
                value, kept = None, kept or self._answered()
                if step.kind == "test":
                    return None, True
            if self.libraries and step.kind in ("stub", "student"):
                self.libraries.restore()
        if value is not None and step.number and not step.code.text.rstrip().endswith(";"):
            self.shell.keep_output(value, step.number)
        return value, False

    def _answered(self) -> set[str]:
        """The variables in the hand-in list that hold more than a placeholder."""
        names = (question.rpartition(".")[2] for question in self.orders.questions)
        return {name for name in names if self.names.get(name, ...) is not ...}

    def _execute(self, statement: ast.stmt, file: str) -> object:
        tree: ast.Expression | ast.Module
        if isinstance(statement, ast.Expr):
            tree, mode = ast.Expression(statement.value), "eval"
        else:
            tree, mode = ast.Module([statement], []), "exec"
        # The shell's compiler remembers `from __future__ import ...` from one cell to the next.
        with self.shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            code = self.shell.compile(tree, file, mode)  # type: ignore[arg-type]
        value = eval(code, self.names)
        return asyncio.run(value) if code.co_flags & inspect.CO_COROUTINE else value

    def _with_masters_names(self, statements: Statements) -> Statements:
        """Point a master's cell at its own `np` or `abs`, whatever the student reused.

        They go under names that nobody can type, so the student's functions still see their own.
        """
        safe = self.trusted.keys() & used(*statements) - self.orders.students_names
        safe -= assigned(*statements) | {"super"}
        self.names.update({f"{name} (master)": self.trusted[name] for name in safe})
        for node in walk(statements := deepcopy(statements)):
            if isinstance(node, ast.Name) and node.id in safe:
                node.id += " (master)"
        return statements

    def _report_error(self, error: BaseException, file: str, line: int) -> None:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line, *(number for frame, number in frames if frame.f_code.co_filename == file)]
        kind = next(c for c in type(error).__mro__ if c in _BUILT_IN)  # a class's name is text too
        detail = kind.__name__
        with contextlib.suppress(Exception):  # an error of the student's own may fail to print
            detail += f": {error}"[:300]
        self.report(event="error", kind=kind.__name__, line=lines[-1], detail=detail)


def _is_patch(node: ast.AST) -> bool:
    """Whether it sets or deletes an attribute, as a test does to forbid `np.mean`."""
    return isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
