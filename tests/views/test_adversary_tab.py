"""The Adversary tab, clicked through and read back against the model."""

from dataclasses import replace
from fractions import Fraction

import pytest

from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment import edits
from explorer.labs.experiment.adversary import edits as moves
from explorer.labs.experiment.adversary.state import AdversaryState
from explorer.labs.experiment.adversary.tab import contest_of
from explorer.labs.registry import LABS, compose
from explorer.labs.wording import amount, percent
from explorer.models.constructions.registry import exact_law, floor
from explorer.models.errors import InputError
from explorer.session.document import Session
from explorer.views.canvas.ink import Words
from explorer.worker.jobs import Pending, Unavailable, compute_now
from tests.views.driver import in_window

EXTREMES = {
    "le-cam": [{"m": 0}, {"epsilon": "1/100000", "m": "1e9"}],
    "assouad": [{"d": 3, "m": 0}, {"d": 11, "m": 900}, {"d": 10000, "m": "1e9"}],
    "noisy-cube": [{"d": 20, "margin": "1/2", "mass": "1/200", "m": 100000}],
    "blocks": [{"d": 4, "size": 10, "m": 60}, {"d": 10000, "m": "1e9"}],
    "rare-points": [{"ones": 25, "m": 0}, {"d": 300, "ones": 300, "m": "1e9"}],
    "pairs": [{"d": 1, "m": 1}, {"d": 10000, "m": "1e9"}],
}


def box(app, name):
    return next(
        each
        for each in app.window.findChildren(type(app.controls.learner))
        if each.accessibleName() == name and each.isVisible()
    )


def text_in(app, mark):
    marks = app.cards[0].drawing.over.marks
    return next(m.text for m in marks if isinstance(m, Words) and mark.area.contains(m.area))


async def click(app, mark):
    await app.click(0, mark.area.center().x(), mark.area.center().y())


async def guess(app, signs):
    for index, sign in enumerate(signs):
        await click(app, app.tagged(0, "choice")[2 * index + (not sign)])


@in_window("assouad", running=False)
async def test_the_cells_are_the_exact_laws_and_a_click_runs_one(app):
    await app.type(d=3, m=7)
    await app.press("Adversary")
    contest = contest_of(app.scene)
    faced = [member.facing(each) for each in contest.experiments for member in contest.columns]
    laws = [exact_law(each) for each in faced]
    assert len(laws) == 8 * 8
    assert [text_in(app, m) for m in app.tagged(0, "cell")] == [amount(law.mean) for law in laws]
    assert text_in(app, app.tagged(0, "worst")[-1]) == amount(floor(faced[0].construction, 7))
    for bar, mark in zip(app.tagged(0, "bar"), app.tagged(0, "floor"), strict=True):
        assert bar.area.right() >= mark.line.x1() - 1e-6

    await app.choose(box(app, "In the cells"), "failure")
    chances = [percent(law.failure(contest.threshold), law.resolution) for law in laws]
    assert [text_in(app, m) for m in app.tagged(0, "cell")] == chances
    await click(app, app.tagged(0, "cell")[21])
    assert (app.scene.tab, app.scene.experiment) == ("experiment", faced[21])


@in_window("le-cam", running=False)
async def test_when_the_distribution_goes_first_a_blind_learner_wins(app):
    await app.press("Adversary")
    assert [text_in(app, m) for m in app.tagged(0, "marked")] == ["0.2"] * 2
    await app.choose(box(app, "Who goes first"), "distribution")
    assert [text_in(app, m) for m in app.tagged(0, "marked")] == ["0"] * 4
    assert not app.tagged(0, "floor")
    await click(app, app.tagged(0, "cell")[-1])
    assert (app.scene.experiment.learner.name, app.scene.experiment.truth) == ("always:+", "+")


@in_window("rare-points", running=False)
async def test_another_mass_is_run_at_the_same_threshold(app):
    await app.press("Adversary")
    await click(app, app.tagged(0, "worst")[0])
    experiment = app.scene.experiment
    assert (experiment.learner.id, experiment.construction.mass) == ("erm", Fraction(10, 81))
    assert app.scene.threshold == Fraction(1, 20)


