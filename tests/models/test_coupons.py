"""Coupons: the proper learners' one law, and the votes against learners run on real examples."""

import math
import random
from collections import Counter
from fractions import Fraction as F
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom, nhypergeom

import explorer
from explorer.models.adversary import outcomes
from explorer.models.adversary.members import Member
from explorer.models.adversary.search import WorstMemberSearch
from explorer.models.complexity import study
from explorer.models.complexity.theorems import enough, ruled_out
from explorer.models.constructions.coupons import votes
from explorer.models.constructions.coupons.model import Coupons
from explorer.models.constructions.coupons.race import need_of, wrong_zeros
from explorer.models.constructions.registry import exact_law, make_experiment, symmetry_of
from explorer.models.learners import LEARNERS
from explorer.models.simulation import Simulation
from explorer.worker.sampling import count_runs
from tests import naive
from tests.contract import dkw_band, largest_gap

SMALL = {"d": F(2), "ones": F(4)}
THRESHOLD = F(1, 200)


def runs_of(learner, parameters, m, runs, truth=None):
    experiment = make_experiment("coupons", parameters, m, learner, truth=truth)
    return count_runs(Simulation(experiment, seed=2), runs, workers=1)[0]


@pytest.mark.parametrize(
    ("learner", "truth", "law"),
    [
        ("erm", None, [0.459375, 0.51015625, 0.03046875]),
        ("first-fit", None, [0.459375, 0.51015625, 0.03046875]),
        ("first-fit", "5..6", [0.234375, 0.5859375, 0.1796875]),
    ],
)
def test_the_small_laws_of_proper_learners(learner, truth, law):
    found = exact_law(make_experiment("coupons", SMALL, 5, learner, truth=truth))
    assert found.probabilities == pytest.approx(law, abs=1e-13)


def test_no_proper_learner_fails_less_than_the_floor():
    """For each sample, the best hypothesis is sought among all of the class."""
    family, least = naive.coupons(**SMALL), F(0)
    for seen in naive.subsets(family.points, range(1, 5)):
        onto = sum(
            (-1) ** k * math.comb(len(seen), k) * (len(seen) - k) ** 5
            for k in range(5)
            if k <= len(seen)
        )
        truths = [ones for ones in family.hypotheses if seen <= ones]
        failing = min(sum(len(ones - h) > 1 for ones in truths) for h in family.hypotheses)
        least += F(onto * failing, 4**5 * len(family.hypotheses))
    assert float(least) == 0.03046875
    contest = explorer.adversary("coupons", d=2, ones=4, m=5, threshold="1/4", learner="erm")
    assert contest.failure_floor == pytest.approx(0.03046875, abs=1e-13)


def test_first_fit_has_its_law_on_every_truth_and_the_zeros_last_are_the_worst():
    laws = {}
    for truth, _ in naive.coupons(**SMALL).members:
        laws[truth] = exact_law(make_experiment("coupons", SMALL, 3, "first-fit", truth=truth))
        expected = naive.law("coupons", SMALL, 3, "first-fit", truth=truth)
        assert laws[truth].probabilities == pytest.approx(list(expected.values()), abs=1e-13)
    for threshold in (F(0), F(1, 4)):
        worst = laws["5..6"].failure(threshold)
        assert all(law.failure(threshold) <= worst + 1e-13 for law in laws.values())


def test_erm_at_the_defaults():
    laws = (exact_law(make_experiment("coupons", {}, m)) for m in (3000, 5046, 5047))
    expected = [0.9907571325143342, 0.10012701082952427, 0.09981101929101988]
    assert [law.failure(THRESHOLD) for law in laws] == pytest.approx(expected, abs=1e-10)
    assert explorer.complexity("coupons", delta="1/10").m == 5047


@pytest.mark.parametrize(
    ("learner", "law"),
    [
        (
            "majority-of-three",
            [0.15703125, 0.5927083333333333, 0.23177083333333334, 0.018489583333333334],
        ),
        ("hanneke", [0.46640625, 0.503125, 0.03046875]),
    ],
)
def test_the_small_laws_of_votes(learner, law):
    assert list(naive.law("coupons", SMALL, 5, learner).values()) == pytest.approx(law, abs=1e-15)
    tally, steps = runs_of(learner, SMALL, 5, 4_000), np.arange(len(law))
    assert largest_gap(steps, np.array(law), tally.steps, tally.counts) <= dkw_band(4_000)


