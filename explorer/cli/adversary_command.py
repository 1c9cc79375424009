"""The `adversary` command."""

from argparse import ArgumentParser, Namespace

from explorer.cli.experiments import add_json, read_experiment
from explorer.cli.output import Report, Table, progress, show
from explorer.cli.reports import settings_object
from explorer.labs.adversary import words
from explorer.labs.adversary.sentences import floor_sentence
from explorer.labs.wording import TIE_NAMES, settings_of
from explorer.models.adversary.contest import Contest, Standings, entrants
from explorer.models.adversary.members import Member
from explorer.models.adversary.outcomes import Measure, Outcome
from explorer.models.adversary.search import Row, Worst
from explorer.models.adversary.symmetry import floor_binds
from explorer.models.constructions import CONSTRUCTIONS
from explorer.models.constructions.base import Construction
from explorer.models.constructions.custom import Custom
from explorer.models.experiment import Experiment, read_threshold
from explorer.models.learners import make_learner
from explorer.models.parameters import EXAMPLES, SEED, THRESHOLD

DESCRIPTION = "Find each learner's worst member of the family, and the floor under them all."


def add_arguments(parser: ArgumentParser) -> None:
    add, families = parser.add_argument, (name for name in CONSTRUCTIONS if name != Custom.id)
    add("construction", metavar="CONSTRUCTION", help=", ".join(families))
    add("parameters", metavar="NAME=VALUE", nargs="*", default=[], help="see `pac-explorer list`")
    add("-m", metavar="M", help=f"{EXAMPLES.help} Default: the lab's opening value.")
    add("--learner", metavar="ID", action="append", help="may repeat; default: all that apply")
    add("--threshold", metavar="T", help=THRESHOLD.help)
    add("--ties", metavar="RULE", default="coin", help="coin (default), positive or negative")
    add("--truth", metavar="SIGNS", help="list this member too, as in --truth=++-+")
    add("--seed", metavar="S", default=SEED.default, help="for what has to be simulated")
    add_json(parser)


def run(options: Namespace) -> None:
    # The posterior applies everywhere, so it cannot object on behalf of a learner not asked for.
    base = read_experiment(Namespace(**{**vars(options), "learner": ["posterior"]}))
    family, threshold = base.construction, read_threshold(options.threshold)
    asked = dict.fromkeys(make_learner(name, family) for name in options.learner or ())
    contest = Contest.of(
        base.setting,
        asked or entrants(base.setting),
        family.default_threshold if threshold is None else threshold,
        SEED.read_whole(options.seed),
        base.truth,
    )
    with progress("Learners", len(contest.learners)) as advance:
        standings = contest.play(publish=lambda so_far: advance(sum(map(bool, so_far.rows))))
    report = Report(
        lambda: _for_scripts(base, contest, standings),
        lambda: _for_people(base, contest, standings),
    )
    show(report, options.json)


def _rows(contest: Contest, standings: Standings) -> list[tuple[Experiment, Row]]:
    pairs = zip(contest.experiments, standings.rows, strict=True)
    return [(experiment, row) for experiment, row in pairs if row]


def _for_scripts(base: Experiment, contest: Contest, standings: Standings) -> dict[str, object]:
    family, floor = base.construction, standings.floor
    assert floor is not None
    settings = settings_object(base, contest.threshold)
    del settings["learner"]
    members = [_member(member) for member in contest.columns]
    if contest.over_masses:
        for member, outcome in zip(members, standings.floors, strict=True):
            member["floor"] = outcome.mean.value
    return {
        **settings,
        "seed": contest.seed,
        "floor": floor.mean.value,
        "floor_method": _method(floor),
        "floor_interval": floor.mean.interval,
        "floor_applies_to": "all" if family.floor_binds == Construction.floor_binds else "proper",
        "floor_binds": family.floor_binds,
        "failure_floor": floor.failure.value if contest.has_floor(Measure.FAILURE) else None,
        "members": members,
        "learners": [_learner(experiment, row) for experiment, row in _rows(contest, standings)],
    }


def _learner(experiment: Experiment, row: Row) -> dict[str, object]:
    mean, failure = row.worst_mean, row.worst_failure
    return {
        "id": experiment.learner.name,
        "proper": experiment.learner.is_proper(experiment.construction),
        "bound_by_floor": floor_binds(experiment),
        "worst_mean": mean.outcome.mean.value,
        "worst_mean_interval": mean.outcome.mean.interval,
        **{f"worst_{key}": value for key, value in _member(mean.member).items()},
        "exhaustive": mean.exhaustive,
        "method": _method(mean.outcome),
        "search": mean.reason,
        "why_simulated": row.why_simulated or None,
        "worst_failure": failure.outcome.failure.value,
        "worst_failure_interval": failure.outcome.failure.interval,
        **{f"worst_failure_{key}": value for key, value in _member(failure.member).items()},
        "failure_exhaustive": failure.exhaustive,
        "average": _outcome(row.average) if row.average else None,
        "cells": [_outcome(cell) for cell in row.cells],
    }


def _member(member: Member) -> dict[str, object]:
    if member.mass is None:
        return {"truth": member.truth}
    return {"truth": None, "mass": float(member.mass), "mass_exact": str(member.mass)}


def _outcome(outcome: Outcome) -> dict[str, object]:
    return {
        "mean": outcome.mean.value,
        "mean_interval": outcome.mean.interval,
        "failure": outcome.failure.value,
        "failure_interval": outcome.failure.interval,
        "method": _method(outcome),
        "trials": outcome.runs or None,
    }


def _method(outcome: Outcome) -> str:
    return "simulated" if outcome.runs else "exact"


def _for_people(base: Experiment, contest: Contest, standings: Standings) -> list[str | Table]:
    def written(worst: Worst, measure: Measure) -> tuple[str, str]:
        value = words.value_text(worst.outcome, measure, 5)
        value = f"{value} {words.margin_text(worst.outcome, measure)}".strip()
        return value + " *" * (not worst.exhaustive), words.member_name(worst.member)

    family, rows = base.construction, _rows(contest, standings)
    settings = ", ".join([*settings_of(base)[: len(family.in_force) + 1], TIE_NAMES[base.ties]])
    at = "at mass" if contest.over_masses else "on"
    table = Table(
        [
            (
                experiment.learner.name[:24] + " †" * (not floor_binds(experiment)),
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
        "† not bound by the floor": not all(floor_binds(experiment) for experiment, _ in rows),
        "Simulated values carry their 95% interval.": any(each.outcome.runs for each in worsts),
        "All values are exact.": not any(each.outcome.runs for each in worsts),
    }
    return [
        f"{family.id}: {settings}",
        table,
        "",
        *(note for note, applies in notes.items() if applies),
        floor_sentence(contest, standings, Measure.MEAN),
    ]
