"""The hunt on a user's learner, against laws that are known by another route."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from explorer.models import simulation
from explorer.models.adversary import hunt, scouting
from explorer.models.adversary.contest import Contest
from explorer.models.complexity.study import read_both
from explorer.models.constructions.cube.model import Assouad
from explorer.models.constructions.registry import exact_law, floor, make_experiment
from explorer.models.errors import LearnerFault
from explorer.models.learners import LEARNERS
from explorer.models.samples import Classifiers
from explorer.models.signs import as_bools
from tests.own_doubles import Spoilt, vote, written


def contest(learners, construction="assouad", m=32, seed=1, **parameters):
    setting = make_experiment(construction, parameters, m).setting
    return Contest.of(setting, learners, Fraction(1, 10), seed)


@pytest.fixture
def small_batches(monkeypatch):
    """Drawing whole batches for a few runs each would take most of the time."""
    monkeypatch.setattr(Assouad, "batch_size", lambda family: 100)
    simulation._draw.cache_clear()
    yield
    simulation._draw.cache_clear()


@pytest.fixture
def few_runs(monkeypatch, small_batches):
    """About what a learner that takes two milliseconds a run is given."""
    monkeypatch.setattr(scouting, "_MOST_RUNS", 1_500)
    for name, runs in (("_RUNS_A_CELL", 100), ("_RUNS_A_HEAT", 300), ("_FRESH_RUNS", 900)):
        monkeypatch.setattr(hunt, name, runs)


class Shy(Spoilt):
    """Names the largest lead, but never the fifth point."""

    def learn(self, samples, setting, coins):
        lead = samples.positives - samples.negatives + coins / 2
        lead[:, 4] = -np.inf
        return Classifiers(lead == lead.max(axis=1, keepdims=True))


@pytest.mark.usefixtures("few_runs")
@pytest.mark.parametrize("points", [16, 100])
def test_a_blind_spot_among_the_hiding_places_is_found(points):
    shy = make_experiment("needle", {"points": points}, 15 * points)
    shy = replace(shy, learner=Shy("", "shy", "shy.py", agreed=True))
    threshold = shy.construction.default_threshold
    (row,) = Contest.of(shy.setting, [shy.learner], threshold, 1).play().rows
    assert (row.worst_failure.member.truth, row.worst_failure.outcome.failure.value) == ("5", 1)
    reading, _ = read_both(shy, threshold, None, False, lambda: None)
    assert (reading.truth, reading.failure) == ("5", 1)


@pytest.mark.usefixtures("few_runs")
@pytest.mark.parametrize("d", [8, 20])
@pytest.mark.parametrize("seed", range(5))
def test_blind_spots_that_no_column_has_together_are_found(d, seed):
    def blind(labels):
        labels[:, 2], labels[:, 5] = True, False
        return labels

    played = contest([vote(blind)], m=4 * d, seed=seed, d=d)
    (row,) = played.play().rows
    truth = row.worst_mean.member.truth
    assert (truth[2], truth[5]) == ("-", "+")
    # Two signs are always wrong, and the others as often as for the posterior.
    family = played.setting.construction
    gap = 2 * (float(family.unit) - floor(family, 4 * d) / d)
    low, high = row.hunt.above_floor.interval
    assert abs(row.hunt.above_floor.value - gap) < high - low


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize(("d", "pattern"), [(8, "+--+-++-"), (20, "-++-+-")])
@pytest.mark.parametrize("seed", range(3))
def test_a_blind_spot_that_is_one_pattern_is_found(d, pattern, seed):
    def blind(labels):
        return labels ^ (labels[:, : len(pattern)] == as_bools(pattern)).all(axis=1, keepdims=True)

    (row,) = contest([vote(blind)], m=6 * d, seed=seed, d=d).play().rows
    assert row.worst_mean.member.truth.startswith(pattern)


@pytest.mark.usefixtures("few_runs")
def test_the_interval_allows_for_the_hunt():
    """A fair vote is on the floor for every member, so whatever the hunt finds is luck."""
    rows = [contest([vote()], seed=seed).play().rows[0] for seed in range(100)]
    covered = [
        row.hunt.above_floor.interval[0] <= 0 <= row.hunt.above_floor.interval[1] for row in rows
    ]
    assert sum(covered) >= 90
    gaps = [row.hunt.above_floor.value for row in rows]
    assert abs(np.mean(gaps)) < 3 * np.std(gaps) / 10
    least = exact_law(make_experiment("assouad", {}, 32)).mean
    naive = [max(cell.mean.value for cell in row.cells) - least for row in rows]
    assert np.mean(naive) > 5 * np.std(naive) / 10


@pytest.mark.usefixtures("few_runs")
def test_leaving_the_class_is_observed():
    left, stayed = contest([written("cautious"), written("nothing")], "pairs", 60).play().rows
    assert left.hunt.outside > 0 and not left.hunt.floor_binds
    assert left.hunt.above_floor.interval[1] < 0
    assert stayed.hunt.outside == 0 and stayed.hunt.floor_binds
    assert stayed.worst_mean.outcome.mean.value == pytest.approx(0.6)


@pytest.mark.usefixtures("few_runs")
def test_a_fault_stops_only_its_own_row():
    played, reports = contest([written("broken"), vote(), LEARNERS["erm"]]), []
    standings = played.play(publish=reports.append, keep_going=True)
    assert [bool(row) for row in standings.rows] == [False, True, True]
    assert "line 14" in str(standings.setbacks[0])
    early = next(report.rows[1] for report in reports if report.rows[1])
    assert not early.hunt.finished and early.hunt.above_floor is None
    with pytest.raises(LearnerFault):
        played.play()
