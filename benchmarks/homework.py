"""How often `check` objects to true tallies, and to edited ones."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.files.homework import FALSE_ALARM
from explorer.labs.registry import EXPERIMENT_LABS
from explorer.models.constructions.registry import exact_law
from explorer.models.errors import NoExactLaw
from explorer.models.laws.law import Law
from explorer.models.plausibility import against_law
from explorer.models.simulation import Simulation
from explorer.models.tally import Tally

RISK = FALSE_ALARM / 2
REPEATS = 200
rng = np.random.default_rng(0)


def false_alarms(lab: str, seeds: int = 25, runs: int = 10_000) -> tuple[int, int, int]:
    """The real simulation, looked at every 250 runs: looks, and seeds reported at two risks."""
    experiment = EXPERIMENT_LABS[lab].opening_scene().experiment
    law, strict, loose = exact_law(experiment), 0, 0
    for seed in range(seeds):
        simulation = Simulation(experiment, seed)
        batches = range(-(-runs // simulation.batch_size))
        scores = np.concatenate([simulation.scores(batch)[0] for batch in batches])
        looks = [Tally(law.unit).followed_by(scores[:n]) for n in range(250, runs + 1, 250)]
        strict += any(against_law(tally, law, RISK) for tally in looks)
        loose += any(against_law(tally, law, 0.5) for tally in looks)
    return seeds, strict, loose


def power(law: Law, source: Law, runs: int, moved: float = 0.0) -> float:
    """Runs are drawn from `source`. A share of them is moved from the mode to the next value."""
    reported = 0
    for counts in rng.multinomial(runs, source.probabilities, size=REPEATS):
        mode = int(source.probabilities.argmax())
        counts[[mode, mode + 1]] += np.array([-1, 1]) * round(moved * runs)
        tally = Tally(law.unit, source.steps[counts > 0], counts[counts > 0])
        reported += against_law(tally, law, RISK) is not None
    return reported / REPEATS


def main() -> None:
    for lab in EXPERIMENT_LABS:
        with suppress(NoExactLaw):
            print(lab, "seeds, reported, reported at a risk of 1/2:", false_alarms(lab))
    experiment = EXPERIMENT_LABS["assouad"].opening_scene().experiment
    law = exact_law(experiment)
    for runs in (1000, 10_000, 100_000):
        print(f"assouad, m = {experiment.m}, {runs:,} runs")
        for m in (36, 40, 48, 64):
            print(f"  from m = {m}: {power(law, exact_law(replace(experiment, m=m)), runs):.0%}")
        for moved in (0.01, 0.02, 0.04, 0.1):
            print(f"  {moved:.0%} moved: {power(law, law, runs, moved):.0%}")
        counts = np.rint(runs * law.probabilities).astype(np.int64)
        typed = Tally(law.unit, law.steps[counts > 0], counts[counts > 0])
        print("  typed from the law:", against_law(typed, law, RISK))


if __name__ == "__main__":
    main()
