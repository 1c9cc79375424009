"""The lab Richer is not better."""

from collections.abc import Callable

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Button, Control, Number
from explorer.labs.quantity import Quantities, Quantity, computed, plain
from explorer.labs.richer import curves
from explorer.labs.richer.jobs import Mean, Runs, jobs_of
from explorer.labs.richer.scene import (
    INTERVALS,
    NOISE,
    SAME_SEED,
    SAMPLE,
    STRIPES,
    RicherScene,
    next_run,
)
from explorer.labs.richer.stripes import errors_in_run, stripes
from explorer.labs.wording import percent, percent_interval
from explorer.worker.jobs import Job, Results, partial_of


def _simulated(mean: Mean) -> str:
    value, (low, high) = mean
    spread = f"; 95%: {percent_interval(low, high)}" if high - low > 1e-9 else ""
    return f"{percent(value)} (simulated{spread})"


def _sentence(runs: Runs | None) -> str:
    if runs is None:
        return "The first runs are on their way."
    return (
        f"ERM's mean true error is least at k = {runs.best_k}: "
        f"{_simulated(runs.true[runs.best_k - 1])}.\n"
        f"SRM sees only the sample, and its choices average {_simulated(runs.true_with_srm)}."
    )


class RicherLab(Lab[RicherScene]):
    def opening_scene(self) -> RicherScene:
        return RicherScene()

    def controls(self, scene: RicherScene) -> tuple[Control, ...]:
        return (
            *(Number.of_field(each, scene) for each in (INTERVALS, SAMPLE, NOISE, STRIPES)),
            Button("Next run", "Show the sample of the next run.", next_run),
            Number.of_field(SAME_SEED, scene),
        )

    def jobs(self, scene: RicherScene) -> list[Job[object]]:
        return list(jobs_of(scene))

    def quantities(self, scene: RicherScene) -> Quantities:
        (one, many), k = jobs_of(scene), scene.k

        def mean(about: str, of: Callable[[Runs], Mean]) -> Quantity:
            return computed(about, lambda: many, lambda runs: _simulated(of(runs)))

        def in_run(about: str, index: int) -> Quantity:
            return computed(
                about, lambda: one, lambda f: percent(errors_in_run(scene, f, k)[index])
            )

        return {
            "training": mean("ERM's mean training error", lambda runs: runs.training[k - 1]),
            "true": mean("Its mean true error", lambda runs: runs.true[k - 1]),
            "estimation": mean("Its mean estimation error", lambda runs: runs.estimation[k - 1]),
            "approximation": plain(
                "The approximation error", percent(float(scene.line.approximation_error(k)))
            ),
            "best-k": computed(
                "The k with the least mean true error", lambda: many, lambda runs: str(runs.best_k)
            ),
            "srm-true": mean("The mean true error with SRM's k", lambda runs: runs.true_with_srm),
            "run.training": in_run("The training error in the run on show", 0),
            "run.true": in_run("The true error in it", 1),
            "run.srm": computed(
                "The k that SRM picks in it",
                lambda: one,
                lambda f: str(curves.srm_choice(scene, f)),
            ),
        }

    def compose(self, scene: RicherScene, results: Results) -> Frame:
        one, many = jobs_of(scene)
        answers = results(one), results(many)
        fits, runs = partial_of(answers[0]), partial_of(answers[1])
        pictures = (
            stripes(scene, fits),
            curves.two_errors(scene, runs),
            curves.choosing(scene, fits),
            curves.two_causes(scene, runs),
        )
        return Frame.of(scene, pictures, _sentence(runs), answers)


LAB = RicherLab(
    id=RicherScene.lab,
    title="Richer is not better",
    manual="bounds.md#richer-is-not-better",
    rare=frozenset({"target", "seed"}),
    question="Does a class that fits the sample better also predict better?",
    statement=Statement(
        "For any class and any sample, ERM has",
        r"\mathrm{true\ error} = \mathrm{noise} + \mathrm{approximation} + \mathrm{estimation}",
        "true error equals noise plus approximation error plus estimation error",
        "Unions of k intervals",
    ),
)
