"""What the lecture first-steps claims of its own pictures."""

import numpy as np
import pytest

from explorer.files.lectures import open_lecture
from explorer.labs.rich_text import as_string
from explorer.models.constructions.registry import exact_law
from explorer.session.frames import compose_slide
from explorer.worker.jobs import compute_now

SLIDES = {slide.script.title: slide for slide in open_lecture("first-steps").slides}


def at_end(title):
    return compose_slide(SLIDES[title].at_end(), compute_now)


@pytest.mark.parametrize(
    ("title", "phrases"),
    [
        ("What does a larger class cost?", ["199 examples", "only 337."]),
        ("Our first answer", ["351 examples are enough"]),
        ("With noise: the VC bound", ["743,048 examples"]),
        ("Richer is not always better", ["there are 3 intervals"]),
        ("Can rectangles shatter these four points?", ["16 of the 16"]),
        ("Back to the rectangle", ["5,135 examples", "351 examples", "Only 149 examples"]),
    ],
)
def test_the_numbers_that_the_words_lean_on(title, phrases):
    words = at_end(title).cue.words
    said = as_string(words.lines + words.answer).replace("$", "")
    assert all(phrase in said for phrase in phrases), said


def test_the_sample_of_the_proof_hits_every_strip():
    assert [
        each.is_hit for each in at_end("More examples make failure rare").pictures[0].strips
    ] == [True] * 4


def test_the_sample_that_fails_misses_only_the_top_strip():
    regions = at_end("The only way to fail").pictures[0]
    (missed,) = (each for each in regions.strips if not each.is_hit)
    assert regions.alarming and missed.box[1] == max(each.box[1] for each in regions.strips)


def test_the_samples_that_stand_for_a_promise_and_a_need_have_those_sizes():
    for title, m in (("Our first answer", 351), ("Back to the rectangle", 149)):
        assert at_end(title).scene.experiment.m == m
    assert all(each.is_hit for each in at_end("Our first answer").pictures[0].strips)


def test_the_marks_that_are_placed_by_number_lie_on_what_they_name():
    regions = at_end("A method for guessing").pictures[0]
    (mark,) = regions.callouts
    assert max(regions.learned)[0] < mark.x < max(regions.best)[0]
    slide = SLIDES["Back to the rectangle"]
    (mark,) = compose_slide(slide.at(0), compute_now).pictures[0].callouts
    assert exact_law(slide.scene.experiment).failure(slide.scene.threshold) == pytest.approx(
        mark.y, abs=5e-4
    )
    assert mark.x == slide.scene.experiment.m


def test_more_intervals_fit_the_sample_on_show_better_and_predict_worse():
    slide = SLIDES["Why not take a huge class?"]
    few, many = (compose_slide(s, compute_now).pictures[0] for s in (slide.at(0), slide.at_end()))
    (training, true), (then_training, then_true) = few.headlines, many.headlines
    assert then_training.value < training.value and then_true.value > true.value


def test_the_need_is_not_on_show_while_the_class_is_asked_for_it():
    slide = SLIDES["Back to the rectangle"]
    chart = compose_slide(slide.at(len(slide.script.presses) - 2), compute_now).pictures[0]
    assert {mark.x for mark in chart.marks if mark.x} == {351, 5135}
    assert not chart.series and [each.value for each in chart.headlines] == [351]


def test_the_guess_mislabels_as_many_examples_as_the_words_count():
    regions = at_end("Two kinds of error").pictures[0]
    (x, y), corners = regions.sample.places.T, np.array(regions.guess)
    (left, low), (right, high) = corners.min(axis=0), corners.max(axis=0)
    inside = (left <= x) & (x <= right) & (low <= y) & (y <= high)
    assert (np.count_nonzero(inside != regions.sample.labels), len(x)) == (5, 30)
