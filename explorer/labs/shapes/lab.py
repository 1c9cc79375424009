"""Learning a shape."""

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import Preset
from explorer.labs.experiment.quantities.runs import about_the_run
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.quantity import HIDDEN, UNKNOWN, Quantities, plain
from explorer.labs.shapes import edits
from explorer.labs.shapes.run import RunOfShapes, pictures
from explorer.labs.wording import amount, percent
from explorer.models.constructions.shapes.strips import chance_of_missing, strips_of
from explorer.models.laws.law import CLOSED_FORM_RESOLUTION

_OF_THE_RUN = {
    "run.training-error": "The learner's error on the sample on show",
    "run.positives": "How many of its examples are labelled +",
    "run.strips-hit": "How many strips hold one of them",
}


def _say(shown: Shown) -> dict[str, str]:
    run = RunOfShapes(shown)
    error = run.training_error(run.shape)
    return {
        "run.training-error": UNKNOWN if error is None else amount(error, 4),
        "run.positives": f"{int(run.examples[1].sum()):,}",
        "run.strips-hit": str(run.strips_hit) if run.strips else UNKNOWN,
    }


def _quantities(scene: ExperimentScene) -> Quantities:
    family = edits.shapes_of(scene)
    count, one, some = len(strips_of(family, scene.threshold)), UNKNOWN, UNKNOWN
    if count:
        chance = chance_of_missing(count, scene.threshold, scene.experiment.m)
        one, some = (percent(min(1, n * chance), CLOSED_FORM_RESOLUTION) for n in (1, count))
    guess, error = edits.guess_in(scene.overlay, family.kind), UNKNOWN
    if guess is not None:
        error = HIDDEN if scene.showing.hidden else amount(family.error_of(guess), 4)
    return {
        "vc": plain("The VC dimension of the class", str(family.kind.vc_dimension)),
        "one-strip": plain("The chance that one given strip is missed", one),
        "some-strip": plain("The union bound on the chance that some strip is missed", some),
        "guess-error": plain("The true error of your guess", error),
        **about_the_run(scene, _OF_THE_RUN, _say),
    }


LAB = ExperimentLab(
    id="shapes",
    construction="shapes",
    title="Shapes",
    question="How many examples pin down a shape?",
    statement=Statement(
        "Without noise, the tightest rectangle around the + examples has",
        r"m \ge (4/\varepsilon) \ln(4/\delta) \;\Rightarrow\; "
        r"\Pr[\,\mathrm{error} > \varepsilon\,] \le \delta",
        "if m is at least (4/ε) ln(4/δ), the error is above ε with chance at most δ",
        "The proof by four strips",
    ),
    pictures=pictures,
    histogram=2,
    manual="shapes.md",
    presets=(
        Preset(
            0,
            "Guess first",
            "Hide a new target, and draw your own guess before the learner does.",
            edits.toggle_guessing,
            edits.is_guessing,
        ),
        Preset(
            0,
            "Strips",
            "Show the strips of the proof, and which of them the sample hits.",
            edits.toggle_strips,
            lambda scene: scene.overlay.strips,
        ),
    ),
    own_quantities=_quantities,
    own_setters={"guess": edits.write_guess, "strips": edits.write_strips},
)
