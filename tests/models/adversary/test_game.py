"""The game's scores against the definitions, and its posterior against the floor."""

from fractions import Fraction

import numpy as np
import pytest

from explorer.models.adversary.game import MOST_GUESSES, UNDECIDED, deal, guesses_needed
from explorer.models.constructions.registry import floor, make_construction
from explorer.models.signs import as_signs

FAMILIES = [
    make_construction("assouad", {"d": 4}),
    make_construction("blocks", {"d": 3, "size": 10}),
    make_construction("pairs", {"d": 3}),
]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.id)
def test_in_the_long_run_the_posterior_meets_the_floor_and_a_guess_pays_its_regret(family):
    rounds = [deal(family, 12, 3, number) for number in range(1_000)]
    guess, unit = "+" * guesses_needed(family), float(family.unit)
    above_floor = np.array([each.score() for each in rounds]) * unit - floor(family, 12)
    luck = [(each.score(guess) - each.score()) * unit - each.regret(guess) for each in rounds]
    for values in (above_floor, luck):
        assert abs(np.mean(values)) < 4 * np.std(values) / np.sqrt(len(values))
    assert all(r.regret(as_signs(r.posterior_choices)) == 0 for r in rounds)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("needle", {"points": 2}),
        ("needle", {"points": 16}),
        ("coupons", {"d": 5, "ones": 14}),
        ("coupons", {"d": 5, "ones": 1}),
    ],
)
def test_picks_among_hidden_points_are_a_hypothesis_and_pay_their_regret(name, parameters):
    family, rows = make_construction(name, parameters), []
    least = floor(family, 20)
    for number in range(600):
        dealt, guess = deal(family, 20, 3, number), UNDECIDED * guesses_needed(family)
        for index in range(dealt.picks + 1):  # One too many, so the first is put back.
            guess = dealt.chosen(guess, index, "")
        picked = np.flatnonzero(dealt.choices(guess) == family.hidden_label)
        assert picked.tolist() == list(range(1, dealt.picks + 1)) and dealt.regret(guess) >= 0
        assert len(set(dealt.points)) == len(guess)
        best, yours = (dealt.score(each) * float(family.unit) for each in ("", guess))
        surprise = (dealt.truth == family.hidden_label).sum() - dealt.chances.sum()
        rows.append((best - least, yours - best - dealt.regret(guess), surprise))
    assert (abs(np.mean(rows, axis=0)) <= 4 * np.std(rows, axis=0) / len(rows) ** 0.5 + 1e-8).all()


def test_each_wrong_sign_costs_its_share_and_the_posterior_fills_in_the_rest():
    family = make_construction("assouad", {"d": 40, "epsilon": "1/8"})
    dealt = deal(family, 100, 1, 0)
    truth = dealt.run.truths[0]
    rest = int((dealt.posterior_choices != truth)[MOST_GUESSES:].sum())
    for signs, wrong in ((truth, 0), (~truth, MOST_GUESSES)):
        score = dealt.score(as_signs(signs[:MOST_GUESSES]))
        assert score * family.unit == Fraction(1, 2) * (wrong + rest) / 40


def test_on_rare_points_saying_one_is_perfect_once_the_zero_is_seen():
    family = make_construction("rare-points", {})
    dealt = deal(family, 30, 1, 0)
    ones, zeros = (int(count[0]) for count in dealt.evidence)
    assert (zeros, dealt.score("+")) == (1, 0)
    assert dealt.score("-") * family.unit == (10 - ones) * Fraction(1, 50)
    assert dealt.score("-") == dealt.score()
