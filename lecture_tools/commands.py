"""The instructor's commands. Each imports its tools when it is run, so that `--help` is quick."""

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path

from lecture_helpers.course.folder import Course, named

Arguments = argparse.Namespace


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def command(run: Callable[[Arguments], None], **defaults: object) -> Callable[..., object]:
        """Add the command that a function names and describes. Returns its `add_argument`."""
        parser = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        parser.allow_abbrev = "jupyter_options" not in defaults
        parser.set_defaults(run=run, **defaults)
        return parser.add_argument

    for name in ("init", "start"):
        commands.choices[name].set_defaults(prepare=_remake)

    add = command(release)
    add("out", type=Path, metavar="OUT", help="the folder to write")
    add("masters", type=Path, nargs="*", metavar="MASTER", help="default: the homework that is out")
    add("--solutions", action="store_true", help="add a solved copy of each MASTER")

    for_grade, for_gradescope = command(grade), command(gradescope)
    # Gradescope's container has 768 MB, of which the grader takes about 300.
    for add, most in ((for_grade, 2048), (for_gradescope, 400)):
        add("master", type=Path, metavar="MASTER", help="a master's path, or the start of its name")
        add("--time-limit", type=float, default=20, metavar="SECONDS", help="a cell's (20)")
        add("--memory-limit", type=float, default=most, metavar="MB", help=f"a notebook's ({most})")
    for_gradescope("zip", type=Path, metavar="ZIP", help="the zip file to write")

    add = for_grade
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip file")
    add("--out", type=Path, required=True, metavar="DIR", help="keep the same DIR to regrade")
    add("--sheet", type=Path, metavar="CSV", help="a Canvas or Moodle export to fill in")
    add("--column", metavar="NAME", help="the column of that sheet which takes the grades")
    add("--teams", type=Path, metavar="CSV", help="Canvas's export of a group set")
    add("--encoding", metavar="NAME", help="of marking sheets that were not saved as UTF-8")
    add("--jobs", type=int, metavar="N", help="notebooks to run at once (default: one a core)")
    add("--unconfined", action="store_true", help="run submissions with all your own rights")

    add = command(exam)
    add("out", type=Path, metavar="OUT", help="the folder to write")
    add("--variants", type=int, default=1, metavar="N", help="how many different papers")
    add("--topics", nargs="+", metavar="TOPIC", help="default: those of the lessons that are out")
    add("--questions", type=int, default=2, metavar="N", help="by-hand ones a topic (default: 2)")
    add("--seed", metavar="TEXT", help="to make the same papers again (default: a new secret)")

    add = command(present, jupyter_options=[])
    add("lesson", metavar="LESSON", help="its number, its name or a path")

    add = command(site)
    add("out", type=Path, metavar="OUT", help="a folder; other files in it are kept")


def _remake(course: Course) -> None:
    if (course.root / "solutions").is_dir():
        from lecture_tools.release import remake

        remake(course)


def _master(path: Path) -> Path:
    if path.is_file():
        return path
    masters = sorted(Course.find().root.glob("solutions/*.ipynb"))
    if not masters:
        raise ValueError(
            f"There is no master at {path}, and no solutions folder here. "
            "Run this in the course's folder, or give a master's path."
        )
    return named(path, masters)


def find_lesson(name: str, course: Course) -> Path:
    """The notebook at a path, or the course's lesson called `3`, `03`, `topic` or `03_topic`."""
    if (path := Path(name).expanduser()).is_file():
        return path.resolve()
    return named(re.sub(r"[\s-]+", "_", name.strip()), course.lessons)


def release(args: Arguments) -> None:
    """write the handout: all that a class needs"""
    from lecture_tools import handout
    from lecture_tools.grading.homework import Limits
    from lecture_tools.grading.trials import try_masters

    if args.solutions and not args.masters:
        raise ValueError("Name each homework whose due date has passed, after OUT.")
    course, masters = Course.find(), [*map(_master, args.masters)]
    solved = masters if args.solutions else []
    if args.solutions or not masters:
        names = [master.name for master in masters]
        masters = [*(path for path in course.masters if path.name not in names), *masters]
    files, before = handout.files(course, masters, solved), set(args.out.glob("*.ipynb"))
    try_masters(masters, Limits(seconds=600, megabytes=2**20))  # `grade` may be given any limits
    handout.publish(args.out, files, ".handout.json")
    print(*sorted(args.out.glob("*.ipynb")), sep="\n")
    if gone := sorted(path.name for path in before if not path.exists()):
        print(f"Removed, as this command did not ask for them: {', '.join(gone)}")
    print(f"Give students the folder {args.out}. They start with: python start.py")


def grade(args: Arguments) -> None:
    """grade a class's submissions"""
    from lecture_tools.grading import batch
    from lecture_tools.grading.homework import Homework, Limits
    from lecture_tools.grading.lms import LmsSheet
    from lecture_tools.grading.roster import Roster

    if (args.column or args.teams) and not args.sheet:
        raise ValueError(f"--{'column' if args.column else 'teams'} needs --sheet.")
    if args.jobs is not None and args.jobs < 1:
        raise ValueError("The number of jobs must be 1 or more.")
    roster = Roster(LmsSheet.read(args.sheet, args.column), args.teams) if args.sheet else None
    limits, out = Limits(args.time_limit, args.memory_limit), args.out
    homework = Homework.read(_master(args.master), limits, "none" if args.unconfined else "system")
    try:
        records, remarks = batch.grade(
            homework, args.submissions, out, roster, args.encoding, args.jobs
        )
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to carry on from here.", file=sys.stderr)
        raise

    lines = [f"Graded {sum(r.total is not None for r in records)} of {len(records)} files."]
    lines += [f"  {r.submission.student}: {'; '.join(r.flags)}" for r in records if r.flags]
    lines.append(f"Marks: {out / 'grades.csv'}   Summary: {out / 'summary.html'}")
    lines.append(f"To change a mark, add a row to {out / 'overrides.csv'} and run this again.")
    if pending := sum(record.is_pending for record in records):
        lines.append(f"Files with written answers to mark: {pending}.")
        lines.append(f"Enter the marks in {out / 'marking'}, then run this command again.")
    for line in lines + remarks:  # students choose their file names, which must steer no terminal
        print("".join(c if c.isprintable() else "?" for c in line))


def gradescope(args: Arguments) -> None:
    """make a Gradescope autograder"""
    from lecture_tools.gradescope import build

    points = build(_master(args.master), args.time_limit, args.memory_limit, args.zip)
    print(f"Wrote {args.zip}. In Gradescope, set the autograder's points to {points:g}.")


def exam(args: Arguments) -> None:
    """write exam papers to print, and their keys"""
    from lecture_tools.exam import write

    seed = write(Course.find(), args.out, args.variants, args.topics, args.questions, args.seed)
    print(f"Open the papers in {args.out} in a browser, and print them. The keys are in keys/.")
    print(f"To make the same papers again, add --seed {seed}")


def present(args: Arguments) -> None:
    """show one lesson as slides, with live demos; options such as --port=9000 go to Voilà"""
    lesson = find_lesson(args.lesson, course := Course.find())  # before Voilà's slow import
    from lecture_tools.present import server

    server.present(lesson, course, args.jupyter_options)


def site(args: Arguments) -> None:
    """build the course as a static site whose sliders need no Python"""
    from lecture_tools.site.build import build

    print(f"The site is ready. Open {build(Course.find(), args.out.expanduser())}")
