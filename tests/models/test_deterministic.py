import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from explorer.models.cells import CellGroup
from explorer.models.constructions.blocks import posterior
from explorer.models.constructions.blocks.repeats import mean_repeat_share, wrong_majority_chance
from explorer.models.constructions.rare_points.laws import examples_needed, printed_bound
from explorer.models.constructions.registry import (
    exact_law,
    floor,
    make_construction,
    make_experiment,
)
from explorer.models.laws.distinct import distinct_cells
from explorer.models.occupancy import draw_distinct
from explorer.models.simulation import Simulation
from explorer.models.stepping import first_examples
from explorer.models.theory.bounds import memorising_upper_bound
from explorer.worker.sampling import count_runs
from tests import naive_runs
from tests.contract import dkw_band, largest_gap


def occupancy(draws, cells):
    """The law of the distinct cells after each number of draws, one draw at a time."""
    seen = np.arange(min(draws, cells) + 1)
    law = (seen == 0) * 1.0
    yield law
    for _ in range(draws):
        law = law * seen / cells + np.append(0, (law * (1 - seen / cells))[:-1])
        yield law


@pytest.mark.parametrize(
    ("name", "parameters", "m", "learners"),
    [
        ("blocks", {"d": 2, "size": 20}, 25, ["erm", "memorise", "memorise-majority", "posterior"]),
        ("blocks", {"d": 1, "epsilon": "1/6"}, 36, ["memorise-majority", "posterior"]),
        ("rare-points", {"d": 10, "ones": 16, "mass": "1/5"}, 70, ["erm", "memorise"]),
        ("pairs", {"d": 5}, 18, ["erm", "balanced", "memorise"]),
    ],
)
def test_counts_agree_with_drawing_every_example(name, parameters, m, learners):
    for learner in learners:
        experiment = make_experiment(name, parameters, m, learner)
        construction = experiment.construction
        slow = naive_runs.simulate(name, construction.in_force, m, learner, 6000, random.Random(1))
        steps = np.array([int(excess / construction.unit) for excess in slow])
        (fast,) = count_runs(Simulation(experiment, 2), 100_000)
        gap = largest_gap(steps, np.ones(len(steps)), fast.steps, fast.counts)
        assert gap <= dkw_band(6000) + dkw_band(100_000)


@pytest.mark.parametrize(("draws", "cells"), [(1, 1), (5, 3), (40, 50), (900, 100), (3000, 10**5)])
def test_distinct_cells_drawn_and_computed_against_the_recursion(draws, cells):
    *_, expected = occupancy(draws, cells)
    seen, chances = distinct_cells(cells, Fraction(1), draws)
    computed = np.bincount(seen, chances, minlength=len(expected))[: len(expected)]
    assert computed == pytest.approx(expected, abs=1e-12)
    drawn = draw_distinct(np.full(100_000, draws), np.array(cells), np.random.default_rng(3))
    assert largest_gap(drawn, np.ones(len(drawn)), np.arange(len(expected)), expected) <= dkw_band(
        10**5
    )


@pytest.mark.parametrize("size", [400, 10**6])
def test_the_majority_rule_on_one_block_against_a_sum_over_the_votes(size):
    m, many, few = 1500, size * 51 // 100, size * 49 // 100
    expected = Counter()
    laws = list(occupancy(m, many)), list(occupancy(m, few))
    for votes, chance in enumerate(stats.binom.pmf(range(m + 1), m, 0.51)):
        right = 0.5 if 2 * votes == m else float(2 * votes > m)
        for seen in np.flatnonzero(laws[1][m - votes] * chance > 1e-25):
            expected[-seen] += chance * right * laws[1][m - votes][seen]
        for seen in np.flatnonzero(laws[0][votes] * chance > 1e-25):
            expected[many - few - seen] += chance * (1 - right) * laws[0][votes][seen]
    parameters = {"d": 1, "epsilon": "1/100", "size": size}
    law = exact_law(make_experiment("blocks", parameters, m, "memorise-majority"))
    steps, chances = map(np.array, zip(*expected.items(), strict=True))
    assert largest_gap(law.steps, law.probabilities, steps, chances) < 1e-11


