import itertools
import re
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import explorer
from explorer.models.finite.families import FAMILIES
from explorer.models.finite.tables import Distribution, FiniteClass
from explorer.models.learners import make_learner
from explorer.models.minimax import search, solving
from explorer.models.minimax.comparison import LEARNERS, Comparison
from explorer.models.minimax.differences import disagreements, reason_for
from explorer.models.minimax.erm import find_ties
from explorer.models.minimax.game import Game, TooLarge
from explorer.models.minimax.limits import most_states
from explorer.models.minimax.payoffs import Payoffs
from explorer.models.minimax.runs import construction_of, estimate, play
from explorer.models.minimax.samples import read_sample
from explorer.models.minimax.smoothing import guesses
from explorer.models.minimax.solving import compare, solve
from explorer.models.minimax.states import check_fits, find_states
from tests import naive_game as naive
from tests.naive_game import thresholds


def table_of(rows):
    return FiniteClass.unnamed(np.array(list(rows), dtype=bool))


def cube(d):
    return table_of(itertools.product((0, 1), repeat=d))


def own(table, pairs, m, **rest):
    named = ((str(i), Distribution(table.points, *map(tuple, x))) for i, x in enumerate(pairs))
    return Game(table, "own", m, own=tuple(named), **rest)


def pairs_game(d, epsilon, m, **rest):
    table = table_of(row for row in cube(2 * d).matrix if row.sum() <= d)
    heavy = (F(1, 2) + epsilon, F(1, 2) - epsilon)
    weights = (sum(sides, ()) for sides in itertools.product((heavy, heavy[::-1]), repeat=d))
    return own(table, ((each, [F(1)] * 2 * d) for each in weights), m, **rest)


def coupons_game(ones, d, m, **rest):
    table = table_of(row for row in cube(ones + d).matrix if row.sum() == ones)
    rows = ([F(int(y)) for y in row] for row in table.matrix)
    return own(table, ((row, row) for row in rows), m, **rest)


ASSOUAD = Game(cube(3), "noisy", 6, proper=False, margin=F(1, 5))
HEAVY = tuple((1 - w, w / 2, w / 2) for w in (F(2, 3), F(1, 2), F(1, 4), F(1, 8), F(1, 16)))
LE_CAM = Game(thresholds(8), "realizable", 4, threshold=F(1, 4))
NOISY, FIXED = Game(thresholds(4), "noisy", 4), Game(thresholds(4), "deterministic", 3)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (ASSOUAD, 0.11590674348422493),
        (replace(ASSOUAD, threshold=F(1, 10)), 0.6460211769547327),
        (pairs_game(2, F(1, 4), 6), 0.0933074951171875),
        (pairs_game(2, F(1, 4), 6, proper=False), -0.25),
        (LE_CAM, 0.009887695312499998),
        (NOISY, 0.10303093405330913),
        (FIXED, 0.09319196428571425),
        (replace(FIXED, proper=False), 0.08593750000000006),
        (Game(cube(3), "realizable", 7, marginals=HEAVY), 0.049109876155853265),
    ],
)
def test_values_worked_out_apart_from_the_app(game, value):
    bracket = solve(game, 60).bracket
    assert (bracket.lower, bracket.upper) == pytest.approx((value, value), abs=1e-8)


def test_the_priors_are_those_of_the_proofs():
    le_cam = solve(LE_CAM, 60)
    assert le_cam.erm_risks.max() == pytest.approx(0.08650425502232142, abs=1e-12)
    assert sorted(le_cam.prior)[-2:] == pytest.approx([0.5, 0.5])
    assert le_cam.uniform_risk < le_cam.bracket.lower - 1e-4
    assert solve(NOISY, 60).prior == pytest.approx(np.array([9, 6, 4, 6, 9]) / 34, abs=1e-5)
    heavy = solve(Game(cube(3), "realizable", 7, marginals=HEAVY), 60)
    assert heavy.prior.reshape(5, 8).sum(axis=1) == pytest.approx([0, 0, 1, 0, 0], abs=1e-6)
    assouad = solve(ASSOUAD, 60)
    assert assouad.prior == pytest.approx(np.full(8, 1 / 8))
    assert not len(disagreements(assouad))


@pytest.mark.parametrize("m", [0, 1, 5])
def test_it_finds_the_floors_of_the_constructions(m):
    floor = explorer.adversary("assouad", d=3, epsilon="1/10", m=m).floor
    assert solve(replace(ASSOUAD, m=m), 60).bracket.upper == pytest.approx(floor, abs=1e-9)
    floor = explorer.exact("pairs", d=2, epsilon="1/5", m=m, learner="balanced").mean
    assert solve(pairs_game(2, F(1, 5), m), 60).bracket.upper == pytest.approx(floor, abs=1e-9)


