"""Fano's method."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial

from explorer.labs.base import Statement
from explorer.labs.experiment.adversary.state import AdversaryState
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import SignTerms
from explorer.labs.experiment.quantities.runs import about_the_run
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.needle.charts import leads_chart, methods_chart
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.quantity import HIDDEN, UNKNOWN, Quantities, Quantity, computed, plain
from explorer.labs.wording import amount, at_least, at_most
from explorer.models.constructions.needle import bounds, laws
from explorer.models.constructions.needle.methods import SIZES, Needs, needs_of
from explorer.models.constructions.needle.model import Needle, leads
from explorer.models.outcome import Measure
from explorer.worker.jobs import Job, Monitor, as_job


def _family(scene: ExperimentScene) -> Needle:
    assert isinstance(scene.experiment.construction, Needle)
    return scene.experiment.construction


def _information_job(scene: ExperimentScene) -> Job[float]:
    return as_job(laws.information)(_family(scene), scene.experiment.m)


@as_job
def _methods_job(margin: Fraction, delta: Fraction, monitor: Monitor) -> tuple[Needs, ...]:
    found: tuple[Needs, ...] = ()
    for points in SIZES:
        found += (needs_of(Needle.create({"points": points, "margin": margin}), delta, monitor),)
        monitor.publish(found)
    return found


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    family = shown.setting.construction
    assert isinstance(family, Needle)
    return leads_chart(shown, family), _information(shown, family), methods_chart(shown, family)


def _information(shown: Shown, family: Needle) -> Gauges:
    m, whole = shown.simulation.experiment.m, math.log(family.sites)
    held = shown.context.slow_number if isinstance(shown.context.slow_number, float) else None
    most = bounds.mean_evidence(family, m)
    longest = 1.6 * whole  # The bound can pass ln M, and the scale holds still.
    return Gauges(
        title="Information about the needle, in nats",
        caption="Doubt starts at ln M. Until most is gone, every learner often misses.",
        gauges=(
            Gauge("The doubt to remove: ln M", amount(whole), whole, whole / longest, id="needed"),
            Gauge(
                "The examples remove, on average (exact)",
                "?" if held is None else amount(held),
                held,
                (held or 0) / longest,
                stressed=True,
                id="held",
            ),
            Gauge(
                "They remove at most mk/M (bound)",
                at_most(most) if most else "0",
                most,
                min(1, most / longest),
                Basis.BOUND,
                id="bound",
            ),
        ),
    )


def _of_run(shown: Shown) -> dict[str, str]:
    lead, truth = leads(shown.samples)[0], shown.run.truths[0]
    return {
        "run.lead": amount(int(lead[truth][0]), 10),
        "run.rival-lead": amount(int(lead[~truth].max()), 10),
    }


def _quantities(scene: ExperimentScene) -> Quantities:
    family = _family(scene)

    def each(name: str, about: str) -> Quantity:
        def write(needs: Needs) -> str:
            value = getattr(needs, name)
            return (
                UNKNOWN if math.isnan(value) else (amount if name == "exact" else at_least)(value)
            )

        return computed(about, lambda: as_job(needs_of)(family, scene.delta), write)

    leading = {"run.lead": "The needle's lead", "run.rival-lead": "The largest other lead"}
    hidden = {name: plain(about, HIDDEN) for name, about in leading.items()}
    return {
        "ln-points": plain("ln M", amount(math.log(family.sites))),
        "divergence": plain("k, in nats", amount(bounds.divergence(family))),
        "information": computed("I, in nats", lambda: _information_job(scene), amount),
        "each.exact": each("exact", "The examples needed for each point"),
        "each.fano": each("fano", "Fano's bound on that"),
        "each.two-points": each("two_points", "Le Cam's bound on that"),
        **(hidden if scene.showing.hidden else about_the_run(scene, leading, _of_run)),
    }


LAB = ExperimentLab(
    id="needle",
    construction="needle",
    manual="best-learners.md#fanos-method",
    title="Fano's method",
    question="What does it cost to find one biased point among many?",
    statement=Statement(
        "With k = 2γ ln((1 + 2γ)/(1 − 2γ)), on average every learner has",
        r"\Pr[\,\mathrm{miss}\,] \ge 1 - (mk/M + \ln 2)/\ln M",
        "a chance of missing the needle of at least 1 − (mk/M + ln 2)/ln M",
        "Fano's inequality",
    ),
    pictures=_pictures,
    own_quantities=_quantities,
    sign_terms=SignTerms(
        meaning="where the needle is",
        task="Which is the needle?",
        chance="P(needle)",
        truth="Best label",
        alphabet=Alphabet.DIGITS,
        choices=("1", "0"),
    ),
    slow_number=_information_job,
    slow_curve=lambda scene: _methods_job(_family(scene).margin, scene.delta),
    uses_delta=True,
    opening=partial(
        replace, delta=Fraction(1, 4), adversary=AdversaryState(measure=Measure.FAILURE.value)
    ),
)
