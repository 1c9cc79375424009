"""The pictures of the game: this round, and the score so far."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.labs.experiment.adversary.state import UNDECIDED, AdversaryState
from explorer.labs.experiment.parts import SignTerms
from explorer.labs.pictures.axis import linear
from explorer.labs.pictures.chart import Chart, Series, Style, points_of
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.picture import Headline, Size
from explorer.labs.pictures.rows import InRows
from explorer.labs.pictures.table import (
    AS_SHOWN,
    Basis,
    Columns,
    DataTable,
    quantity,
    records_of,
    table,
)
from explorer.labs.wording import amount, counted, floor_text, give_or_take, point_name
from explorer.models.adversary.game import Round, SeekingRound
from explorer.models.arrays import Floats, Ints
from explorer.models.constructions.registry import theory_of
from explorer.models.tally import Tally

SAMPLE, CHANCES, POSTERIOR, TRUTH, VERDICT = "sample", "chances", "posterior", "truth", "verdict"
_PLAYERS = {"you": "your", "the-posterior": "the posterior's"}


@dataclass(frozen=True)
class Reveal:
    chances: tuple[str, ...]
    exact_chances: Floats
    posterior: tuple[bool, ...]
    truth: tuple[bool, ...]
    """Empty where there are no hidden signs. Any of these is empty while it is left out."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Board(InRows):
    terms: SignTerms
    names: tuple[str, ...]
    evidence: tuple[Ints, Ints]
    guess: tuple[bool | None, ...]
    reveal: Reveal | None
    verdict: str
    lost: bool
    pick: bool | None = None
    """Where the player picks some of the points: the label that a picked one gets."""
    min_size: Size = (464, 300)
    natural_size: Size = (490, 330)

    def own_parts(self) -> dict[str, str]:
        truth = {TRUTH: "the truth"} if self.terms.truth else {}
        answers = {CHANCES: self.terms.chance, POSTERIOR: "the posterior's guess"}
        return {SAMPLE: "the sample"} | answers | truth | {VERDICT: "the score of this round"}

    def dropping(self, ids: Set[str]) -> Self:
        reveal = self.reveal and replace(
            self.reveal,
            chances=() if CHANCES in ids else self.reveal.chances,
            posterior=() if POSTERIOR in ids else self.reveal.posterior,
            truth=() if TRUTH in ids else self.reveal.truth,
        )
        return replace(self, reveal=reveal, verdict="" if VERDICT in ids else self.verdict)

    def emptied(self) -> Self:
        return self.without(set(), {CHANCES, POSTERIOR, TRUTH, VERDICT})

    def tables(self) -> Iterator[DataTable]:
        reveal, numbers, (first, second) = self.reveal, self.alphabet.numbers, self.terms.choices
        seen = (None, None) if SAMPLE in self.hidden else self.evidence
        columns: Columns = {
            "point": self.names,
            f"seen for {first}": seen[0],
            f"seen for {second}": seen[1],
            "your label": numbers(self.guess),
        }
        if reveal and reveal.chances:
            columns["exact posterior probability"] = reveal.exact_chances
            columns[AS_SHOWN] = [f"{self.terms.chance}: {text}" for text in reveal.chances]
        if reveal:
            columns["posterior's label"] = numbers(reveal.posterior) or None
            columns["best label"] = numbers(reveal.truth) or None
        yield table(self.title, records_of(columns))


@dataclass(frozen=True, eq=False, kw_only=True)
class Scoreboard(Chart):
    floor: float | None

    def tables(self) -> Iterator[DataTable]:
        """A row for each round, with the two players side by side."""
        means = {
            f"{_PLAYERS[each.id]} mean excess so far": [mean for _, mean in each.points]
            for each in self.series
            if each.id in _PLAYERS
        }
        rounds = range(1, max(map(len, means.values()), default=0) + 1)
        yield table(self.title, records_of({"round": rounds, **means}))
        if self.floor is not None and "floor" not in self.hidden:
            yield table(f"{self.title}: floor", [quantity("floor", self.floor, Basis.EXACT)])


