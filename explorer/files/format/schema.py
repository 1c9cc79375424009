"""The shape of a session file. docs/files.md describes it for people."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    FiniteFloat,
    Tag,
    create_model,
)
from pydantic_core import PydanticKnownError

from explorer.labs.experiment.adversary.state import AdversaryState
from explorer.labs.experiment.overlay import NO_OVERLAY, Overlay
from explorer.labs.experiment.proof.state import ProofState
from explorer.labs.experiment.sample_size.state import SampleSizeState
from explorer.labs.experiment.scene import MOST_PINS, MOST_RIVALS
from explorer.labs.inspector.scene import InspectorScene
from explorer.labs.minimax.scene import MinimaxScene
from explorer.labs.minimax.scene import Settings as GameSettings
from explorer.labs.registry import EXPERIMENT_LABS, LABS
from explorer.labs.shattering.scene import ShatterScene
from explorer.models.minimax.game import MOST_DISTRIBUTIONS
from explorer.models.plane.dataset import MOST_POINTS
from explorer.session.document import MOST_SCENES
from explorer.session.homework.paper import Student
from explorer.session.script import NO_SCRIPT, Script

FORMAT: Literal["pac-explorer-session"] = "pac-explorer-session"
VERSION: Literal[3] = 3


def _no_truth_value(given: object) -> object:
    if isinstance(given, bool):
        raise PydanticKnownError("int_type")
    return given


_NOT_BOOL = BeforeValidator(_no_truth_value)
"""Python would take `true` for 1."""
Number = Annotated[str | int | float, _NOT_BOOL]
"""Written as text, since JSON has no exact fractions. A plain number is read too."""
Count = Annotated[int, Field(ge=0, le=10**9), _NOT_BOOL]
RunNumber = Annotated[int, Field(ge=0, le=10**12), _NOT_BOOL]
Step = Annotated[int, Field(gt=-(2**62), lt=2**62), _NOT_BOOL]
Response = Annotated[str, BeforeValidator(lambda x: str(x) if type(x) in (int, float) else x)]
Seed = Annotated[str, Field(pattern=r"^[0-9]{1,30}$")]


class FileRecord(BaseModel):
    # An unknown key would be lost at the next save, so it is refused instead.
    model_config = ConfigDict(extra="forbid")


class ClassRecord(FileRecord):
    points: Annotated[list[str], Field(min_length=1)]
    hypotheses: Annotated[list[str], Field(min_length=1)]
    ones: list[list[Count]]


class DistributionRecord(FileRecord):
    weights: list[str]
    chances: list[str]


class TablesRecord(FileRecord):
    hypotheses: ClassRecord
    distribution: DistributionRecord


class DatasetRecord(FileRecord):
    points: Annotated[list[tuple[str, str]], Field(max_length=MOST_POINTS)]
    labels: str
    view: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]


class ArrangementRecord(FileRecord):
    shapes: str
    k: int | None
    points: list[tuple[str, str]]


class ScriptedRecord(FileRecord):
    script: Script = NO_SCRIPT


class ShatterRecord(ScriptedRecord):
    lab: Literal["shattering"]
    arrangement: ArrangementRecord
    labels: str
    snap: bool
    view: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]
    grid: str


class InspectorRecord(ScriptedRecord):
    lab: Literal["inspector"]
    table: ClassRecord
    family: str | None
    values: dict[str, int]
    lit: str
    growth_at: Count


class GameRunsRecord(FileRecord):
    prior: list[Annotated[float, Field(ge=0, le=1)]]
    outside: Count
    steps: list[Step]
    counts: list[Annotated[int, Field(ge=1, le=10**9), _NOT_BOOL]]
    first_runs: list[RunNumber]


class MinimaxRecord(ScriptedRecord):
    lab: Literal["minimax"]
    table: ClassRecord
    settings: GameSettings
    distributions: Annotated[
        dict[str, DistributionRecord], Field(max_length=MOST_DISTRIBUTIONS)
    ] = {}
    learners: list[str] = []
    runs: dict[str, GameRunsRecord] = {}


class SettingRecord(FileRecord):
    construction: str
    parameters: dict[str, Number]
    tables: TablesRecord | None
    population: DatasetRecord | None = None
    m: Number
    ties: str


class ExperimentRecord(SettingRecord):
    learner: str
    truth: str | None


class TallyRecord(FileRecord):
    runs: Count
    unit: str
    steps: list[Step]
    counts: list[Annotated[int, Field(ge=1, le=10**9), _NOT_BOOL]]
    first_runs: list[RunNumber]


class TrialRecord(FileRecord):
    role: Literal["plain", "worst-mean", "worst-failure"]
    parameters: dict[str, Number] | None
    m: Count
    truth: str | None
    seed: Seed
    outside: Count
    unbound: Count
    tally: TallyRecord


class PageRecord(FileRecord):
    kind: Literal["runs", "hunt", "curve"]
    setting: SettingRecord
    truth: str | None
    seed: Seed
    threshold: str | None
    delta: str | None
    worst: Annotated[str, Field(pattern="^(truth|(truth and )?(margin|mass))$")] | None
    finished: bool
    members_tried: Count
    trials: Annotated[list[TrialRecord], Field(min_length=1, max_length=1000)]


class OwnRecord(FileRecord):
    name: str
    function: Annotated[str, Field(max_length=200)]
    results: list[PageRecord]


class SourceRecord(FileRecord):
    file: Annotated[str, Field(min_length=1, max_length=255)]
    source: str
    learners: list[OwnRecord]


class OutputRecord(FileRecord):
    labels: str
    keeps_seen: bool
    seen_kept: Count
    seen_ones: Annotated[list[tuple[Count, bool]], Field(max_length=100)]
    counts: dict[str, list[Count]]
    unseen_ones: list[Count] | None = None


class ShownRecord(FileRecord):
    run: RunNumber
    by_hand: bool
    truth: str
    sample: dict[str, list[Count]]
    uncovered: Count | None
    hidden: bool
    cut: Annotated[int, Field(ge=0, le=10**9 + 1)] | None
    focus: Count
    outputs: dict[str, OutputRecord] = {}


class PinRecord(FileRecord):
    experiment: ExperimentRecord
    seed: Number
    threshold: str
    tally: TallyRecord
    delta: Number
    sample_size: SampleSizeState | None


class SceneRecord(ScriptedRecord):
    lab: str
    experiment: ExperimentRecord
    rivals: Annotated[list[str], Field(max_length=MOST_RIVALS)]
    seed: Number
    threshold: Number | None
    delta: Number
    target_runs: Number
    tallies: list[TallyRecord]
    shown: ShownRecord
    pins: Annotated[list[PinRecord], Field(max_length=MOST_PINS)]
    stage_points: ArrangementRecord | None
    stage_table: ClassRecord | None
    origin: Annotated[str, Field(max_length=1000)]
    tab: str
    adversary: AdversaryState
    sample_size: SampleSizeState
    proof: ProofState
    overlay: Overlay = NO_OVERLAY


class SettingsRecord(ScriptedRecord):
    """The saved form of a scene that is a plain dataclass. Each such lab gets a subclass."""

    lab: str
    settings: Any


_EXPERIMENT = "experiment"
RECORDS: dict[str, type[ScriptedRecord]] = {
    _EXPERIMENT: SceneRecord,
    ShatterScene.lab: ShatterRecord,
    InspectorScene.lab: InspectorRecord,
    MinimaxScene.lab: MinimaxRecord,
}
RECORDS |= {
    name: create_model(name, __base__=SettingsRecord, settings=(type(lab.opening_scene()), ...))
    for name, lab in LABS.items()
    if name not in RECORDS and name not in EXPERIMENT_LABS
}


def _kind_of(scene: object) -> str:
    lab = scene.get("lab") if isinstance(scene, dict) else getattr(scene, "lab", None)
    return lab if isinstance(lab, str) and lab in RECORDS else _EXPERIMENT


if TYPE_CHECKING:
    AnyRecord = SceneRecord | ShatterRecord | InspectorRecord | MinimaxRecord | SettingsRecord
else:
    AnyRecord = Annotated[
        reduce(or_, (Annotated[kind, Tag(name)] for name, kind in RECORDS.items())),
        Discriminator(_kind_of),
    ]


class AssignmentRecord(FileRecord):
    made_for: str
    practice: bool
    answered_as: str = ""
    scenes: Annotated[list[AnyRecord], Field(min_length=1, max_length=MOST_SCENES)]
    """As they were handed out."""


class SessionRecord(FileRecord):
    format: Literal["pac-explorer-session"]
    version: Literal[3]
    title: str
    student: Student | None = None
    responses: dict[str, Response] = {}
    scenes: Annotated[list[AnyRecord], Field(min_length=1, max_length=MOST_SCENES)]
    left: Annotated[list[AnyRecord], Field(max_length=len(LABS))]
    own: list[SourceRecord] = []
    assignment: AssignmentRecord | None = None
