import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import psutil
import pytest
from PySide6.QtWidgets import QComboBox

from explorer.files.imports import DESTINATIONS, prepare
from explorer.files.learner_files import learners_in
from explorer.files.sessions import open_session, save_session
from explorer.files.tables import Source
from explorer.labs.minimax import edits, presets
from explorer.labs.minimax.jobs import Played, runs_job, solve_job, standing_job
from explorer.labs.pictures.picture import Callout, tables_of
from explorer.labs.registry import LABS, with_settings
from explorer.models.errors import InputError, NotAgreed
from explorer.models.minimax.runs import no_runs
from explorer.models.minimax.solving import solve
from explorer.session.document import Session
from explorer.worker import apart
from explorer.worker.jobs import Monitor, Pending, compute_now
from tests import naive_game as naive
from tests.views.driver import field_of, in_window

LAB = LABS["minimax"]
VIEWS = {"game": "The game", "sizes": "Against m", "sample": "One sample", "runs": "Runs"}


def scene_with(**settings):
    return with_settings(LAB.opening_scene(), settings)


def solved(**settings):
    return compute_now(solve_job(scene_with(**settings)))


async def click_target(app, card, tip):
    area = next(each.area for each in app.cards[card].drawing.targets if each.tip == tip)
    await app.click(card, area.center().x(), area.center().y())


def test_each_presets_story_is_true():
    le_cam = solved(preset="le-cam")
    two = le_cam.prior > 0
    assert (
        two.sum() == 2 and naive.losses(le_cam.game, le_cam.game.rows)[two].sum(axis=0).min() == 1
    )
    assert solved(preset="assouad").prior == pytest.approx([1 / 8] * 8)
    heavy = solved(preset="heavy-point")
    used = (heavy.game.distributions[each][1] for each in np.flatnonzero(heavy.prior > 1e-9))
    assert {each.weights[0] / each.total for each in used} == {Fraction(3, 4)}
    assert solved(preset="pairs").bracket.upper == pytest.approx(0.0933074951171875)
    assert solved(preset="pairs", learner="any").bracket.upper == pytest.approx(-0.25)
    assert solved(preset="coupons").bracket.lower > 0.1
    assert solved(preset="coupons", learner="any").bracket.upper == pytest.approx(0)
    assert presets.preset_of(scene_with(preset="le-cam", m=5)) is None


@pytest.mark.parametrize(
    "settings", [{}, {"family": "deterministic", "n": 4, "learner": "any", "risk": "mean"}]
)
def test_the_runs_fill_the_exact_law(settings):
    played = compute_now(runs_job(scene_with(**settings)))
    values, chances = np.array(played.law).T
    seen = played.runs.tally.steps * float(played.runs.tally.unit)
    assert chances.sum() == pytest.approx(1)
    for value, below in zip(values, np.cumsum(chances), strict=True):
        assert played.runs.tally.counts[seen <= value + 1e-9].sum() / 10_000 == pytest.approx(
            below, abs=0.025
        )


def test_the_certificates_show_while_it_is_solved_and_only_close_in():
    history = solved(family="noisy", n=5, m=5, risk="mean").history
    assert [each.lower for each in history] == pytest.approx(sorted(each.lower for each in history))
    assert [-each.upper for each in history] == sorted(-each.upper for each in history)
    frame = LAB.compose(LAB.opening_scene(), lambda job: Pending(history[:1]))
    assert frame.pending and " to " in frame.pictures[1].readout.text


@pytest.mark.parametrize("view", VIEWS)
def test_an_emptied_picture_gives_nothing_away(view):
    scene = scene_with(view=view, reach=4)
    for picture in LAB.compose(scene, compute_now).pictures:
        if (empty := picture.emptied()) is not None:
            assert tables_of(picture) and "0.00988" not in str(tables_of(empty))
            assert not {"prior", "answer"} & {c for t in tables_of(empty) for c in t.columns}
    board = LAB.compose(scene_with(), compute_now).pictures[0]
    assert (
        len(board.marked([Callout("here", "prior", 1), Callout("no", "prior", 10)]).callouts) == 1
    )


