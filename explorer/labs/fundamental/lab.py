"""The Fundamental theorem lab."""

from dataclasses import replace

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Button, Control, Number, Options, Setter, of_text
from explorer.labs.fundamental import edits
from explorer.labs.fundamental.cycle import cycle
from explorer.labs.fundamental.evidence import Evidence
from explorer.labs.fundamental.quantities import of_theorem
from explorer.labs.fundamental.scene import (
    ACCURACY,
    FAILURE_CHANCE,
    NOISE,
    POINTS,
    SAMPLE,
    FundamentalScene,
)
from explorer.labs.fundamental.words import CLASS_NAMES
from explorer.labs.quantity import Quantities
from explorer.models.parameters import SEED
from explorer.worker.jobs import Job, Results

_SEED = replace(SEED, help="The same seed gives the same runs.")


class FundamentalLab(Lab[FundamentalScene]):
    def opening_scene(self) -> FundamentalScene:
        return FundamentalScene()

    def controls(self, scene: FundamentalScene) -> tuple[Control, ...]:
        numbers = tuple(Number.of_field(each, scene) for each in (POINTS, SAMPLE, NOISE, ACCURACY))
        if scene.evidence == "3-4":
            return numbers
        seed = Number.of_field(_SEED, scene)
        if scene.evidence == "2-3":
            return (*numbers, seed)
        classes = tuple((kind.value, name) for kind, name in CLASS_NAMES.items())
        tip = "The hypotheses. All three classes meet the same samples."
        return (
            *numbers,
            Options("Class", tip, classes, scene.hypotheses, edits.set_class),
            Number.of_field(FAILURE_CHANCE, scene)
            if scene.evidence == "needed"
            else Button("Next run", "Show the sample of the next run.", edits.next_run),
            seed,
        )

    def setters(self, scene: FundamentalScene) -> dict[str, Setter]:
        return {**super().setters(scene), "evidence": of_text(edits.open_evidence)}

    def quantities(self, scene: FundamentalScene) -> Quantities:
        return of_theorem(scene)

    def jobs(self, scene: FundamentalScene) -> list[Job[object]]:
        return Evidence(scene).jobs

    def compose(self, scene: FundamentalScene, results: Results) -> Frame:
        evidence = Evidence(scene)
        pictures, sentence = evidence.panels(results)
        answers = [results(job) for job in evidence.jobs]
        return Frame.of(scene, (cycle(scene.evidence), *pictures), sentence, answers)


LAB = FundamentalLab(
    id=FundamentalScene.lab,
    manual="fundamental.md",
    title="Fundamental theorem",
    rare=frozenset({"noise", "seed"}),
    question="Which classes can be learned at all?",
    statement=Statement(
        "Exactly those whose largest gap vanishes, at one rate on all distributions:",
        r"\sup_h\, |\mathrm{err}(h, S) - \mathrm{err}(h, D)| \to 0 \;\Leftrightarrow\; "
        r"\mathrm{VC}(H) < \infty",
        "the largest gap between training error and true error tends to 0 if and only if the VC "
        "dimension is finite",
        "Zhang, Theorem 2",
    ),
)
