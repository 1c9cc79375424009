"""The two lines beneath the pictures."""

from explorer.labs.experiment.adversary import hunt_words, words
from explorer.labs.experiment.adversary.contest_rows import row_name
from explorer.labs.experiment.adversary.state import AdversaryState
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.learner_jobs import in_a_line
from explorer.labs.wording import amount, at_least, counted, in_a_sentence, short_signs
from explorer.models.adversary.contest import Contest, Standings
from explorer.models.adversary.game import Round, SeekingRound
from explorer.models.adversary.search import LearnerOutcomes
from explorer.models.constructions.registry import floor_binds, theory_of
from explorer.models.experiment import Experiment
from explorer.models.outcome import Measure
from explorer.models.own.learner import OwnLearner
from explorer.models.theory.base import ANY_LEARNER


def about_table(scene: ExperimentScene, contest: Contest, standings: Standings) -> str:
    if scene.adversary.distribution_first:
        return (
            "For every distribution there is a learner with no excess error, and it never looks at "
            "the sample.\nSo one distribution proves no lower bound: it must be chosen after the "
            "learner."
        )
    measure = Measure(scene.adversary.measure)
    lines = _chosen(scene, contest, standings, measure), floor_sentence(contest, standings, measure)
    # A user's learner is what its author came to see, even as a rival.
    for experiment in scene.simulation.experiments:
        if isinstance(experiment.learner, OwnLearner):
            index = contest.learners.index(experiment.learner)
            if cause := standings.setbacks.get(index):
                lines = in_a_line(cause), lines[1]
            elif row := standings.rows[index]:
                lines = hunt_sentences(experiment, row, measure)
                if contest.floor_kind(measure) == ANY_LEARNER != contest.theory.floor_kind:
                    lines = lines[0], "This floor binds every learner, proper or not."
            break
    return "\n".join(filter(None, lines))


def hunt_sentences(
    experiment: Experiment, row: LearnerOutcomes, measure: Measure
) -> tuple[str, str]:
    """How badly a user's learner can be made to do, and whether the floor binds it."""
    hunt, worst = row.hunt, row.worst(measure)
    assert hunt is not None
    who = in_a_sentence(getattr(experiment.learner, "alias", "") or row_name(experiment))
    standing = hunt_words.class_in_full(hunt, experiment.construction)
    if not hunt.finished:
        return f"The hunt for the worst distribution for {who} has not ended yet.", standing
    member = worst.member
    where = f"w = {words.member_name(member)}" if member.mass else short_signs(member.truth or "")
    value = " ".join(words.value_and_margin(worst.outcome, measure, fine=True))
    if measure is Measure.MEAN and hunt.above_floor:
        found = f"mean excess {hunt_words.gap_in_full(hunt)}"
    elif measure is Measure.MEAN:
        found = f"mean excess {value}"
    else:
        found = f"it fails {value} of the time"
    runs = counted(worst.outcome.runs, "fresh run")
    lead = f"The worst found for {who} is {where}" if where else f"For {who} on this family"
    return f"{lead}: {found} ({runs}, 95%).", standing


def floor_sentence(contest: Contest, standings: Standings, measure: Measure) -> str:
    floor, kind = standings.floor, contest.theory.floor_kind
    if floor is None:
        return "" if kind else "No floor is known."
    hunts = [row.hunt for row in standings.rows if row and row.hunt]
    measure = measure if contest.has_floor(measure) else Measure.MEAN
    kind = contest.floor_kind(measure)
    estimate, what = floor.by(measure), words.MEASURES[measure]
    if estimate.value < -estimate.resolution and (why := contest.theory.why_floor_is_negative):
        value = words.full_text(floor, measure) if floor.runs else at_least(estimate.value, 4)
        return f"No worst {what} is under the floor, {value}. {why}"
    if floor.runs:
        return f"No {kind} has a worst {what} under the floor, {words.full_text(floor, measure)}."
    if abs(estimate.value) <= estimate.resolution:
        return "Here the floor is too small to tell from 0."
    claim = f"a mean excess of at least {at_least(estimate.value, 4)}"
    if measure is Measure.FAILURE:
        claim = f"a chance of failing of at least {at_least(100 * estimate.value)}%"
    beneath = any(
        row
        and not (row.hunt.floor_binds if row.hunt else floor_binds(experiment))
        and kind != ANY_LEARNER
        and row.worst(measure).outcome.by(measure).value < estimate.value
        for experiment, row in zip(contest.experiments, standings.rows, strict=True)
    )
    ending = f" {contest.theory.way_under_floor} gets under it." if beneath else ""
    if any(hunt.finite_floor for hunt in hunts):
        ending += " That is for an endless domain."
    aside = "" if ending else ", listed or not"  # There is space for only one of them.
    return f"For every {kind}{aside}, some distribution gives {claim}.{ending}"


def about_game(state: AdversaryState, dealt: Round) -> str:
    if not state.revealed:
        is_seeking = isinstance(dealt, SeekingRound)
        choose = "Click under a point to pick it" if is_seeking else "Choose in every column"
        return (
            "You know the family and the sample, but not the distribution, like any learner.\n"
            f"{choose}, then press Reveal. Your rival, the posterior, takes the "
            "likelier answer given the sample."
        )
    if not dealt.family.has_truths:
        if state.guess == "-":
            return (
                "You memorised, as the posterior does: any one unseen point is surely 0.\n"
                "No learner with finitely many ones has a smaller mean excess."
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
    floor = words.floor_meaning(theory_of(dealt.family).floor_kind or "learner")
    return f"{first}\nLuck can win a round. The floor is {floor} in the long run."


def _chosen(
    scene: ExperimentScene, contest: Contest, standings: Standings, measure: Measure
) -> str:
    row = standings.rows[contest.learners.index(scene.experiment.learner)]
    if row is None:
        return ""
    worst, name = row.worst(measure), row_name(scene.experiment)
    case = "worst case" if worst.exhaustive else "worst case found"
    value = words.full_text(worst.outcome, measure, fine=True)
    if not worst.outcome.runs:
        value = f"{words.value_text(worst.outcome, measure, 4)} (exact)"
    return f"The {case} for {in_a_sentence(name)} is a {words.MEASURES[measure]} of {value}."
