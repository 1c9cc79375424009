"""Sweeps on one thread, on every core's thread, and on a pool of processes."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import explorer


def majority(sample, setting, rng):
    return sample.positives > sample.negatives


SWEEPS = {
    "2,000 small laws": ("assouad", {"d": "1..20", "m": "1..100"}),
    "12 large laws": (
        "blocks",
        {"d": 10, "epsilon": "1/100", "m": "1e5..2.1e5:1e4", "learner": "posterior"},
    ),
    "one row of 1e6 runs": ("assouad", {"d": 20, "method": "simulated", "trials": 10**6}),
    "a user's learner, 20 rows": ("assouad", {"m": "1..20", "learner": majority}),
}


def seconds(construction, settings, **where):
    start = time.perf_counter()
    explorer.sweep(construction, **settings, **where)
    return time.perf_counter() - start


def main():
    print("| sweep | one thread | threads | processes |\n|---|---|---|---|")
    seconds("assouad", {})
    for name, sweep in SWEEPS.items():
        alone, threads = seconds(*sweep, workers=1), seconds(*sweep)
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            processes = seconds(*sweep, executor=pool, workers=os.cpu_count())
        print(f"| {name} | {alone:.1f} s | {threads:.1f} s | {processes:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
