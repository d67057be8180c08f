"""Judge what one submission's process sent out. This runs in the grader, which holds the keys."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

from lecture_helpers.exercises import ByHand, Verdict
from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.catalogue import card_for, questions, variant
from lecture_helpers.exercises.compare import Plain, plain
from lecture_helpers.exercises.judge import judge, settle
from lecture_helpers.exercises.question import Question
from lecture_helpers.exercises.views import statement
from lecture_tools import editions
from lecture_tools.grading.homework import Homework

Attempts = dict[str, tuple[str, Plain]]  # at "check", "list" or "verify": the ID and the attempt
SEARCHED = 200  # how many of a stream's problems are tried for the one that a student saw
_NO_KEY = ("kind", "text", "given", "header", "parts", "cases", "forbidden")
_DECIDES = ("kind", "cases", "expected", "forbidden", "options")  # besides a number's seals
_card_of = lru_cache(maxsize=256)(Question.card)


class Examiner:
    """Raises ValueError if `text`, which is the submission's, names an edition that is not ours.

    `corrected` gathers the questions whose change since release bears on this submission.
    """

    def __init__(self, homework: Homework, text: str = "") -> None:
        self.homework, self.files = homework, homework.question_files
        self.seeds = {f: (*editions.seeds(path.parent).values(),) for f, path in self.files.items()}
        calls = (call for call in editions.EDITION.findall(text) if call[0] in self.files)
        self.editions = {call[0]: editions.read_call(self.seeds[call[0]], *call) for call in calls}
        self.corrected: set[str] = set()
        self.card = cache(self._card)

    def _card(self, name: str, student: str, final: bool = True) -> Card:
        """Today's key to the question that this student was asked."""
        file, _, short = name.rpartition(".")
        question = questions(self.files[file])[short]
        question = question if file in self.editions else question.first_release or question
        if not isinstance(question, ByHand):
            return _card_of(question, secret="".join(self.seeds[file][-1:]) if final else None)
        if "given" not in (seen := self._released(name, student)):
            return question.card(student)
        stream = "pool", self.editions[file].seed, variant(name, student, editions.POOL)
        return _card_for(question, stream, _numbers(seen["text"], seen["given"])) or seen

    def _released(self, name: str, student: str) -> Card:
        """What `check` judged by, in this notebook. It is empty for a question added since."""
        file, _, short = name.rpartition(".")
        cards = self.editions[file].cards if file in self.editions else {}
        return card_for(name, cards.get(short, {}), student, True)

    def blind_card(self, name: str, student: str) -> Card:
        """All that the submission's process may know of a question."""
        try:
            return {k: v for k, v in self.card(name, student).items() if k in _NO_KEY}
        except (KeyError, ValueError):  # not a question of this homework
            return {}

    def verdict(self, name: str, attempts: Attempts) -> Verdict:
        """By today's key. A number that `check` accepted before a correction keeps its points."""
        student, now = attempts.get("verify") or attempts.get("list") or attempts["check"]
        checked_by, at_check = attempts.get("check", (None, None))
        card = self.card(name, student)
        public = card if card["kind"] == "number" else self.card(name, student, final=False)

        def settled(card: Card) -> Verdict:
            """The verdict in the student's own hand-in list, with nothing held back."""
            if checked_by != student or "verify" in attempts:
                return judge(card, now)
            # A sealed choice is picked by what the student saw, and never by its key.
            seen = public if card["kind"] == "choice" else card
            before = judge(seen, at_check)
            return judge(card, at_check if settle(before, judge(seen, now)) is before else now)

        today, released = settled(card), self._released(name, student)
        if released.get("kind") == card["kind"] == "number":
            if (promised := settled(released)).share != today.share:
                self.corrected.add(name)
            return max(today, promised, key=lambda verdict: verdict.share)
        edition = self.editions.get(name.rpartition(".")[0])
        if edition and edition.seed and any(released.get(f) != public.get(f) for f in _DECIDES):
            self.corrected.add(name)
        return today

    def asked(self, name: str, ids: list[str]) -> str:
        """A by-hand question as it was shown for the last of these IDs."""
        card = self.card(name, "".join(ids[-1:]))
        return statement(card).text if "given" in card else ""


def _numbers(text: str, given: object) -> str:
    return str([re.findall(r"\d+", text), plain(given)])


@lru_cache(maxsize=4096)
def _card_for(question: ByHand, stream: tuple[str, str, int], numbers: str) -> Card:
    """A corrected answer changes which draws are fair, so today's pool may hold other numbers."""
    for problem in islice(question.problems(*stream), SEARCHED):
        if _numbers(problem.text, problem.given) == numbers:
            problem = problem if problem.is_fair() else replace(problem, mistakes={})
            return question.card() | problem.card()
    return {}
