"""The shape of a lecture's file."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from explorer.session.document import MOST_SCENES


def _as_text(given: object) -> object:
    if isinstance(given, bool):
        return "yes" if given else "no"
    return str(given) if isinstance(given, int | float) else given


Value = Annotated[str, BeforeValidator(_as_text)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class MarkEntry(Entry):
    text: str = ""
    part: str = ""
    x: Value = ""
    y: Value = ""
    panel: int | None = None


class Shown(Entry):
    text: str = ""
    hide: list[str] = []
    marks: list[MarkEntry] = []
    panels: list[int] = []
    settings: dict[str, Value] = {}


class StepEntry(Shown):
    show: list[str] = []
    pin: bool = False


class TaskEntry(Entry):
    id: Value
    prompt: str
    kind: str = ""
    points: float = 1.0
    key: Value = ""
    tolerance: Value = ""
    choices: list[Value] = []
    goal: str = ""
    target: Value = ""
    solution: str = ""


class SceneEntry(Shown):
    model_config = ConfigDict(extra="allow")  # The other keys are the lab's own.

    lab: str
    title: str = ""
    question: str = ""
    answer: str = ""
    formula: str = ""
    notes: str = ""
    controls: list[str] | None = None
    covers: list[int] | None = None
    hides_truth: bool = False
    answer_hidden: bool | None = None
    step: list[StepEntry] = []
    reveal: StepEntry = StepEntry()
    task: list[TaskEntry] = []
    vary: dict[str, list[Value]] = {}


class LectureEntry(Entry):
    title: str = ""
    scene: Annotated[list[SceneEntry], Field(min_length=1, max_length=MOST_SCENES)]
