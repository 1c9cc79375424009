"""Members on which a user's learner may do badly, found from its runs on many members at once.

Every run has a truth of its own, so each run says something about every sign. A round estimates
what each sign costs, and the next draws its truths nearer to the costly ones, where effects that
need several signs together begin to show.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from explorer.models.adversary.members import Member
from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.clock import work_seconds
from explorer.models.coin_family import CoinFamily
from explorer.models.construction import Construction
from explorer.models.hiding import HidingFamily
from explorer.models.own.trials import Runner
from explorer.models.samples import Classifiers
from explorer.models.setting import Setting
from explorer.models.signs import as_signs
from explorer.models.streams import Stream, generator

_SHARES_OF_THE_ROUNDS = (0.4, 0.2, 0.2, 0.2)
_MOST_RUNS, _FEWEST_RUNS, _MOST_SIGNS = 16_000, 8, 4_000_000
_CLEAR = 3.0
"""An effect counts as clear from so many standard errors."""
_STRONGEST_TILT = 0.9
_BAD_RUNS = 4


@dataclass(frozen=True, eq=False)
class _Runs:
    truths: Bools
    scores: Ints
    mistakes: Bools
    """Where the output differs from the best hypothesis, sign by sign."""


def suspects(runner: Runner, setting: Setting, seed: int, seconds: float) -> list[Member]:
    """Members that may be the worst for the learner, the likeliest first."""
    if isinstance(family := setting.construction, HidingFamily):
        return _hiding_places(runner, setting, family, seed, seconds)
    d = setting.construction.hidden_signs
    rng, evidence = generator(seed, Stream.TRUTH), np.zeros(d)
    chances, done = np.full(d, 0.5), 0
    by_signs: list[Bools] = []
    by_runs: list[Bools] = []
    for number, share in enumerate(_SHARES_OF_THE_ROUNDS, start=1):
        most = round(share * min(_MOST_RUNS, _MOST_SIGNS // d))
        # All are drawn at once, so that they do not depend on how the clock slices them.
        truths = rng.random((most, d)) < chances
        runs = _sample(runner, setting, truths, rng, seed, done, share * seconds)
        done += len(runs.scores)
        evidence += _cost_of_plus(runs, setting)
        chances = ndtr(evidence / number**0.5 / 2).clip(1 - _STRONGEST_TILT, _STRONGEST_TILT)
        by_signs.append(evidence > 0)
        # A blind spot that is one pattern moves no average, but its runs stand out.
        worst = runs.truths[np.argsort(-runs.scores, kind="stable")]
        by_runs += [*worst[:_BAD_RUNS], *(worst[:count].mean(axis=0) > 0.5 for count in (9, 41))]
    return list(dict.fromkeys(Member(as_signs(each)) for each in (*by_signs[::-1], *by_runs)))


def _hiding_places(
    runner: Runner, setting: Setting, family: HidingFamily, seed: int, seconds: float
) -> list[Member]:
    """The points at which hiding costs the learner most, and the truths of its worst runs."""
    rng, count = generator(seed, Stream.TRUTH), family.hidden_points
    truths = family.draw_truths(max(1, min(_MOST_RUNS, _MOST_SIGNS // family.sites)), rng)
    runs = _sample(runner, setting, truths, rng, seed, 0, seconds)
    costs = _contrast(runs.truths, runs.scores[:, None] * 1.0)
    ranks = np.argsort(np.argsort(-costs, kind="stable")) // count
    rows = [ranks == rank for rank in range(min(_BAD_RUNS, family.sites // count))]
    rows += list(runs.truths[np.argsort(-runs.scores, kind="stable")[:_BAD_RUNS]])
    return list(dict.fromkeys(Member(family.truth_text(row)) for row in rows))


def _sample(
    runner: Runner,
    setting: Setting,
    truths: Bools,
    rng: np.random.Generator,
    seed: int,
    first_run: int,
    seconds: float,
) -> _Runs:
    family, deadline, most = setting.construction, work_seconds() + seconds, len(truths)
    whole = family.draw(truths, setting.m, rng)
    scores, mistakes, done = [], [], 0
    while done < most and (done < _FEWEST_RUNS or work_seconds() < deadline):
        rows = slice(done, done + min(runner.slice_for(setting, deadline), family.batch_size()))
        samples = whole.between(rows.start, rows.stop)
        learned = runner.learn(samples, setting, seed, first_run + done)
        scores.append(family.score(truths[rows], samples, learned))
        mistakes.append(_mistakes(family, truths[rows], learned))
        done += len(scores[-1])
    return _Runs(truths[:done], np.concatenate(scores), np.concatenate(mistakes))


def _mistakes(family: Construction, truths: Bools, learned: Classifiers) -> Bools:
    if not isinstance(family, CoinFamily):  # Then only the whole score tells of a sign.
        return np.zeros_like(truths)
    differs = learned.labels != family.hypotheses(truths).labels
    return np.asarray(differs.reshape(*truths.shape, -1).any(axis=2))


def _cost_of_plus(runs: _Runs, setting: Setting) -> Floats:
    """For each sign, how much more + costs than −, in standard errors.

    A sign's own mistakes are far less noisy than the whole score, so they decide, unless the sign
    clearly has an effect that they do not explain.
    """
    own = runs.mistakes * float(setting.construction.steps_per_mistake)
    whole = np.broadcast_to(runs.scores[:, None] * 1.0, own.shape)
    elsewhere = np.abs(_contrast(runs.truths, whole - own)) > _CLEAR
    return np.where(elsewhere, _contrast(runs.truths, whole), _contrast(runs.truths, own))


def _contrast(truths: Bools, losses: Floats) -> Floats:
    """Correlation times √runs, which is about standard normal if a sign has no effect."""
    signs, losses = truths - truths.mean(axis=0), losses - losses.mean(axis=0)
    spread = np.sqrt((signs**2).sum(axis=0) * (losses**2).mean(axis=0))
    return np.asarray((signs * losses).sum(axis=0) / np.where(spread > 0, spread, np.inf))