@pytest.mark.parametrize(("ones", "d", "m"), [(5, 1, 6), (4, 2, 0), (4, 2, 5), (4, 3, 7)])
def test_it_finds_the_floor_of_coupons_which_binds_only_proper_learners(ones, d, m):
    erm = explorer.exact("coupons", ones=ones, d=d, m=m)
    for threshold, floor in ((None, erm.mean), (F(d, 2 * ones), erm.failure)):
        found = solve(coupons_game(ones, d, m, threshold=threshold), 60).bracket
        assert (found.lower, found.upper) == pytest.approx((floor, floor), abs=1e-9)
    assert solve(coupons_game(ones, d, m, proper=False), 60).bracket.upper == pytest.approx(0)


def random_game(seed):
    rng = np.random.default_rng(seed)
    n, m = int(rng.integers(1, 5)), int(rng.integers(0, 5))
    table = table_of(rng.integers(0, 2, (rng.integers(1, 7), n)))

    def weights():
        return tuple(F(int(each)) for each in rng.integers(0, 4, n) + np.eye(n)[rng.integers(n)])

    threshold = [None, F(int(rng.integers(-1, 4)), 8)][rng.integers(2)]
    terms = {"proper": bool(rng.integers(2)), "threshold": threshold}
    if seed % 4 == 3:
        chances = ([F(int(k), 6) for k in rng.integers(0, 7, n)] for _ in range(rng.integers(1, 6)))
        return own(table, ((weights(), each) for each in chances), m, **terms)
    marginals = tuple(weights() for _ in range(rng.integers(3)))
    family = ("realizable", "noisy", "deterministic")[seed % 4]
    return Game(
        table, family, m, margin=F(int(rng.integers(1, 6)), 10), marginals=marginals, **terms
    )


@pytest.mark.parametrize("seed", range(80))
def test_it_agrees_with_one_programme_over_every_sample(seed, monkeypatch):
    if seed % 3 == 0:  # The way that large games go.
        monkeypatch.setattr(search, "_FIRST_ENTRIES", 2)
        monkeypatch.setattr(search, "_MOST_FOR_NEWTON", 300 * (seed % 2))
    game = random_game(seed)
    found = solve(game, 60)
    assert found.bracket.closed
    assert found.bracket.upper == pytest.approx(naive.value(game), abs=1e-6)

    # Both certificates again, from the prior and the learner's answers alone.
    (counts, chances), answers = naive.samples(game), naive.answers(game)
    losses, rule = naive.losses(game, answers), np.zeros((len(counts), len(answers)))
    for row, state in zip(rule, found.states_of(counts), strict=True):
        for labels, chance in found.choices(state):
            row[answers.index(tuple(labels))] += chance
    assert rule.sum(axis=1) == pytest.approx(1) and found.prior.sum() == pytest.approx(1)
    assert rule.min() >= 0 and found.prior.min() >= 0
    risks = np.einsum("sj,sa,ja->j", chances, rule, losses)
    assert found.risks == pytest.approx(risks, abs=1e-10)
    assert found.bracket.upper == pytest.approx(risks.max(), abs=1e-10)
    bayes = ((chances * found.prior) @ losses).min(axis=1).sum()
    assert found.bracket.lower == pytest.approx(bayes, abs=1e-10)

    tied, losses = naive.erm_ties(game, counts), naive.losses(game, naive.hypotheses(game))
    fair = np.einsum("sj,sa,ja->j", chances, tied / tied.sum(axis=1, keepdims=True), losses)
    assert found.erm_risks == pytest.approx(fair, abs=1e-12)
    directions = {tuple((row / row.sum()).round(9)) for row in chances}
    assert len(found.keys) == len(directions)


@pytest.mark.parametrize("seed", range(100, 112))
def test_the_four_learners_agree_with_their_naive_programmes(seed):
    game = replace(random_game(seed), proper=True)
    fair, ties, proper, best = compare(game, None, 60).standings[-1].brackets
    assert ties.upper == pytest.approx(naive.value(game, ties_only=True), abs=1e-6)
    assert best.upper == pytest.approx(naive.value(replace(game, proper=False)), abs=1e-6)
    assert best.lower <= proper.upper + 1e-9 <= ties.upper + 1e-6 <= fair.upper + 2e-6


def test_the_least_m_is_found_between_the_sizes_plotted():
    """One point, and two coins: the value is γ times the total overlap of two binomials."""
    game = Game(cube(1), "noisy", 100, margin=F(1, 10))
    means = [explorer.exact("le-cam", epsilon="1/10", m=m).mean for m in range(101)]
    least = next(m for m, mean in enumerate(means) if mean <= 0.02)
    found = compare(game, 0.02, 60)
    assert found.needed("best", 0.02) == (least, least)
    assert found.needed("best", 1e-9) == (101, None)


