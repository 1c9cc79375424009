"""Use a construction or a lab in every way, and write all that was said to report.json."""

import json
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import explorer
from explorer.files.exports.request import Request
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment.adversary.edits import toggle_playing
from explorer.labs.experiment.tab import TABS
from explorer.labs.registry import EXPERIMENT_LABS, LABS, with_settings
from explorer.models.learners import LEARNERS
from explorer.session.document import Session
from explorer.session.live_numbers import filled, offered
from explorer.session.script import Script
from explorer.session.slide import Slide
from explorer.views.exporting.headless import export
from explorer.worker.jobs import compute_now
from explorer.worker.sampling import count_runs
from tests.views.driver import in_window, layout_faults


def shy(sample, setting, rng):
    return sample.positives > sample.negatives + 1


def answer(verb, *arguments, **settings):
    try:
        result = verb(*arguments, **settings)
    except (explorer.InputError, explorer.NoExactLaw) as refusal:
        return {"refused": str(refusal)}
    return {"text": str(result), **result.to_dict()}


def verbs(name, given):
    said = {}
    for learner in (*(each for each in LEARNERS if ":" not in each), shy):
        settings, who = {**given, "learner": learner}, getattr(learner, "__name__", learner)
        said[f"exact {who}"] = answer(explorer.exact, name, m=9, **settings)
        said[f"simulate {who}"] = answer(explorer.simulate, name, m=9, trials=300, **settings)
        said[f"proof {who}"] = answer(explorer.proof, name, m=9, **settings)
        if learner is not shy:  # Its searches go by the clock.
            said[f"complexity {who}"] = answer(explorer.complexity, name, delta=0.25, **settings)
    said["worst margin"] = answer(explorer.complexity, name, delta=0.25, worst="margin", **given)
    said["adversary"] = answer(explorer.adversary, name, m=9, **given)
    said["sweep"] = answer(explorer.sweep, name, m=[3, 4], trials=200, **given)
    said["check_learner"] = answer(explorer.check_learner, shy, [name])
    said["hunt"] = answer(explorer.adversary, name, m=5, learner=shy, **given)["text"]
    return said


def scenes(lab, given):
    scene = with_settings(LABS[lab].opening_scene(), given)
    if lab not in EXPERIMENT_LABS:
        return [scene]
    scene = replace(scene, target_runs=200, tallies=count_runs(scene.simulation, 200))
    tabs = [replace(scene, tab=tab) for tab in TABS]
    return [scene, *tabs, toggle_playing(tabs[0])]


def files(lab, given):
    slides = [Slide(scene, Script(answer_hidden=True)) for scene in scenes(lab, given)]
    save_session(Session.of(slides), Path("saved.json"))
    opened, results = open_session(Path("saved.json")), cache(compute_now)
    first = opened.scenes[0]
    said = {
        "saved": Path("saved.json").read_text("utf-8"),
        "check": explorer.check("saved.json", seconds=600).to_dict(),
        "numbers": {name: filled(f"{{{{{name}}}}}", first, results) for name in offered(first)},
    }
    for kind in ("csv", "html"):
        (file,) = export(Request(opened, Path(f"out.{kind}"))).files
        said[kind] = file.read_text(encoding="utf-8")
    return said


def presented(lab, given):
    seen = []

    @in_window(session=lambda: Session(tuple(scenes(lab, given))), running=False)
    async def go_through(app):
        app.window.present()
        for place in range(len(scenes(lab, given))):
            app.window.navigator.go_to(place)
            await app.settle()
            cards = [each for each in app.window.presenter.stage.cards.cards if each.isVisible()]
            seen.append({"panels": len(cards), "faults": layout_faults(cards)})

    go_through()
    return seen


if __name__ == "__main__":
    assert Path(explorer.__file__).is_relative_to(Path.cwd())
    given, report = json.loads(sys.argv[1]), {}
    for lab in sys.argv[2:]:
        report[lab] = verbs(lab, given) if lab in EXPERIMENT_LABS else {}
        report[lab] |= files(lab, given) | {"stage": presented(lab, given)}
    Path("report.json").write_text(json.dumps(report, default=str, ensure_ascii=True))
