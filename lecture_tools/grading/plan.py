"""Decide what to run, and in what order.

Set-up cells and tests come from the master. Everything that the student wrote runs too, wherever
they wrote it, and each test follows its own answer, before a later cell can reuse a name. A
test that only verifies a question is not run: the student's own `check` and hand-in list count.
"""

import ast
import re

from lecture_tools.grading.code import Code, assigned, changed, functions, imports, parse, used
from lecture_tools.grading.matching import Matching
from lecture_tools.grading.session import Step


def _own_names(*statements: ast.stmt) -> set[str]:
    return changed(*statements) - imports(*statements)


class Plan:
    """The running order for one submission. `m` and `t` index the master, `i` the submission."""

    def __init__(self, matching: Matching, only_verify: set[str]) -> None:
        self.matching, self.master, self.cells = matching, matching.master, matching.cells
        self.code = {m: parse(c.source).statements for m, c in enumerate(self.master) if c.is_code}
        self.tests = [t for t in self.code if self.master[t].role == "test"]
        self.idle = {t for t in self.tests if self.master[t].name in only_verify}
        self.sets = {m: _own_names(*self.code[m]) for m in self.code if self.master[m].is_filled_in}
        self.wanted = {t: self._wanted(t) for t in self.tests}
        self.written = {i: code for i in range(len(self.cells)) if (code := self._written(i))}
        # Where each answer is: in its own cell, or failing that, wherever its names are set.
        self.found = {m: self._find(m) for m in self.sets}

    def _wanted(self, t: int) -> dict[str, int]:
        """The answers that a test reads, each with the master cell that should set it."""
        names = used(*self.code[t]) | {"student_id"}
        return {name: m for m, sets in self.sets.items() if m < t for name in sets & names}

    def _is_shared(self, name: str) -> bool:
        return len({cells[name] for cells in self.wanted.values() if name in cells}) > 1

    def _written(self, i: int) -> Code | None:
        """The code that the student wrote in one cell, if any."""
        cell, m = self.cells[i], self.matching.places[i]
        if m is None:
            return parse(cell.source) if cell.is_code else None
        original = self.master[m]
        if original.is_filled_in:
            attempts = self.matching.attempts(m) if original.is_code else []
            # An answer turned into Markdown counts, unless there is also one in code.
            counted = [j for j in attempts if self.cells[j].is_code] or attempts
            return parse(cell.source) if i in counted else None
        is_repeat = original.role == "given" and m in self.matching.places[:i]
        if cell.is_code and original.is_code and (m in self.idle or is_repeat):
            return parse(cell.source)
        if not cell.is_code or cell.source == original.released:
            return None
        # What was handed out must not undo a correction that today's master has.
        today = _own_names(*self.code.get(m, ()))
        outdated = parse(cell.released).only(lambda statement: changed(statement) & today)
        return parse(cell.source).without(parse(original.source)).without(outdated)

    def _find(self, m: int) -> list[int]:
        def sets(code: Code) -> set[str]:  # a placeholder that is still there sets nothing
            return changed(*code.without(parse(self.master[m].released)).statements)

        found = [i for i in self.matching.attempts(m) if i in self.written][:1]
        names = {name for cells in self.wanted.values() for name in cells if cells[name] == m}
        for i in found:
            names -= sets(self.written[i])
        start = max((t for t in self.tests if t < m), default=-2)
        end = min((t for t in self.tests if t > m), default=m)
        section = [i for i, near in enumerate(self.matching.near) if start < near <= end]
        for i in section:
            if names and not found and self.matching.places[i] is None and i not in self.written:
                code = parse(self.cells[i].source)  # perhaps code, turned into Markdown
                if not code.broken and names & sets(code):
                    self.written[i] = code
        for name in sorted(names):
            places = section if self._is_shared(name) else [*section, *self.written]
            found += [i for i in places if i in self.written and name in sets(self.written[i])][:1]
        return found

    def _statements(self, cells: list[int]) -> list[ast.stmt]:
        return [s for i in cells if i in self.written for s in self.written[i].statements]

    def _answers(self, t: int) -> list[int]:
        """The master's answer cells that must have run before a test."""
        start = max((other for other in self.tests if other < t), default=-1)
        return sorted({*self.wanted[t].values(), *(m for m in self.sets if start < m < t)})

    def is_blank(self, t: int) -> bool:
        answers = sorted(m for name, m in self.wanted[t].items() if name != "student_id")
        answers = answers or self._answers(t)
        return bool(answers) and not self.found[answers[-1]]

    def typed(self, t: int) -> str:
        """The cells in which the student set the answers that a test reads."""
        names = self.wanted[t].keys() - {"student_id"}
        cells = {i for name in names for i in self.found[self.wanted[t][name]]}
        if t in self.idle:
            cells |= {i for i, code in self.written.items() if names & changed(*code.statements)}
        return "\n\n".join(self.cells[i].source for i in sorted(cells))[:3000]

    def steps(self) -> list[Step]:
        """The notebook from top to bottom, as the student left it."""
        return self._steps(list(range(len(self.cells))), late=[])

    def second_chance(self, failed: list[int]) -> list[Step]:
        """Another order, if one could help: the master's, with functions tested at the very end.

        It serves a student who moved cells, or who put a helper or a mended function further down.
        """
        order = sorted(range(len(self.cells)), key=self.matching.near.__getitem__)
        late = [t for t in failed if t not in self.idle and self._is_mended_below(t, order)]
        return self._steps(order, late) if late or (failed and order != sorted(order)) else []

    def _is_mended_below(self, t: int, order: list[int]) -> bool:
        # Only for functions: two tries at a value would be two guesses at a multiple choice.
        m = max(self.wanted[t].values(), default=t)
        names = {name for name, cell in self.wanted[t].items() if cell == m}
        if not names or names - functions(*self.code[m]) or any(map(self._is_shared, names)):
            return False
        later = self._statements(order[self._position(t, order) :])
        needs = names | used(*self._statements(self.found[m]))
        return bool(needs & changed(*later)) and not names & imports(*later)

    def _position(self, t: int, order: list[int]) -> int:
        """Just after the student's copy of the test or, with none, where its question ends."""
        places, answers = [self.matching.places[i] for i in order], self._answers(t)
        own = [order.index(i) for m in answers for i in self.found[m]]
        if (self.is_blank(t) or not own) and t - 1 in places:
            own.append(places.index(t - 1))  # with no answer to follow, follow the blank
        earlier = [m for m in self.sets if m not in answers and m < max(answers, default=0)]
        others = {*earlier, *range(t + 1, len(self.master))} - set(self.tests)
        start = max(own, default=0)
        ends = (k for k in range(start, len(order)) if k not in own and places[k] in others)
        end = next(ends, len(order))
        return max((k + 1 for k in range(start, end) if places[k] == t), default=end)

    def _steps(self, order: list[int], late: list[int]) -> list[Step]:
        """The student's cells and the tests, each after every given cell that stands above it."""
        run = [t for t in self.tests if t not in self.idle and not self._reads_another_answer(t)]
        positions = {t: len(order) if t in late else self._position(t, order) for t in run}
        wanted: list[tuple[int, Step | None]] = []
        for k in range(len(order) + 1):
            wanted += [(t, self._test(t)) for t in positions if positions[t] == k]
            wanted += [self._own(i) for i in order[k : k + 1]]
        given, steps = list(filter(None, map(self._given, self.code))), []
        for place, step in wanted:
            while given and given[0].cell <= place:
                steps.append(given.pop(0))
            steps += [step] if step else []
        return steps

    def _reads_another_answer(self, t: int) -> bool:
        return any(self._is_shared(n) and not self.found[m] for n, m in self.wanted[t].items())

    def _own(self, i: int) -> tuple[int, Step | None]:
        """A submitted cell's place in the master, and the step for what was written in it."""
        m = max((m for m in self.found if i in self.found[m]), default=self.matching.near[i])
        code = self.written.get(i)
        return m, code and Step("student", i, code, self._question(m), self._number(i))

    def _number(self, i: int) -> int:
        return sum(cell.is_code and bool(cell.source) for cell in self.cells[: i + 1])

    def _test(self, t: int) -> Step:
        test = self.master[t]
        hidden = assigned(*self.code[t]) - assigned(*parse(test.released).statements)
        return Step("test", t, parse(test.source), test.name, hidden_names=frozenset(hidden))

    def _given(self, m: int) -> Step | None:
        """A set-up cell, or the starter code of an answer cell that the student left alone."""
        code, places = parse(self.master[m].released), self.matching.places
        if self.master[m].role == "given":
            number = self._number(places.index(m)) if m in places else 0
            return Step("set-up", m, code.only(self._is_needed), self._question(m), number)
        if m not in self.sets or self.matching.attempts(m):
            return None
        elsewhere = changed(*self._statements(self.found[m]))
        return Step("stub", m, code.only(lambda s: not changed(s) & elsewhere), self._question(m))

    def _is_needed(self, given: ast.stmt) -> bool:
        """`solved` cannot be answered here, so what it guards runs only if another cell uses it."""
        if not (isinstance(given, ast.If) and re.search(r"\bsolved\(", ast.unparse(given.test))):
            return True
        tests = (self.code[t] for t in self.tests)
        cells = [*(code.statements for code in self.written.values()), *tests]
        lacking = (used(*statements) - assigned(*statements) for statements in cells)
        return any(changed(given) & names for names in lacking)

    def _question(self, m: int) -> str:
        """The question that a place in the master belongs to."""
        return next((cell.name for cell in self.master[max(m, 0) :] if cell.is_question), "")
