"""Grade a class: run what has not been run yet, add the marks given by hand, and report."""

import hashlib
from pathlib import Path
from threading import Event

import psutil

from lecture_helpers.files import save
from lecture_tools import parallel
from lecture_tools.grading import marking, processes, trials
from lecture_tools.grading.grade_one import grade_file
from lecture_tools.grading.homework import Homework
from lecture_tools.grading.reports import write_reports
from lecture_tools.grading.results import TOTAL, Record, Result, flag_clashes
from lecture_tools.grading.roster import Roster
from lecture_tools.grading.submissions import Submission, find_submissions


def grade(
    homework: Homework,
    source: Path,
    out: Path,
    roster: Roster | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
) -> tuple[list[Record], list[str]]:
    """Grade the folder or zip `source` into `out`. Returns the rows, and remarks for the marker."""
    master = homework.master
    if source.resolve() == out.resolve():
        raise ValueError("The results need a folder of their own, apart from the submissions.")
    if homework.confinement != "none":
        trials.check_out_of_reach(master, source, out, *homework.question_files.values())
    leave_out = (master, out) if out.resolve().is_relative_to(source.resolve()) else (master,)
    submissions, ignored = find_submissions(source, master.stem, leave_out)
    if not submissions:
        raise ValueError(f"There are no notebooks in {source}.")
    records = _run_all(homework, submissions, out / "results", jobs)
    # A student's notebook for another homework, sent along with this one, is not a second try.
    graded = {record.submission.student for record in records if not record.result.problem}
    for record in list(records):
        if record.result.problem == "wrong homework" and record.submission.student in graded:
            records.remove(record)
            ignored.append(record.submission.file)
    flag_clashes(records)

    remarks = [f"Other files, which were left out: {len(ignored)}."] if ignored else []
    for question in (question for question in homework.questions if question.by_hand):
        sheet = out / "marking" / f"{question.name}.csv"
        if stale := marking.update(sheet, question, records, encoding):
            remarks.append(f"Marks in {sheet} that no longer match an answer: {stale}.")
    points = {cell.name: cell.points for cell in homework.questions} | {TOTAL: homework.points}
    marking.override(out / "overrides.csv", points, records, encoding)
    marking.check_points(out / ".points.json", points, records)
    if roster:
        work, said = roster.match(records, any(c.name == "student_id" for c in homework.cells))
        remarks += roster.sheet.fill(work, homework.points, out / "upload.csv") + said
    elif (upload := out / "upload.csv").exists():
        aside = upload.replace(upload.with_stem("upload (out of date)"))
        remarks.append(f"Add --sheet for a new upload.csv. The last one is now {aside}.")
    return records, remarks + write_reports(out, homework, records, ignored, remarks)


def _run_all(
    homework: Homework, submissions: list[Submission], store: Path, jobs: int | None
) -> list[Record]:
    """Run each submission, unless `store` holds its result for this very master and file."""
    fingerprint = homework.fingerprint()

    def place(file: Submission) -> Path:
        digest = hashlib.sha256(ascii((fingerprint, file.parts, file.cells)).encode())
        return store / f"{digest.hexdigest()[:32]}.json"

    def record(file: Submission, stopped: Event) -> Record:
        if (path := place(file)).exists():
            return Record(file, Result.from_json(path.read_bytes()))
        result = grade_file(homework, file, stopped)
        if result.problem != "not graded" and not file.problem:
            save(path, result.to_json())
        return Record(file, result)

    if all(file.problem or place(file).exists() for file in submissions):
        return [record(file, Event()) for file in submissions]
    fit = int(psutil.virtual_memory().total / 2**20 / homework.limits.megabytes)
    with processes.clean_environment(homework.imports):
        trials.prove_confinement(homework)
        trials.try_master(homework, Event())
        return parallel.each(record, submissions, "Grading", jobs or min(parallel.CORES, fit or 1))
