"""The two lines beneath the pictures."""

from explorer.labs.adversary import words
from explorer.labs.adversary.state import AdversaryState
from explorer.labs.adversary.table import short_name
from explorer.labs.scene import Scene
from explorer.labs.wording import amount, at_least, in_a_sentence
from explorer.models.adversary.contest import Contest, Standings
from explorer.models.adversary.game import Round
from explorer.models.adversary.outcomes import Measure
from explorer.models.adversary.symmetry import floor_binds
from explorer.models.constructions.base import CoinFamily
from explorer.models.constructions.blocks import Blocks


def about_table(scene: Scene, contest: Contest, standings: Standings) -> str:
    if scene.adversary.distribution_first:
        return (
            "For every member there is a learner with no excess error, and it never looks at the "
            "sample.\nSo one distribution proves no lower bound: the member must be chosen after "
            "the learner."
        )
    measure = Measure(scene.adversary.measure)
    lines = _chosen(scene, contest, standings, measure), floor_sentence(contest, standings, measure)
    return "\n".join(filter(None, lines))


def floor_sentence(contest: Contest, standings: Standings, measure: Measure) -> str:
    floor, kind = standings.floor, contest.setting.construction.floor_binds
    if floor is None:
        return ""
    measure = measure if contest.has_floor(measure) else Measure.MEAN
    estimate = floor.by(measure)
    if estimate.value < -estimate.resolution and isinstance(contest.setting.construction, Blocks):
        value = words.full_text(floor, measure) if floor.runs else at_least(estimate.value, 4)
        return f"No worst case is under the floor, {value}. {words.WHY_NEGATIVE}"
    if floor.runs:
        return f"No {kind} has a worst case under the floor, {words.full_text(floor, measure)}."
    if abs(estimate.value) <= estimate.resolution:
        return "Here the floor is too small to tell from 0."
    claim = f"a mean excess of at least {at_least(estimate.value, 4)}"
    if measure is Measure.FAILURE:
        claim = f"a chance of failing of at least {at_least(100 * estimate.value)}%"
    beneath = any(
        row and not floor_binds(experiment) and row.worst_mean.outcome.mean.value < floor.mean.value
        for experiment, row in zip(contest.experiments, standings.rows, strict=True)
    )
    ending = " Improper ones pass beneath." * beneath
    return f"For every {kind}, listed or not, some member gives {claim}.{ending}"


def about_game(state: AdversaryState, dealt: Round) -> str:
    if not state.revealed:
        return (
            "You know the family and the sample, but not the member: just what a learner knows.\n"
            "Choose in every column, then press Reveal. The posterior plays the same sample."
        )
    if not isinstance(dealt.family, CoinFamily):
        if state.guess == "-":
            return (
                "You memorised, as the posterior does: any one unseen point is surely 0.\n"
                "No learner with finitely many ones does better in the long run."
            )
        return (
            "You labelled endlessly many points 1, so the floor does not bind you.\n"
            "That pays once this family's only 0 is seen. It would be ruinous against many rare 0s."
        )
    regret = dealt.regret(state.guess)
    first = (
        f"Given this sample, your guess should expect {amount(regret)} more excess than the "
        "posterior's (exact)."
        if regret and regret > 1e-15
        else "Given this sample, no guess could expect less excess than yours."
    )
    kind = dealt.family.floor_binds
    return f"{first}\nLuck can win a round, but in the long run no {kind} gets under the floor."


def _chosen(scene: Scene, contest: Contest, standings: Standings, measure: Measure) -> str:
    row = standings.rows[contest.learners.index(scene.experiment.learner)]
    if row is None:
        return ""
    worst, name = row.worst(measure), short_name(scene.experiment)
    what = "mean excess" if measure is Measure.MEAN else "chance of failing"
    case = "worst case" if worst.exhaustive else "worst case found"
    value = words.full_text(worst.outcome, measure)
    if not worst.outcome.runs:
        value = f"{words.value_text(worst.outcome, measure, 4)} (exact)"
    return f"The {case} for {in_a_sentence(name)} is a {what} of {value}."
