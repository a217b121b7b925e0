"""What runs inside a worker process."""

import importlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from engine.jobs.channel import receive, send
from engine.jobs.job import Job
from engine.notes import FourfoldError

_SECONDS_BETWEEN_REPORTS = 0.05


@dataclass(frozen=True)
class Kept:
    """Stands for a shared argument that the worker holds."""

    token: int


@dataclass(frozen=True)
class Order:
    """A task, the shared arguments that are new to this worker, and the tokens of all it should keep."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    new: dict[int, Any]
    keep: frozenset[int]


@dataclass(frozen=True)
class Progress:
    done: float
    text: str


@dataclass(frozen=True)
class Outcome:
    result: Any = None
    error: Exception | None = None


def use_one_thread() -> None:
    """Call before NumPy loads. Work is spread by process, and sums then do not depend on the core count."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"


class _ReportingJob(Job):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reported = 0.0

    def progress(self, done: float, text: str = "") -> None:
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            send(self._connection, Progress(done, text))


def serve(connection: Connection, warm: tuple[str, ...]) -> None:
    """Runs orders until the connection closes, and imports the `warm` modules while there is none."""
    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    cold = list(warm)
    kept: dict[int, Any] = {}
    try:
        while True:
            while cold and not connection.poll():
                importlib.import_module(cold.pop(0))
            send(connection, _carry_out(receive(connection), kept, _ReportingJob(connection)))
    except (EOFError, ConnectionError):
        return


def _carry_out(order: Order, kept: dict[int, Any], job: Job) -> Outcome:
    kept.update(order.new)
    for token in kept.keys() - order.keep:
        del kept[token]
    arguments = [
        kept[a.token] if isinstance(a, Kept) else job if isinstance(a, Job) else a for a in order.arguments
    ]
    try:
        return Outcome(order.function(*arguments))
    except MemoryError:
        return Outcome(
            error=FourfoldError("Memory ran out. Close other programs, or use fewer rows or columns.")
        )
    except Exception as error:
        # A traceback cannot be pickled, so it travels as text.
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return Outcome(error=error)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