def test_no_learner_ever_needs_fewer_than_a_better_one(monkeypatch):
    monkeypatch.setattr(solving, "MOST_SIZES", 3)
    steps = []
    found = compare(replace(LE_CAM, m=18), 0.05, 60, steps.append)
    for each in steps:
        lows, highs = zip(*(each.needed(name, 0.05) for name in LEARNERS), strict=True)
        for ends in (list(lows), [high or 99 for high in highs]):
            assert ends == sorted(ends, reverse=True)
    assert [found.needed(name, 0.05) for name in LEARNERS] == [(6, 6), (3, 3), (3, 3), (3, 3)]
    sparse = Comparison(tuple(each for each in found.standings if each.m in (0, 2, 9)))
    assert sparse.needed("erm", 0.05) == (3, 9)


def test_after_a_time_out_a_freer_learner_is_still_no_worse():
    uppers = [each.upper for each in compare(FIXED, None, 0, first=3).standings[0].brackets]
    assert uppers == sorted(uppers, reverse=True) and uppers[-1] > 0.0859375


@pytest.mark.parametrize("m", [30, 200])
def test_a_tiny_value_keeps_its_digits_and_its_prior(m):
    found = solve(replace(LE_CAM, m=m), 60)
    ends = found.bracket.lower, found.bracket.upper
    assert ends == pytest.approx([(3 / 8) ** m / 2] * 2, rel=1e-6, abs=0)
    assert found.support == 2 and found.uniform_risk < 0.9 * found.bracket.lower
    # On a cube, the best learner errs on half of the points that it has not seen.
    free = solve(Game(cube(2), "realizable", m, proper=False), 60).bracket
    assert (free.lower, free.upper) == pytest.approx([0.5**m / 2] * 2, rel=1e-6, abs=0)


def test_with_no_time_a_large_game_leaves_erm_out_and_keeps_its_certificates():
    large = Game(thresholds(6), "deterministic", 14)
    hurried = solve(large, 0)
    assert hurried.erm_risks is None and hurried.timed_out
    assert 0 <= hurried.bracket.lower < hurried.bracket.upper == hurried.risks.max()
    assert find_ties(find_states(large), 14, deadline=np.inf) is not None
    assert solve(FIXED, 0).erm_risks == pytest.approx(solve(FIXED, 60).erm_risks)


@pytest.mark.parametrize("game", [replace(ASSOUAD, marginals=HEAVY), LE_CAM, FIXED])
def test_a_distributions_usual_labels_are_its_likelier_ones(game):
    for index, (_, distribution) in enumerate(game.distributions):
        assert game.usual_labels(index).tolist() == [p > F(1, 2) for p in distribution.chances]


def test_a_goal_of_0_is_reached_only_by_a_risk_of_0():
    """The value 0.45 × 10⁻ᵐ underflows here, and is still not 0."""
    one_weight = Game(table_of([(0, 0), (1, 0)]), "realizable", 400, marginals=((F(9), F(1)),))
    found = compare(one_weight, 0, 60, first=399)
    assert [found.needed(name, 0) for name in LEARNERS] == [(401, None)] * 4
    unsolved = solve(one_weight, 60)
    assert unsolved.bracket.lower == 0 < unsolved.bracket.upper and not unsolved.timed_out
    found = compare(Game(cube(1), "realizable", 3), 0, 60)
    assert [found.needed(name, 0) for name in LEARNERS] == [(1, 1)] * 4


@pytest.mark.parametrize("game", [LE_CAM, FIXED, replace(FIXED, proper=False), random_game(7)])
def test_a_difference_from_erm_is_given_a_reason_only_if_it_has_one(game):
    found, answers = solve(game, 60), naive.answers(game)
    (counts, chances), losses = naive.samples(game), naive.losses(game, answers)
    tied, of_rows = naive.erm_ties(game, counts), naive.losses(game, naive.hypotheses(game))
    shown = disagreements(found).tolist()
    for sample, chance, ties in zip(counts, chances, tied, strict=True):
        if sample.tolist() not in shown and sample @ np.arange(len(sample)) % 5:
            continue
        choices = found.choices(found.states_of(sample[None])[0])
        ours = sum(p * losses[:, answers.index(tuple(labels))] for labels, p in choices)
        change = chance * (of_rows @ ties / ties.sum() - ours)
        reason, rise = reason_for(found, sample), (found.risks + change).max() - found.risks.max()
        assert (reason is not None) == (change.max() > 1e-12)
        assert bool(reason and reason.binding) == (rise > 1e-12)
        assert rise > 1e-12 or sample.tolist() not in shown
        if reason:
            where = reason.distribution
            assert chance[where] * (reason.erm - reason.ours) == pytest.approx(change[where])


