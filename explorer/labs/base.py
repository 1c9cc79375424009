"""What a lab is: a question, a statement, and a way from its scene to a frame of pictures."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar, cast

from explorer.labs.controls import Button, Control, Number, Setter
from explorer.labs.cue import NO_CUE, Cue
from explorer.labs.goals import Goals
from explorer.labs.learner_jobs import Cause, Setback
from explorer.labs.lecture_keys import LectureKeys
from explorer.labs.pictures.picture import Picture
from explorer.labs.quantity import Quantities
from explorer.labs.scene import Scene
from explorer.models.errors import InputError, LearnerFault, quoted
from explorer.models.numbers import write_number
from explorer.models.own.learner import OwnLearner
from explorer.worker.jobs import Job, Pending, Results, Unavailable

SceneType = TypeVar("SceneType", bound=Scene)


@dataclass(frozen=True)
class Statement:
    lead: str
    formula: str
    """In LaTeX."""
    spoken: str
    """The formula in words, for a screen reader."""
    source: str


@dataclass(frozen=True, eq=False)
class Frame:
    """Everything that is drawn for one scene, worked out together so that it all agrees."""

    scene: Scene
    pictures: tuple[Picture, ...]
    sentence: str
    pending: bool
    skipped: bool
    offer: object
    """What the lab's buttons need in order to lead on to another lab."""
    cue: Cue = NO_CUE
    setbacks: tuple[Cause, ...] = ()
    """Why something of a user's learner is missing: it failed, or it may not run."""

    @property
    def fault(self) -> LearnerFault | None:
        return next((each for each in self.setbacks if isinstance(each, LearnerFault)), None)

    @property
    def on_show(self) -> tuple[Picture, ...]:
        left_out = self.cue.left_out
        return tuple(each for index, each in enumerate(self.pictures) if index not in left_out)

    @classmethod
    def of(
        cls,
        scene: Scene,
        pictures: tuple[Picture, ...],
        sentence: str,
        answers: Iterable[object],
        offer: object = None,
        setbacks: Iterable[Cause] = (),
    ) -> "Frame":
        answers = list(answers)
        pending = any(isinstance(answer, Pending) for answer in answers)
        skipped = any(isinstance(answer, Unavailable) and answer.skipped for answer in answers)
        causes = (*(each.cause for each in answers if isinstance(each, Setback)), *setbacks)
        return cls(scene, pictures, sentence, pending, skipped, offer, setbacks=causes)


@dataclass(frozen=True, kw_only=True)
class Lab(ABC, Generic[SceneType]):
    id: str
    title: str
    question: str
    statement: Statement
    listed: bool = True
    """Whether the sidebar offers it."""
    manual: str = "labs.md"
    """Its page in `docs`."""
    histogram: int = 3
    """The panel of the histogram, in a scene that shows runs."""
    rare: frozenset[str] = frozenset()
    """The names of the controls that the page keeps behind its More button."""

    @abstractmethod
    def opening_scene(self) -> SceneType: ...

    @abstractmethod
    def compose(self, scene: SceneType, results: Results) -> Frame:
        """Called off the interface thread, with whatever results there are so far."""

    def page_for(self, scene: SceneType) -> str:
        return self.manual

    def jobs(self, scene: SceneType) -> list[Job[object]]:
        """The slow work that the scene needs, the most wanted first."""
        return []

    def controls(self, scene: SceneType) -> tuple[Control, ...]:
        """The controls for the page to build. All the methods below follow from them by default."""
        return ()

    def stage_controls(self, scene: SceneType) -> tuple[Control, ...]:
        """The controls that a lecturer can keep on show while presenting."""
        return self.controls(scene)

    def numbers(self, scene: SceneType) -> dict[str, Fraction | int]:
        """The settings that are numbers, by name."""
        return {each.name: each.value for each in self.controls(scene) if isinstance(each, Number)}

    def setters(self, scene: SceneType) -> dict[str, Setter]:
        """How lectures and live numbers change a setting, by name."""
        controls = self.stage_controls(scene)
        return {each.name: each.setter for each in controls if not isinstance(each, Button)}

    def with_settings(self, scene: SceneType, values: Mapping[str, object]) -> Scene:
        changed: Any = scene
        for name, value in values.items():
            setters = self.setters(changed)
            if name not in setters:
                known = ", ".join({**self.numbers(changed), **setters})
                raise InputError(f"{self.id} has no setting {quoted(name)}. It has {known}.")
            changed = setters[name](changed, value)
        return cast(Scene, changed)

    def describe(self, scene: SceneType) -> list[str]:
        """What a reader of an exported picture needs in order to make it again."""
        return [
            f"{each.label} = {write_number(each.value)}"
            if isinstance(each, Number)
            else dict(each.choices)[each.chosen]
            for each in self.controls(scene)
            if not isinstance(each, Button)
        ]

    def quantities(self, scene: SceneType) -> Quantities:
        """The live numbers that a script can quote, beside its `numbers`."""
        return {}

    def goals(self, scene: SceneType) -> Goals:
        """What homework can ask a student to reach here, by id."""
        return {}

    def joined_by(self, scene: SceneType, learners: Sequence[OwnLearner]) -> SceneType | None:
        """For a lab that is no experiment, and yet runs users' learners."""
        return None

    def handed_out(self, scene: SceneType) -> SceneType:
        """The scene's settings, without the results, code and games of whoever set it up."""
        return scene

    def from_lecture(self, scene: SceneType, keys: LectureKeys) -> Scene:
        """Apply the keys that only this lab has in a lecture's file."""
        return scene

    def supposing(self, scene: SceneType, values: Mapping[str, object]) -> Scene:
        """The scene that a live number means by "at" and these settings. It is never shown."""
        return self.with_settings(scene, values)