@pytest.mark.parametrize(("d", "epsilon", "m"), [(10, "1/100", 10**7), (300, "1/10", 10**5)])
def test_memorising_blocks_has_the_mean_that_one_cell_gives(d, epsilon, m):
    experiment = make_experiment("blocks", {"d": d, "epsilon": epsilon}, m, "memorise")
    blocks = experiment.construction
    unseen = math.exp(m * math.log1p(-1 / (d * blocks.size)))
    assert exact_law(experiment).mean == pytest.approx(unseen / 2 - blocks.best_error, abs=1e-11)


@pytest.mark.parametrize(("d", "m"), [(2, 300), (12, 9), (12, 400)])
def test_erm_on_pairs_has_the_mean_that_one_light_point_gives(d, m):
    """With two pairs, by every count vector; beyond, by a very long simulation."""
    experiment = make_experiment("pairs", {"d": d, "epsilon": "1/20"}, m)
    if d > 2:
        (tally,) = count_runs(Simulation(experiment, 1), 400_000)
        low, high = tally.mean_interval()
        assert exact_law(experiment).mean == pytest.approx(tally.mean, abs=high - low)
        return
    grid = np.indices((111,) * 3).reshape(3, -1) + 20
    counts = np.vstack([grid, m - grid.sum(axis=0)])
    counts = counts[:, counts[3] >= 0]
    chances = stats.multinomial.pmf(counts.T, m, [0.225, 0.225, 0.275, 0.275])
    above, level = (counts > counts[0]).sum(axis=0), (counts == counts[0]).sum(axis=0)
    kept = chances @ np.clip((2 - above) / level, 0, 1)
    assert exact_law(experiment).mean == pytest.approx(kept / 10, abs=1e-10)


def test_the_sample_on_which_the_majority_rule_is_not_the_best():
    blocks = make_construction("blocks", {"d": 1, "epsilon": "1/6"})
    ones, zeros = np.array([1]), np.array([2])
    assert blocks.size == 216
    assert posterior.as_fractions(blocks, 1, 2) == (Fraction(71, 214), Fraction(143, 321))
    assert posterior.majority_is_one(blocks, ones, zeros) == pytest.approx(71 / 214)
    assert posterior.unseen_is_one(blocks, ones, zeros) == pytest.approx(143 / 321)


@pytest.mark.parametrize(
    ("epsilon", "size"),
    [("1/10", 10), ("1/10", 100), ("1/4", 4), ("1/4", 40), ("1/20", 100), ("1/20", 120)],
)
def test_the_posteriors_decision_is_exact_for_every_sample(epsilon, size):
    blocks = make_construction("blocks", {"epsilon": epsilon, "size": size})
    many, few = blocks.majority, blocks.minority

    def total(a, b):
        return sum(math.perm(k, a) * math.perm(size - k, b) for k in (many, few))

    cases = [(a, b) for a in range(many + 1) for b in range(many + 1) if total(a, b)]
    expected = [
        (total(a + 1, b) > total(a, b + 1)) - (total(a + 1, b) < total(a, b + 1)) for a, b in cases
    ]
    assert posterior.unseen_lean(blocks, *np.array(cases).T).tolist() == expected


