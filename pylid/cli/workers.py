"""One function over a stream of items, in several processes, with the results in order."""

from __future__ import annotations

import itertools
import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from pylid.errors import PylidError

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], count: int, warn: Callable[[str], None]
) -> Iterator[Result]:
    """`map`. Each process holds one item at a time, which bounds memory.

    The standard pools share one pipe among their processes, and hang if one dies while writing.
    """
    with ExitStack() as stack:
        rest = iter(items)
        first = list(itertools.islice(rest, count))
        busy = deque(stack.enter_context(closing(_Worker(work, warn))) for _ in first)
        for worker, item in zip(busy, first, strict=True):
            worker.begin(item)
        for item in rest:
            result = busy[0].result()
            busy[0].begin(item)
            busy.rotate(-1)
            yield result
        for worker in busy:
            yield worker.result()


class _Worker(Generic[Item, Result]):
    def __init__(self, work: Callable[[Item], Result], warn: Callable[[str], None]) -> None:
        self._work, self._warn = work, warn
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy open files and locks
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # Sent later, or `start` would wait for the process to read it, with Ctrl-C ignored.
        self._unsent: list[object] = [self._work]
        # Ctrl-C reaches every process of the terminal, and only this one should answer it.
        previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, previous)
            theirs.close()

    def begin(self, item: Item) -> None:
        self._item = item
        with suppress(OSError):  # `result` finds that the process is gone
            for message in (*self._unsent, item):
                self._pipe.send(message)
        self._unsent = []

    def result(self, retry: bool = True) -> Result:
        try:
            result: Result | Exception = self._pipe.recv()
        except (EOFError, OSError):
            if not retry:
                raise PylidError("two workers died on the same records; is memory short?") from None
            self._warn("a worker died; its records are labelled again")
            self.close()
            self._start()
            self.begin(self._item)
            return self.result(retry=False)
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass this on
    with suppress(EOFError, OSError):  # the command has ended
        work = pipe.recv()
        while True:
            item = pipe.recv()
            try:
                result = work(item)
            except Exception as error:
                result = error
            pipe.send(result)
