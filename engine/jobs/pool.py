"""Starts worker processes, lends them out and replaces those that end."""

import itertools
import multiprocessing
import os
import threading
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from engine.jobs.channel import send
from engine.jobs.job import Job, Shared, Stopped
from engine.jobs.worker import Kept, Order, serve

_MOST_WORKERS = 8
_SECONDS_BEFORE_AN_EXTRA_WORKER = 0.5


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, _MOST_WORKERS)


class Worker:
    def __init__(self, warm: tuple[str, ...]) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.connection, theirs = spawn.Pipe()
        self.process = spawn.Process(target=serve, args=(theirs, warm), daemon=True)
        self.process.start()
        theirs.close()
        self._tokens: WeakKeyDictionary[Shared[Any], int] = WeakKeyDictionary()
        self._fresh_tokens = itertools.count()

    def start(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        new: dict[int, Any] = {}

        def portable(argument: Any) -> Any:
            if isinstance(argument, Job):
                return Job()
            if not isinstance(argument, Shared):
                return argument
            if argument not in self._tokens:
                self._tokens[argument] = next(self._fresh_tokens)
                new[self._tokens[argument]] = argument.value
            return Kept(self._tokens[argument])

        sent = tuple(map(portable, arguments))
        send(self.connection, Order(function, sent, new, frozenset(self._tokens.values())))

    def end(self) -> None:
        self.process.kill()
        self.process.join()


class Pool:
    """Keeps `count` workers. A job that finds none free gets an extra one, so no job waits on a long one."""

    def __init__(self, count: int, warm: tuple[str, ...]) -> None:
        self.count = count
        self._warm = warm
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._waiting = 0
        self._closed = False
        self._changed = threading.Condition()

    @property
    def process_ids(self) -> list[int | None]:
        return [worker.process.pid for worker in self._all]

    def fill(self) -> None:
        with self._changed:
            for worker in [worker for worker in self._idle if not worker.process.is_alive()]:
                self._idle.remove(worker)
                self._discard(worker)
            while len(self._all) < self.count and not self._closed:
                self._idle.insert(0, self._spawn())

    def borrow_if_free(self) -> Worker | None:
        with self._changed:
            self.fill()
            return self._idle.pop() if len(self._idle) > self._waiting else None

    def borrow(self) -> Worker:
        with self._changed:
            self.fill()
            self._waiting += 1
            self._changed.wait_for(lambda: self._idle, _SECONDS_BEFORE_AN_EXTRA_WORKER)
            self._waiting -= 1
            if self._closed:
                raise Stopped
            return self._idle.pop() if self._idle else self._spawn()

    def give_back(self, worker: Worker) -> None:
        with self._changed:
            if self._closed or len(self._idle) >= self.count:
                self._discard(worker)
            else:
                self._idle.append(worker)
                self._changed.notify()

    def replace(self, worker: Worker) -> None:
        with self._changed:
            self._discard(worker)
            self.fill()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for worker in self._all:
                worker.end()
            while self._idle:
                self._discard(self._idle.pop())

    def _spawn(self) -> Worker:
        self._all.append(Worker(self._warm))
        return self._all[-1]

    def _discard(self, worker: Worker) -> None:
        worker.end()
        worker.connection.close()
        self._all.remove(worker)
