from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.labs.experiment import edits
from explorer.labs.experiment.shown import Context, Shown
from explorer.labs.pictures.axis import logarithmic
from explorer.labs.pictures.picture import Picture
from explorer.labs.registry import EXPERIMENT_LABS, LABS, compose
from explorer.labs.wording import (
    at_least,
    give_or_take,
    percent,
    percent_interval,
    short_count,
    small_amount,
)
from explorer.models.constructions.registry import exact_law
from explorer.models.learners import LEARNERS
from explorer.worker.jobs import Pending, compute_now
from explorer.worker.sampling import count_runs


def cube(d, m, runs=200):
    scene = edits.set_examples(edits.set_parameter(LABS["assouad"].opening_scene(), "d", d), m)
    return replace(scene, tallies=count_runs(scene.simulation, runs))


@given(
    d=st.sampled_from([1, 2, 8, 61, 300]),
    m=st.sampled_from([0, 3, 500, 10**6]),
    threshold=st.sampled_from([None, "0", "-1", "1", "1/7", "1/5", "0.4"]),
    law_known=st.booleans(),
)
def test_bars_keep_every_run_and_split_at_the_threshold(d, m, threshold, law_known):
    scene = edits.set_threshold(cube(d, m), threshold)
    (row,) = compose(scene, compute_now if law_known else lambda job: Pending()).pictures[3].rows
    assert row.counts.sum() == 200
    assert row.counts[row.failing].sum() == scene.tallies[0].failures(scene.threshold)
    assert len(row.counts) <= 66
    if law_known:
        failure = exact_law(scene.experiment).failure(scene.threshold)
        assert (row.exact.sum(), row.exact[row.failing].sum()) == pytest.approx((1, failure))


@pytest.mark.parametrize("d", [8, 1000])
def test_axes_hold_still_while_runs_arrive(d):
    pictures = [compose(cube(d, 4 * d, runs), compute_now).pictures[3] for runs in (1, 30, 3000)]
    assert len({(each.low, each.high, each.ticks, each.rows[0].top) for each in pictures}) == 1


@pytest.mark.parametrize("lab", EXPERIMENT_LABS)
def test_the_run_on_show_has_the_score_that_was_tallied(lab):
    scene = LABS[lab].opening_scene()
    simulation, unit = scene.simulation, scene.experiment.construction.unit
    for number in (0, 1, 7, simulation.batch_size + 3):
        shown = Shown.of(simulation, edits.show_run(scene, number).showing, Context(0, 0))
        batch, row = divmod(number, simulation.batch_size)
        for experiment, scores in zip(
            simulation.experiments, simulation.scores(batch), strict=True
        ):
            assert shown.excess_of(experiment.learner) == int(scores[row]) * unit


def plain(value):
    """A picture as nested lists, to compare."""
    if isinstance(value, Picture):  # Its functions only make more of it, for its tables.
        drawn = [each for each in vars(value).values() if not callable(each)]
        return plain([*drawn, *(table.rows for table in value.tables())])
    if hasattr(value, "__dataclass_fields__"):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return (
        repr(value.round(9).tolist() if value.dtype == float else value.tolist())
        if isinstance(value, np.ndarray)
        else value
    )


@pytest.mark.parametrize("learner", ["erm", "always-positive"])
@pytest.mark.parametrize(("lab", "d"), [("le-cam", None), ("assouad", 8), ("assouad", 100)])
def test_while_hidden_nothing_drawn_depends_on_the_truth(lab, d, learner):
    scene = edits.set_learner(LABS[lab].opening_scene(), LEARNERS[learner])
    scene = edits.toggle_hidden(edits.set_parameter(scene, "d", d) if d else scene)
    run, drawn = scene.simulation.run(0), []
    for sign in "+-":
        fixed = edits.set_truth(scene, sign * (d or 1))
        kept = replace(run, truths=np.full_like(run.truths, sign == "+"))
        fixed = replace(fixed, showing=replace(fixed.showing, kept=kept))
        frame = compose(replace(fixed, tallies=count_runs(fixed.simulation, 1)), compute_now)
        drawn.append(plain([frame.pictures, frame.sentence]))
    assert drawn[0] == drawn[1]


def test_intervals_cover_exactly_the_positive_points():
    for number in range(20):
        points = compose(edits.show_run(cube(9, 20, 1), number), compute_now).pictures[0]
        for hypothesis in (points.best, points.learned):
            covered = {i for first, last in hypothesis.intervals for i in range(first, last + 1)}
            assert covered == set(np.flatnonzero(hypothesis.labels))
            assert len(hypothesis.intervals) <= 5


def test_changing_d_keeps_a_fixed_truth_and_a_constant_learner_usable():
    scene = edits.set_learner(edits.set_truth(cube(3, 5), "++-"), LEARNERS["always:SIGNS"])
    grown = edits.set_parameter(scene, "d", 5).experiment
    assert (grown.truth, grown.learner.name) == ("++-++", "always:+-++-")


def test_a_new_threshold_keeps_the_runs_and_follows_epsilon_when_cleared():
    scene = edits.set_threshold(cube(8, 32), "1/4")
    assert (scene.runs, scene.threshold) == (200, Fraction(1, 4))
    scene = edits.set_parameter(edits.set_threshold(scene, None), "epsilon", "1/16")
    assert (scene.runs, scene.threshold) == (0, Fraction(1, 16))


def test_rounding_makes_no_false_claim():
    assert [percent(p, 1e-12) for p in (0.9999977, 0.23195, 0.00167, 3e-9, 0)] == [
        *("> 99.9%", "23.2%", "0.17%", "3e-7%", "< 1e-12")
    ]
    assert [at_least(value) for value in (0.03487, 0.2, -0.10534)] == ["0.0348", "0.2", "−0.106"]
    assert percent_interval(0.231951, 0.232004) == "23.195% to 23.201%"
    assert small_amount(1.063410458e-9, 1e-12, digits=10) == "1.06e-9"


@pytest.mark.parametrize(
    ("value", "interval", "text"),
    [
        (0.0312, (0.01, 0.43), "0.031 ± 0.4"),
        (-0.00204, (-0.3, 0.2), "−0.002 ± 0.3"),
        (0.12345, (0.1201, 0.1269), "0.123 ± 0.004"),
        (1e-18, (0, 0.036), "0 ± 0.04"),
    ],
)
def test_a_wide_margin_does_not_round_the_value_away(value, interval, text):
    assert give_or_take(value, interval) == text


def test_large_numbers_need_no_prefix_from_physics():
    labels = [text for _, text in logarithmic("m", 1, 1e10).ticks]
    assert labels == ["1", "100", "10⁴", "10⁶", "10⁸", "10¹⁰"]
    assert (short_count(10**9), short_count(25 * 10**11)) == ("1e9", "2.5e12")
