"""Fixed labels can hide a coin (Ben-David and Urner, Lemma 3 and Theorems 4 and 5)."""

import math
from fractions import Fraction
from functools import cache

from explorer.models.constructions.blocks import bounds
from explorer.models.constructions.blocks.model import Blocks
from explorer.models.constructions.blocks.repeats import mean_repeat_share, wrong_majority_chance
from explorer.models.laws.law import CELL_RESOLUTION
from explorer.models.numbers import write_number
from explorer.models.proofs.case import ProofCase
from explorer.models.proofs.shared import (
    at_most_examples,
    coin_error,
    jensen,
    law_figure,
    square_root,
)
from explorer.models.proofs.step import Ladder, LadderStep, Note, Sides, WorkedExample, unless
from explorer.models.proofs.symbols import VOTES, Symbol

_WHOLE = Note(
    "The lemma also needs (½ ± ε)N to be whole. At ε = 1/7 the share of 1/ε³ = 343 cells would "
    "be 220.5, and the least size that works is 350.",
    WorkedExample.of(24, learner="memorise-majority", d="1", epsilon="1/7"),
)
_REPEATS = Note(
    "The text gives M the least mean error, which repeats can upset. "
    "With N = 216, ε = 1/6, one cell seen "
    "three times as 1 and two once as 0, M says 1; but an unseen cell is 1 with chance 143/321 "
    "(the majority, 71/214).",
    WorkedExample(
        (("d", "1"), ("epsilon", "1/6")), 5, learner="memorise-majority", preset="Where M errs"
    ),
)
_NOT_CONVEX = Note(
    "The text takes the least mean excess to be 1/√m, and convex. It is about 0.16997/√m, and "
    "falls in steps of two: at d = 2, m = 4, ε = 1/10, E e(n) is 0.391, under e(2) = 0.4.",
    WorkedExample.of(4, learner="memorise-majority", d="2", epsilon="1/10"),
)
_RATES = Note(
    "Read the printed 1/ε² and d/ε² as rates, up to a constant. At d = 1, ε = 1/10 and m = 99, "
    "M already fails on this family less than 1/32 of the time.",
    WorkedExample.of(99, delta="1/32", learner="memorise-majority", d="1", epsilon="1/10"),
)
_SYMBOLS = (
    Symbol(r"\mathrm{posterior}", "the rule that gives each cell its likelier label"),
    Symbol("r", "the largest share of cells that m examples can show", r"\br\b"),
    Symbol("s", "an allowance for luck on unseen cells, (N + 2)/(16dεN²)", r"-s\)"),
    Symbol(r"\mathrm{bound\ on}", "what the steps above give together"),
    Symbol("N", "the cells in a block"),
    *VOTES,
)


