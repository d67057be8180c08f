"""Imported once by the process that forks the submissions, so that each starts at once."""

import contextlib
import gc

import matplotlib.backends.backend_agg
import matplotlib.pyplot  # noqa: F401

import lecture_helpers
from lecture_helpers import cli, exercises  # noqa: F401  (each child imports the cli script)
from lecture_helpers.course import workspace  # noqa: F401
from lecture_tools.grading import confinement, session

for package in (lecture_helpers, exercises):
    for name in set(package.__all__) - {"demos"}:
        getattr(package, name)
session.prepare()
with contextlib.suppress(Exception):  # the probe will say what is missing
    confinement.readable()
    confinement.system_calls()
    import py_landlock  # noqa: F401
gc.freeze()  # or each child's first collection would copy the whole heap