def board(state: AdversaryState, dealt: Round, m: int, terms: SignTerms) -> Board:
    family, shown = dealt.family, len(state.guess)
    plus, minus = dealt.evidence
    others, pick, task = dealt.left_to_posterior, None, terms.task
    names = tuple(point_name(index, terms.letter) for index in range(shown))
    marked = "Rings mark wrong guesses."
    if isinstance(dealt, SeekingRound):
        names, pick = tuple(str(point + 1) for point in dealt.points), dealt.family.hidden_label
        task = f"Here are {shown} of {family.sites:,} points, some of them the likeliest. "
        task += terms.task.format(dealt.picks)
        marked = "Rings mark wrong picks."
        if not (dealt.truth == pick).any():
            marked += " What was hidden lies elsewhere."
    reveal, lost = None, False
    left = dealt.still_to_choose(state.guess)
    verdict = f"{left} to choose." if left else "Press Reveal."
    if state.revealed:
        reveal = Reveal(
            tuple("none" if np.isnan(p) else _chance(p) for p in dealt.chances[:shown]),
            dealt.chances[:shown],
            tuple(dealt.posterior_choices[:shown].tolist()),
            tuple(dealt.truth[:shown].tolist()),
        )
        yours, posteriors = dealt.score(state.guess), dealt.score()
        lost = yours > posteriors
        verdict = (
            f"Excess error: you {amount(yours * family.unit)}, "
            f"the posterior {amount(posteriors * family.unit)}"
        )
    number = len(state.your_steps) if state.revealed else len(state.your_steps) + 1
    rest = f" The posterior does the other {others:,} for you." if others > 0 else ""
    return Board(
        title="You are the learner",
        corner=f"round {number} · {counted(m, 'example')}",
        caption=(marked if reveal and reveal.truth else task) + rest,
        alphabet=terms.alphabet,
        terms=terms,
        names=names if terms.letter else ("the whole domain",),
        evidence=(plus[:shown], minus[:shown]),
        guess=tuple(None if sign == UNDECIDED else sign == "+" for sign in state.guess),
        reveal=reveal,
        verdict=verdict,
        lost=lost,
        pick=pick,
    )


def scoreboard(state: AdversaryState, dealt: Round, floor: float | None) -> Scoreboard:
    family, blank = dealt.family, Tally.of(dealt.family, dealt.excess_range)
    rounds, unit = len(state.your_steps), float(family.unit)
    steps = np.array([state.your_steps, state.posterior_steps], dtype=np.float64)
    yours, posteriors = np.cumsum(steps * unit, axis=1) / np.arange(1, rounds + 1)
    values = [0.0, *yours, *posteriors, 2 * (floor or 0.0)]
    low, high = min(values), max(values)
    if high - low < unit / 100:
        high = low + unit
    pad, reach = (high - low) * 0.08, max(10, rounds)
    leads = [
        theirs - mine for mine, theirs in zip(state.your_steps, state.posterior_steps, strict=True)
    ]
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    numbers = range(1, rounds + 1)
    series = [
        Series("you", Basis.SIMULATED, Style.FIRST, points_of(numbers, yours)),
        Series("the posterior", Basis.SIMULATED, Style.SECOND, points_of(numbers, posteriors)),
    ]
    if floor is not None:
        level = [(0.5, floor), (reach + 0.5, floor)]
        series.append(
            Series("floor", Basis.EXACT, Style.LIMIT, level, f"floor {floor_text(floor)} (exact)")
        )
    return Scoreboard(
        title="Your score against the posterior's",
        caption="Mean excess so far. Under 0, memorised cells beat the best in the class."
        if theory_of(family).why_floor_is_negative and (floor or 0) < 0
        else "Mean excess error so far, on the same samples. Lower is better.",
        headlines=(
            _mean(state.your_steps, blank, "your mean", "you"),
            _mean(state.posterior_steps, blank, "the posterior's", "the-posterior"),
            Headline(f"{won} · {rounds - won - lost} · {lost}", "won · drawn · lost", None),
        ),
        min_size=(464, 260),
        natural_size=(490, 300),
        x=linear("round", 0.5, reach + 0.5, 10, "rounds played", step=1),
        y=linear("mean excess error", low - pad, high + pad, 6),
        series=series,
        floor=floor,
    )


def _mean(steps: tuple[int, ...], blank: Tally, whose: str, of: str) -> Headline:
    if not steps:
        return Figure("–", whose, None, of=of)
    tally = blank.followed_by(np.array(steps, dtype=np.int64))
    mean, interval = tally.mean, tally.mean_interval()
    return Figure(
        give_or_take(mean, interval), f"{whose}, ± at 95%", mean, Basis.SIMULATED, interval, of=of
    )


def _chance(chance: float) -> str:
    """Rounding must not turn a lean into a tie, or a doubt into a certainty."""
    text = f"{chance:.2f}"
    if text == "0.50" and abs(chance - 0.5) > 1e-14:
        return "> ½" if chance > 0.5 else "< ½"
    if text in ("0.00", "1.00") and chance not in (0, 1):
        return "≈ 1" if chance > 0.5 else "≈ 0"
    return text
