"""Setting, handing out, answering and marking, as a person would in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import explorer
from explorer.labs.experiment import edits
from explorer.session.homework.variants import seed_of
from explorer.views.homework.assign_dialog import AssignDialog
from explorer.views.homework.marking import MarkingDialog
from explorer.views.scenes.fields import text_of
from explorer.views.scenes.script_editor import ScriptEditor
from tests.homework.course import MAJORITY, SHEET, Course, points, right_answers
from tests.views.driver import in_window


async def opened(user, action, kind):
    action.trigger()
    await user.settle()
    (dialog,) = (each for each in user.window.findChildren(kind) if each.isVisible())
    return dialog


async def fill(user, field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    await user.settle()


async def open_file(user, path):
    user.window.files.open_file(path)
    await user.settle()
    return user.window.homework.panel


async def task(user, number):
    panel = user.window.homework.panel
    panel.chips[number - 1].click()
    await user.settle()
    return next(card for card in panel.cards if card.item.number == number)


def message(user):
    return next(x.text() for x in user.window.findChildren(QMessageBox) if x.isVisible())


@in_window("le-cam", running=False)
async def test_a_sheet_is_set_handed_out_and_answered(user, tmp_path):
    window = user.window
    window.homework.make.trigger()
    assert "no tasks" in message(user)
    await user.answer("OK")
    window.scenes.add.trigger()
    editor = await opened(user, window.scenes.edit, ScriptEditor)
    editor.tabs.setCurrentWidget(tasks := editor.tasks)
    await user.press("Add task")
    await fill(user, tasks.texts["prompt"], "The Bayes error at {{epsilon}}?")
    await fill(user, tasks.texts["key"], "{{bayes-eror}}")
    assert "Did you mean {{bayes-error}}" in editor.problem.text()
    await fill(user, tasks.texts["key"], "{{bayes-error}}")
    assert tasks.worked_out.text().endswith(": 0.4")
    await fill(user, tasks.texts["points"], "x")
    assert not editor.finish.isEnabled()
    await fill(user, tasks.texts["points"], "2")
    await fill(user, tasks.vary, "epsilon = 1/4")
    await user.press("Add task")
    await fill(user, tasks.texts["prompt"], "Find the least m.")
    await user.choose(tasks.kind, "goal")
    assert (editor.problem.text(), tasks.texts["key"].isVisible()) == ("", False)
    await user.press("Done")

    dialog = await opened(user, window.homework.make, AssignDialog)
    assert dialog.cards[0].prompt.accessibleName() == "The Bayes error at 1/4?"
    assert dialog.cards[0].verdict.text() == "Key: 0.25"
    dialog.write_to(tmp_path / "out")
    assert "Save this session first" in message(user)
    await user.answer("Cancel")
    assert not (tmp_path / "out").exists()
    window.documents.save_to(key := tmp_path / "key.json")
    await user.settle()
    (await opened(user, window.homework.make, AssignDialog)).write_to(tmp_path / "out")
    await user.settle()

    panel = await open_file(user, copy := tmp_path / "out" / "assignment.json")
    assert (panel.cards, window.scenes.edit.isEnabled(), window.sidebar.isVisible()) == (
        [],
        False,
        False,
    )
    await user.press("Start")
    assert panel.cards == []
    await fill(user, panel.student_id, "Ada")
    await user.press("Start")
    assert user.scene.simulation.seed == seed_of("ada")
    await user.type(epsilon="1/10")
    number, goal = panel.cards
    assert number.prompt.accessibleName() == "The Bayes error at 1/4?"
    await fill(user, number.field, "a quarter")
    assert "cannot be marked" in number.note.text()
    assert panel.progress.text() == "0 of 2 answered. Still open: 1, 2."
    await fill(user, number.field, "25%")
    assert number.note.text() == "Read as 0.25."
    assert goal.condition.isVisible() and goal.condition.text().endswith("δ = 1/20.")
    await user.press("Reset the lab")
    assert user.scene.experiment.construction.in_force["epsilon"] == 0.25
    least = explorer.complexity("le-cam", epsilon="1/4", delta=user.scene.delta).m
    await user.type(m=least)
    await user.press("Use what the lab shows")
    await user.type(m=3)
    assert (goal.shown.text(), "something else" in goal.note.text()) == (
        f"Your answer: m = {least}",
        True,
    )
    assert window.isWindowModified()
    await user.press("Save")
    assert not window.isWindowModified()
    (ada,) = explorer.grade(copy, key=key).students
    assert (ada.id, ada.points, ada.flags) == ("Ada", 3, ())


@in_window(running=False)
async def test_every_kind_of_answer_is_saved_and_comes_back(user, tmp_path):
    course = Course(tmp_path)
    panel = await open_file(user, path := course.out / "ada.json")
    card = await task(user, 1)
    card.choices.button(0).click()
    user.live.undo()
    assert card.choices.checkedId() == -1
    user.live.redo()
    await fill(user, (await task(user, 7)).field, "Since it votes.")
    assert user.scene.runs == 0  # No key that was typed was taken for a command.
    user.live.edit(lambda x: edits.set_truth(x, "-" * x.experiment.construction.hidden_signs))
    panel.cards[0].use.click()
    (tmp_path / "mine.py").write_text(MAJORITY, "utf-8")
    user.live.edit(lambda scene: edits.set_target_runs(scene, 50))
    user.window.learners.load(tmp_path / "mine.py")
    await user.settle()
    panel.cards[1].use.click()
    await user.settle()
    assert panel.progress.text() == "4 of 8 answered. Still open: 2, 3, 4, 8."
    await task(user, 8)
    assert not user.page.toolset_of(user.live.scene).use.isVisible()
    user.live.open_lab("pairs")
    await user.press("Save")
    await open_file(user, path)
    assert text_of((await task(user, 7)).field) == "Since it votes."
    ada = course.grade(path, run_code=True)["ada"]
    assert ([points(ada)[x] for x in ("order", "worst", "code", "why")], ada.flags) == (
        [1, 1, 4, None],
        (),
    )


@in_window(running=False)
async def test_practice_gives_instant_feedback(user, tmp_path):
    (tmp_path / "r.csv").write_text("id\nada")
    files = explorer.assign(SHEET, roster=tmp_path / "r.csv", out=tmp_path, practice=True).files
    card = (await open_file(user, files[0])).cards[1]
    for typed, verdict in (("1/7", "Not yet."), ("0,125", "Right.")):
        await fill(user, card.field, typed)
        assert not card.verdict.isVisible()
        QTest.keyClick(card.field, Qt.Key.Key_Return)
        await user.settle()
        assert (card.verdict.text(), card.verdict.isVisible()) == (verdict, True)


@in_window(running=False)
async def test_marking_is_saved_and_survives_a_late_file(user, tmp_path):
    def cells(at):
        return [dialog.table.item(at, n).text() for n in range(dialog.table.columnCount())]

    course = Course(tmp_path)
    course.hand_in("ada", **right_answers(course.copy("ada")), why="<b>Votes</b>", code=MAJORITY)
    course.hand_in("bob", why="Hmm", eighth="0.13")
    await open_file(user, course.key)
    dialog = await opened(user, user.window.homework.make, AssignDialog)
    dialog.use_roster(course.roster)
    await user.settle()
    dialog.reject()
    dialog = await opened(user, user.window.homework.mark, MarkingDialog)
    dialog.use_roster(course.roster)
    await user.settle()
    dialog.add(course.inbox)
    await user.settle()
    assert cells(0) == ["Ada Lovelace (ada)", *"11221??1", "8", ""]
    assert cells(2)[-1] == "nothing handed in"
    await user.press("Run learners…")
    assert "no sandbox" in message(user)
    await user.answer("Run 1 learner")
    assert cells(0)[6] == "4"
    await user.press("Next to mark")
    pane = dialog.pane
    assert (pane.response.toPlainText(), pane.prompt.accessibleName()) == ("<b>Votes</b>", "Why?")
    await fill(user, pane.comment, "Clear.")
    await fill(user, pane.points, "2,5")
    QTest.keyClick(pane.points, Qt.Key.Key_Return)
    assert (cells(0)[7], pane.response.toPlainText()) == ("2.5*", "Hmm")
    await fill(user, pane.points, "lots")
    QTest.keyClick(pane.points, Qt.Key.Key_Return)
    assert (cells(1)[7], pane.problem.isVisible()) == ("?", True)
    await fill(user, pane.points, "3.5")
    QTest.keyClick(pane.points, Qt.Key.Key_Return)
    assert (cells(1)[7], pane.problem.text()) == ("?", "The points must be a number from 0 to 3.")
    await fill(user, pane.points, "1")
    dialog.table.setCurrentCell(1, 2)
    await fill(user, pane.points, "1/2")
    await user.press("Close")

    course.hand_in("cy", eighth="1/8")
    course.hand_in("ada", "edited.json", why="<b>Votes</b>")
    dialog = await opened(user, user.window.homework.mark, MarkingDialog)
    assert [row.points for row in dialog.rows] == [14.5, 1.5, 1, 0]
    dialog.export(tmp_path / "marked")
    await user.settle()
    assert "Clear." in (tmp_path / "marked/feedback/ada.html").read_text(encoding="utf-8")
    assert [each.points for each in course.grade().values()] == [14.5, 1.5, 1, 0]


@in_window(running=False)
async def test_marking_keeps_its_roster_its_keys_and_its_marks(user, tmp_path):
    course, window = Course(tmp_path), user.window
    course.hand_in("ada", **right_answers(course.copy("ada")), why="Votes")
    await open_file(user, course.key)
    dialog = await opened(user, window.homework.make, AssignDialog)
    dialog.use_roster(course.roster)
    await user.settle()
    dialog.write_to(tmp_path / "again")
    await user.settle()
    window.navigator.go_to(1)
    await user.settle()
    user.live.edit(lambda scene: edits.set_examples(scene, 9))
    window.homework.mark.trigger()
    assert "unsaved changes" in message(user)
    await user.answer("Mark as saved")
    (dialog,) = window.findChildren(MarkingDialog)
    dialog.add(course.inbox)
    await user.settle()
    assert (len(dialog.rows), dialog.rows[0].points, dialog.rows[0].flags) == (4, 8, ())
    await user.press("Next to mark")
    await fill(user, dialog.pane.points, "3")
    await user.press("Close")
    window.documents.save_to(key := tmp_path / "renamed.json")
    await user.settle()
    course.key = key
    assert points(course.grade()["ada"])["why"] == 3
