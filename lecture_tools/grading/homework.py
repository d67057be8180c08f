"""Everything that a mark depends on, apart from the submission itself."""

import ast
import hashlib
import math
import re
import site
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lecture_helpers import bundle
from lecture_tools.editions import SEEDS
from lecture_tools.grading.code import changed, parse
from lecture_tools.grading.confinement import Mode
from lecture_tools.master import Cell, question_files, read_master, support_files

_PACKAGES = (Path(bundle.__file__).parent, Path(__file__).parents[1])
_VERIFY = re.compile(r"\bverify\('([\w.]+)'")
_USUAL = re.compile(
    r"(?m)^(from lecture_helpers\.exercises import .*|check\('[\w.]+'\)"
    r"|verify\('[\w.]+\.(\w+)'(, \2)?\))$"
)


@dataclass(frozen=True)
class Limits:
    """What one cell may use, and how many seconds a notebook may take at the very most."""

    seconds: float = 20
    megabytes: float = 2048
    whole_seconds: float = 86_400

    def __post_init__(self) -> None:
        if not (0 < self.seconds < math.inf and 0 < self.megabytes < math.inf):
            raise ValueError("The time limit and the memory limit must be more than 0.")


@dataclass(frozen=True)
class Homework:
    """A master, the files that it needs (by their place in the scratch folder) and the limits."""

    master: Path
    cells: list[Cell]
    files: dict[str, Path]
    question_files: dict[str, Path]
    limits: Limits
    confinement: Mode = "system"

    @classmethod
    def read(cls, master: Path, limits: Limits, confinement: Mode = "system") -> "Homework":
        cells = [c for c in read_master(master)[1] if c.role == "test" or not c.is_private]
        course = next((f for f in master.resolve().parents if (f / "course.toml").exists()), None)
        data = (course or bundle.ROOT) / "data"
        files = {
            f"data/{p.relative_to(data).as_posix()}": p for p in data.rglob("*") if p.is_file()
        }
        # What only a solution names may be a key, and is not the student's to have.
        named = [cell.source if cell.role == "test" else cell.released for cell in cells]
        files |= support_files(master, cells, named)
        keys = question_files(master, cells)
        return cls(master.resolve(), cells, files, keys, limits, confinement)

    @property
    def name(self) -> str:
        return self.master.stem

    @property
    def questions(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_question]

    @property
    def points(self) -> float:
        return sum(cell.points for cell in self.questions)

    @property
    def budget(self) -> float:
        """Seconds for a whole notebook: enough for every answer to loop for ever, several times."""
        enough = 60 + self.limits.seconds * 3 * (len(self.questions) + 3)
        return min(enough, self.limits.whole_seconds)

    @cached_property
    def _tests(self) -> dict[str, str]:
        """Each test's code, laid out in one way and with no comments."""
        tests = (cell for cell in self.cells if cell.role == "test")
        return {t.name: "\n".join(map(ast.unparse, parse(t.source).statements)) for t in tests}

    @cached_property
    def verified(self) -> dict[str, list[str]]:
        """For each test, the questions that it hands to `verify`."""
        is_ours = bool(self.question_files)
        return {name: _VERIFY.findall(t) if is_ours else [] for name, t in self._tests.items()}

    @cached_property
    def only_verify(self) -> set[str]:
        """The tests that just verify a question's own variable, and so need not be run."""
        idle = (name for name, code in self._tests.items() if not _USUAL.sub("", code).strip())
        return set(filter(self.verified.get, idle))

    @cached_property
    def students_names(self) -> set[str]:
        """The names that are the student's to set."""
        answers = (cell for cell in self.cells if cell.is_filled_in and cell.is_code)
        return {name for cell in answers for name in changed(*parse(cell.source).statements)}

    @property
    def imports(self) -> list[str]:
        """The modules that students are given, which are worth importing once for all."""
        names = []
        for node in (s for c in self.cells if c.is_code for s in parse(c.released).statements):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names += [package + alias.name for alias in node.names]
        return [name for name in names if not f"{name}.".startswith(tuple(self.question_files))]

    def title(self, question: Cell) -> str:
        """The nearest heading above a question."""
        above = self.cells[: self.cells.index(question) + 1]
        prose = "\n".join(cell.released for cell in above if not cell.is_code)
        prose = re.sub(r"(?s)```.*?```", "", prose)
        return ["", *re.findall(r"(?m)^#+ +(.+)", prose)][-1]

    def key_files(self) -> dict[str, Path]:
        """The question files, their seeds and whatever they may import, by place in a course."""
        found = {}
        for file, path in self.question_files.items():
            place = "/".join(["solutions", *file.split(".")[:-1]])
            for beside in [*path.parent.glob("*.py"), *path.parent.glob(SEEDS)]:
                found[f"{place}/{beside.name}"] = beside
            found |= {f"practice/{p.name}": p for p in path.parent.glob("../practice/*.py")}
        return found

    def fingerprint(self) -> str:
        """Changes with the master, its files, the limits, this package or what is installed."""
        # Not sys.path, which some libraries extend when they are imported.
        folders = [*site.getsitepackages(), site.getusersitepackages()]
        installed = sorted(info.name for path in folders for info in Path(path).glob("*.dist-info"))
        facts = (self.cells, sorted(self.files), self.limits, self.confinement, sys.version)
        digest = hashlib.sha256(ascii((facts, installed)).encode())
        code = [path for package in _PACKAGES for path in package.rglob("*.py")]
        for path in sorted([*self.files.values(), *self.key_files().values(), *code]):
            digest.update(path.read_bytes())
        return digest.hexdigest()
