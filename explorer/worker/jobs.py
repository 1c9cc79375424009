"""Background jobs whose results are filed under the job, so a stale one is never looked up."""

import asyncio
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Protocol, TypeVar, TypeVarTuple, cast

from explorer.models.errors import NoExactLaw
from explorer.models.laws.law import Checkpoint, Law

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
T_co = TypeVar("T_co", covariant=True)

_RESULTS_KEPT = 16
_SMALL_LAW, _SPARE_VALUES_KEPT = 20_000, 1_000_000
"""Limits on the values kept of laws no longer on show. One law can have four million."""
_PAUSE_AFTER_ABANDONING = 0.2
"""During a drag, jobs that cannot keep up wait for it to rest, rather than fight it for a core."""


@dataclass(frozen=True)
class Monitor:
    """A job calls this as its checkpoint, and may publish what it knows so far."""

    checkpoint: Checkpoint = lambda: None
    publish: Callable[[object], None] = lambda so_far: None

    def __call__(self) -> None:
        self.checkpoint()

    @property
    def watched(self) -> bool:
        """Whether anyone sees what is published. If not, a job has no reason to pace itself."""
        return self.publish is not Monitor.publish


class Job(Protocol[T_co]):
    """A frozen request. Equal jobs give equal results."""

    def __call__(self, monitor: Monitor, /) -> T_co: ...
    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class _Call:
    work: Callable[..., object]
    arguments: tuple[object, ...]

    def __call__(self, monitor: Monitor) -> object:
        return self.work(*self.arguments, monitor)


def as_job(work: Callable[[*Arguments, Monitor], T]) -> Callable[[*Arguments], Job[T]]:
    """Calling the result with all but the monitor gives a job. The arguments must be hashable."""
    return lambda *arguments: cast("Job[T]", _Call(work, arguments))


@dataclass(frozen=True)
class Unavailable:
    reason: str
    skipped: bool = False
    so_far: object = None


@dataclass(frozen=True)
class Pending:
    so_far: object = None


def partial_of(answer: T | Unavailable | Pending) -> T | None:
    """The result, or else the last that the job published."""
    return cast("T | None", answer.so_far) if isinstance(answer, Unavailable | Pending) else answer


class Results(Protocol):
    def __call__(self, job: Job[T], /) -> T | Unavailable | Pending: ...


def compute_now(job: Job[T], monitor: Monitor | None = None) -> T | Unavailable:
    try:
        return job(monitor or Monitor())
    except NoExactLaw as refusal:
        return Unavailable(str(refusal))


class _Abandoned(Exception):
    pass


def compute_until(job: Job[T], deadline: float) -> T | Unavailable | Pending:
    """The deadline is a reading of `time.monotonic`."""
    latest: deque[object] = deque([None], maxlen=1)

    def checkpoint() -> None:
        time.sleep(0)
        if time.monotonic() > deadline:
            raise _Abandoned

    try:
        checkpoint()
        return compute_now(job, Monitor(checkpoint, latest.append))
    except _Abandoned:
        return Pending(latest[0])


def looking_up(known: Mapping[Job[object], object]) -> Results:
    def look_up(job: Job[T]) -> T | Unavailable | Pending:
        return cast(T, known.get(job, Pending()))

    return look_up


class Background:
    """Runs the jobs that are wanted now, and abandons the rest."""

    def __init__(
        self,
        executor: Executor,
        on_result: Callable[[], None],
        on_error: Callable[[BaseException], None],
    ) -> None:
        self._executor = executor
        self._on_result = on_result
        self._on_error = on_error
        self._hesitating = False
        self._wanted: dict[Job[object], None] = {}
        self._so_far: dict[Job[object], object] = {}
        self._running: dict[Job[object], tuple[asyncio.Future[object], threading.Event]] = {}
        self._results: OrderedDict[Job[object], object] = OrderedDict()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def want(self, jobs: Iterable[Job[object]]) -> None:
        wanted = self._wanted = dict.fromkeys(jobs)
        unfinished = [job for job in self._running if job not in wanted]
        for job in unfinished:
            future, abandoned = self._running.pop(job)
            self._so_far.pop(job, None)
            abandoned.set()
            future.cancel()
        for job in wanted:
            if job in self._results:
                self._results.move_to_end(job)
            elif job not in self._running:
                self._start(job, _PAUSE_AFTER_ABANDONING if unfinished else 0)
        self._hesitating = bool(unfinished)

    def skip(self) -> None:
        """Give up on what is running, and do not start it again until `retry`."""
        for job in self._running:
            self._results[job] = Unavailable(
                "The exact law was skipped.", True, self._so_far.get(job)
            )
        self.want([])

    def retry(self) -> None:
        for job in [
            job
            for job, result in self._results.items()
            if isinstance(result, Unavailable) and result.skipped
        ]:
            del self._results[job]

    def forget(self) -> None:
        self._results.clear()

    def has_begun(self, job: Job[object]) -> bool:
        return job in self._running or job in self._results

    async def settle(self, jobs: Iterable[Job[object]], seconds: float) -> None:
        """Give these jobs a moment, so that a quick one never shows as pending."""
        futures = [self._running[job][0] for job in jobs if job in self._running]
        if futures and not self._hesitating:
            await asyncio.wait(futures, timeout=seconds)

    def results(self) -> Results:
        """A snapshot that another thread may read."""
        partial = {job: Pending(so_far) for job, so_far in self._so_far.items()}
        return looking_up({**partial, **self._results})

    def _drop_oldest(self) -> None:
        spare = {
            job: len(result.steps) if isinstance(result, Law) else 0
            for job, result in self._results.items()
            if job not in self._wanted
        }
        values = sum(spare.values())
        for job, size in spare.items():
            too_heavy = size > _SMALL_LAW and values > _SPARE_VALUES_KEPT
            if too_heavy or len(self._results) > _RESULTS_KEPT:
                del self._results[job]
                values -= size

    def _start(self, job: Job[object], pause: float) -> None:
        abandoned, loop = threading.Event(), asyncio.get_running_loop()

        def checkpoint() -> None:
            time.sleep(0)  # Offers the GIL to the interface thread.
            if abandoned.is_set():
                raise _Abandoned

        def note(so_far: object) -> None:
            if not abandoned.is_set() and job in self._running:
                self._so_far[job] = so_far
                self._on_result()

        def publish(so_far: object) -> None:
            checkpoint()
            loop.call_soon_threadsafe(note, so_far)

        def work() -> object:
            abandoned.wait(pause)
            checkpoint()
            return compute_now(job, Monitor(checkpoint, publish))

        def file(future: asyncio.Future[object]) -> None:
            error = None if future.cancelled() else future.exception()
            if abandoned.is_set():
                return
            del self._running[job]
            self._so_far.pop(job, None)
            self._results[job] = Unavailable(f"It failed: {error}") if error else future.result()
            self._drop_oldest()
            if error:
                self._on_error(error)
            self._on_result()

        future = asyncio.wrap_future(self._executor.submit(work))
        future.add_done_callback(file)
        self._running[job] = (future, abandoned)
