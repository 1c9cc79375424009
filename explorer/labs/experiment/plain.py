"""The lab of a construction that has none of its own."""

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.pictures.text_panel import TextPanel
from explorer.labs.wording import amount
from explorer.models.construction import Construction


def plain_lab(kind: type[Construction]) -> ExperimentLab:
    return ExperimentLab(
        id=kind.id,
        construction=kind.id,
        title=kind.id.replace("-", " ").capitalize(),
        question="How many examples does this family take?",
        statement=Statement(
            "A run fails when the learner's error is too far above the best in the class:",
            r"\mathrm{excess\ error} > \mathrm{threshold}",
            "the excess error is above the threshold",
            "The definition of PAC learning",
        ),
        pictures=_pictures,
    )


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    family, samples = shown.setting.construction, shown.samples
    counts = {
        "Labelled 1": int(samples.positives.sum()),
        "Labelled 0": int(samples.negatives.sum()),
    }
    errors = {"Bayes error": family.bayes_error, "Best in the class": family.best_error}
    if not (shown.showing.hidden or shown.waiting):
        errors["The learner, in this run"] = family.best_error + shown.excess_of(shown.learner)
    return (
        TextPanel(title="The family", paragraphs=(f"It is {family.summary}.",)),
        Gauges(
            title="Examples in the sample",
            corner=shown.progress,
            gauges=tuple(
                Gauge(name, f"{n:,}", n, n / max(1, shown.setting.m), Basis.THIS_RUN)
                for name, n in counts.items()
            ),
        ),
        Gauges(
            title="True errors",
            gauges=tuple(
                Gauge(name, amount(error, 4), error, float(error)) for name, error in errors.items()
            ),
        ),
    )