@pytest.mark.parametrize(
    ("d", "size", "m"), [(1, 20, 0), (1, 20, 30), (3, 1000, 150), (2, 10, 200)]
)
def test_the_chance_of_missing_a_majority_and_the_share_of_repeats(d, size, m):
    blocks = make_construction("blocks", {"d": d, "size": size})
    seen = stats.binom.pmf(range(m + 1), m, 1 / d) @ np.array(list(occupancy(m, size)))
    errors = [
        0.5
        if n == 0
        else sum(
            stats.hypergeom.pmf(a, size, blocks.majority, n) * (1 if 2 * a < n else 0.5)
            for a in range(n // 2 + 1)
        )
        for n in range(len(seen))
    ]
    assert wrong_majority_chance(blocks, m) == pytest.approx(seen @ errors, abs=1e-12)
    assert mean_repeat_share(blocks, m) * m == pytest.approx(m - d * seen @ np.arange(len(seen)))


def test_a_share_of_about_half_epsilon_repeats_at_the_critical_size():
    blocks = make_construction("blocks", {"d": 10, "epsilon": "1/100"})
    assert mean_repeat_share(blocks, 10**5) == pytest.approx(1 / 200, rel=0.01)


@given(
    d=st.integers(1, 12),
    ones=st.integers(1, 30),
    mass=st.fractions("1/50", 1, max_denominator=50),
    delta=st.sampled_from([Fraction(1, 4), Fraction(1, 97)]),
)
def test_the_examples_needed_are_the_least_and_within_the_memorising_upper_bound(
    d, ones, mass, delta
):
    family = make_construction("rare-points", {"d": d, "ones": ones, "mass": mass})
    enough = next(k for k in range(ones + 1) if (min(d, ones) - k) * mass / ones <= mass / 4)

    def failure(m):
        """Fewer than `enough` ones are seen, by inclusion and exclusion."""
        return sum(
            math.comb(ones, k)
            * (-1) ** (k - j)
            * math.comb(k, j)
            * (1 - mass + j * mass / ones) ** m
            for k in range(enough)
            for j in range(k + 1)
        )

    needed = examples_needed(family, mass / 4, delta, lambda: None)
    assert failure(needed) <= delta
    assert needed == 0 or failure(needed - 1) > delta
    assert needed <= memorising_upper_bound(d, mass / 4, delta)


def test_the_printed_bound_fails_for_a_small_delta():
    family = make_construction("rare-points", {"d": 1, "mass": "1/9"})
    epsilon, delta = Fraction(1, 10), Fraction(1, 100)
    needed = examples_needed(family, epsilon, delta, lambda: None)
    assert (printed_bound(1, epsilon), needed, memorising_upper_bound(1, epsilon, delta)) == (
        24,
        40,
        53,
    )


def test_on_rare_points_a_learner_with_endlessly_many_ones_can_pass_under_the_floor():
    experiment = make_experiment("rare-points", {"mass": "9/10"}, 3, "always-positive")
    assert exact_law(experiment).mean < floor(experiment.construction, 3)


@pytest.mark.parametrize(("size", "m"), [(20, 150), (1000, 700), (10**6, 3000)])
def test_all_the_examples_uncovered_are_the_sample_that_was_scored(size, m):
    run = Simulation(make_experiment("blocks", {"d": 3, "size": size}, m), 4).run(9)
    whole = first_examples(run, m, 4, m).counted(run, 4)
    assert {k: v.tolist() for k, v in whole.columns().items()} == {
        k: v.tolist() for k, v in run.samples.columns().items()
    }


@pytest.mark.parametrize(("examples", "distinct"), [(6, 3), (7, 4)])
def test_every_way_to_hit_so_many_cells_is_equally_likely(examples, distinct):
    ways = Counter(
        tuple(sorted(Counter(draws).values()))
        for draws in itertools.product(range(distinct), repeat=examples)
        if len(set(draws)) == distinct
    )
    groups = (CellGroup(seed, 0, 0, True, examples, distinct) for seed in range(3000))
    drawn = Counter(tuple(group.times_seen(np.arange(distinct)).tolist()) for group in groups)
    expected = {pattern: count / ways.total() for pattern, count in ways.items()}
    assert {pattern: count / 3000 for pattern, count in drawn.items()} == pytest.approx(
        expected, abs=0.035
    )


def test_the_default_size_is_the_least_whole_one_from_the_cube_up():
    sizes = [
        make_construction("blocks", {"epsilon": e}).size for e in ("1/10", "1/100", "1/3", "2/5")
    ]
    assert sizes == [1000, 10**6, 30, 20]
