"""Fill the Adversary table from what the contest has found."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from explorer.labs.experiment.adversary import hunt_words, words
from explorer.labs.experiment.adversary.contest_table import (
    AVERAGE,
    CELLS,
    FLOOR,
    KNOWS,
    WORST,
    ContestCell,
    ContestRow,
    ContestTable,
    MemberHeading,
)
from explorer.labs.experiment.adversary.edits import run_cell
from explorer.labs.experiment.adversary.floor_caption import floor_caption
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.learner_jobs import in_a_line, in_brief
from explorer.labs.pictures.parted import CAPTION, slug
from explorer.labs.pictures.rows import KEY
from explorer.labs.pictures.table import Basis
from explorer.labs.registry import EXPERIMENT_LABS
from explorer.labs.wording import learner_name
from explorer.models.adversary.contest import Contest, Standings
from explorer.models.adversary.members import Member
from explorer.models.adversary.search import LearnerOutcomes
from explorer.models.constructions.registry import floor_binds
from explorer.models.experiment import Experiment
from explorer.models.learners import LEARNERS
from explorer.models.learners.base import Learner
from explorer.models.learners.by_rule import RuleLearner
from explorer.models.outcome import Measure, Outcome
from explorer.models.own.learner import OwnLearner
from explorer.models.signs import is_signs
from explorer.models.theory.base import ANY_LEARNER

_SEGMENTS = 16
_LONGEST_NAME, _LONGEST_OWN_NAME = 18, 24


def contest_table(
    scene: ExperimentScene, contest: Contest, standings: Standings, waiting: str
) -> ContestTable:
    """`waiting` stands in the rows that are not known."""
    measure, swapped = Measure(scene.adversary.measure), scene.adversary.distribution_first
    writer, family = _Writer(contest, measure), contest.setting.construction
    rows = [
        replace(
            writer.row(experiment, result, not swapped),
            chosen=experiment.learner == scene.experiment.learner,
            instead="" if result else waiting,
            id=name,
        )
        for name, experiment, result in zip(
            _ids(contest), contest.experiments, standings.rows, strict=True
        )
    ]
    for index, cause in standings.setbacks.items():
        tip = f"{rows[index].tip}\n{in_a_line(cause)}"
        rows[index] = replace(rows[index], instead=in_brief(cause), tip=tip)
    done = sum(
        bool(result and (result.hunt is None or result.hunt.finished)) for result in standings.rows
    )
    if swapped:
        *rows, foot = map(_with_winners_marked, [*rows, writer.tailored_row()])
    else:
        foot = writer.floor_row(standings, waiting)
    values = [cell.value for row in (*rows, foot) for cell in (*row.cells, row.worst) if cell] + [
        0.0
    ]
    threshold = words.short_number(contest.threshold)
    what = "Mean excess error" if measure is Measure.MEAN else f"Chance of excess > {threshold}"
    simulated = any(cell.margin for row in (*rows, foot) for cell in _cells_of(row))
    own_rows = sum(row.own for row in rows)
    return ContestTable(
        title="The distribution goes first" if swapped else "The learner goes first",
        corner=f"{what}: "
        + ("exact, or simulated with ± its 95% interval" if simulated else "exact"),
        caption=(
            "Pick a column, and then a learner can be made for it. Cells at or below 0 are framed."
            if swapped
            else _learner_first(rows)
        ),
        hint="Click a cell to run it.",
        min_size=(900, 346 + 26 * max(0, own_rows - 1)),
        natural_size=(980, 440 + 32 * own_rows),
        across=_across(contest, EXPERIMENT_LABS[scene.lab].sign_terms.meaning),
        headings=tuple(_heading(each, at) for at, each in enumerate(contest.columns, 1)),
        has_average=family.has_truths,
        rows=tuple(rows),
        foot=foot,
        floor=foot.worst.value if foot.worst and not swapped else None,
        span=(min(values), max(values)),
        progress=(done + len(standings.setbacks)) / len(standings.rows),
    )


def _ids(contest: Contest) -> list[str]:
    """A second learner of one name gets a number."""
    taken = [CELLS, AVERAGE, WORST, FLOOR, KNOWS, KEY, CAPTION]
    for learner in contest.learners:
        stem = slug(learner.id) or "learner"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        taken.append(next(name for name in names if name not in taken))
    return taken[-len(contest.learners) :]


def _learner_first(rows: list[ContestRow]) -> str:
    opening = "Pick a row, and then an adversary picks the worst distribution for it"
    if any(row.worst and row.worst.marked for row in rows):
        return f"{opening} (framed; under Worst if it has no column of its own)."
    return f"{opening} (framed, unless it does the same on all)."


def row_name(experiment: Experiment) -> str:
    name, (_, colon, signs) = learner_name(experiment), experiment.learner.name.partition(":")
    if isinstance(experiment.learner, OwnLearner):
        return name if len(name) <= _LONGEST_OWN_NAME else f"{name[: _LONGEST_OWN_NAME - 1]}…"
    if colon and len(name) > _LONGEST_NAME:
        return f"Always {words.member_name(Member(signs))}"
    return name


@dataclass(frozen=True)
class _Writer:
    contest: Contest
    measure: Measure

    def cell(
        self,
        outcome: Outcome,
        who: str,
        learner: Learner | None,
        member: Member,
        fine: bool = False,
    ) -> ContestCell:
        tip = (
            f"{who} on {words.member_phrase(member)}\n"
            f"Mean excess: {words.full_text(outcome, Measure.MEAN, fine)}\n"
            f"Chance of failing: {words.full_text(outcome, Measure.FAILURE)}"
        )
        return ContestCell(
            outcome.by(self.measure).value,
            *words.value_and_margin(outcome, self.measure, fine),
            tip,
            partial(run_cell, learner=learner, member=member) if learner else None,
            Basis.SIMULATED if outcome.runs else Basis.EXACT,
            outcome.by(self.measure).interval,
            member,
        )

    def row(
        self, experiment: Experiment, result: LearnerOutcomes | None, mark_worst: bool
    ) -> ContestRow:
        learner, family, name = experiment.learner, experiment.construction, row_name(experiment)
        tips = [
            f"{name}: {learner.summary}.",
            learner.remark(family),
            result and result.why_simulated,
        ]
        own, hunt = isinstance(learner, OwnLearner), result.hunt if result else None
        if hunt:
            note = hunt_words.class_in_brief(hunt)
            tips.append(hunt_words.class_in_full(hunt, family))
        elif own:
            note = "your learner"
        elif self.contest.has_floor(Measure.MEAN) and not self.contest.binds(
            self.measure, floor_binds(experiment)
        ):
            note = "improper: has no floor" if family.has_truths else "endless ones: no floor"
        else:
            note = "" if learner.is_proper(family) else "improper"
        brief = learner.summary.partition(" (")[0]
        row = ContestRow(
            name,
            note,
            "\n".join(tip for tip in tips if tip),
            own=own,
            full_name=learner_name(experiment),
            meaning=f"{name}: {brief}." if isinstance(learner, RuleLearner) else "",
        )
        if result is None:
            return row
        worst, members = result.worst(self.measure), self.contest.columns
        highest = worst.outcome.by(self.measure)
        cells = tuple(
            replace(
                self.cell(outcome, name, learner, member),
                marked=mark_worst
                and (member == worst.member or outcome.by(self.measure) == highest),
            )
            for member, outcome in zip(members, result.cells, strict=True)
        )
        search = words.search_text(worst)
        if len({cell.value for cell in cells}) == 1:
            cells = tuple(replace(cell, marked=False) for cell in cells)
        if worst.member not in members and not worst.outcome.runs:
            found = "worst" if worst.exhaustive else "worst found"
            search = f"{found}: at {words.member_name(worst.member)}"
        if hunt and (self.measure is Measure.MEAN or not hunt.finished):
            search = hunt_words.gap_in_brief(hunt)
        return replace(
            row,
            cells=cells,
            average=self.cell(result.average, name, learner, Member()) if result.average else None,
            worst=replace(
                self.cell(worst.outcome, name, learner, worst.member, fine=True),
                marked=mark_worst and worst.member not in members,
            ),
            search=search,
        )

    def floor_row(self, standings: Standings, waiting: str) -> ContestRow:
        contest, floor = self.contest, standings.floor
        kind = contest.floor_kind(self.measure) or contest.theory.floor_kind
        posterior = LEARNERS["posterior"]
        meaning = words.floor_meaning(kind or "learner", self.measure)
        tip = f"The floor is {meaning}, on average over the family. The posterior reaches it."
        note = (
            "the least possible average" if kind == ANY_LEARNER else "least average, if it applies"
        )
        row = ContestRow("Floor", note, tip)
        if not contest.has_floor(Measure.MEAN):
            return ContestRow("Floor", "", "No floor is known.", instead="not known")
        if not contest.has_floor(self.measure):
            return replace(row, note="", instead="Here a floor is proved for the mean excess only.")
        if floor is None:
            return replace(row, instead=waiting)
        if contest.over_masses:
            cells = tuple(
                self.cell(outcome, "The floor", posterior, member)
                for member, outcome in zip(contest.columns, standings.floors, strict=True)
            )
            highest = cells[standings.floors.index(floor)]
            return replace(row, cells=cells, worst=highest, search="the highest floor")
        cell = self.cell(floor, "The floor: the posterior", posterior, Member())
        return replace(
            row,
            instead=f"No {kind} averages less than",
            average=cell,
            worst=cell,
            search=floor_caption(contest, standings, self.measure),
        )

    def tailored_row(self) -> ContestRow:
        contest, who = self.contest, "Answering the best hypothesis blindly"
        cells = tuple(
            self.cell(contest.tailored_outcome, who, contest.tailored(member), member)
            for member in contest.columns
        )
        return ContestRow(
            "Knows the distribution",
            "ignores the sample",
            "Not one learner but one for each column: it answers the best hypothesis there.",
            cells=cells,
            worst=replace(cells[0], tip="It is the same on every distribution.", edit=None),
            search="a new learner in each column",
            id=KNOWS,
        )


def _cells_of(row: ContestRow) -> list[ContestCell]:
    return [cell for cell in (*row.cells, row.average, row.worst) if cell]


def _with_winners_marked(row: ContestRow) -> ContestRow:
    """A cell that is only too small to tell from 0, or was simulated, is not known to win."""
    cells = (
        replace(cell, marked=cell.value <= 0 and not (cell.margin or cell.text.startswith("<")))
        for cell in row.cells
    )
    return replace(row, cells=tuple(cells))


def _across(contest: Contest, meaning_of_signs: str) -> tuple[str, str]:
    family = contest.setting.construction
    if contest.over_masses:
        return "Mass w of the ones", "hiding places are all alike"
    if family.hiding_places():
        return "Some distributions", meaning_of_signs
    if not family.hidden_signs:
        return "The family", "averaged over its prior"
    shown, total = len(contest.columns), words.all_members(family)
    which = total if shown == 2**family.hidden_signs else total.replace("all", f"{shown} of")
    return which[0].upper() + which[1:], meaning_of_signs


def _heading(member: Member, number: int) -> MemberHeading:
    signs = member.truth if member.truth and is_signs(member.truth) else ""
    pattern = signs[:_SEGMENTS]
    if len(signs) > _SEGMENTS and "-+" not in signs:
        pattern = ("+" * round(_SEGMENTS * signs.count("+") / len(signs))).ljust(_SEGMENTS, "-")
    tip = f"Distribution {number}: {words.member_phrase(member)}"
    return MemberHeading(words.member_name(member), pattern, tip, str(number))
