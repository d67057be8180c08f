"""Compile question files to the cards that students get.

An edition is a secret seed, kept beside the question files, from which the pools of by-hand
problems and the hidden cases are drawn. A released notebook carries its cards, signed with the
seed, so the grader can tell both its edition and what its student was shown.
"""

import base64
import hashlib
import hmac
import json
import re
import secrets
import tomllib
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lecture_helpers.exercises import ByHand, Example
from lecture_helpers.exercises.attempt import Card
from lecture_helpers.exercises.catalogue import questions
from lecture_helpers.exercises.question import Question
from lecture_helpers.files import save

POOL = 100
SEEDS = "seeds.toml"
MAX_CARDS_BYTES = 50 * 2**20
EDITION = re.compile(  # a file's name, then perhaps a signature and cards, however it is laid out
    r"""(?m)^edition\(\s*["']([\w.]+)["'](?:,\s*["'](\w*)["'],\s*["']([^"']*)["'])?[^()]*\)"""
)
_ABOUT = "# One seed for each title that this course has had. Keep it with the masters.\n"


class Edition(NamedTuple):
    """The seed and cards that a notebook was released with. A master's own line has neither."""

    seed: str
    cards: dict[str, Card]


def seeds(folder: Path) -> dict[str, str]:
    """Each title's seed."""
    path = folder / SEEDS
    return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}


def seed_for(folder: Path, title: str) -> str:
    """A course under a new title gets a seed of its own. The old ones stay, for grading."""
    if title not in seeds(folder):
        path = folder / SEEDS
        line = f'{json.dumps(title, ensure_ascii=False)} = "{secrets.token_hex(16)}"\n'
        before = path.read_text("utf-8-sig").rstrip() + "\n" if path.exists() else _ABOUT
        save(path, (before + line).encode())
        print(f"This course has a new seed, in {path}. Keep that file: grading needs it.")
    return seeds(folder)[title]


def code(seed: str) -> str:
    return hashlib.sha256(f"edition {seed}".encode()).hexdigest()[:8]


def _signature(seed: str, file: str, cards: bytes) -> str:
    return hmac.new(seed.encode(), file.encode() + cards, "sha256").hexdigest()[:16]


def public_cards(path: Path, seed: str | None = None) -> bytes:
    """A file's cards as JSON. With a seed, each by-hand question has a pool."""

    def card(question: Question) -> Card:
        found = question.card()
        if isinstance(question, ByHand) and seed:
            pool = [question.problem("pool", seed, n) for n in range(POOL)]
            return found | {"pool": [p.card(f"{code(seed)} {n}") for n, p in enumerate(pool)]}
        if isinstance(question, ByHand | Example):  # these need code, which only open files give
            run = question.make if isinstance(question, ByHand) else found.pop("inspect")
            package, _, topic = run.__module__.partition(".")
            found |= {"topic": topic} if package == "practice" else {}
        if question.first_release and not seed:
            found["first_release"] = card(question.first_release)
        return found

    cards = {}
    for name, question in questions(path).items():
        try:
            cards[name] = card(question)
        except Exception as error:  # this runs the author's own functions
            raise ValueError(f"{path.name}, in the question {name}: {error}") from error
    text = json.dumps(cards, ensure_ascii=False, default=lambda array: array.tolist())
    return f"{text}\n".encode()


def edition_call(file: str, path: Path, title: str) -> str:
    """The line that brings a file's cards into a released notebook."""
    seed = seed_for(path.parent, title)
    cards = public_cards(path, seed)
    packed = base64.b64encode(zlib.compress(cards, 9)).decode()
    return f'edition("{file}", "{_signature(seed, file, cards)}", "{packed}")'


@lru_cache(maxsize=16)
def read_call(known: tuple[str, ...], file: str, signed: str, packed: str) -> Edition:
    """Read what `EDITION` found. Raises ValueError unless a `known` seed signed it."""
    if not signed:
        return Edition("", {})
    with suppress(ValueError, zlib.error):
        cards = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_CARDS_BYTES)
        for seed in known:
            if _signature(seed, file, cards) == signed:
                return Edition(seed, json.loads(cards))
    raise ValueError(
        "The folded cell that holds its questions has been changed, or they were drawn from a "
        "seed that is not beside this master."
    )
