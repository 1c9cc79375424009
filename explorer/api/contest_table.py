"""What `adversary` says to people."""

from explorer.api.text import Part, Table
from explorer.labs.adversary import words
from explorer.labs.adversary.sentences import floor_sentence, hunt_sentences
from explorer.labs.wording import TIE_NAMES, settings_of
from explorer.models.adversary.contest import Contest, Standings
from explorer.models.adversary.outcomes import Measure
from explorer.models.adversary.search import Row, Worst
from explorer.models.adversary.symmetry import floor_binds
from explorer.models.experiment import Experiment


def rows_of(contest: Contest, standings: Standings) -> list[tuple[Experiment, Row]]:
    pairs = zip(contest.experiments, standings.rows, strict=True)
    return [(experiment, row) for experiment, row in pairs if row]


def is_bound(experiment: Experiment, row: Row) -> bool:
    return row.hunt.floor_binds if row.hunt else floor_binds(experiment)


def contest_parts(base: Experiment, contest: Contest, standings: Standings) -> list[Part]:
    def written(worst: Worst, measure: Measure) -> tuple[str, str]:
        value = words.value_text(worst.outcome, measure, 5)
        value = f"{value} {words.margin_text(worst.outcome, measure)}".strip()
        return value + " *" * (not worst.exhaustive), words.member_name(worst.member)

    family, rows = base.construction, rows_of(contest, standings)
    settings = ", ".join([*settings_of(base)[: len(family.in_force) + 1], TIE_NAMES[base.ties]])
    at = "at mass" if contest.over_masses else "on"
    table = Table(
        [
            (
                experiment.learner.name[: None if row.hunt else 24]
                + " †" * (not is_bound(experiment, row)),
                *written(row.worst_mean, Measure.MEAN),
                *written(row.worst_failure, Measure.FAILURE),
            )
            for experiment, row in rows
        ],
        ("learner", "worst mean", at, f"worst P(> {words.short_number(contest.threshold)})", at),
    )
    worsts = [row.worst(measure) for _, row in rows for measure in Measure]
    notes = {
        "* only the worst found": not all(worst.exhaustive for worst in worsts),
        "† not bound by the floor": not all(is_bound(*each) for each in rows),
        "Simulated values carry their 95% interval.": any(each.outcome.runs for each in worsts),
        "All values are exact.": not any(each.outcome.runs for each in worsts),
    }
    return [
        f"{family.id}: {settings}",
        table,
        "",
        *(note for note, applies in notes.items() if applies),
        floor_sentence(contest, standings, Measure.MEAN),
        *(
            line
            for experiment, row in rows
            if row.hunt
            for line in ("", *hunt_sentences(experiment, row, Measure.MEAN))
        ),
    ]
