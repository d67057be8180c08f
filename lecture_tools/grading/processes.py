"""Start a submission's process, hear from it, hold it to its limits, and end all that it starts."""

import ctypes
import json
import multiprocessing
import os
import secrets
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil

Event = dict[str, Any]  # a line of JSON from the process

# A fork server keeps its imports and has never seen a key. Windows cannot fork, and macOS's
# libraries do not survive it.
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
MAX_FILE_BYTES, MAX_EVENT_BYTES = 100 * 2**20, 2**22
WAITING = 3  # a cell that sleeps, or that shares its core, may take this many times its limit

_KEPT = (
    "PATH HOME USERPROFILE APPDATA LOCALAPPDATA SYSTEMROOT WINDIR COMSPEC PATHEXT TEMP TMP TMPDIR "
    "PYTHONHOME PYTHONPATH PYTHONUSERBASE LD_LIBRARY_PATH CONDA_PREFIX MPLCONFIGDIR XDG_CACHE_HOME "
    "WINEPREFIX WINEDLLOVERRIDES OPENBLAS_CORETYPE"
)
_POLL_SECONDS = 0.05
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36


@contextmanager
def clean_environment(imports: list[str]) -> Iterator[None]:
    """Start processes inside this, so that no token or password reaches a submission."""
    variables = {
        **{name: os.environ[name] for name in _KEPT.split() if name in os.environ},
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        # For the notebook that calls an installer from Python, not from a `!` line.
        **dict.fromkeys(("PIP_NO_INDEX", "PIP_DRY_RUN", "UV_OFFLINE", "CONDA_DRY_RUN"), "1"),
        **{"MPLBACKEND": "Agg", "PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1", "PYTHONUTF8": "1"},
    }
    with patch.dict(os.environ, variables, clear=True):
        if START_METHOD == "forkserver":
            forkserver.set_forkserver_preload([*imports, f"{__package__}.warm"])
            usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # for the server to inherit
            forkserver.ensure_running()
            signal.signal(signal.SIGINT, usual)
        yield


@cache
def font_list() -> dict[str, Path]:
    """matplotlib's list of fonts, which a new Python would otherwise spend seconds making."""
    if START_METHOD == "forkserver":
        return {}
    import matplotlib.font_manager

    return {path.name: path for path in Path(matplotlib.get_cachedir()).glob("fontlist-*.json")}


class Line:
    """The socket between the two processes. Each event starts with a random token, so that
    nothing a student prints or writes to a file descriptor is taken for one."""

    def __init__(self, end: socket.socket, token: str) -> None:
        self.end, self.token, self._rest = end, token, b""

    def send(self, **event: object) -> None:
        text = json.dumps(event, default=lambda array: array.tolist())
        self.end.sendall(f"\n{self.token}{text}\n".encode())

    def receive(self) -> list[Event]:
        """The events that the next read completes."""
        if not (data := self.end.recv(2**16)):
            raise ConnectionError
        *lines, self._rest = (self._rest[-MAX_EVENT_BYTES:] + data).split(b"\n")
        token = self.token.encode()
        return [json.loads(line[len(token) :]) for line in lines if line.startswith(token)]


def detach(line: Line, megabytes: float) -> None:
    """Cut this process off from all but `line`, and cap its files and its memory."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the grader, which then tidies up
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if sys.platform == "win32":
        return
    import resource

    os.closerange(3, line.end.fileno())
    os.closerange(line.end.fileno() + 1, 2**16)
    os.setsid()
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MAX_FILE_BYTES}
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # so that no daemon can hide
        limits[resource.RLIMIT_DATA] = psutil.Process().memory_info().data + int(megabytes * 2**20)
    for kind, most in limits.items():
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(kind, (most, most))


class Child:
    """A process that calls `run(orders, line)`. `close` leaves nothing that it started."""

    def __init__(self, run: Callable[..., None], orders: object) -> None:
        (ours, theirs), token = socket.socketpair(), secrets.token_hex(16)
        context: Any = multiprocessing.get_context(START_METHOD)
        self.process = context.Process(target=run, args=(orders, Line(theirs, token)))
        with theirs:
            self.process.start()
        self.line, self.family = Line(ours, token), set[psutil.Process]()
        self.since = self.looked = float("inf")  # no clock runs while Python starts
        self.worked, self.timed = 0.0, set[object]()

    def start_clock(self, *part: object) -> None:
        """Each cell, and each try of an answer, has one clock of its own."""
        if part not in self.timed:
            self.timed.add(part)
            self.since = self.looked = time.monotonic()
            self.worked = 0.0

    def reply(self, **answer: object) -> None:
        self.line.end.settimeout(10)
        with suppress(OSError):  # the process has died, which the next read will show
            self.line.send(**answer)

    def events(self, seconds: float, megabytes: float) -> Iterator[Event]:
        """What it sends, and a "pause" after each read, until it has to be "stopped"."""
        why = ""
        while not why:
            self.line.end.settimeout(_POLL_SECONDS)
            try:
                yield from self.line.receive()
            except TimeoutError:
                why = "" if self.process.is_alive() else "crashed"
            except OSError:
                why = "crashed"
            yield {"event": "pause"}
            if time.monotonic() > self.looked + _POLL_SECONDS:
                why = why or self._excess(seconds, megabytes)
        yield {"event": "stopped", "why": why}

    def _excess(self, seconds: float, megabytes: float) -> str:
        """The limit that has been passed, if any. Time is the processor's, whatever the load."""
        memory = work = 0.0
        for process in self._members():
            with suppress(psutil.Error):
                memory += process.memory_info().rss
                work += sum(process.cpu_times()[:2])
        self.looked, self.worked = time.monotonic(), self.worked or work
        if memory > megabytes * 2**20:
            return "memory limit"
        is_over = work - self.worked > seconds or self.looked - self.since > WAITING * seconds
        return "time limit" if is_over else ""

    def _members(self) -> set[psutil.Process]:
        with suppress(psutil.Error):
            top = psutil.Process(self.process.pid)
            self.family |= {top, *top.children(recursive=True)}
        return self.family

    def close(self) -> None:
        family = self._members()
        if sys.platform != "win32":  # confined, nothing can leave this group
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        self.process.join()
        psutil.wait_procs(family, timeout=5)
        self.line.end.close()