def test_tables_join_the_game_and_the_session_keeps_them(tmp_path):
    scenes = {lab: LABS[lab].opening_scene() for lab in DESTINATIONS}
    for kind, text in (
        ("matrix", "a,b\n0,0\n0,1\n1,1"),
        ("distribution", "point,weight,P(y=1)\nb,1,1/4\na,0,0"),
        ("distribution", "point,weight,P(y=1)\na,0,0\nb,1,3/4"),
    ):
        scenes["minimax"] = prepare(Source.from_text(text), kind, False, scenes, "minimax").scene
    scene = with_settings(scenes["minimax"], {"m": 3, "risk": "mean"})
    assert compute_now(solve_job(scene)).bracket.upper == pytest.approx(5 / 64)
    (tmp_path / "mine.py").write_text(
        "from explorer import learner\n@learner\ndef no(s, t, r): ..."
    )
    playing = edits.enter(scene, learners_in(tmp_path / "mine.py"))
    weighted = scene_with(n=2, marginals="3, 1; 1, 1/3")
    save_session(Session((scene, playing, weighted)), path := tmp_path / "game.json")
    first, second, third = (each.scene for each in open_session(path).slides)
    assert (first, third) == (scene, weighted)
    assert [(each.id, each.agreed) for each in second.learners] == [("mine.py:no", False)]
    assert LAB.handed_out(second) == scene.but(view="runs")
    assert isinstance(LAB.compose(second, compute_now).setbacks[0], NotAgreed)
    good = json.loads(path.read_text(encoding="utf-8"))
    for change in ({"m": -1}, {"sample": [1]}, {"family": "x"}, {"player": "x"}, {"shapes": "x"}):
        bad = good["scenes"][0] | {"settings": good["scenes"][0]["settings"] | change}
        path.write_text(json.dumps(good | {"scenes": [bad]}))
        with pytest.raises(InputError):
            open_session(path)


def test_a_session_shows_the_runs_of_a_learner_that_may_not_run(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from explorer import learner\n@learner\ndef ones(s, t, r): return [True] * 4"
    )
    own = [replace(each, agreed=True) for each in learners_in(tmp_path / "mine.py")]
    scene = edits.enter(scene_with(preset="pairs", trials=20), own)
    before = LAB.compose(scene, compute_now).pictures[1]
    assert before.headlines[0].value == -0.25 and "left the class in 20 of 20" in before.caption
    save_session(Session((scene.but(view="sample"),)), path := tmp_path / "game.json")
    opened = open_session(path).slides[0].scene.but(view="runs")
    after = LAB.compose(opened, compute_now)
    assert not after.setbacks and not opened.learners[0].agreed
    assert (after.pictures[1].headlines, after.pictures[1].caption) == (
        before.headlines,
        before.caption,
    )
    board, why = LAB.compose(opened.but(m=5), compute_now).pictures
    assert board.solution.game.m == 5 and "No result" in why.paragraphs[0]
    good = json.loads(path.read_text(encoding="utf-8"))
    runs = good["scenes"][0]["runs"]["mine.py:ones"]
    for change in ({"prior": [1.0]}, {"steps": [999]}, {"counts": []}, {"outside": 21}):
        bad = good["scenes"][0] | {"runs": {"mine.py:ones": runs | change}}
        path.write_text(json.dumps(good | {"scenes": [bad]}))
        with pytest.raises(InputError, match="runs"):
            open_session(path)


@pytest.mark.parametrize("view", ["game", "sample", "runs"])
def test_an_unsolved_game_has_no_best_learner_and_no_hardest_prior(view):
    scene = scene_with(view=view, family="noisy", n=3, risk="mean")
    found = solve(scene.game, 0)
    played = Played(found, (), no_runs(scene.game, found.prior))
    frame = LAB.compose(scene, lambda job: played if view == "runs" else found)
    said = [frame.sentence]
    for each in frame.pictures:
        said += [each.title, *each.parts().values(), *getattr(each, "paragraphs", ())]
    text = " ".join(said)
    assert "Time ran out" in text and "best learner" not in text and "hardest" not in text


def test_the_words_stay_true_at_tiny_values():
    _, value, found = LAB.compose(scene_with(m=30), compute_now).pictures
    assert value.readout.text == "8.32e-14" and "only 7.39e-14" in found.paragraphs[-1]
    _, value, found = LAB.compose(scene_with(m=300), compute_now).pictures
    assert value.headlines[0].text == "under 1e-100" and not found.links
    assert "precision ran out" in found.paragraphs[1] and "uniform" not in str(found.paragraphs)


def test_the_board_names_its_class_its_weights_and_what_is_never_drawn():
    frame = LAB.compose(scene_with(preset="heavy-point"), compute_now)
    shares = ["1/3", "1/2", "3/4", "7/8", "15/16"]
    assert frame.pictures[0].groups == tuple((8, "x1", each) for each in shares)
    frame = LAB.compose(scene_with(preset="coupons"), compute_now)
    assert frame.sentence.startswith("Exactly one zero") and "grey" in frame.pictures[0].caption
    assert [each.text for each in frame.pictures[1].gauges] == ["0.102"] * 2


@in_window("minimax")
async def test_the_boxes_show_all_their_words_and_stay_in_place(app):
    controls, place = app.page.toolset_of(app.scene), field_of(app.page, "Examples m").pos()
    app.live.edit(lambda scene: scene.but(m=3, view="sizes", reach=2))
    await app.settle()
    hinting = {each.font().hintingPreference() for each in (app.window, *controls.main.widgets)}
    assert len(hinting) == 1
    assert field_of(app.page, "Examples m").pos() == place and app.button("Save").isEnabled()
    await app.press("Change the game")
    for box in (each for each in controls.rare.widgets if isinstance(each, QComboBox)):
        width = box.width()
        box.setFocus()
        box.updateGeometry()
        box.showPopup()
        await app.settle()
        assert box.view().verticalScrollBar().maximum() == 0 and box.width() == width
        box.hidePopup()