def ladder(case: ProofCase, family: Blocks) -> Ladder:
    d, epsilon, m, t = family.sites, family.margin, case.m, case.threshold
    cost, scale, limit = float(2 * epsilon), d / (2 * epsilon**2), bounds.too_few(family)

    def seen(n: int) -> float:
        return bounds.seen_share(family, n)

    @cache
    def least(n: int) -> float:
        return case.theory.floor(n, case.checkpoint)

    def by_majority(n: int) -> float:
        return cost * wrong_majority_chance(family, n) - seen(n)

    def by_coin(n: int) -> float:
        return coin_error(family, n) - seen(n)

    def from_mean() -> Sides:
        mean = case.law.mean
        bound = bounds.chance_from_mean(family, m, mean, t) if t < 2 * epsilon else math.nan
        return Sides(case.failure, bound, case.law.resolution)

    def proved(n: int) -> float:
        return bounds.proved_chance(family, n, t) if t < 2 * epsilon else math.nan

    roomy = (family.size * epsilon**3 >= 1, "N ≥ 1/ε³"), (epsilon < Fraction(1, 4), "ε < 1/4")
    few = at_most_examples(case, limit, "d/(32ε²)")
    steps = (
        LadderStep(
            id="mean-to-probability",
            title="From mean to probability",
            source="Markov's inequality, with an allowance for luck",
            latex=r"\Pr[W>t] \ge (\mathrm{E}[W]-t-s)/(3\varepsilon+r-t)",
            relation=">=",
            bounds_chance=True,
            reason="The unseen cells are shuffled, so whatever a learner says on them, W is seldom "
            "far above 2ε + r. A high mean then forces failures.",
            sides=from_mean,
            figure=lambda: law_figure(
                case, case.law, "The exact law, of which only the mean is kept"
            ),
            needs=unless((t < 2 * epsilon, f"a threshold under {write_number(2 * epsilon)}")),
        ),
        LadderStep(
            id="posterior",
            title="The posterior has the least mean",
            source="Ben-David and Urner, Lemma 3, step 2",
            latex=r"\mathrm{E}[W] \ge \mathrm{E}[W_{\mathrm{posterior}}]",
            relation=">=",
            reason="The error is a mean over cells, and on each cell the likelier label errs "
            "least. This posterior takes the place of the text's majority rule M.",
            sides=lambda: Sides(case.law.mean, least(m), CELL_RESOLUTION),
            figure=lambda: case.against_m(
                "How far M's mean excess is above the posterior's",
                0,
                (
                    "M less the posterior, in cells",
                    "truth",
                    lambda n: (
                        max(0, case.law_of("memorise-majority", n).mean - least(n))
                        / float(family.unit)
                    ),
                ),
            ),
            note=_REPEATS,
        ),
        LadderStep(
            id="majority",
            title="Learning is finding the majority",
            source="Ben-David and Urner, Lemma 3, step 1",
            latex=r"\mathrm{E}[W_{\mathrm{posterior}}] \ge "
            r"2\varepsilon \Pr[\mathrm{wrong\ majority}] - r",
            relation=">=",
            reason="Missing a block's majority costs 2ε, and memorising wins back at most the "
            "cells that were seen.",
            sides=lambda: Sides(least(m), by_majority(m), CELL_RESOLUTION),
            figure=lambda: case.against_m(
                "The least mean excess, and its bound",
                scale,
                ("the posterior", "truth", least),
                ("bound", "bound", by_majority),
            ),
        ),
        LadderStep(
            id="few-seen",
            title="Few cells are seen",
            source="Ben-David and Urner, Lemma 3",
            latex=r"r = m/(dN) \le \varepsilon/32",
            relation="<=",
            reason="A block of 1/ε³ cells is so large that 1/(32ε²) examples uncover almost none "
            "of it.",
            sides=lambda: Sides(seen(m), float(epsilon / 32)),
            figure=lambda: case.against_m(
                "The share of the cells that is seen",
                limit * 3 / 2,
                ("exact mean", "truth", lambda n: seen(n) * (1 - mean_repeat_share(family, n))),
                ("r", "bound", seen),
                ("ε/32", "aside", lambda n: float(epsilon / 32)),
                limit=limit,
            ),
            needs=unless(roomy[0], few),
            note=_WHOLE,
        ),
        LadderStep(
            id="coin",
            title="A block is nearly a coin",
            source="Ben-David and Urner, Lemma 3, step 1",
            latex=r"\Pr[\mathrm{wrong\ majority}] \ge \mathrm{E}[e(n)] - r",
            relation=">=",
            bounds_chance=True,
            reason="New cells are drawn without replacement. By Ehm's bound, k of them are within "
            "k/N of k tosses in total variation, and k/N averages at most r.",
            sides=lambda: Sides(wrong_majority_chance(family, m), by_coin(m), CELL_RESOLUTION),
            figure=lambda: case.against_m(
                "The chance of missing a majority",
                scale,
                ("a block", "truth", lambda n: wrong_majority_chance(family, n)),
                ("a coin", "aside", lambda n: coin_error(family, n)),
                ("a coin less r", "bound", lambda n: max(0, by_coin(n))),
            ),
        ),
        jensen(case, family, "Ben-David and Urner, Theorem 5", _NOT_CONVEX),
        square_root(case, family),
        LadderStep(
            id="theorem-5",
            title="The slow rate",
            source="Ben-David and Urner, Lemma 3, Theorems 4, 5 and 8(2)",
            latex=r"\mathrm{bound\ on}\ \Pr[W>t] > 1/32",
            relation=">",
            reason="Up to m = d/(32ε²) these steps give a mean above 0.599ε, so every learner "
            "fails too often on some distribution. A block fits where two hypotheses differ.",
            sides=lambda: Sides(proved(m), 1 / 32),
            figure=lambda: case.against_m(
                "The chance of failing, and what is proved",
                2 * limit,
                ("ERM", "truth", lambda n: case.law_of("erm", n).failure(t)),
                ("bound", "bound", lambda n: max(0, proved(n))),
                ("1/32", "aside", lambda n: 1 / 32),
                limit=limit,
            ),
            needs=unless(*roomy, (t <= epsilon / 2, "a threshold of at most ε/2"), few),
            note=_RATES,
        ),
    )
    return Ladder(
        "A coin hidden in fixed labels",
        _SYMBOLS,
        steps,
        "theorem-5",
        WorkedExample.of(12, learner="memorise-majority", d="4", epsilon="1/10"),
    )
