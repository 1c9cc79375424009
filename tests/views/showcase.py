"""Frames of every lab and tab, in the states that crowd their panels most."""

from dataclasses import replace
from functools import cache

from explorer.labs.bounds.scene import BoundsScene
from explorer.labs.experiment import edits
from explorer.labs.experiment.adversary import edits as game
from explorer.labs.experiment.proof.edits import choose_step
from explorer.labs.experiment.sample_size.state import SampleSizeState
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.tab import TABS
from explorer.labs.fundamental.scene import EVIDENCE, FundamentalScene
from explorer.labs.inspector import edits as table_edits
from explorer.labs.population.edits import start_over
from explorer.labs.registry import EXPERIMENT_LABS, LABS, LISTED_LABS, compose
from explorer.labs.shattering import edits as shatter_edits
from explorer.models.classes import CLASSES
from explorer.models.constructions.registry import make_experiment
from explorer.models.finite.families import FAMILIES
from explorer.models.learners import LEARNERS
from explorer.session.frames import compose_slide
from explorer.session.script import Script
from explorer.session.slide import Slide
from explorer.worker.sampling import count_runs
from tests.computing import computed as results
from tests.contract import tables

RUNS = 300
LARGER = {
    "le-cam": [{"m": 300}],
    "assouad": [{"d": 16, "m": 64}, {"d": 60, "m": 500}],
    "blocks": [{"d": 17, "m": 999}],
    "rare-points": [{"ones": 200, "m": 100}],
    "pairs": [{"d": 16, "m": 20}],
}
RIVALS = ("erm", "posterior", "memorise", "coin", "always-positive", "always-negative")


def frame_of(scene):
    if isinstance(scene, ExperimentScene):
        scene = replace(scene, target_runs=RUNS, tallies=count_runs(scene.simulation, RUNS))
    return compose(scene, results)


def with_rivals(scene, count):
    for name in RIVALS:
        learner, rivals = LEARNERS[name], scene.simulation.rivals
        free = learner != scene.experiment.learner and learner not in rivals
        if len(rivals) < count and free and not learner.objection(scene.experiment.setting):
            scene = edits.toggle_rival(scene, learner)
    return scene


def larger(scene):
    for values in LARGER.get(scene.lab, ()):
        parameters = {name: value for name, value in values.items() if name != "m"}
        yield edits.set_examples(edits.set_parameters(scene, parameters), values["m"])


def experiments(scene):
    yield scene
    yield edits.toggle_hidden(edits.one_more_example(edits.one_more_example(scene)))
    yield with_rivals(scene, 1)
    yield with_rivals(frame_of(scene).scene.pinning(), 3)
    yield from larger(scene)
    if scene.lab == "shapes":
        for values in (
            {"strips": "yes", "guess": "0.2 0.3 0.8 0.7"},
            {"class": "half-planes", "noise": "0.1", "m": 20},
            {"class": "intervals", "learner": "always-positive", "strips": "yes"},
        ):
            yield LABS[scene.lab].with_settings(scene, values)


def contests(scene):
    yield scene
    yield game.set_measure(game.set_order(scene, game.DISTRIBUTION_FIRST), "failure")
    yield (scene := game.toggle_playing(scene))
    for index in range(len(game.game_of(scene).guess)):
        scene = game.choose(scene, index, "+")
    yield game.reveal(scene)


def sample_sizes(scene):
    if scene.lab == "coupons":  # Each vote's curve takes seconds to simulate.
        for rival in scene.simulation.rivals[1:]:
            scene = edits.toggle_rival(scene, rival)
    if scene.lab == "sandbox":  # One point without noise has a quick exact law.
        small = make_experiment("custom", tables("0 1", "1", "1"), m=3)
        scene = edits.with_experiment(scene, small)
    if scene.lab == "population":  # Two points, and the class that is quickest to fit.
        scene = edits.set_parameter(start_over(scene), "class", "thresholds")
    yield scene
    if scene.lab in ("le-cam", "assouad"):
        yield with_rivals(scene, 3)
    if scene.lab in ("le-cam", "rare-points"):
        worst = "margin" if scene.lab == "le-cam" else "mass"
        yield replace(scene, sample_size=SampleSizeState(worst))


def proofs(scene):
    yield scene
    for row in getattr(frame_of(scene).pictures[0], "rows", ()):
        yield choose_step(scene, row.id)


def scenes(lab, tab):
    scene = LABS[lab].opening_scene()
    if tab:
        variants = dict(zip(TABS, (contests, sample_sizes, proofs), strict=True))
        yield from variants.get(tab, experiments)(edits.set_tab(scene, tab))
    elif lab == "shattering":
        for name in CLASSES:
            chosen = shatter_edits.set_class(scene, name)
            yield shatter_edits.load_preset(chosen, one_more=True)
        cube = LABS["assouad"].opening_scene()
        yield shatter_edits.use_points(shatter_edits.load_preset(scene, one_more=False), cube)
    elif lab == "inspector":
        yield from (table_edits.set_family(scene, name) for name in FAMILIES)
    elif lab == "fundamental":
        yield from (FundamentalScene(evidence) for evidence in EVIDENCE)
    elif lab == "minimax":
        yield from (scene.but(view=view, reach=4) for view in ("game", "sizes", "sample", "runs"))
    elif lab == "bounds":
        yield from (BoundsScene(), BoundsScene("uniform", "epsilon"))
    else:
        yield LABS[lab].opening_scene()


@cache
def frames(lab, tab):
    found = [frame_of(scene) for scene in scenes(lab, tab)]
    if (lab, tab) == ("le-cam", "experiment"):
        found.append(compose_slide(Slide(found[0].scene, Script("?", answer_hidden=True)), results))
    return found


PLACES = [
    (lab, tab)
    for lab in LISTED_LABS
    for tab in (("experiment", *LABS[lab].tabs) if lab in EXPERIMENT_LABS else [""])
]
