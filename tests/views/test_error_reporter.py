"""An unexpected error, and the About box."""

import os
import re
import tomllib
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from explorer import __version__
from explorer.files.sessions import open_session
from explorer.session import live
from explorer.views.menus.about import LIBRARIES, show_about
from tests.views.driver import in_window


@in_window()
async def test_an_error_is_shown_once_logged_and_loses_no_work(app, monkeypatch):
    app.live.on_error = app.window.show_error
    with monkeypatch.context() as patch:
        patch.setattr(live, "compose_slide", lambda *_: 1 / 0)
        await app.type(m=9)
        assert "division by zero" in app.window.findChild(QMessageBox).text()
        await app.answer("Copy details")
        await app.type(m=10)
        assert not [box for box in app.window.findChildren(QMessageBox) if box.isVisible()]
    details = QGuiApplication.clipboard().text()
    assert "ZeroDivisionError" in details and __version__ in details
    log = (Path(os.environ["PAC_EXPLORER_CONFIG"]) / "errors.log").read_text("utf-8")
    assert log.count(details) == 1

    copy = app.window.documents.autosave.copy.path
    await app.until(lambda: copy.exists() and open_session(copy).scenes[0].experiment.m == 10)
    await app.type(m=11)
    assert app.page.frame.scene.experiment.m == 11


@in_window()
async def test_the_about_box_credits_the_texts_and_every_dependency(app):
    show_about(app.window)
    box = app.window.findChild(QMessageBox)
    assert all(name in box.text() for name in ("Zhang", "Ben-David", "Urner", __version__))
    assert "MIT License" in box.detailedText() and not box.iconPixmap().isNull()
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert {name.lower() for names in LIBRARIES.values() for name in names} == {
        re.match(r"[\w-]+", each)[0].lower() for each in project["dependencies"]
    }
