"""Build a Gradescope autograder, and be the program that it runs."""

import json
import re
import sys
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from threading import Event

from lecture_helpers.course.contents import EXERCISES
from lecture_helpers.files import save
from lecture_tools.grading.grade_one import grade_file
from lecture_tools.grading.homework import Homework, Limits
from lecture_tools.grading.processes import clean_environment
from lecture_tools.grading.results import Record
from lecture_tools.grading.submissions import find_submissions
from lecture_tools.grading.trials import Unconfined, prove_confinement, try_masters
from lecture_tools.handout import package_files, requirements, zipped
from lecture_tools.rendering import render

WHOLE_SECONDS = 480  # Gradescope gives 0 at 10 minutes


def build(master: Path, seconds: float, megabytes: float, target: Path) -> float:
    """Write the autograder's zip, with these very packages in it. Returns its automatic points."""
    if target.suffix.lower() != ".zip":
        raise ValueError(f"The autograder is a zip file, so its name must end in .zip: {target}")
    try_masters([master], limits := Limits(seconds, megabytes, WHOLE_SECONDS))
    homework = Homework.read(master, limits)
    paths = {place.replace(EXERCISES, "solutions"): path for place, path in homework.files.items()}
    paths |= homework.key_files() | {f"solutions/{master.name}": master}
    files = {f"course/{place}": path.read_bytes() for place, path in paths.items()}
    files |= package_files("lecture_helpers") | package_files("lecture_tools")
    files["course/course.toml"] = b""
    files["settings.json"] = json.dumps({"master": master.name, "limits": vars(limits)}).encode()
    versions = {"python": sys.version_info, "pins": _pins(homework)}
    for name in ("setup.sh", "run_autograder", "requirements.txt"):
        files[name] = render(f"gradescope/{name}", **versions).encode()
    save(target, zipped(files))
    return sum(cell.points for cell in homework.questions if not cell.by_hand)


def _pins(homework: Homework) -> list[str]:
    """The versions installed here of what the package and the master import."""
    names = {re.split(r"[^\w.-]", requirement)[0] for requirement in requirements()}
    code = "\n".join(cell.source for cell in homework.cells if cell.is_code)
    providers = metadata.packages_distributions()
    for module in re.findall(r"(?m)^\s*(?:import|from) (\w+)", code):
        names.update(providers.get(module, []))
    names -= {"jupyterlab", "lecture-helpers"}
    return [f"{name}=={metadata.version(name)}" for name in sorted(names)]


def run(root: Path) -> None:
    """Grade what is in root/submission, and write root/results/results.json."""
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    master = root / "source" / "course" / "solutions" / settings["master"]
    submissions, _ = find_submissions(root / "submission", master.stem)
    limits = settings["limits"]
    limits["whole_seconds"] /= max(len(submissions), 1)
    homework = Homework.read(master, Limits(**limits))
    with clean_environment(homework.imports):
        try:
            prove_confinement(homework)
        except Unconfined:  # the container may lack Landlock, but we are its root
            prove_confinement(homework := replace(homework, confinement="user"))
        records = [Record(file, grade_file(homework, file, Event())) for file in submissions]
    results = {"output_format": "text", "test_output_format": "text", **_results(homework, records)}
    save(root / "results" / "results.json", json.dumps(results, indent=1).encode())


def _results(homework: Homework, records: list[Record]) -> dict[str, object]:
    graded = [record for record in records if record.total is not None]
    if not graded:
        reasons = [f"{record.submission.file}: {record.result.reason}" for record in records]
        advice = f"Nothing could be marked. Upload {homework.name}.ipynb."
        return {"score": 0, "output": "\n".join([advice, *reasons]), "tests": []}
    # Taking the best would give a guess at each multiple choice for every copy uploaded.
    graded = [record for record in graded if record.result.is_attempted] or graded[:1]
    if len(graded) > 1:
        advice = f"{len(graded)} filled-in copies were uploaded. Upload just one."
        return {"score": 0, "output": advice, "tests": []}
    result, tests = graded[0].result, []
    for question in (question for question in homework.questions if not question.by_hand):
        outcome = result.outcomes[question.name]
        notes = (note for note in result.notes if note.question == question.name)
        errors = (f"An error in cell {note.cell}: {note.what}\n    {note.line}" for note in notes)
        tests.append(
            {
                "name": question.name,
                "score": outcome.score,
                "max_score": question.points,
                "output": "\n".join(filter(None, [outcome.headline, outcome.feedback, *errors])),
                # Shown at once, marks would let a student find a multiple choice by resubmitting.
                "visibility": "after_published",
            }
        )
    return {"output": f"{graded[0].submission.file} was received and run.", "tests": tests}


if __name__ == "__main__":
    run(Path.cwd())