def test_it_answers_as_erm_where_that_changes_no_risk():
    found, sample = solve(LE_CAM, 60), read_sample("x2=0*3, x7=0", LE_CAM.table.points)
    assert [p for _, p in found.choices(found.states_of(sample[None])[0])] == [0.5, 0.5]


def test_it_takes_no_risk_that_it_need_not():
    """Every sample has a safest answer within two points of the middle threshold."""
    level = [(3 / 8) ** 4 / 2] * 4
    assert solve(LE_CAM, 60).risks == pytest.approx([*level, 0, *level])


def test_chances_that_floats_cannot_tell_apart_are_not_merged():
    table, close = cube(1), F(1, 2) + F(1, 10**30)
    game = own(table, [([F(1)], [F(1, 2)]), ([F(1)], [close])], 3, threshold=F(0))
    assert len(find_states(game).levels[-1].keys) == 4
    assert game.losses(game.rows).tolist() == [[0, 0], [1, 0]]


def test_a_thousand_examples_do_not_underflow():
    found = solve(Game(cube(1), "noisy", 1000, margin=F(1, 50)), 60)
    floor = explorer.exact("le-cam", epsilon="1/50", m=1000).mean
    assert found.bracket.upper == pytest.approx(floor, rel=1e-8)


def test_with_no_time_it_still_gives_two_true_certificates():
    bracket = solve(NOISY, 0).bracket
    assert not bracket.closed and bracket.lower < 0.10303093405330913 < bracket.upper


@pytest.mark.parametrize("proper", [True, False])
def test_the_guess_leaves_the_programme_little_to_do(proper):
    game = Game(thresholds(4), "noisy", 5, proper)
    payoffs, value = Payoffs.of(game, find_states(game).chances(5)), naive.value(game)
    *_, (prior, _) = guesses(payoffs, value)
    assert value * (1 - 1e-3) < payoffs.bayes_risk(prior) <= value + 1e-9
    assert payoffs.bayes_risk(np.full(5, 1 / 5)) < value * (1 - 1e-2)


def test_the_risk_is_level_wherever_the_prior_has_weight():
    found = solve(replace(random_game(375), m=12), 60)
    assert found.risks[found.prior > 0] == pytest.approx(found.bracket.upper, abs=1e-6)


def test_the_optimal_learner_has_no_whims():
    """The best ties are optimal here, so it never contradicts its sample."""
    found = solve(LE_CAM, 60)
    for state, (ones, zeros) in enumerate(found.counts.reshape(-1, 2, 8)):
        assert all(ones @ ~labels + zeros @ labels == 0 for labels, _ in found.choices(state))


def test_an_improper_learner_stays_in_the_class_where_that_costs_nothing():
    found = solve(replace(LE_CAM, proper=False), 60)
    answers = (y for state in range(len(found.keys)) for y, _ in found.choices(state))
    assert all(map(found.game.in_class, answers))


@pytest.mark.parametrize(
    ("shapes", "family", "n"),
    [
        ("intervals", "noisy", 20),
        ("thresholds", "noisy", 12),
        ("intervals", "realizable", 20),
        ("thresholds", "deterministic", 10),
    ],
)
def test_a_refusal_names_the_largest_size_that_works(shapes, family, n):
    game = Game(FAMILIES[shapes].build({"n": n}), family, 500)
    with pytest.raises(TooLarge, match="would work") as refusal:
        check_fits(game)
    m = int(re.search(r"(\d+) would work", str(refusal.value))[1])
    states = len(find_states(replace(game, m=m)).levels[m].keys)
    assert 0.1 < states / most_states(game) < 1.2
    with pytest.raises(TooLarge, match=f"m = {m} would work"):
        solve(replace(game, m=m + 1), 60)


def test_too_many_points_are_refused():
    with pytest.raises(TooLarge, match="at most 12 points"):
        solve(Game(thresholds(40), "deterministic", 1), 60)


@pytest.mark.parametrize("game", [LE_CAM, NOISY, replace(FIXED, proper=False), random_game(7)])
def test_the_simulation_lands_on_the_value(game):
    found = solve(game, 60)
    erm = make_learner("erm", construction_of(game))
    for learner, exact in ((None, found.bracket.upper), (erm, found.prior @ found.erm_risks)):
        tally = list(play(found, learner, 20_000, seed=1))[-1].tally
        risk, (low, high) = estimate(game, tally)
        assert tally.runs == 20_000 and abs(risk - exact) <= high - low + 1e-12