def mean_wrong_of_three(d, ones, m):
    """Given the zeros to its left, the three voters pick a one independently."""
    total = 0
    for left in range(ones):
        zeros = nhypergeom.pmf(np.arange(d), ones + d, d, left + 1)
        picks = []
        for size in ((m + 2) // 3, (m + 1) // 3, m // 3):
            if size not in {each for each, _ in picks}:
                chance = (1 - 1 / ones) ** size * few_unseen(left, ones - 1, size, d)[::-1]
            picks.append((size, chance))
        a, b, c = (chance for _, chance in picks)
        total += (term := zeros @ (a * b + b * c + a * c - 2 * a * b * c))
        if term < 1e-13 and left > d:
            break
    return total


def few_unseen(among, points, size, d):
    """The chances that at most 0, 1, …, d − 1 of some points are missed, example by example."""
    unseen = np.arange(among + 1)
    step = np.diag(1 - unseen / points) + np.diag(unseen[1:] / points, -1)
    return np.cumsum(np.pad(np.linalg.matrix_power(step, size)[among], (0, d))[:d])


@cache
def at_the_defaults(learner):
    return runs_of(learner, {}, 3000, 4_500 if learner == "majority-of-three" else 1_500)


def test_the_mean_of_the_majority_of_three():
    assert mean_wrong_of_three(2, 4, 5) == pytest.approx(1.11171875, abs=1e-12)
    assert (mean := mean_wrong_of_three(10, 1000, 3000)) == pytest.approx(
        7.157879944478237, abs=1e-9
    )
    assert mean <= 3 * 10 * math.exp(-1)  # The bound 3d·exp(−m/(3K)) of the lecture.
    low, high = at_the_defaults("majority-of-three").mean_interval()
    assert low <= mean / 1000 <= high


@pytest.mark.parametrize(
    ("learner", "failure", "tolerance"),
    [("majority-of-three", 0.8528, 0.014), ("hanneke", 0.0626, 0.0097), ("bagging", 0.096, 0.012)],
)
def test_the_votes_at_the_defaults(learner, failure, tolerance):
    tally = at_the_defaults(learner)
    found, noise = tally.failure(THRESHOLD), 3 * binom.std(tally.runs, failure) / tally.runs
    assert found == pytest.approx(failure, abs=math.hypot(tolerance, noise))


@pytest.mark.parametrize("way", ["in order", "only those in reach", "by counts", "in the race"])
@pytest.mark.parametrize("learner", votes.VOTES)
def test_a_vote_is_that_of_voters_on_real_examples(learner, way, monkeypatch):
    if way == "by counts":
        monkeypatch.setattr(votes, "_ONE_BY_ONE_UP_TO", 0)
    if way != "in order":
        monkeypatch.setattr(votes, "_STEADY_UP_TO", 0)
    family, rng, runs = naive.coupons(F(3), F(12)), random.Random(1), 600
    splits = {
        "majority-of-three": naive.thirds,
        "hanneke": naive.hanneke_parts,
        "bagging": lambda sample: [rng.choices(sample, k=len(sample)) for _ in range(25)],
    }
    wrong = []
    for _ in range(runs):
        sample = [(x, True) for x in rng.choices(range(12), k=23)]
        parts = splits[learner](sample)
        zeros = (sorted(set(family.points) - naive.seen_ones(part))[:3] for part in parts)
        ballots = Counter(x for each in zeros for x in each)
        wrong.append(sum(2 * ballots[x] > len(parts) for x in range(12)))
    assert votes.VOTES[learner].voters(23) == len(parts)
    if way == "in the race":
        coupons, coins = Coupons.create({"d": 3, "ones": 12}), np.random.default_rng(1)
        mean = np.mean([wrong_zeros(coupons, votes.VOTES[learner], 23, coins) for _ in range(runs)])
    else:
        mean = runs_of(learner, {"d": 3, "ones": 12}, 23, runs, "13..15").mean * 12
    assert mean == pytest.approx(np.mean(wrong), abs=4 * np.std(wrong) * (2 / runs) ** 0.5)


@pytest.mark.parametrize("learner", votes.VOTES)
def test_the_race_loses_nothing_by_drawing_the_far_ones_as_one_point(learner):
    given, runs, coins = {"d": 4, "ones": 300}, 600, np.random.default_rng(1)
    family, vote = Coupons.create(given), votes.VOTES[learner]
    wrong = [wrong_zeros(family, vote, 750, coins) for _ in range(runs)]
    in_full = runs_of(learner, given, 750, runs, "301..304").mean * 300
    assert np.mean(wrong) == pytest.approx(in_full, abs=4 * np.std(wrong) * (2 / runs) ** 0.5)


def test_a_simulated_cell_above_the_proved_worst_is_called_noise(monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_RUNS", 1_000)
    reasons = set()
    for seed in range(8):
        experiment = make_experiment("coupons", {"d": 2, "ones": 60}, 120, "majority-of-three")
        places = tuple(map(Member, experiment.construction.hiding_places()))
        row = WorstMemberSearch(experiment, F(1, 60), seed, lambda: None).row(places)
        worst, cells = row.worst_mean, (*row.cells, row.average)
        is_topped = any(cell.mean.value > worst.outcome.mean.value for cell in cells)
        assert worst.member == places[-1] and ("noise" in worst.reason) == is_topped
        if len(reasons := reasons | {worst.reason}) == 2:
            break
    assert len(reasons) == 2


@pytest.mark.parametrize("learner", votes.VOTES)
@pytest.mark.parametrize("m", [0, 10**8])
def test_a_vote_copes_with_no_examples_and_with_the_most(learner, m):
    tally = runs_of(learner, {"d": 3, "ones": 50}, m, 5, "51..53")
    assert tally.steps.tolist() == [0 if m else 3]


@pytest.mark.parametrize("learner", ["majority-of-three", "hanneke"])
def test_the_zeros_last_are_the_worst_for_a_vote(learner):
    """By enumeration. A vote's law is not the same on every distribution."""
    small = {"d": F(2), "ones": F(3)}
    worst = symmetry_of(make_experiment("coupons", small, 4, learner)).worst
    tails = {}
    for truth, _ in naive.coupons(**small).members:
        law = naive.law("coupons", small, 4, learner, truth=truth)
        tails[truth] = [sum(p for excess, p in law.items() if excess > F(k, 3)) for k in range(3)]
    assert tails["1..2"] == [0, 0, 0] and tails[worst][0] > 0
    assert np.array_equal(tails[worst], np.max(list(tails.values()), axis=0))


@pytest.mark.parametrize("m", [1, 3, 400])
def test_a_resample_misses_points_as_m_draws_with_replacement_do(m):
    """A set of points with c examples is missed with chance (1 − c/m)ᵐ."""
    counts = np.array([1, min(2, m - 1), 0, max(0, m - 3)])
    missed = np.zeros((300, votes.BAGS, 3), dtype=bool)
    for seed, run in enumerate(missed):
        points, unseen = votes.VOTES["bagging"].split(counts, 3, 2 * seed)
        run[:, points] = unseen
    for points in ([0], [1], [2], [0, 1]):
        chance = (1 - counts[points].sum() / m) ** m
        noise = 4 * math.sqrt(chance * (1 - chance) / missed[..., 0].size)
        assert missed[..., points].all(axis=2).mean() == pytest.approx(chance, abs=noise)


@pytest.mark.parametrize("learner", votes.VOTES)
def test_one_more_example_hardly_moves_the_voters(learner):
    def first_voter(counts, coin):
        ballots = votes.VOTES[learner].ballots(counts, 10, coin)
        return set(ballots.points[ballots.zeros[0]].tolist())

    rng, moved, reshuffled = np.random.default_rng(0), 0, 0
    for coin in rng.random(40):
        examples = rng.integers(100, size=201)
        before, after = (np.bincount(examples[:m], minlength=110) for m in (200, 201))
        moved += len(first_voter(before, coin) - first_voter(after, coin))
        reshuffled += len(first_voter(before, coin) - first_voter(before, 1 - coin))
    assert moved < 40 and reshuffled > 3 * moved  # Under one zero of ten, on average.


def test_three_loses_to_erm_at_a_coarse_accuracy_and_wins_at_a_fine_one():
    def need(learner, ones):
        return need_of(Coupons.create({"ones": ones}), LEARNERS[learner], F(1, 10), lambda: None)

    coarse, fine = (need("erm", ones).each for ones in (100, 10_000))
    assert (coarse, fine) == pytest.approx((2.71, 7.35), abs=0.005)
    assert coarse < need("majority-of-three", 100).interval[0]
    low, high = need("majority-of-three", 10_000).interval
    assert low <= 5.6 <= high < fine
    # The chart has the worst case. With the zeros hidden at random, fewer examples are enough.
    on_average = explorer.complexity(
        "coupons", ones=100, delta="1/10", learner="majority-of-three", average=True
    )
    assert on_average.m == pytest.approx(450, rel=0.1)


@settings(max_examples=40, derandomize=True)
@given(st.integers(1, 60), st.integers(1, 20_000), st.sampled_from([F(1, 1000), F(4, 25)]))
def test_the_bounds_hold_at_the_last_m_that_they_claim(d, ones, delta):
    def failure(m):
        return exact_law(make_experiment("coupons", {"d": d, "ones": ones}, m)).failure(threshold)

    experiment, threshold = make_experiment("coupons", {"d": d, "ones": ones}), F(d, 2 * ones)
    lower, upper = (each(experiment, threshold, delta) for each in (ruled_out, enough))
    assert failure(upper.m) <= delta
    if ones >= 6 * d:
        assert lower.m >= math.floor((ones - 1) * math.log(1 / (12 * threshold)) - 1e-9)
    assert lower.m is None or failure(lower.m) >= 1 / 6


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("6, 5", "5..6"), ("1 3", "1 3"), (" 2..3 ", "2..3"), ("2–3", "2..3"), ("1;3", "1 3")],
)
def test_a_truth_has_one_spelling(typed, kept):
    assert make_experiment("coupons", SMALL, truth=typed).truth == kept


def test_a_comma_for_thousands_is_not_read_as_two_points():
    with pytest.raises(explorer.InputError, match="write 1005"):
        make_experiment("coupons", {"d": 2, "ones": 2000}, truth="1,005")


def test_the_exact_curve_and_need_do_not_wait_for_a_simulated_rival(monkeypatch):
    monkeypatch.setattr(study, "_SECONDS_BETWEEN_REPORTS", -1)
    pair = tuple(make_experiment("coupons", SMALL, 0, name) for name in ("erm", "hanneke"))
    reports = []
    final = study.study(study.StudyQuestion(pair, F(1, 4), F(1, 10)), publish=reports.append)
    erm, _ = next(each.curves for each in reports if each.curves[1].failures)
    assert erm.need.m == final.curves[0].need.m == 4
    assert len(erm.failures) > 10
