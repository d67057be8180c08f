"""Grade one notebook."""

import ctypes
import sys
from statistics import fmean
from threading import Event, Timer, get_ident

from lecture_tools.editions import EDITION, code
from lecture_tools.grading.examiner import Examiner
from lecture_tools.grading.homework import Homework
from lecture_tools.grading.matching import Matching
from lecture_tools.grading.notebook import SubmittedCell
from lecture_tools.grading.plan import Plan
from lecture_tools.grading.results import Outcome, Result
from lecture_tools.grading.sandbox import Sandbox
from lecture_tools.grading.submissions import Submission
from lecture_tools.master import Cell

GRACE_SECONDS = 120


def grade_file(homework: Homework, file: Submission, stopped: Event) -> Result:
    """A file's result, whatever goes wrong with it."""
    if file.problem:
        return Result(file.problem, file.reason)
    # The submission's own limits do not cover an author's function that never ends on its answer.
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    this_thread, failure = ctypes.c_ulong(get_ident()), ctypes.py_object(RuntimeError)
    watchdog = Timer(homework.budget + GRACE_SECONDS, interrupt, [this_thread, failure])
    watchdog.start()
    try:
        return grade_notebook(homework, file.cells, stopped)
    except Exception as error:  # one odd notebook must not end the batch
        print(f"lectures: {error!r}"[:500], file=sys.stderr)
        return Result("not graded", f"The grader failed with {type(error).__name__}.")
    finally:
        watchdog.cancel()


def grade_notebook(homework: Homework, cells: list[SubmittedCell], stopped: Event) -> Result:
    """Run a submission, judge its answers, and gather the written ones."""
    bare = [cell._replace(source=EDITION.sub("", cell.source)) for cell in cells]
    matching = Matching(homework.cells, bare)
    wrong_homework = Result("wrong homework", f"This notebook is not {homework.name}.")
    if not matching.is_recognised() and matching.is_foreign():
        return wrong_homework
    try:
        examiner = Examiner(homework, "\n".join(cell.source for cell in cells))
    except ValueError as error:
        return Result("unknown edition", str(error))

    plan, sandbox = Plan(matching, homework.only_verify), Sandbox(examiner, stopped)
    outcomes, result = _outcomes(plan, sandbox), sandbox.result
    if not matching.is_recognised():
        # Perhaps the answers alone, in a new notebook. If none is right, 0 would be a guess.
        if not any(outcome.score for outcome in outcomes.values()):
            return wrong_homework
        result.flags.append("rebuilt")
    if corrected := sorted(name.rpartition(".")[2] for name in examiner.corrected):
        result.flags.append(f"corrected question ({', '.join(corrected)})")
    named = examiner.editions
    if examiner.files and not named and any(cell.released for cell in cells):
        result.flags.append("edition deleted")
    is_full = all(outcome.status == "right" for outcome in outcomes.values())
    if not is_full and any(".getoutput(" in written.text for written in plan.written.values()):
        result.flags.append("shell line")  # as in `x = !ls`, which gives nothing here
    result.edition = " ".join(code(named[f].seed) if f in named else "0.1" for f in examiner.files)
    result.answers = matching.written_answers(plan.written)
    # An ID counts only if the homework asks for one, and the student replaced the example.
    if not any(plan.found[m] for m in plan.found if homework.cells[m].name == "student_id"):
        result.ids = []
    for t, outcome in outcomes.items():
        name = homework.cells[t].name
        asked = "\n".join(examiner.asked(q, result.ids) for q in homework.verified[name])
        result.outcomes[name] = outcome._replace(asked=asked.strip(), typed=plan.typed(t))
    return result


def _outcomes(plan: Plan, sandbox: Sandbox) -> dict[int, Outcome]:
    for step in (steps := plan.steps()):
        for line in step.code.broken[:1]:
            sandbox.note(step, "SyntaxError", line)
    sandbox.run(steps)
    outcomes, failed = {t: _outcome(plan.master[t], sandbox) for t in plan.tests}, []
    for t, outcome in outcomes.items():
        # What the hand-in list has judged is settled.
        is_open = outcome.status == "wrong" and t not in plan.idle
        if not plan.is_blank(t) and (is_open or outcome.status == "not attempted"):
            failed.append(t)
        elif is_open and not outcome.score:
            outcomes[t] = outcome._replace(status="not attempted")
    if steps := plan.second_chance(failed):
        sandbox.run(steps)
        for t in failed:
            outcomes[t] = max(outcomes[t], _outcome(plan.master[t], sandbox), key=lambda o: o.score)
    return outcomes


def _outcome(test: Cell, sandbox: Sandbox) -> Outcome:
    """A test's own statements must pass. What it gave to `verify` is then judged here."""
    attempts = {name: sandbox.attempts[name] for name in sandbox.homework.verified[test.name]}
    is_idle = test.name in sandbox.homework.only_verify
    ran = sandbox.tests.get(test.name, Outcome("right") if is_idle else sandbox.unreached)
    if ran.status != "right" or not attempts:
        return ran
    if not all(attempts.values()):
        return sandbox.unreached
    verdicts = [sandbox.examiner.verdict(name, attempts[name]) for name in attempts]
    worst = min(verdicts, key=lambda verdict: verdict.share)
    score = round(test.points * fmean(verdict.share for verdict in verdicts), 4)
    return Outcome(worst.status, score, worst.mistake or "", worst.feedback[:2000])
