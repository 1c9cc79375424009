"""The needle's numbers, against values worked out apart and routes that share no formula."""

import itertools
import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logsumexp
from scipy.stats import binom, skellam

import explorer
from explorer.models.complexity.theorems import enough, ruled_out
from explorer.models.constructions.needle import bounds, laws
from explorer.models.constructions.needle.methods import needs_of
from explorer.models.constructions.needle.model import Needle
from explorer.models.constructions.registry import make_experiment, theory_of
from explorer.models.errors import InputError
from tests import naive
from tests.models.proofs.test_ladders import steps_of


def needle(points, margin="1/4"):
    return Needle.create({"points": points, "margin": margin})


@pytest.mark.parametrize(
    ("points", "margin", "m", "missing", "information"),
    [
        (3, "1/4", 4, 0.3125, 0.39442312097832377),
        (4, "1/10", 6, 0.612487984375, 0.08847413381858686),
        (2, "1/10", 24, 0.16364344063989258, 0.33287394133158),
        (256, "1/4", 1024, 0.7511861178070102, 2.085981973409594),
    ],
)
def test_the_reference_values(points, margin, m, missing, information):
    family = needle(points, margin)
    assert laws.chance_of_missing(family, m) == pytest.approx(missing, abs=1e-12)
    assert laws.information(family, m) == pytest.approx(information, abs=1e-11)


def test_the_examples_needed_at_the_defaults():
    chances = [laws.chance_of_missing(needle(256), m) for m in (3014, 3015)]
    assert chances == pytest.approx([0.2500222583595454, 0.24985059787729558], abs=1e-12)
    assert explorer.complexity("needle", delta="1/4").m == 3015


def test_the_ladder_at_the_defaults():
    rights = {name: step.sides().right for name, step in steps_of("needle", 1024).items()}
    expected = {
        "finding": 0.7511861178070102,
        "fano": 0.4991730921155571,
        "simplify": 0.49882051894727564,
        "one-example": 0.4806346374835804,
        "no-needle": 0.47875937481971087,
        "logarithm": 1 / 20,
        "two-points": 0.07514739799161124,
        "no-more": 1,
    }
    assert rights == pytest.approx(expected, abs=1e-10)
    between_two_places = 2 * bounds.mean_evidence(needle(256), 1024)
    assert bounds.fano(256, between_two_places) == pytest.approx(0.08251874963942185, abs=1e-12)


def test_the_union_bound_uses_the_affinity_of_two_places():
    first, second, *_ = (member for _, member in naive.needle(F(256), F(1, 4)).members)
    affinity = sum(math.sqrt(first[each] * second[each]) for each in first)
    right = steps_of("needle", 8000)["no-more"].sides().right
    assert right == pytest.approx(255 * affinity**8000, rel=1e-9)


@pytest.mark.parametrize(("points", "margin", "m"), [(3, "2/5", 5), (5, "1/10", 3), (2, "1/4", 1)])
def test_the_information_is_what_enumeration_gives(points, margin, m):
    members = [member for _, member in naive.needle(F(points), F(margin)).members]
    expected = 0
    for sample in itertools.product(members[0], repeat=m):
        chances = [math.prod(float(member[each]) for each in sample) for member in members]
        expected += sum(p / points * math.log(p * points / sum(chances)) for p in chances)
    assert laws.information(needle(points, margin), m) == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(("margin", "m"), [("1/4", 40), ("1/4", 41), ("1/1000", 100_001)])
def test_two_points_are_one_coin(margin, m):
    """Dropping the roots of unity near −1 gives 0.000347 for 0.000374 in the first case."""
    right, bias = np.arange(m + 1), 0.5 + float(F(margin))
    chances, lead = binom.pmf(right, m, bias), 2 * right - m
    missing = chances @ ((lead < 0) + (lead == 0) / 2)
    doubt = chances @ np.logaddexp(0, -lead * math.log(bias / (1 - bias)))
    family = needle(2, margin)
    assert laws.chance_of_missing(family, m) == pytest.approx(missing, abs=1e-11)
    assert laws.information(family, m) == pytest.approx(math.log(2) - doubt, abs=1e-10)


def test_a_million_points_agree_with_leads_drawn_at_random():
    """With so many points, the counts are as good as independent Poisson ones."""
    points, rate, runs, rng = 10**6, 22, 20_000, np.random.default_rng(3)
    lead = np.arange(-70, 50)
    others = rng.multinomial(points - 1, skellam.pmf(-lead, 0.75 * rate, 0.25 * rate), runs)
    own = rng.poisson(0.75 * rate, runs) - rng.poisson(0.25 * rate, runs)
    beaten = (others * (lead > own[:, None])).any(axis=1)
    missing = 1 - ~beaten / (1 + (others * (lead == own[:, None])).sum(axis=1))
    doubt = np.logaddexp(0, logsumexp((lead - own[:, None]) * math.log(3), axis=1, b=others))
    family, m = needle(points), rate * points
    for value, draws in (
        (laws.chance_of_missing(family, m), missing),
        (math.log(points) - laws.information(family, m), doubt),
    ):
        assert value == pytest.approx(draws.mean(), abs=5 * draws.std() / math.sqrt(runs))


def test_the_truth_and_fano_climb_and_two_points_do_not():
    needs = [needs_of(needle(points), F(1, 4), lambda: None) for points in (4, 16, 256, 65_536)]
    assert [each.exact for each in needs] == pytest.approx([2.75, 5.94, 11.78, 23.08], abs=0.005)
    assert [each.fano for each in needs] == pytest.approx([0.63, 2.52, 6.31, 13.88], abs=0.005)
    assert [each.two_points for each in needs] == pytest.approx([1] * 4, abs=0.005)


@settings(max_examples=25, derandomize=True)
@given(
    st.integers(2, 40) | st.integers(2, 10**6),
    st.sampled_from(["1/20", "1/4", "9/20", "499/1000"]),
    st.sampled_from([F(1, 1000), F(1, 20), F(1, 4), F(3, 4)]),
)
def test_the_bounds_hold_at_the_last_m_that_they_claim(points, margin, delta):
    experiment = make_experiment("needle", {"points": points, "margin": margin})
    family = experiment.construction
    lower, upper = (
        each(experiment, family.default_threshold, delta) for each in (ruled_out, enough)
    )
    assert lower.m is None or laws.chance_of_missing(family, lower.m) > delta
    assert laws.chance_of_missing(family, upper.m) <= delta


def test_the_floor_under_failing_binds_improper_learners_only_below_one_wrong_label():
    nothing = make_experiment("needle", {}, learner="always-negative")
    theory, unit = theory_of(nothing.construction), nothing.construction.unit
    assert theory.law(nothing, lambda: None).mean < theory.floor(1024, lambda: None)
    assert ruled_out(nothing, unit / 2, F(1, 4)).m == 1615
    assert ruled_out(nothing, unit, F(1, 4)).m is None
    assert [theory.fails_least_among(t) for t in (unit / 2, unit)] == ["learner", "proper learner"]


@pytest.mark.parametrize(
    ("truth", "cause"),
    [("+-", "only numbers"), ("0", "no such points"), ("257", "no such"), ("1..2", "names 2")],
)
def test_a_truth_that_is_no_point_is_refused(truth, cause):
    with pytest.raises(InputError, match=f"{cause}.*one point from 1 to 256"):
        make_experiment("needle", {}, truth=truth)
