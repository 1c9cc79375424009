"""What `adversary` says to people."""

from explorer.api.common.text import Part, Table
from explorer.labs.experiment.adversary import words
from explorer.labs.experiment.adversary.sentences import floor_sentence, hunt_sentences
from explorer.labs.wording import settings_of, ties_phrases
from explorer.models.adversary.contest import Contest, Standings
from explorer.models.adversary.search import LearnerOutcomes, Worst
from explorer.models.constructions.registry import floor_binds
from explorer.models.experiment import Experiment
from explorer.models.outcome import Measure


def rows_of(
    names: list[str], contest: Contest, standings: Standings
) -> list[tuple[str, Experiment, LearnerOutcomes]]:
    entries = zip(names, contest.experiments, standings.rows, strict=True)
    return [(name, experiment, row) for name, experiment, row in entries if row]


def is_bound(experiment: Experiment, row: LearnerOutcomes) -> bool:
    return row.hunt.floor_binds if row.hunt else floor_binds(experiment)


def contest_parts(
    base: Experiment, names: list[str], contest: Contest, standings: Standings
) -> list[Part]:
    def written(worst: Worst, measure: Measure) -> tuple[str, str]:
        value = words.value_text(worst.outcome, measure, 5)
        if worst.outcome.runs:
            value = " ".join(words.value_and_margin(worst.outcome, measure, fine=True))
        return value if worst.exhaustive else f"{value} *", words.member_name(worst.member)

    family, rows = base.construction, rows_of(names, contest, standings)
    ties = ties_phrases(contest.experiments)
    settings = ", ".join([*settings_of(base)[: len(family.in_force) + 1], *ties])
    at = "at mass" if contest.over_masses else "on"

    def line(name: str, experiment: Experiment, row: LearnerOutcomes | None) -> tuple[str, ...]:
        if row is None:
            return name, "fault", "", "", ""
        name = name[:24] if name.startswith("always:") else name
        return (
            name if is_bound(experiment, row) or not standings.floor else f"{name} (no floor)",
            *written(row.worst_mean, Measure.MEAN),
            *written(row.worst_failure, Measure.FAILURE),
        )

    table = Table(
        list(map(line, names, contest.experiments, standings.rows)),
        ("learner", "worst mean", at, f"worst P(> {words.short_number(contest.threshold)})", at),
    )
    kind = contest.theory.floor_kind
    worsts = [row.worst(measure) for *_, row in rows for measure in Measure]
    notes = {
        "* only the worst found": not all(worst.exhaustive for worst in worsts),
        "Simulated values carry their 95% interval.": any(each.outcome.runs for each in worsts),
        "All values are exact.": not any(each.outcome.runs for each in worsts),
    }
    return [
        f"{family.id}: {settings}",
        table,
        "",
        *(note for note, applies in notes.items() if applies),
        *([f"The floor is {words.floor_meaning(kind)} on average."] if kind else []),
        floor_sentence(contest, standings, Measure.MEAN),
        *(
            line
            for _, experiment, row in rows
            if row.hunt
            for line in ("", *hunt_sentences(experiment, row, Measure.MEAN))
        ),
        *(line for fault in standings.setbacks.values() for line in ("", str(fault))),
    ]