@in_window("assouad", running=False)
async def test_the_game_keeps_score_and_is_saved(app, tmp_path):
    await app.type(d=3)
    await app.press("Adversary")
    await app.press("Be the learner")
    wrong = 0
    for _ in range(3):
        dealt = moves.round_of(app.scene)
        assert not (app.button("Reveal").isEnabled() or app.signs(0, "truth"))
        assert len(app.signs(0, "sample")) == 32
        await guess(app, [True, False, True])
        await app.press("Reveal")
        truth = app.signs(0, "truth")
        assert truth == dealt.run.truths[0].tolist()
        wrong += sum(a != b for a, b in zip(truth, app.signs(0, "guess"), strict=True))
        await app.press("Next round")
    assert app.values(1, "you")[1][-1] == pytest.approx(0.4 * wrong / 9)
    assert sum(app.scene.adversary.your_steps) == wrong

    save_session(Session((app.scene,)), tmp_path / "game.json")
    assert open_session(tmp_path / "game.json").scenes[0].adversary == app.scene.adversary
    await app.type(m=33)
    assert "0 · 0 · 0" in app.words(1)
    assert moves.round_of(app.scene).run.number == 3


@pytest.mark.parametrize(("lab", "picks", "label"), [("needle", 1, True), ("coupons", 3, False)])
@in_window(running=False)
async def test_where_points_hide_the_player_picks_some(app, lab, picks, label):
    app.live.edit(lambda scene: replace(moves.toggle_playing(scene), tab="adversary"))
    await app.settle()
    for index in range(picks):
        assert not app.button("Reveal").isEnabled()
        await click(app, app.tagged(0, "choice")[index])
    await app.press("Reveal")
    assert app.signs(0, "guess") == app.signs(0, "posterior") == [label] * picks
    dealt, truth = moves.round_of(app.scene), app.signs(0, "truth")
    assert [each == label for each in truth] == dealt.run.truths[0, dealt.points].tolist()
    assert app.layout_faults() == []


@pytest.mark.parametrize("lab", EXTREMES)
@in_window(running=False)
async def test_nothing_is_clipped(app, lab):
    await app.press("Adversary")
    for values in [{}, *EXTREMES[lab]]:
        await app.type(**values)
        for name, choice in (
            ("In the cells", "failure"),
            ("Who goes first", "distribution"),
            ("In the cells", "mean"),
            ("Who goes first", "learner"),
        ):
            await app.choose(box(app, name), choice)
            assert app.layout_faults() == [], values
        await app.press("Be the learner")
        assert app.layout_faults() == [], values
        for index in range(len(moves.game_of(app.scene).guess)):
            app.live.edit(lambda scene, index=index: moves.choose(scene, index, "+"))
        await app.press("Reveal")
        assert app.layout_faults() == [], values
        await app.press("Back to table")


def test_a_hidden_truth_leaves_no_trace_in_the_table():
    scene = edits.toggle_hidden(edits.set_tab(LABS["assouad"].opening_scene(), "adversary"))
    one, other = (edits.set_truth(scene, truth) for truth in ("-++-+++-", "++------"))
    assert contest_of(one) == contest_of(other)
    assert contest_of(edits.toggle_hidden(one)) != contest_of(one)


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("swapped", [False, True])
def test_there_is_a_frame_before_the_work_is_done_and_after_it_is_stopped(playing, swapped):
    state = AdversaryState(distribution_first=swapped, playing=playing)
    scene = replace(LABS["blocks"].opening_scene(), tab="adversary", adversary=state)
    assert compose(scene, lambda job: Pending()).pending
    assert compose(scene, lambda job: Unavailable("", skipped=True)).skipped
    assert not compose(scene, compute_now).pending


@pytest.mark.parametrize(
    "fields",
    [
        {"measure": "median"},
        {"guess": "+x"},
        {"your_steps": (1,), "rounds_dealt": 1},
        {"rounds_dealt": -1},
        {"revealed": True, "guess": "+"},
    ],
)
def test_an_impossible_state_is_refused(fields):
    with pytest.raises(InputError):
        AdversaryState(**fields)


def test_a_negative_floor_is_explained():
    scene = edits.set_tab(LABS["blocks"].opening_scene(), "adversary")
    for m in (2, 1000):
        scene = edits.set_examples(scene, m)
        negative = floor(scene.experiment.construction, m) < 0
        assert (
            negative == (m == 1000) == ("memorising cells" in compose(scene, compute_now).sentence)
        )


def test_the_caption_says_where_a_mass_without_a_column_is_framed():
    scene = edits.set_tab(LABS["rare-points"].opening_scene(), "adversary")
    (table,) = compose(moves.set_measure(scene, "failure"), compute_now).pictures
    line = next(line for line in table.rows if line.chosen)
    assert line.worst.value > max(cell.value for cell in line.cells) and " at " in line.search
    assert line.worst.marked and "under Worst if it has no column" in table.caption
