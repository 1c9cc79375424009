"""Rare points by weight. They light up as they are hit, and the unseen weight is the error."""

from dataclasses import dataclass

import numpy as np

from explorer.labs.pictures.fields import Field, field_of
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.shown import Shown
from explorer.labs.wording import amount, counted
from explorer.models.arrays import Bools, Ints
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.learners.erm import most_seen
from explorer.models.samples import CellSamples
from explorer.models.streams import Stream, uniforms

_MOST_STALKS = 24
_MOST_CELLS = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightedPoints(Picture):
    weight: float
    weight_text: str
    heavy_line: float | None
    heavy_text: str
    zero_weight: float
    zero_text: str
    zero_seen: int
    zero_learned: bool
    times_seen: Ints
    """Of each point drawn as a stalk. While the truth is hidden, only those that were seen."""
    newest: int | None
    kept: Bools
    field: Field | None
    """Instead of stalks, where there are too many points."""
    field_name: str
    tally: str
    badge: str
    verdict: str
    alarming: bool


def weighted_points(shown: Shown, family: RarePoints) -> WeightedPoints:
    samples, hidden = shown.samples, shown.showing.hidden
    assert isinstance(samples, CellSamples)
    learned, epsilon = shown.learned_by(shown.learner), shown.context.threshold
    seen, kept = int(samples.distinct_positives[0, 0]), int(family.ones_kept(samples, learned)[0])
    everywhere = bool(learned.labels[0, 0])

    times, newest, chosen, field = np.zeros(0, np.int64), None, np.zeros(0, np.bool_), None
    size = min(family.ones, _MOST_CELLS)
    if family.ones <= _MOST_STALKS:
        patch = shown.patch(0, (family.ones, 0), family.ones, with_repeats=True)
        times, newest = patch.times_seen, patch.newest
        coins = uniforms(shown.simulation.seed, Stream.COINS, 1 + shown.run.number, family.ones)
        chosen = most_seen(times, kept, coins) if kept else np.zeros(family.ones, np.bool_)
        if hidden:
            newest = None if newest is None else int((times[:newest] > 0).sum())
            times, chosen = times[times > 0], chosen[times > 0]
    else:
        field = field_of(shown, 0, "", (family.ones, 0), size, f"{seen:,} of the ones are seen.")
        if hidden:
            lit = field.times_seen > 0
            everything = np.ones(lit.sum(), np.bool_)
            field = Field("", field.times_seen[lit], everything, everything, None, field.tip)

    error = family.best_error + shown.excess_of(shown.learner)
    if everywhere:
        verdict = f"It says 1 everywhere: error = the weight of the 0 = {amount(error)}"
    else:
        missed = "unseen" if kept == seen else "unseen or left out"
        share = f"{family.ones - kept:,} of {family.ones:,}"
        verdict = f"{share} {missed}: error = their weight = {amount(error)}"
    if family.best_error:
        verdict += f"; excess {amount(error - family.best_error)}"
    return WeightedPoints(
        title="Rare points by weight",
        caption="Points light up when hit. Theorem 6 calls a stalk above the line heavy.",
        corner=shown.progress,
        alphabet=Alphabet.DIGITS,
        weight=float(family.weight),
        weight_text=amount(family.weight),
        heavy_line=float(epsilon / family.room) if epsilon > 0 else None,
        heavy_text=f"ε/d = {amount(epsilon / family.room)}",
        zero_weight=float(1 - family.mass),
        zero_text=amount(1 - family.mass),
        zero_seen=int(samples.negatives[0, 0]),
        zero_learned=everywhere,
        times_seen=times,
        newest=newest,
        kept=chosen,
        field=field,
        field_name=("the ones" if size == family.ones else f"{size:,} of the ones")
        + (" that were seen" if hidden else "; solid if seen"),
        tally=("endlessly many ones" if everywhere else counted(kept, "one"))
        + f", room for {family.room:,}",
        badge="in the class" if shown.stays_in_class(shown.learner) else "outside the class",
        verdict="The unseen ones are hidden." if hidden else verdict,
        alarming=not hidden and shown.fails,
    )
