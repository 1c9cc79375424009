from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement

import mpmath
import numpy as np
import pytest
from scipy.special import factorial

from explorer.models.constructions.custom.model import Custom, matched
from explorer.models.constructions.registry import exact_law, make_experiment
from explorer.models.errors import InputError, NoExactLaw
from explorer.models.posterior import chance_of_leaning_positive
from tests.contract import as_dict, check_simulation, tables


def test_the_errors_of_a_small_problem():
    custom = Custom.create(tables("110 011 000", "1 2 1", "1/4 1 1/2"))
    assert (custom.bayes_error, custom.best_error, custom.best_row) == (Fraction(3, 16),) * 2 + (1,)


def test_the_full_cube_as_a_table_is_assouads_cube():
    cube = tables("000 001 010 011 100 101 110 111", "1 1 1", "0.7 0.3 0.7")
    expected = as_dict(exact_law(make_experiment("assouad", {"d": 3}, 25)))
    assert as_dict(exact_law(make_experiment("custom", cube, 25))) == pytest.approx(
        expected, abs=1e-12
    )


def test_numbers_too_fine_for_one_lattice_are_rounded_far_below_what_matters():
    fine = tables("10 01", "1/999999999989 1/999999999959", "1/999999999961 0.7")
    experiment = make_experiment("custom", fine, 6)
    assert experiment.construction.unit == Fraction(1, 10**18)
    assert float(experiment.construction.best_error) == pytest.approx(0.15, abs=1e-10)
    check_simulation(experiment)


def test_erm_on_the_opening_tables_has_a_law_where_it_first_succeeds():
    experiment = make_experiment("custom", {}, 82)
    assert exact_law(experiment).failure(Fraction(1, 20)) <= 1 / 20
    assert exact_law(replace(experiment, m=81)).failure(Fraction(1, 20)) > 1 / 20
    check_simulation(experiment)


def test_erm_matches_a_count_of_all_samples_on_random_classes():
    rng, m = np.random.default_rng(5), 5
    for _ in range(12):
        rows = " ".join("".join(map(str, row)) for row in rng.integers(2, size=(6, 4)))
        experiment = make_experiment("custom", tables(rows, "1 2 3 4", "0.1 0.6 1 0.3"), m)
        custom, expected = experiment.construction, Counter()
        distinct, chances = np.unique(custom.hypotheses.matrix, axis=0), custom.cell_chances.ravel()
        errors = np.hstack([~distinct, distinct])
        steps = np.rint((errors @ chances - min(errors @ chances)) / float(custom.unit))
        for sample in combinations_with_replacement(np.flatnonzero(chances), m):
            counts = np.bincount(sample, minlength=8)
            chance = factorial(m) * np.prod(chances**counts / factorial(counts))
            best = steps[errors @ counts == min(errors @ counts)]
            for each in best:
                expected[int(each)] += chance / len(best)
        law = exact_law(experiment)
        assert dict(zip(law.steps, law.probabilities, strict=True)) == pytest.approx(expected)


def test_too_many_possible_samples_are_refused():
    for m in (700, 10**9):
        with pytest.raises(NoExactLaw, match="too many samples"):
            exact_law(make_experiment("custom", {}, m))


def test_tables_are_matched_by_name_and_only_unnamed_ones_by_order():
    table, distribution = tables("10 01", "1 3", "0 1").values()
    named, backwards = replace(table, points=("a", "b")), replace(distribution, points=("b", "a"))
    assert matched(named, backwards)[1].weights == (3, 1)
    assert matched(table, backwards)[0].points == ("b", "a")
    assert "in order" in matched(table, backwards)[2][0]
    with pytest.raises(InputError, match="'c'"):
        matched(named, replace(distribution, points=("a", "c")))


def test_the_posterior_under_a_uniform_prior():
    def above_half(ones, zeros):
        whole = mpmath.beta(ones + 1, zeros + 1)
        return float(mpmath.quad(lambda p: p**ones * (1 - p) ** zeros, [0.5, 1]) / whole)

    ones, zeros = np.array([0, 2, 0, 9]), np.array([0, 1, 4, 5])
    expected = list(map(above_half, ones.tolist(), zeros.tolist()))
    assert chance_of_leaning_positive(ones, zeros) == pytest.approx(expected)
