"""Rows of points along one line, each showing where some classifier puts its zeros."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.layered import Layered, Needs
from explorer.labs.pictures.parted import slug
from explorer.labs.pictures.picture import Alphabet
from explorer.labs.pictures.table import Basis, DataTable, quantity, table
from explorer.labs.wording import counted, in_a_sentence, learner_name, short_count
from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.coupons.model import Coupons
from explorer.models.constructions.coupons.theory import is_vote
from explorer.models.constructions.coupons.votes import VOTES
from explorer.models.learners import LEARNERS

UNSEEN, TRUTH, MISTAKES, VOTE, TALLY = "unseen", "truth", "mistakes", "vote", "tally"
_MOST_LISTED = 2_000


@dataclass(frozen=True, eq=False)
class ZeroRow:
    id: str
    name: str
    points: Ints | None
    """Counted from 0. None while they are hidden or not known."""
    wrong: Bools | None = None
    """For a classifier, once the truth shows: which of them are really ones."""
    shares: Floats | None = None
    """For a tally: the share of all voters with a zero on each of the points."""

    def count(self, with_mistakes: bool) -> str:
        if self.points is None:
            return "?"
        if self.shares is not None:
            return "line: half"
        if self.id in (TRUTH, UNSEEN):
            return f"{len(self.points):,}"
        if self.wrong is None or not with_mistakes:
            return counted(len(self.points), "zero")
        return f"{self.wrong.sum():,} wrong"


@dataclass(frozen=True, eq=False, kw_only=True)
class ZeroRows(Layered):
    reach: int
    """How many points are drawn, from the left."""
    rows: tuple[ZeroRow, ...]
    columns: Ints | None = None
    """The points that are drawn, rising, if the others are left out."""

    def layers(self) -> dict[str, str]:
        return {row.id: row.name for row in self.rows} | {MISTAKES: "which zeros are wrong"}

    def needs(self) -> Needs:
        return {MISTAKES: (TRUTH,)}

    def numbers(self) -> range:
        return range(1, self.reach + 1)

    def tables(self) -> Iterator[DataTable]:
        points, counts = [], []
        for row in self.rows:
            if row.points is None or not self.shows(row.id):
                continue
            if row.shares is not None:
                points += [
                    {"series": row.name, "point": point + 1, "share of the voters": share}
                    for point, share in zip(row.points.tolist(), row.shares.tolist(), strict=True)
                ][:_MOST_LISTED]
                continue
            wrong = self.if_shown(MISTAKES, row.wrong)
            for index, point in enumerate(row.points[:_MOST_LISTED].tolist()):
                is_wrong = None if wrong is None else wrong[index]
                points.append({"series": row.name, "point": point + 1, "wrong": is_wrong})
            count = len(row.points) if wrong is None else int(wrong.sum())
            name = f"{row.name}: {'points' if wrong is None else 'wrong zeros'}"
            counts.append(quantity(name, count, Basis.THIS_RUN, shown=row.count(wrong is not None)))
        yield table(self.title, points)
        yield table(f"{self.title}: counts", counts)


def learners_rows(shown: Shown, family: Coupons) -> ZeroRows:
    truth = None if shown.truth is None else np.flatnonzero(shown.truth)
    rows = [
        ZeroRow(TRUTH, "True zeros", truth),
        ZeroRow(UNSEEN, "Unseen", np.flatnonzero(shown.samples.positives[0] == 0)),
    ]
    for experiment in shown.simulation.experiments:
        labels = shown.labels_of(experiment.learner)
        zeros = None if labels is None else np.flatnonzero(~labels)
        part = slug(experiment.learner.name)
        part += "-learner" if part in (UNSEEN, TRUTH, MISTAKES, VOTE) else ""
        rows.append(_answer(shown, part, learner_name(experiment), zeros))
    return _picture(shown, "Where the zeros go", "", family.sites, rows)


def voters_rows(shown: Shown, family: Coupons) -> ZeroRows:
    """Of the first vote in the race. If there is none, of the majority of three."""
    learners = (shown.learner, *shown.simulation.rivals, LEARNERS["majority-of-three"])
    learner = next(filter(is_vote, learners))
    vote = VOTES[learner.id]
    ballots = vote.ballots(shown.samples.positives[0], family.hidden_points, shown.coins[0, 0])
    voters, last = vote.voters(shown.setting.m), len(ballots.zeros) - 1
    picks = [ballots.points[ballots.zeros[row]] for row in (0, last // 2, last)[:voters]]
    rows = [_answer(shown, f"voter-{n}", f"Voter {n}", each) for n, each in enumerate(picks, 1)]
    columns = np.union1d(ballots.elected, np.concatenate(picks))
    if voters > len(rows):
        shares = ballots.zeros[:, np.searchsorted(ballots.points, columns)].mean(axis=0)
        rows.append(ZeroRow(TALLY, f"All {short_count(voters)} voters", columns, shares=shares))
    rows.append(_answer(shown, VOTE, "The vote", ballots.elected))
    title = f"The voters of {in_a_sentence(learner.title)}"
    which = f" Here are 3 of {voters:,}." if voters > 3 else ""
    caption = f"Voters run first fit. The vote keeps the zeros that most share.{which}"
    return replace(_picture(shown, title, caption, len(columns), rows), columns=columns)


def _answer(shown: Shown, part: str, name: str, zeros: Ints | None) -> ZeroRow:
    is_known = zeros is not None and shown.truth is not None
    return ZeroRow(part, name, zeros, ~shown.run.truths[0][zeros] if is_known else None)


def _picture(shown: Shown, title: str, caption: str, reach: int, rows: list[ZeroRow]) -> ZeroRows:
    key = (
        "Square: a true zero. Cross: a zero put on a point that is really 1."
        if shown.truth is not None
        else ""
    )
    return ZeroRows(
        title=title,
        caption=caption,
        corner=shown.progress,
        alphabet=Alphabet.DIGITS,
        reach=reach,
        rows=tuple(rows),
    ).explained({} if caption else {MISTAKES: key})
