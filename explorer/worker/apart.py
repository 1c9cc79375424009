"""Run the app's own slow work in another process, which can be ended in the middle of a solver."""

import atexit
import os
import pickle
import queue
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, Any, TypeVar, cast

from explorer.models.errors import InputError
from explorer.worker.jobs import Monitor
from explorer.worker.launching import command_for
from explorer.worker.learners.process_group import APART, ProcessGroup
from explorer.worker.learners.protocol import MessageKind, receive, send

T = TypeVar("T")

_GREETING = b"pac-explorer solver\n"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_TICK_SECONDS = 0.03
_MOST_IDLE = 2


class _Helper:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.popen = subprocess.Popen(
            command_for(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**_ONE_THREAD, **os.environ},
            **APART,
        )
        self._group = ProcessGroup(self.popen.pid)
        self.replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._read, name="solver pipe", daemon=True).start()

    def ask(self, request: object) -> None:
        with suppress(OSError):  # If it has ended, the reader says so.
            _send(cast(IO[bytes], self.popen.stdin), request)

    def end(self) -> None:
        self._group.end_all()
        self.popen.kill()
        self.popen.wait()
        with suppress(OSError):
            cast(IO[bytes], self.popen.stdin).close()

    def _read(self) -> None:
        with suppress(EOFError, OSError, ValueError), cast(IO[bytes], self.popen.stdout) as pipe:
            while pipe.readline() not in (_GREETING, b""):
                pass
            while True:
                self.replies.put(pickle.loads(receive(pipe)[1]))
        ended = "The solver's process ended without an answer. Memory may have run out."
        self.replies.put(("error", InputError(ended)))


_idle: list[_Helper] = []
"""Kept for the next call, since loading SciPy takes longer than most games."""


def run_apart(work: Callable[..., T], arguments: tuple[object, ...], monitor: Monitor) -> T:
    """Call `work(*arguments, publish)` there. If the monitor raises, the process is ended."""
    helper = _idle_helper() or _Helper()
    try:
        helper.ask((work, arguments))
        kind, value = "so far", None
        while kind == "so far":
            monitor()
            with suppress(queue.Empty):
                kind, value = helper.replies.get(timeout=_TICK_SECONDS)
                if kind == "so far" and helper.replies.empty():
                    monitor.publish(value)
    except BaseException:
        helper.end()
        raise
    if len(_idle) < _MOST_IDLE:
        _idle.append(helper)
    else:
        helper.end()
    if kind == "error":
        raise cast(Exception, value)
    return cast(T, value)


def _idle_helper() -> _Helper | None:
    with suppress(IndexError):
        while True:
            helper = _idle.pop()
            if helper.owner != os.getpid():  # A forked copy of the app must start its own.
                continue
            if helper.popen.poll() is None:
                return helper
            helper.end()
    return None


@atexit.register
def end_idle() -> None:
    while helper := _idle_helper():
        helper.end()


def _send(pipe: IO[bytes], message: object) -> None:
    send(pipe, MessageKind.REQUEST, pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # HiGHS may print.

    def reply(kind: str, value: object) -> None:
        _send(replies, (kind, value))

    replies.write(b"\n" + _GREETING)
    with suppress(EOFError):
        while True:
            work, arguments = pickle.loads(receive(requests)[1])
            try:
                reply("result", work(*arguments, partial(reply, "so far")))
            except Exception as error:
                reply("error", error)
