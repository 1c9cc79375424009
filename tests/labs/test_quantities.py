"""Live numbers: right by another route, true to the scene as it stands, and harmless to text."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import count

import pytest
from scipy.stats import binom

from explorer.labs.experiment import edits
from explorer.labs.experiment.jobs import FloorJob, LawJob
from explorer.labs.inspector import edits as table_edits
from explorer.labs.registry import LABS, with_settings
from explorer.labs.shattering import edits as shatter_edits
from explorer.models.adversary import search
from explorer.models.errors import NoExactLaw
from explorer.session import edits as session_edits
from explorer.session.document import Session
from explorer.session.frames import compose_slide
from explorer.session.live_numbers import MOST_JOBS, filled, jobs_for, misnamed, offered
from explorer.session.script import Script
from explorer.session.workspace import Workspace
from explorer.worker.jobs import Pending, Unavailable, compute_now
from tests.computing import computed


def scene_of(lab, **settings):
    return with_settings(LABS[lab].opening_scene(), settings)


def said(name, scene, results=computed):
    return filled("{{" + name + "}}", scene, results)


def vote_error(m, epsilon):
    """A fair majority vote on a coin with this bias."""
    wrong = binom(m, 0.5 - epsilon)
    return wrong.sf(m / 2) + wrong.pmf(m / 2) / 2


def with_runs(scene):
    simulation = scene.simulation
    return replace(scene, tallies=simulation.counted(scene.tallies, simulation.scores(0), 500))


@pytest.mark.parametrize(("m", "bias"), [(21, 10), (40, 10), (7, 5)])
def test_a_coins_numbers_follow_its_settings(m, bias):
    scene, error = scene_of("le-cam", m=m, epsilon=f"1/{bias}"), vote_error(m, 1 / bias)
    assert filled("{{m}}, {{epsilon}}, {{learner}}", scene, computed) == f"{m}, 1/{bias}, ERM"
    for name in ("failure", "half-overlap", "worst-failure"):
        assert said(name, scene) == f"{error:.1%}"
    assert float(said("mean", scene)) == pytest.approx(2 * error / bias, rel=1e-3)
    assert 0 <= 2 * error / bias - float(said("floor", scene)) < 1e-5
    assert 0 <= error - float(said("right.lemma-3", scene)) < 1e-3
    assert float(said("bayes-error", scene)) == 0.5 - 1 / bias
    need = next(n for n in count(1) if vote_error(n, 1 / bias) <= 0.05)
    for tab in ("experiment", "sample-size"):
        assert said("needed", edits.set_tab(scene, tab)) == f"{need} examples"


def test_a_number_can_be_asked_at_other_settings():
    scene = scene_of("le-cam", m=10, epsilon="1/10")
    assert said("failure at m*4", scene) == f"{vote_error(40, 0.1):.1%}"
    assert said("failure at epsilon/2 m=33", scene) == f"{vote_error(33, 0.05):.1%}"
    assert said("failure at learner=coin", scene) == "50.0%"
    assert said("mean at learner=always:+ truth=-", scene) == "0.2"
    for change in ("epsilon*10", "m/3", "m/0", "m*x", "learner=nobody", "worst=mass", "ties=up"):
        assert said(f"failure at {change}", scene) == "(out of range)"


def test_bounds_and_steps_match_their_formulas():
    coin = scene_of("le-cam", epsilon="1/20", delta="1/100")
    assert said("ruled-out", coin) == f"m ≤ {math.floor(50 * math.log(100 / 16))}"
    assert said("ruled-out at epsilon=1/4", coin) == "no m here (it needs ε < 1/8)"
    cube = scene_of("assouad", d=8, epsilon="1/20", m=33)
    assert said("left.lemma-7", cube) == f"{33 / 8 * 0.2 * math.log(1.2 / 0.8):.3g}"
    upper = 48 * 34 / 400 / 7
    assert 0 <= float(said("right.lemma-8 at d=7 m=34", cube)) - upper < 1e-3
    rare = scene_of("rare-points", d=10, threshold="1/20", delta="1/20")
    assert said("enough", rare) == f"{math.ceil(20 * math.log(2**10 * 20))} examples"
    assert said("printed-bound", rare) == f"{math.ceil(200 * math.log(200)):,} examples"


def test_numbers_about_classes():
    ones = table_edits.from_family("at-most-d-ones", {"n": 7, "d": 2})
    text = "{{hypotheses}} {{vc}} {{diameter}} {{unshattered}} {{simple}} {{diameter at d=3}}"
    assert filled(text, ones, computed) == f"{1 + 7 + 21} 2 4 3 non-simple 6"
    three = scene_of("shattering")
    four = shatter_edits.load_preset(three, one_more=True)
    assert filled("{{labelings}} {{shattered}}", three, computed) == "8 shattered"
    assert filled("{{labelings}} {{shattered}}", four, computed) == "14 not shattered"


def test_the_run_on_show_is_the_one_described():
    for number in range(6):
        scene = edits.show_run(scene_of("le-cam", m=5), number)
        run = scene.simulation.run(number)
        truth, vote = bool(run.truths[0, 0]), run.samples.positives[0, 0] >= 3
        assert said("run.truth", scene) == "−+"[truth]
        assert said("run.excess", scene) == ("0" if truth == vote else "0.2")


def test_a_hidden_truth_stays_hidden():
    scene = edits.toggle_hidden(scene_of("le-cam", learner="always-positive", truth="-"))
    for name in ("run.truth", "run.excess", "failure", "mean", "simulated-failure"):
        assert said(name, scene) == "(hidden)"


@pytest.mark.parametrize(
    "text",
    [
        "{{x}} {{ m }} {{M}} {m} {{m} {{}} {{vc}}",
        "{{m at}} {{m at colour=red}} {{m at learner*2}} {{m.__class__}}",
        r"\frac{{a}}{{b}} \1 \g<0> %s <b>é 学</b>",
    ],
)
def test_other_text_stays_as_typed(text):
    scene = scene_of("assouad")
    assert filled(text, scene, computed) == text
    assert jobs_for(text, scene) == []


def test_a_number_waits_and_then_falls_back_on_the_runs():
    scene = scene_of("pairs")
    assert said("failure", scene, lambda job: Pending()) == "…"
    assert said("failure", scene, lambda job: Unavailable("")) == "(not known)"
    scene = with_runs(scene)
    for row, name in enumerate(("failure", "failure at learner=balanced")):
        share = scene.tallies[row].failures(Fraction(1, 20)) / 500
        text = said(name, scene, lambda job: Unavailable(""))
        assert text.startswith(f"{share:.1%} (simulated; 95%: ")


@pytest.mark.parametrize(
    ("lab", "tab", "text"),
    [
        ("pairs", "experiment", "{{failure}} {{floor}} {{mean at learner=memorise}}"),
        ("blocks", "experiment", "{{wrong-majority}}"),
        ("le-cam", "sample-size", "{{needed}} {{curve-mean}}"),
        ("assouad", "adversary", "{{worst-mean}} {{worst-mean at learner=coin}}"),
        ("assouad", "proof", "{{step.pinsker}} {{proof.exact}}"),
        ("inspector", None, "{{vc}}"),
        ("rates", None, "{{exponent.blocks}}"),
        ("fundamental", None, "{{run.gap}} {{some-stray}}"),
    ],
)
def test_numbers_share_the_jobs_of_the_pictures(lab, tab, text):
    scene = edits.set_tab(scene_of(lab), tab) if tab else scene_of(lab)
    assert set() < set(jobs_for(text, scene)) <= set(LABS[lab].jobs(scene))


def test_the_stage_quotes_the_saved_runs_while_its_histogram_is_empty():
    scene = with_runs(scene_of("sandbox", m=2000))
    script = Script(answer="{{failure}} {{mean}} {{below-zero}}", answer_hidden=True)
    saved = Workspace.of(Session((scene,), (script,)), None)
    staged = session_edits.press_to(session_edits.rewind(saved), 1)
    answer = compose_slide(staged.slide, computed).cue.answer
    assert staged.view.runs == 0 and not staged.unsaved
    assert answer == compose_slide(saved.slide.at_end(), computed).cue.answer
    assert answer.count("(simulated") == 3
    assert said("failure at m=2001", staged.view) == "(not known)"
    pinned = edits.set_examples(scene.pinning(), 2001)
    assert said("failure at m=2000", pinned) == said("failure", scene)


def test_a_number_without_a_law_is_what_the_proof_tab_has_simulated():
    scene = edits.set_tab(scene_of("pairs", d=2, epsilon="1/1000", m="1e6"), "proof")
    share, rest = said("failure", scene).split(" ", 1)
    assert rest.startswith("(simulated; 95%")
    assert f"{share} fail" in LABS["pairs"].compose(scene, computed).sentence


def test_a_number_without_a_law_is_what_the_adversary_has_simulated(monkeypatch):
    def refuse(*_):
        raise NoExactLaw("Too large.")

    def results(job):
        return Unavailable("") if isinstance(job, FloorJob | LawJob) else played(job)

    played, scene = cache(compute_now), edits.set_tab(scene_of("le-cam", m=3), "adversary")
    monkeypatch.setattr(search, "exact_outcome", refuse)
    for name in ("floor", "mean"):
        value, rest = said(name, scene, results).split(" ", 1)
        assert rest.startswith("(simulated; 95%")
        assert float(value) == pytest.approx(0.2 * vote_error(3, 0.1), abs=0.006)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("{{labellings}}", "Did you mean {{labelings}}?"),
        ("{{ Labelings }}", "Did you mean {{labelings}}?"),
        ("{{labelings at klass=discs}}", "class"),
        ("{{failure}}", "no live number here"),
    ],
)
def test_a_name_that_stays_as_typed_is_pointed_out(text, hint):
    scene, sound = scene_of("shattering"), "{{vc}} {x} {{labelings at class=discs}}"
    warning = misnamed(f"{sound} {text}", scene)
    assert warning.startswith(text) and hint in warning and misnamed(sound, scene) == ""


def test_a_text_starts_only_so_many_computations():
    text = " ".join("{{failure at m=" + str(m) + "}}" for m in range(40))
    assert len(jobs_for(text, scene_of("le-cam"))) == MOST_JOBS


@pytest.mark.parametrize(
    ("lab", "settings"),
    [
        ("le-cam", {"m": 0, "threshold": "-1"}),
        ("le-cam", {"m": "1e9", "learner": "coin", "truth": "+"}),
        ("assouad", {"d": 1, "epsilon": "1/4", "threshold": "1"}),
        ("noisy-cube", {"d": 2, "margin": "1/2", "mass": "1", "delta": "0.9"}),
        ("blocks", {"d": 1, "size": 10, "m": 300}),
        ("rare-points", {"d": 1, "ones": 3, "threshold": "0", "m": 0}),
        ("pairs", {"d": 1, "learner": "always-negative"}),
        ("sandbox", {"m": 3}),
        ("shattering", {"class": "sines"}),
        ("inspector", {"family": "singletons", "n": 1}),
        ("fundamental", {"d": 1, "m": 1, "noise": "0"}),
    ],
)
def test_every_offered_name_says_something_at_odd_settings(lab, settings):
    scene = scene_of(lab, **settings)
    for name, about in offered(scene).items():
        assert about
        for results in (computed, lambda job: Pending(), lambda job: Unavailable("")):
            text = said(name, scene, results)
            assert text and "{" not in text and "nan" not in text and "None" not in text
