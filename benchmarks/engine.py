"""The cost of exact laws and of runs. Run as `python benchmarks/engine.py`."""

from functools import partial
from itertools import count

import numpy as np
from timing import in_turns, report, seconds

from explorer.models.constructions.registry import exact_law, make_experiment
from explorer.models.experiment import Experiment
from explorer.models.simulation import Simulation
from explorer.worker.sampling import count_runs

FRAME = 1 / 60
_fresh_seeds = count()


def time_of_runs(experiment: Experiment, runs: int) -> float:
    """On one core. Each repeat has its own seed, so no batch comes from the cache."""
    return seconds(lambda: count_runs(Simulation(experiment, next(_fresh_seeds)), runs, workers=1))


def time_of_a_run(experiment: Experiment) -> float:
    runs = 4 * experiment.construction.batch_size()
    return time_of_runs(experiment, runs) / runs


def bare_multinomial(m: int, runs: int) -> None:
    """The 40 cells of d = 20, in batches that suit the cache, with no learner and no tally."""
    rng, chances = np.random.default_rng(0), np.repeat([0.3, 0.7], 20) / 20
    for _ in range(runs // 1000):
        rng.multinomial(m, chances, size=1000)


def every_example(m: int, runs: int) -> None:
    """The same experiment as one would first write it."""
    rng = np.random.default_rng(0)
    for _ in range(runs):
        truth, points = rng.choice([-1, 1], 20), rng.integers(0, 20, m)
        labels = np.where(rng.random(m) < 0.7, truth[points], -truth[points])
        np.count_nonzero(np.sign(np.bincount(points, labels, 20)) != truth)


def runs_a_second() -> None:
    def on_two_cores(m: int) -> None:
        experiment = make_experiment("assouad", {"d": 20, "epsilon": "1/10"}, m)
        count_runs(Simulation(experiment, next(_fresh_seeds)), runs, workers=2)

    runs = 200_000
    for m, against, baseline, its_runs, target in (
        (10**4, "bare multinomial on one", bare_multinomial, runs, 1.5),
        (10**9, "bare multinomial on one", bare_multinomial, runs, 1.5),
        (10**5, "drawing every example", every_example, 200, 300),
    ):
        ours, theirs = in_turns(partial(on_two_cores, m), partial(baseline, m, its_runs))
        what = f"assouad, d = 20, m = {m:,}: runs on two cores"
        rates = runs / ours, against, its_runs / theirs
        report(what, *rates, at_least=target, write="{:,.0f}/s".format)


def cubes() -> None:
    large = make_experiment("assouad", {"d": 1000, "epsilon": "1/100"}, 10**6)
    law = seconds(partial(exact_law, large))
    report("assouad: exact law, d = 1,000, m = 1e6", law, "a frame at 60 Hz", FRAME)
    report("assouad: the same", law, "1,000 runs", time_of_runs(large, 1000), at_most=1)
    for d in (1, 20, 1000):
        few, many = (make_experiment("assouad", {"d": d}, m) for m in (10**4, 10**9))
        report(
            f"assouad: a run, d = {d:,}, m = 1e9",
            time_of_a_run(many),
            "m = 1e4",
            time_of_a_run(few),
        )


def deterministic_labels() -> None:
    def blocks(size: int, m: int, learner: str = "memorise-majority") -> Experiment:
        return make_experiment("blocks", {"d": 10, "epsilon": "1/100", "size": size}, m, learner)

    usual = time_of_a_run(blocks(10**6, 10**5))
    for what, experiment in (
        ("1e4 cells, m = 1e5", blocks(10**4, 10**5)),
        ("1e7 cells, m = 1e5", blocks(10**7, 10**5)),
        ("1e6 cells, m = 1e7", blocks(10**6, 10**7)),
        ("1e6 cells, m = 1e9", blocks(10**6, 10**9)),
    ):
        report(
            f"blocks: a run, d = 10, {what}", time_of_a_run(experiment), "1e6 cells, m = 1e5", usual
        )
    for name, parameters in (("rare-points", {"d": 1000, "ones": 10**6}), ("pairs", {"d": 20})):
        few, many = (make_experiment(name, parameters, m) for m in (10**4, 10**9))
        report(f"{name}: a run, m = 1e9", time_of_a_run(many), "m = 1e4", time_of_a_run(few))
    for experiment in (
        blocks(10**6, 10**5),
        blocks(10**6, 10**5, "posterior"),
        make_experiment("rare-points", {"d": 1000, "ones": 10**6}, 10**7, "memorise"),
        make_experiment("pairs", {"d": 100, "epsilon": "1/100"}, 10**5),
    ):
        name, learner = experiment.construction.id, experiment.learner.id
        what = f"{name}: exact law, {learner}, m = {experiment.m:,}"
        law = seconds(partial(exact_law, experiment), repeats=3)
        report(what, law, "10,000 runs", 10_000 * time_of_a_run(experiment))


def hidden_points() -> None:
    for points in (256, 10**4, 10**6):
        hard = make_experiment("needle", {"points": points}, round(2 * points * np.log(points)))
        law = seconds(partial(exact_law, hard))
        report(f"needle: exact law, M = {points:,}", law, "a frame at 60 Hz", FRAME, at_most=1)
    erm = time_of_a_run(make_experiment("coupons", {}))
    for learner in ("majority-of-three", "hanneke", "bagging"):
        vote = time_of_a_run(make_experiment("coupons", {}, learner=learner))
        report(f"coupons: a run of {learner}", vote, "a run of ERM", erm)


if __name__ == "__main__":
    runs_a_second()
    cubes()
    deterministic_labels()
    hidden_points()
