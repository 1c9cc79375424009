"""An open scene: it takes edits, keeps the worker busy and hands finished frames to a view."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from explorer.labs import edits
from explorer.labs.controls import Edit as Edit
from explorer.labs.history import History
from explorer.labs.lab import Frame
from explorer.labs.registry import LABS, compose
from explorer.labs.scene import EXPERIMENT_TAB, AnyScene, Scene
from explorer.worker.jobs import Background
from explorer.worker.sampling import stream_runs

T = TypeVar("T")

_FRAME_SECONDS = 1 / 30
_WAIT_FOR_LAWS_SECONDS = 0.12


class LiveScene:
    """Make it inside a running event loop, and `close` it before the loop ends."""

    def __init__(self, scene: AnyScene, running: bool) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_frame: Callable[[Frame], None] = lambda frame: None
        self.on_error: Callable[[BaseException], None] = _raise
        self.slow_start = True
        self._loop = asyncio.get_running_loop()
        self._history: History[AnyScene] = History(scene)
        self._left_labs: dict[str, AnyScene] = {}
        self._running = running
        # Separate lanes, so that a slow law delays neither the pictures nor the sampling.
        self._lanes = {
            name: ThreadPoolExecutor(threads, f"explorer-{name}")
            for name, threads in {"frames": 1, "sampling": 1, "laws": 2, "errands": 1}.items()
        }
        self._stale = asyncio.Event()
        self._drawing = False
        self._laws = Background(self._lanes["laws"], self._stale.set, self._report)
        self._tasks: set[asyncio.Task[None]] = set()
        self._sampler: asyncio.Task[None] | None = None
        self._painter = self._loop.create_task(self._draw_frames())
        self._changed()

    @property
    def scene(self) -> AnyScene:
        return self._history.present

    @property
    def sampling(self) -> bool:
        scene = self.scene
        on_show = isinstance(scene, Scene) and scene.tab == EXPERIMENT_TAB
        return self._running and on_show and not _is_finished(scene)

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    @property
    def idle(self) -> bool:
        """Nothing is being computed, and the last frame is up to date."""
        return not (self._tasks or self._laws.busy or self._drawing or self._stale.is_set())

    def edit(self, change: Edit, gesture: object = None) -> None:
        """Apply one of `edits`. Its InputError passes through, and nothing has changed."""
        self._move(lambda: self._history.record(change(self.scene), gesture))

    def undo(self) -> None:
        self._travel(self._history.undo)

    def redo(self) -> None:
        self._travel(self._history.redo)

    def open_lab(self, lab: str) -> None:
        self.edit(lambda _: self.scene_of(lab))

    def scene_of(self, lab: str) -> AnyScene:
        """As it is now, as it was left, or as it opens."""
        if lab == self.scene.lab:
            return self.scene
        return self._left_labs.get(lab) or LABS[lab].opening_scene()

    def start(self, scene: AnyScene) -> None:
        self._running = True
        self.edit(lambda _: scene)

    def open_scene(self, scene: AnyScene) -> None:
        """An unfinished scene waits, so that it looks as it did when it was saved."""
        self._running = _is_finished(scene)
        self.edit(lambda _: scene)

    def reset(self) -> None:
        self.start(LABS[self.scene.lab].opening_scene())

    def replay(self) -> None:
        self._running = True
        self.edit(edits.replay)

    def toggle_running(self) -> None:
        self._running = not self.sampling
        self.edit(edits.more_runs if _is_finished(self.scene) else lambda scene: scene)

    def skip_laws(self) -> None:
        self._laws.skip()
        self._stale.set()

    def retry_laws(self) -> None:
        self._laws.retry()
        self._stale.set()

    def show_run_between(
        self, clicked: Scene, row: int, low: int, high: int, on_none: Callable[[], None]
    ) -> None:
        """Show a run in which learner number `row` of the scene `clicked` scored in a range."""

        async def search() -> None:
            alone = replace(
                clicked.simulation, experiment=clicked.results[row].experiment, rivals=()
            )
            number = await self.errand(
                lambda: alone.find_run(clicked.tallies[row], low, high, clicked.showing.number)
            )
            if not isinstance(self.scene, Scene) or self.scene.simulation != clicked.simulation:
                return
            if number is None:
                on_none()
            else:
                self.edit(lambda scene: edits.show_run(scene, number))

        self.spawn(search())

    async def errand(self, work: Callable[[], T]) -> T:
        """Do one piece of work off the interface thread. Errands run in the order asked."""
        return await asyncio.wrap_future(self._lanes["errands"].submit(work))

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self._report(error)

        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finish)
        return task

    async def close(self) -> None:
        # A save that was asked for must reach the disk, so errands are waited for.
        await asyncio.gather(*(self._tasks - {self._sampler}), return_exceptions=True)
        tasks = [self._painter, *self._tasks]
        for task in tasks:
            task.cancel()
        self._laws.want([])
        await asyncio.gather(*tasks, return_exceptions=True)
        for lane in self._lanes.values():
            lane.shutdown(cancel_futures=True)

    def _report(self, error: BaseException) -> None:
        self.on_error(error)

    def _travel(self, step: Callable[[], None]) -> None:
        """Undo or redo. Runs counted since then stay, if they belong to that scene too."""
        left = self.scene

        def with_runs_kept() -> None:
            step()
            scene = self.scene
            if not (isinstance(scene, Scene) and isinstance(left, Scene)):
                return
            if scene.simulation == left.simulation and scene.runs < left.runs <= scene.target_runs:
                self._history.present = replace(scene, tallies=left.tallies)

        self._move(with_runs_kept)

    def _move(self, step: Callable[[], None]) -> None:
        before = self.scene
        step()
        if before.lab != self.scene.lab:
            self._left_labs[before.lab] = before
        if self._sampler and (not self.sampling or _work(before) != _work(self.scene)):
            self._sampler.cancel()
            self._sampler = None
        self._changed()

    def _changed(self) -> None:
        if self.sampling and (self._sampler is None or self._sampler.done()):
            self._sampler = self.spawn(self._sample())
        self._stale.set()
        self.on_change()

    async def _sample(self) -> None:
        """An edit to its work cancels this, so the runs that it brings belong to the scene."""
        scene = self.scene
        assert isinstance(scene, Scene)
        async for tallies in stream_runs(
            scene.simulation,
            scene.tallies,
            scene.target_runs,
            self._lanes["sampling"],
            self.slow_start,
        ):
            assert isinstance(self.scene, Scene)
            self._history.present = replace(self.scene, tallies=tallies)
            self._stale.set()
        self.on_change()

    async def _draw_frames(self) -> None:
        """Each frame is one snapshot, finished even if a drag has moved on, so drags stay live."""
        wanted = None
        while True:
            await self._stale.wait()
            self._drawing, started = True, time.monotonic()
            self._stale.clear()
            scene = self.scene
            try:
                jobs = LABS[scene.lab].jobs(scene)
                self._laws.want(jobs)
                if jobs != wanted:
                    wanted = jobs
                    await self._laws.settle(_WAIT_FOR_LAWS_SECONDS)
                work = self._lanes["frames"].submit(compose, scene, self._laws.results())
                self.on_frame(await asyncio.wrap_future(work))
            except Exception as error:
                self._report(error)
            self._drawing = False
            await asyncio.sleep(max(0.004, started + _FRAME_SECONDS - time.monotonic()))


def _is_finished(scene: AnyScene) -> bool:
    return not isinstance(scene, Scene) or scene.finished


def _work(scene: AnyScene) -> object:
    return isinstance(scene, Scene) and (scene.simulation, scene.tallies, scene.target_runs)


def _raise(error: BaseException) -> None:
    raise error
