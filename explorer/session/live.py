"""An open workspace: it takes edits, keeps the worker busy and hands finished frames to a view."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from explorer.labs.base import Frame
from explorer.labs.controls import Edit
from explorer.labs.experiment import edits
from explorer.labs.experiment.own.edits import memory_fault
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.scene import Scene
from explorer.models.errors import LearnerFault, NotAgreed
from explorer.models.own.interrupts import interruptible
from explorer.models.own.learner import OwnLearner
from explorer.models.simulation import Simulation
from explorer.session.ahead import jobs_ahead
from explorer.session.frames import compose_slide, slide_jobs
from explorer.session.history import History
from explorer.session.own_learners import awaiting_agreement, without_discredited_runs
from explorer.session.previews import preview_of
from explorer.session.slide import Slide
from explorer.session.workspace import Change, Workspace
from explorer.worker.jobs import Background, Job, Pending
from explorer.worker.sampling import stream_runs

T = TypeVar("T")

_LANES = {"frames": 1, "sampling": 1, "laws": 2, "errands": 1, "asides": 1}
_FRAME_SECONDS = 1 / 30
_WAIT_FOR_LAWS_SECONDS = 0.12
_PAINTED_AFTER_SECONDS = 0.01


class _Stale(Exception):
    pass


class LiveScene:
    """An open workspace. Make it in a running event loop, and `close` it before the loop ends."""

    def __init__(self, scene: Scene | Workspace, running: bool) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_frame: Callable[[Frame], None] = lambda frame: None
        self.on_error: Callable[[BaseException], None] = _raise
        self.slow_start = True
        self.looks_ahead = False
        """Whether the next scene is computed while this one rests."""
        self.shelf: tuple[OwnLearner, ...] = ()
        """The user's learners that have been loaded from files."""
        self._fault: tuple[Simulation, LearnerFault] | None = None
        self._loop = asyncio.get_running_loop()
        self._history = History(scene if isinstance(scene, Workspace) else Workspace(scene))
        self._running = running
        # Separate lanes, so that a slow law delays neither the pictures nor the sampling.
        self._lanes = {
            name: ThreadPoolExecutor(threads, f"explorer-{name}")
            for name, threads in _LANES.items()
        }
        self._stale = asyncio.Event()
        self._drawing = self._closing = False
        self._edits = self._edits_drawn = 0
        self._laws = Background(self._lanes["laws"], self._stale.set, self._report)
        self._tasks: dict[asyncio.Task[None], bool] = {}
        self._sampler: asyncio.Task[None] | None = None
        self._painter = self._loop.create_task(self._draw_frames())
        self._changed()

    @property
    def workspace(self) -> Workspace:
        return self._history.present

    @property
    def scene(self) -> Scene:
        return self.workspace.view

    @property
    def sampling(self) -> bool:
        return self._running and self.can_sample and not self.scene.finished

    @property
    def can_sample(self) -> bool:
        scene = self.scene
        return scene.shows_runs and not (self.fault or awaiting_agreement(scene))

    @property
    def fault(self) -> LearnerFault | None:
        """What stopped the sampling of these very settings."""
        scene = self.scene
        if not isinstance(scene, ExperimentScene):
            return None
        if self._fault and scene.simulation == self._fault[0]:
            return self._fault[1]
        return memory_fault(scene.learners)

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    @property
    def idle(self) -> bool:
        """Whether nothing is being computed, and the last frame is up to date."""
        return not (self._tasks or self._laws.busy or self._drawing or self._stale.is_set())

    @property
    def is_drawn(self) -> bool:
        """Whether the last frame shows the last edit. More runs may have come since."""
        return self._edits_drawn == self._edits

    def edit(self, change: Edit, gesture: object = None) -> None:
        """Apply one of `edits`. Its InputError passes through, and nothing has changed."""
        self.rearrange(lambda workspace: workspace.edited(change), gesture)

    def rearrange(self, change: Change, gesture: object = None) -> None:
        """Apply one of `session_edits`."""
        self._move(lambda: self._history.record(change(self.workspace), gesture))

    def amend(self, change: Change) -> None:
        """Apply a change without making it an undo step."""
        self._move(lambda: setattr(self._history, "present", change(self.workspace)))

    def arrive(self, change: Change, running: bool = False) -> None:
        """Go to another scene. An unfinished one waits, so that it looks as it was left."""
        there = change(self.workspace)
        self._running = running or there.view.finished
        self.rearrange(lambda _: there)

    def begin(self, workspace: Workspace) -> None:
        """Another session takes this one's place. Undo stays within it."""
        self._running = not workspace.attached or workspace.view.finished
        self._move(lambda: setattr(self, "_history", History(workspace)))

    def undo(self) -> None:
        self._travel(self._history.undo)

    def redo(self) -> None:
        self._travel(self._history.redo)

    def open_lab(self, lab: str) -> None:
        there = self.workspace.browsing(lab)
        if there.attached != self.workspace.attached:
            self._running = not there.attached or there.view.finished
        self.rearrange(lambda _: there)

    def start(self, scene: Scene) -> None:
        self._running = True
        self.edit(lambda _: scene)

    def reset(self) -> None:
        self._running = True
        self.rearrange(Workspace.reset)

    def replay(self) -> None:
        self._running = True
        self.edit(edits.replay)

    def toggle_running(self) -> None:
        self._running = not self.sampling
        self.edit(edits.more_runs if self.scene.finished else lambda scene: scene)

    def forgive(self) -> None:
        """Give a faulty learner another try."""
        self._fault, self._running = None, True
        self._laws.forget()
        self._changed()

    def skip_laws(self) -> None:
        self._laws.skip()
        self._stale.set()

    def retry_laws(self) -> None:
        self._laws.retry()
        self._stale.set()

    def show_run_between(
        self, clicked: ExperimentScene, row: int, low: int, high: int, on_none: Callable[[], None]
    ) -> None:
        """Show a run in which learner number `row` of the scene `clicked` scored in a range."""

        alone = replace(clicked.simulation, experiment=clicked.results[row].experiment, rivals=())

        def give_up_if_stale() -> None:
            scene = self.scene
            if (
                self._closing
                or not isinstance(scene, ExperimentScene)
                or scene.simulation != clicked.simulation
            ):
                raise _Stale

        def find() -> int | None:
            with interruptible(give_up_if_stale):
                return alone.find_run(clicked.tallies[row], low, high, clicked.showing.number)

        async def search() -> None:
            try:
                number = await asyncio.wrap_future(self._lanes["asides"].submit(find))
                give_up_if_stale()
            except _Stale:
                return
            except (LearnerFault, NotAgreed):
                number = None
            if number is None:
                on_none()
            else:
                self.edit(lambda scene: edits.show_run(scene, number))

        self.spawn(search())

    async def errand(self, work: Callable[[], T]) -> T:
        """Do one piece of work off the interface thread. Errands run in the order asked."""
        return await asyncio.wrap_future(self._lanes["errands"].submit(work))

    async def preview(self, slide: Slide, seconds: float = 0.5) -> Frame:
        work = self._lanes["asides"].submit(preview_of, slide, self._laws.results(), seconds)
        return await asyncio.wrap_future(work)

    def redraw(self) -> None:
        self._stale.set()

    def spawn(
        self, work: Coroutine[None, None, None], dispensable: bool = False
    ) -> asyncio.Task[None]:
        """Closing cancels a dispensable task, and waits for any other."""

        def finish(task: asyncio.Task[None]) -> None:
            del self._tasks[task]
            if not task.cancelled() and (error := task.exception()):
                self._report(error)

        task = self._loop.create_task(work)
        self._tasks[task] = dispensable
        if self._closing:  # A timer or a file's watch may still ask for work.
            task.cancel()
        task.add_done_callback(finish)
        return task

    async def close(self) -> None:
        self._closing = True
        # A save that was asked for must reach the disk, so errands are waited for.
        needed = [task for task, dispensable in self._tasks.items() if not dispensable]
        await asyncio.gather(*needed, return_exceptions=True)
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
            self._history.present = self.workspace.showing(self.scene.with_runs_of(left))

        self._move(with_runs_kept)

    def _move(self, step: Callable[[], None]) -> None:
        before = self.scene
        step()
        self._edits += 1
        if self._sampler and (not self.sampling or _work(before) != _work(self.scene)):
            self._sampler.cancel()
            self._sampler = None
        self._changed()

    def _changed(self) -> None:
        if self.sampling and (self._sampler is None or self._sampler.done()):
            self._sampler = self.spawn(self._sample(), dispensable=True)
        self._stale.set()
        self.on_change()

    async def _sample(self) -> None:
        """Add runs to the scene. A change of settings cancels this, so no stale run joins it."""
        scene = self.scene
        assert isinstance(scene, ExperimentScene)
        lane = self._lanes["sampling"]
        try:
            async for tallies in stream_runs(
                scene.simulation, scene.tallies, scene.target_runs, lane, self.slow_start
            ):
                assert isinstance(self.scene, ExperimentScene)
                self._history.present = self.workspace.showing(replace(self.scene, tallies=tallies))
                self._stale.set()
        except LearnerFault as fault:
            self._fault = (scene.simulation, fault)
        self._stale.set()
        self.on_change()

    def _jobs_ahead(self, own: list[Job[object]]) -> list[Job[object]]:
        results = self._laws.results()
        busy = self.sampling or any(isinstance(results(job), Pending) for job in own)
        return [] if busy or not self.looks_ahead else jobs_ahead(self.workspace, results)

    async def _draw_frames(self) -> None:
        """Each frame is one snapshot, finished even if a drag has moved on, so drags stay live."""
        wanted: list[Job[object]] | None = None
        while True:
            await self._stale.wait()
            self._drawing, started = True, time.monotonic()
            if without_discredited_runs(self.workspace) is not self.workspace:
                self.amend(without_discredited_runs)
            self._stale.clear()
            slide, seen = self.workspace.slide, self._edits
            try:
                if wanted is None:
                    # The very first frame waits for no law, so that the window is never empty.
                    jobs = []
                    self._stale.set()
                else:
                    jobs = slide_jobs(slide)
                ahead = self._jobs_ahead(jobs)
                self._laws.want([*jobs, *filter(self._laws.has_begun, ahead)])
                if jobs != wanted:
                    wanted = jobs
                    await self._laws.settle(jobs, _WAIT_FOR_LAWS_SECONDS)
                results = self._laws.results()
                work = self._lanes["frames"].submit(compose_slide, slide, results)
                self.on_frame(await asyncio.wrap_future(work))
                self._edits_drawn = seen
                # New work for later steps would slow this one, so it starts once this is painted.
                if not all(map(self._laws.has_begun, ahead)):
                    await asyncio.sleep(_PAINTED_AFTER_SECONDS)
                    self._laws.want([*jobs, *ahead])
            except Exception as error:
                self._report(error)
            self._drawing = False
            await asyncio.sleep(max(0.004, started + _FRAME_SECONDS - time.monotonic()))


def _work(scene: Scene) -> object:
    return isinstance(scene, ExperimentScene) and (
        scene.simulation,
        scene.tallies,
        scene.target_runs,
    )


def _raise(error: BaseException) -> None:
    raise error