@pytest.mark.parametrize("job", [solve_job, standing_job, runs_job])
def test_a_game_that_is_too_large_starts_no_solver(job, monkeypatch):
    monkeypatch.setattr(apart, "run_apart", lambda *_: pytest.fail("It was not refused first."))
    assert job(scene_with(family="noisy", n=4, m=40))(Monitor(lambda: None)).m == 28


@in_window("inspector")
async def test_it_is_one_click_from_the_inspector_and_from_shattering(app):
    table = app.scene.table
    await app.press("Best learner")
    assert app.scene.table == table and "the value (exact)" in app.words(1)
    app.live.open_lab("shattering")
    await app.settle()
    await app.press("One point more")
    await app.press("Best learner")
    assert app.scene.game.rows.shape == (14, 4)


@in_window("minimax")
async def test_every_view_of_every_preset_can_be_read(app):
    app.live.edit(lambda scene: scene.but(reach=4, trials=500))
    for view, button in VIEWS.items():
        await app.press(button)
        for preset in presets.PRESETS:
            app.live.start(presets.scene_of(preset).but(view=view, reach=3, trials=500))
            await app.settle()
            assert not app.layout_faults(), (view, preset)


@in_window("minimax")
async def test_few_controls_are_in_view_and_the_rest_take_your_own_marginals(app):
    controls = app.page.toolset_of(app.live.scene)
    for view in VIEWS:
        assert len(LAB.controls(scene_with(view=view))) <= 4
    assert controls.more.isVisible() and not controls.rare.isVisible()
    app.live.start(scene_with(preset="heavy-point"))
    await app.press("Change the game")
    weights = next(each for each in controls.rare.widgets if each.accessibleName() == "Weights")
    await app.choose(weights, "own")
    field = field_of(app.page, "Marginals")
    assert field.entry.text() == "1, 1, 1; 3, 1, 1"
    app.type_now(field, "1,1,1; 6 1 1; 2, 1/2, 0.5")
    await app.settle()
    assert app.page.frame.offer.bracket.upper == pytest.approx(0.049109876155853265)
    assert "100% to marginal 2 (6, 1, 1)" in " ".join(app.words(2)) and not app.layout_faults()
    scene = app.scene
    for text, cause in (("1,1,1; 1,1", "Marginal 2 has 2"), ("1,x,1", "x"), (";", "each point")):
        app.type_now(field, text)
        assert cause in field.bubble.text() and app.scene == scene
    assert with_settings(scene, {"n": 4}).game.marginals == ()


@in_window("minimax")
async def test_a_sample_can_be_entered_and_found(app):
    await app.press("One sample")
    await click_target(app, 1, "Start a sample of your own.")
    for _ in range(4):
        assert "Add" in " ".join(app.words(1))
        await click_target(app, 0, "Add an example at x1 labelled 1.")
    assert app.signs(0, "optimal") == app.signs(0, "erm") == [True] * 8
    assert "does the same" in " ".join(app.words(1))
    await click_target(app, 1, "The likelier ones first.")
    assert app.signs(0, "optimal") != app.signs(0, "erm")


@in_window("minimax")
async def test_the_saved_learner_meets_the_prior_as_your_own(app, tmp_path):
    app.page.toolset_of(app.live.scene).save(app.page.frame.offer, "learner", tmp_path / "best.py")
    await app.until((tmp_path / "best.py").exists)
    app.live.edit(lambda scene: scene.but(trials=2000))
    app.window.learners.load(tmp_path / "best.py")
    await app.until(lambda: app.scene.learners)
    await app.settle()
    simulated, value = app.page.frame.pictures[1].headlines
    assert app.page.frame.pictures[1].title.startswith("Optimal against")
    assert simulated.interval[0] < value.value < simulated.interval[1]


@in_window("minimax")
async def test_a_game_that_is_too_large_offers_a_size_and_stop_ends_the_solver(app):
    apart.run_apart(id, (), Monitor())  # So that a process is waiting, whatever ran before.
    app.live.start(scene_with(family="noisy", n=16, m=100))
    await app.settle()
    assert "would work" in app.page.sentence.text()
    offer = app.page.frame.pictures[0].links[0]
    solvers = [each.popen.pid for each in apart._idle]
    app.live.edit(offer.edit)
    await app.until(lambda: len(apart._idle) < len(solvers))
    (busy,) = set(solvers) - {each.popen.pid for each in apart._idle}
    app.live.skip_laws()
    await app.until(lambda: not psutil.pid_exists(busy))
    await app.settle()
    assert app.page.frame.skipped
