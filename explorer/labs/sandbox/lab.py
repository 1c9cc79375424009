"""The Sandbox: the user's own class and distribution."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.pictures.fields import error_verdict
from explorer.labs.experiment.pictures.points import (
    STACKS,
    Hypothesis,
    ShatteredPoints,
    overview_of,
    window_of,
)
from explorer.labs.experiment.pictures.posterior import Posteriors, PosteriorTerms, written_chance
from explorer.labs.experiment.pictures.probabilities import Probabilities, frequency_texts
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.pictures.ticks import ticks_around_half
from explorer.labs.wording import amount
from explorer.models.constructions.custom.model import Custom
from explorer.models.finite.names import short_names
from explorer.models.learners import LEARNERS
from explorer.models.posterior import chance_of_leaning_positive

_MOST_COLUMNS = 12
_TERMS = PosteriorTerms(
    stalks="the chance that p = P(1 | x) is above ½, from a uniform prior",
    event="p > ½",
)


@dataclass(frozen=True)
class _Part:
    """The points that a picture holds, and what it calls them and the hypotheses."""

    window: slice
    points: tuple[str, ...]
    hypotheses: tuple[str, ...]


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    custom = shown.setting.construction
    assert isinstance(custom, Custom)
    table, window = custom.hypotheses, window_of(shown, custom.sites, _MOST_COLUMNS)
    drawn = _Part(window, short_names(table.points)[window], short_names(table.hypotheses))
    whole = _Part(slice(0, custom.sites), table.points, table.hypotheses)

    def picture(make: Callable[[Shown, Custom, _Part], Picture]) -> Picture:
        return replace(make(shown, custom, drawn), make_whole=partial(make, shown, custom, whole))

    return picture(_points), picture(_probabilities), picture(_posterior)


def _points(shown: Shown, custom: Custom, part: _Part) -> ShatteredPoints:
    hidden, table, newest, window = (
        shown.showing.hidden,
        custom.hypotheses,
        shown.newest,
        part.window,
    )
    best, learned = table.matrix[custom.best_row], shown.labels_of(shown.learner)
    # A label that differs from the best hypothesis's is a mistake only if it costs something.
    wrong, output = None, None
    if learned is not None:
        wrong = None if hidden else (learned.astype(np.int64) - best) * custom.costs > 0
        row = custom.row_of(learned)
        name = "not in class" if row is None else part.hypotheses[row]
        output = Hypothesis(learned[window], (), name)
    overview = overview_of(custom.sites, window, wrong)
    return ShatteredPoints(
        title="Your points",
        hint="Drag along the strip." if overview else "",
        corner=shown.progress,
        alphabet=Alphabet.DIGITS,
        first=window.start,
        names=part.points,
        best=None if hidden else Hypothesis(best[window], (), part.hypotheses[custom.best_row]),
        learned=output,
        wrong=None if wrong is None else wrong[window],
        positives=shown.samples.positives[0, window],
        negatives=shown.samples.negatives[0, window],
        newest=newest and (newest[0] - window.start, newest[1]),
        verdict="The truth is hidden. What would you guess?" if hidden else error_verdict(shown),
        alarming=not hidden and shown.fails,
        overview=overview,
        can_flip=False,
    ).explained(
        {"sample": STACKS, "mistakes": "" if hidden else "Ring: worse than the best in class."}
    )


def _probabilities(shown: Shown, custom: Custom, part: _Part) -> Picture:
    hidden, window = shown.showing.hidden, part.window
    chances = custom.distribution.chances[window]
    plus, minus = shown.samples.positives[0, window], shown.samples.negatives[0, window]
    frequencies = np.where(plus + minus > 0, plus / np.maximum(plus + minus, 1), np.nan)
    total = custom.distribution.total
    return Probabilities(
        title="Label probabilities",
        first=window.start,
        names=part.points,
        weights=() if hidden else custom.shares[window],
        axis="P(1 | x)",
        ticks=ticks_around_half(0.5),
        true=None if hidden else np.array(chances, dtype=np.float64),
        true_texts=()
        if hidden
        else tuple(amount(chance, 2 if chance <= 0.99 else 4) for chance in chances),
        frequencies=frequencies,
        frequency_texts=frequency_texts(plus, minus, 0.5),
    ).explained(
        {
            "truth": "" if hidden else "Bars: true chance of 1.",
            "sample": "Diamonds: share of 1s in this sample.",
            "weights": ""
            if total == 1
            else f"The weights sum to {amount(total, 6)}, and are scaled.",
        }
    )


def _posterior(shown: Shown, custom: Custom, part: _Part) -> Posteriors:
    hidden, samples, window = shown.showing.hidden, shown.samples, part.window
    chances = chance_of_leaning_positive(samples.positives[0, window], samples.negatives[0, window])
    decisions = shown.learned_by(LEARNERS["posterior"]).labels[0, window]
    labels = shown.labels_of(shown.learner)
    learned = None if labels is None else labels[window]
    true = custom.distribution.chances[window]
    bayes = np.array([2 * chance >= 1 for chance in true])
    matters = np.array([2 * chance != 1 for chance in true])
    return Posteriors(
        first=window.start,
        alphabet=Alphabet.DIGITS,
        terms=_TERMS,
        names=part.points,
        named=True,
        ticks=ticks_around_half(0.5),
        chances=chances,
        texts=tuple(written_chance(chance, 0.5, False) for chance in chances),
        decisions=decisions,
        oracle=None if hidden else bayes,
        disagreeing=None if hidden else (decisions != bayes) & matters,
        learned=learned,
    ).explained(_TERMS.keys(not hidden))


LAB = ExperimentLab(
    id="sandbox",
    construction="custom",
    manual="classes.md#sandbox",
    title="Sandbox",
    question="How does a learner fare on a problem of your own?",
    statement=Statement(
        "For a finite class and any distribution, ERM achieves",
        r"m \ge 2 \ln(2|H|/\delta)/\varepsilon^2 \;\Rightarrow\; "
        r"\Pr[\,\mathrm{excess} > \varepsilon\,] \le \delta",
        "if m is at least 2 ln(2|H|/δ)/ε², the excess error is above ε with chance at most δ",
        "Hoeffding and a union bound",
    ),
    pictures=_pictures,
)
