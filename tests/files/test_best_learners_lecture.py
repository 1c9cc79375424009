"""What the lecture on the best learners claims without a live number to keep it true."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from explorer.files.lectures import open_lecture
from explorer.labs.minimax.jobs import solve_job, standing_job
from explorer.labs.registry import compose, settings_in
from explorer.session.words import Wording
from explorer.worker.jobs import Pending, compute_now

SLIDES = {slide.script.title: slide for slide in open_lecture("best-learners").slides}


def picture(title, panel, results=lambda job: Pending()):
    scene = SLIDES[title].scene
    scene = replace(scene, showing=replace(scene.showing, hidden=False))
    return compose(scene, results).pictures[panel]


def is_found(title):
    places = {each.id: each.points for each in picture(title, 0).series}
    return places["truth"] == places["learned"]


def test_the_small_haystack_gives_up_its_needle_and_the_large_one_does_not():
    assert is_found("Find the needle") and not is_found("A larger haystack")


def test_the_vote_on_show_keeps_the_shared_mistakes_and_is_typical():
    *voters, vote = picture("Three voters", 1).rows
    points, counts = np.unique(np.concatenate([row.points for row in voters]), return_counts=True)
    assert vote.points.tolist() == points[counts >= 2].tolist()
    (usual,) = SLIDES["Three voters"].scene.simulation.scores_between(0, 200)
    assert 5 < vote.wrong.sum() == np.median(usual) < min(row.wrong.sum() for row in voters)


@pytest.mark.parametrize("title", ["Voters may share examples", "Hanneke’s voters"])
def test_the_tally_on_show_decides_the_vote(title):
    *_, tally, vote = picture(title, 1).rows
    assert 0 < len(vote.points) < len(tally.points) / 2
    assert tally.points[tally.shares > 0.5].tolist() == vote.points.tolist()


def test_a_footer_says_how_the_voters_break_ties_and_claims_no_average_for_a_worst_case():
    vote, race, worst = (
        settings_in(SLIDES[title].scene)
        for title in (
            "Three voters",
            "A race on the same samples",
            "ERM against three first-fit voters",
        )
    )
    assert all("voters: first fit" in each for each in (vote, race, worst))
    assert "fair ties" not in vote and "fair ties" in race
    assert "a new truth each run" in race and "a new truth each run" not in worst
    frame = compose(SLIDES["The logarithm"].scene, lambda job: Pending())
    chart = Wording.of(replace(frame, cue=replace(frame.cue, left_out=(0, 1, 3)))).settings
    assert "voters: first fit" in chart and "a new truth each run" not in chart
    assert "a new truth each run" in Wording.of(frame).settings


def test_half_is_what_fano_gives_on_the_haystack():
    whole, held, _ = picture("Fano’s inequality on our haystack", 1, compute_now).gauges
    assert 1 - (held.value + np.log(2)) / whole.value == pytest.approx(0.5, abs=0.005)


def test_what_is_said_of_the_sample_that_no_hypothesis_fits():
    scenes = [SLIDES[x].scene for x in ("Fewest mistakes is not always best", "Leaving the class")]
    proper, improper = (compose(each, compute_now).pictures[0].answers for each in scenes)
    assert all(labels[0] for labels, _ in proper["erm"])
    assert [labels.tolist() for labels, _ in proper["optimal"]] == [[0, 0, 0, 1]]
    found = compute_now(solve_job(scenes[0]))
    truths = ("".join(str(int(x)) for x in each.chances) for _, each in found.game.distributions)
    prior = dict(zip(truths, found.prior, strict=True))
    assert prior == pytest.approx({x: (x not in ("1010", "1100")) / 14 for x in prior}, abs=1e-6)
    assert all(labels[0] and not labels[1] for labels, _ in improper["optimal"])


def test_erm_climbs_and_the_votes_level_off():
    chart = picture("The need, as the accuracy gets finer", 2, cache(compute_now))
    needs = {each.id: dict(each.points) for each in chart.series}
    erm, three = needs.pop("erm"), needs["majority-of-three"]
    assert three[20] > erm[20] and three[2000] < erm[2000]
    for need in needs.values():
        assert need[2000] - need[200] < (erm[2000] - erm[200]) / 3
    assert all(needs[name][x] < erm[x] for name in ("hanneke", "bagging") for x in (200, 2000))


def test_what_is_said_of_the_small_game():
    scene = SLIDES["What does the solved learner do?"].scene
    found = compute_now(solve_job(scene))
    assert found.erm_risks.argmax() == 4 and found.uniform_risk < found.bracket.lower
    first, second = found.game.rows[found.prior > 0]
    assert (np.flatnonzero(first != second) + 1).tolist() == [3, 4, 5, 6, 7]
    answers = compose(scene, compute_now).pictures[0].answers
    assert len(answers["erm"]) == 5
    assert [labels.sum() for labels, _ in answers["optimal"]] == [4]
    _, best_ties, *_, best = compute_now(standing_job(scene)).standings[0].brackets
    assert best_ties.upper == pytest.approx(best.lower)


def test_each_freedom_lowers_the_worst_risk():
    scene = SLIDES["When breaking ties is not enough"].scene
    brackets = compute_now(standing_job(scene)).standings[0].brackets
    assert [each.upper for each in brackets] == pytest.approx(
        [0.1354, 0.1035, 0.0932, 0.0859], abs=5e-5
    )


@pytest.mark.parametrize("m", [2, 3, 5])
def test_the_sheets_two_points_give_the_value(m):
    scene = SLIDES["A small game"].scene.but(m=m)
    assert compute_now(solve_job(scene)).bracket.upper == pytest.approx((3 / 8) ** m / 2)


def test_the_proof_on_show_holds_for_every_answer_and_gives_the_value():
    scene = SLIDES["We check the proof"].scene
    found = compute_now(solve_job(scene))
    pair = found.game.rows[found.prior > 0]
    answers = np.array(list(product((0, 1), repeat=8)))
    assert (answers[:, None] != pair).sum(axis=2).max(axis=1).min() == 3
    assert found.prior[found.prior > 0] == pytest.approx([0.5, 0.5])
    assert found.bracket.upper == pytest.approx((3 / 8) ** scene.game.m / 2)
