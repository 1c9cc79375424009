"""The cost of exact laws and of runs. Run as `python benchmarks/engine.py`."""

from functools import partial
from itertools import count

from timing import report, seconds

from explorer.models.experiment import Experiment, make_experiment
from explorer.models.laws import exact_law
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


def cubes() -> None:
    large = make_experiment("assouad", {"d": 1000, "epsilon": "1/100"}, 10**6)
    law = seconds(partial(exact_law, large))
    report("assouad: exact law, d = 1,000, m = 1e6", law, "a frame at 60 Hz", FRAME)
    report("assouad: the same", law, "1,000 runs", time_of_runs(large, 1000))
    for d in (1, 20, 1000):
        few, many = (make_experiment("assouad", {"d": d}, m) for m in (10**4, 10**9))
        report(
            f"assouad: a run, d = {d:,}, m = 1e9",
            time_of_a_run(many),
            "m = 1e4",
            time_of_a_run(few),
        )


if __name__ == "__main__":
    cubes()
