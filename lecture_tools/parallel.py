"""Do slow jobs side by side, under a progress bar."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from tqdm import tqdm

Job = TypeVar("Job")
Done = TypeVar("Done")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each(
    work: Callable[[Job, Event], Done], jobs: Collection[Job], title: str, at_once: int = CORES
) -> list[Done]:
    """Call `work(job, stopped)` for each job. A failure or Ctrl+C sets `stopped` for the rest."""
    stopped = Event()
    with ThreadPoolExecutor(at_once) as threads:
        try:
            return list(tqdm(threads.map(lambda job: work(job, stopped), jobs), title, len(jobs)))
        finally:
            stopped.set()
