"""From a new file to a row in the Adversary table, and every fault with the window still alive."""

import asyncio
import sys
from functools import partial

import psutil
import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from explorer.files.learner_files import load_learner
from explorer.files.sessions import save_session
from explorer.labs.experiment import edits
from explorer.models.learners import LEARNERS
from explorer.session.document import Session
from explorer.views.learners.code_dialog import CodeDialog
from tests.views.driver import in_window

HEAD = "from explorer import learner\n\n@learner\ndef mine(sample, setting, rng):\n    "


def written(path, body):
    """As careful editors save: a new file takes the old one's place."""
    draft = path.with_suffix(".draft")
    draft.write_text(HEAD + body + "\n", "utf-8")
    draft.replace(path)
    return path


@in_window(runs=200)
async def test_a_new_learner_is_opened_run_reloaded_and_hunted(app, tmp_path, monkeypatch):
    path, banner = tmp_path / "rule.py", app.page.banner
    editor = "import sys; open(sys.argv[1] + '.opened', 'w')"
    monkeypatch.setenv("PAC_EXPLORER_EDITOR", f'"{sys.executable}" -c "{editor}"')
    await app.key("Ctrl+Shift+N")
    dialog = app.window.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    await app.settle()
    await app.until((tmp_path / "rule.py.opened").exists)
    assert app.scene.experiment.learner.id.startswith("rule.py:") and app.scene.runs == 200

    written(path, "return sample.positives >= 0")
    await app.until(lambda: app.scene.experiment.learner.id == "rule.py:mine")
    await app.settle()
    assert app.controls.learner.currentText() == "Mine" and app.controls.signs.isHidden()
    assert app.scene.tallies[0].mean == pytest.approx(0.2, abs=0.03)

    written(path, "return (")
    await app.until(banner.isVisible)
    assert "rule.py, line 5" in banner.words.text() and app.scene.runs == 200
    written(path, "return sample.positives > sample.negatives")
    await app.until(
        lambda: banner.isHidden() and app.scene.runs and app.scene.tallies[0].mean < 0.12
    )
    await app.press("Adversary")
    assert "Mine" in app.words(0) and not app.layout_faults()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "line 5"),
        ("return [1, 0]", "8"),
        ("return sample.positives * float('nan')", "NaN"),
        ("return sample.positives * 0 + 7", "7"),
        ("while True: pass", "progress"),
        ("import faulthandler; faulthandler._sigsegv()", "crash"),
        ("import os; os._exit(3)", "3"),
    ],
)
@in_window(runs=50)
async def test_a_fault_stops_that_learner_and_nothing_else(app, tmp_path, body, said):
    app.window.learners.set_patience(1)
    app.window.learners.load(written(tmp_path / "bad.py", body))
    await app.until(app.page.banner.isVisible)
    await app.settle()
    assert "bad.py" in app.page.banner.words.text() and said in app.page.banner.words.text()
    await app.choose(app.controls.learner, "erm")
    assert app.page.banner.isHidden() and app.scene.runs == 50


@in_window(runs=50)
async def test_the_window_works_and_closes_while_a_learner_hangs(app, tmp_path):
    started, before = tmp_path / "started", set(psutil.Process().children())
    app.window.learners.set_patience(3600)
    body = f"open({str(started)!r}, 'w')\n    while True: pass"
    app.window.learners.load(written(tmp_path / "stuck.py", body))
    await app.until(started.exists)
    app.type_now(app.controls.examples, "7")
    await app.until(lambda: app.page.frame.scene.experiment.m == 7)
    await asyncio.wait_for(app.window.shut_down(), 100)
    assert set(psutil.Process().children()) <= before


@in_window(runs=100)
async def test_code_in_a_session_runs_only_after_it_is_seen_and_agreed_to(app, tmp_path):
    ran, session = tmp_path / "ran", tmp_path / "handed-in.json"
    body = f"open({str(ran)!r}, 'w')  # \u202e\n    return sample.positives > sample.negatives"
    app.window.learners.load(written(tmp_path / "theirs.py", body))
    await app.settle()
    looked = app.words(3)
    app.window.documents.save_to(session)
    await app.settle()
    ran.unlink()

    app.window.files.open_file(session)
    await app.settle()
    assert app.words(3) == looked and not app.window.commands.run.isEnabled()
    await app.press("New sample")
    await app.key("Ctrl+Z")
    app.window.exporter.export_to(tmp_path / "a.pdf")
    await app.until(lambda: not app.window.exporter.busy)
    await app.key("F5")
    await app.key("PgDown")
    await app.key("Esc")
    await app.press("Read the code…")
    assert "⟨U+202E⟩" in app.window.findChild(CodeDialog).code.toPlainText()
    await app.press("Not now")
    assert not ran.exists() and (tmp_path / "a.pdf").exists()

    await app.press("Read the code…")
    await app.press("Run this code")
    assert app.scene.runs == 100 and not app.window.isWindowModified()
    await app.press("More runs")
    assert ran.exists() and app.scene.runs == 1000


@pytest.mark.parametrize("first", [True, False])
@in_window(runs=100)
async def test_the_others_race_on_without_a_faulty_learner_until_it_is_mended(app, tmp_path, first):
    def racing():
        return [each.learner.id for each in app.scene.simulation.experiments]

    path = written(tmp_path / "rule.py", "return sample.positives > 0")
    app.window.learners.load(path)
    await app.settle()
    app.live.edit(partial(edits.toggle_rival, learner=LEARNERS["erm"]))
    if not first:
        await app.choose(app.controls.learner, "erm")
    before = racing()
    written(path, "return 1 / 0")
    await app.until(lambda: racing() == ["erm"] and app.scene.runs == 100)
    await app.settle()
    assert "line 5" in app.page.banner.words.text() and app.window.commands.run.isEnabled()
    written(path, "return sample.positives > 1")
    await app.until(lambda: racing() == before and app.scene.runs == 100)
    await app.settle()
    assert app.page.banner.isHidden()


@in_window(runs=100)
async def test_after_agreeing_the_file_beside_a_session_reloads_again(app, tmp_path):
    path = written(tmp_path / "rule.py", "return sample.positives > 0")
    scene = edits.set_learner(app.scene, load_learner(path))
    save_session(Session((scene,)), tmp_path / "mine.json")
    app.window.files.open_file(tmp_path / "mine.json")
    await app.settle()
    await app.press("Read the code…")
    await app.press("Run this code")
    written(path, "return sample.positives > 5")
    await app.until(lambda: "> 5" in app.scene.experiment.learner.source)
