"""The frames that a request asks for, worked out one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial
from typing import cast

from explorer.files.exports.as_asked import as_asked
from explorer.files.exports.request import Request
from explorer.files.exports.runs import can_run, lacks_runs, walked
from explorer.files.exports.slider import main_slider, other_settings
from explorer.labs.base import Frame
from explorer.labs.controls import Number
from explorer.labs.experiment.own.edits import disarmed
from explorer.labs.scene import Scene
from explorer.models.errors import InputError
from explorer.session.frames import compose_slide, histogram_of, shows_histogram
from explorer.session.homework.printed import with_tasks
from explorer.session.slide import Slide
from explorer.worker.jobs import Monitor, Pending, Results, compute_now

_LEAST_NEWS = 0.01
_SHARE_OF_RUNS = 0.9


@dataclass
class Frames:
    request: Request
    checkpoint: Callable[[], None] = lambda: None
    """Called between pieces of work. It may raise, to cancel the export."""
    on_progress: Callable[[float], None] = lambda done: None
    """Told how many scenes are done. Counting runs makes up part of one."""
    on_screen: Frame | None = None
    """The one scene asked for, as it stands in a window."""
    remarks: list[str] = field(default_factory=list)
    _done: float = 0
    _sampled: dict[int, Slide] = field(default_factory=dict)

    def __iter__(self) -> Iterator[tuple[int, Frame]]:
        """Scenes that lack what is asked for are skipped; if all do, the export is refused."""
        numbers, skipped = self.request.numbers, []
        compute = partial(compute_now, monitor=Monitor(self.checkpoint))
        for done, number in enumerate(numbers):
            self._advance(done)
            self.checkpoint()
            results = cast(Results, cache(compute))  # Let go with the scene: laws can be large.
            lacks = []
            for press in (presses := self._presses(number)):
                found = self._frame(number, press, results)
                if isinstance(found, str):
                    lacks.append(found)
                else:
                    yield number, found
            if len(lacks) == len(presses):
                skipped.append(f"scene {number} {lacks[-1]}")
                self.remarks.append(f"Scene {number} is skipped: it {lacks[-1]}.")
        if len(skipped) == len(numbers):
            others = ", and no other scene will do" if len(numbers) > 1 else ""
            raise InputError(f"Cannot export {self.request.path.name}: {skipped[0]}{others}.")
        self._advance(len(numbers))

    def _advance(self, done: float) -> None:
        if done >= self._done + _LEAST_NEWS or done == int(done) >= self._done:
            self._done = done
            self.on_progress(done)

    def along_slider(self, number: int) -> tuple[Number, dict[Fraction | int, Frame]] | None:
        """A scene's main slider, and its last frame at other values of it."""
        slide, press = self._unsampled(number), self._presses(number)[-1]
        # Other settings could give away a hidden answer, and other samples a hidden truth.
        hides_truth = slide.scene.learners and slide.scene.with_truth_hidden() == slide.scene
        if slide.at(press).covered or hides_truth:
            return None
        if slide.script.tasks or not can_run(slide.scene) or not (slider := main_slider(slide)):
            return None
        results = cast(Results, cache(partial(compute_now, monitor=Monitor(self.checkpoint))))
        frames = {}
        for value, scene in other_settings(slide.scene, slider):
            moved = self._walked(Slide(scene, slide.script)).at(press)
            frame = as_asked(self.request, number, compose_slide(moved, results), self.remarks)
            if isinstance(frame, Frame):
                frames[value] = frame
        return (slider, frames) if frames else None

    def scene_as_shown(self, number: int) -> Scene:
        """A scene with its runs, without waiting for any exact result."""
        self.checkpoint()
        if (frame := self._as_it_stands()) and frame.cue.press == self._presses(number)[-1]:
            return frame.scene
        slide = self._slide(number).at(self._presses(number)[-1])
        return compose_slide(slide, lambda job: Pending()).scene if slide.covered else slide.scene

    def _presses(self, number: int) -> range:
        """One picture of the scene on screen shows the step that is on screen."""
        presses, frame = self.request.presses(number), self.on_screen
        if frame and not self.request.in_steps and frame.cue.covered == self.request.worksheet:
            return range(frame.cue.press, frame.cue.press + 1)
        return presses

    def _frame(self, number: int, press: int, results: Results) -> Frame | str:
        """The frame, or what is wrong with the scene."""
        request, moving = self.request, self.request.format == "gif"
        panel = None if request.panel is None else request.panel - 1
        if moving:
            slide = self._unsampled(number).at(press)
            if panel not in (None, histogram_of(slide.scene)):
                return f"has no histogram in panel {request.panel} for a GIF to fill"
            if not slide.scene.shows_runs or not (panel or shows_histogram(slide)):
                return "shows no histogram for a GIF to fill"
            if lacks_runs(slide.scene) and not can_run(slide.scene):
                return "has no runs, and an export never runs a learner of your own"
        frame = self._as_it_stands()
        if frame is None or frame.cue.press != press:
            frame = compose_slide(self._slide(number).at(press), results)
        if request.session.scripts[number - 1].tasks and press == self._presses(number)[-1]:
            frame = with_tasks(frame, self._slide(number), results)
        self.remarks += _remarks_on_own_learners(number, frame, moving)
        self.remarks += (f"Scene {number}: {each}" for each in frame.cue.warnings)
        return as_asked(request, number, replace(frame, scene=disarmed(frame.scene)), self.remarks)

    def _as_it_stands(self) -> Frame | None:
        frame, request = self.on_screen, self.request
        if frame is None or frame.pending or frame.cue.covered != request.worksheet:
            return None
        return None if lacks_runs(frame.scene) else frame

    def _unsampled(self, number: int) -> Slide:
        session = self.request.session
        return Slide(disarmed(session.scenes[number - 1]), session.scripts[number - 1])

    def _slide(self, number: int) -> Slide:
        if number not in self._sampled:
            self._sampled[number] = self._walked(self._unsampled(number))
        return self._sampled[number]

    def _walked(self, slide: Slide) -> Slide:
        def tell(share: float) -> None:
            self.checkpoint()
            self._advance(int(self._done) + _SHARE_OF_RUNS * share)

        return walked(slide, tell)


def _remarks_on_own_learners(number: int, frame: Frame, moving: bool) -> list[str]:
    names = " and ".join(dict.fromkeys(learner.name for learner in frame.scene.own_learners))
    why, runs = "an export never runs a learner of your own", can_run(frame.scene)
    if moving and not runs:
        return [f"Scene {number} fills with its stored runs in a shuffled order: {why}."]
    if frame.setbacks or (lacks_runs(frame.scene) and not runs):
        return [
            f"Scene {number} lacks some results of {names}: {why}. "
            "Show the scene in the window first, and save it there."
        ]
    return []
