"""Runs drawn one example at a time, with no code from the package."""

import math
from collections import Counter
from fractions import Fraction

from tests.naive import HALF


def simulate(construction, parameters, m, learner, runs, rng):
    """Excess errors from real labelings and real examples, drawn one by one."""
    p = {
        name: int(value) if value.denominator == 1 else value for name, value in parameters.items()
    }
    one_run = {"blocks": _blocks_run, "rare-points": _rare_run, "pairs": _pairs_run}[construction]
    return [one_run(rng, m, learner, **p) for _ in range(runs)]


def _blocks_run(rng, m, learner, d, epsilon, size):
    many, few = int((HALF + epsilon) * size), int((HALF - epsilon) * size)
    labels = [
        rng.sample([True] * k + [False] * (size - k), size) for k in rng.choices([many, few], k=d)
    ]
    sample = [(rng.randrange(d), rng.randrange(size)) for _ in range(m)]
    mistakes = 0
    for block, cells in enumerate(labels):
        hits = [cell for where, cell in sample if where == block]
        lead = sum(1 if cells[cell] else -1 for cell in hits)
        if learner == "posterior":
            a = sum(cells[cell] for cell in set(hits))
            b = len(set(hits)) - a
            lead = sum(
                math.perm(k, a + 1) * math.perm(size - k, b)
                - math.perm(k, a) * math.perm(size - k, b + 1)
                for k in (many, few)
            )
        fill = learner != "memorise" and (lead > 0 or (lead == 0 and rng.random() < 0.5))
        known = set() if learner == "erm" else set(hits)
        mistakes += sum(label != fill for cell, label in enumerate(cells) if cell not in known)
    return Fraction(mistakes, d * size) - (HALF - epsilon)


def _rare_run(rng, m, learner, d, ones, mass):
    seen = {rng.randrange(ones) for _ in range(m) if rng.random() < float(mass)}
    kept = min(d, len(seen)) if learner == "erm" else len(seen)
    return Fraction(mass) / ones * (min(d, ones) - kept)


def _pairs_run(rng, m, learner, d, epsilon):
    weights = [(HALF + s * epsilon) / d for _ in range(d) for s in rng.sample([1, -1], 2)]
    counts = Counter(rng.choices(range(2 * d), [float(weight) for weight in weights], k=m))
    ranked = sorted(range(2 * d), key=lambda point: (-counts[point], rng.random()))
    positive = {
        "erm": ranked[:d],
        "memorise": list(counts),
        "balanced": [min(2 * j, 2 * j + 1, key=ranked.index) for j in range(d)],
    }[learner]
    return 1 - sum(weights[point] for point in positive) - (HALF - epsilon)
