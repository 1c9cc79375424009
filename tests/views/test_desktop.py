"""The app as part of a desktop: its menu entry, its manual, its fonts, and files handed to it."""

import ast
import configparser
import os
import platform
import plistlib
import re
import shlex
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QUrl
from PySide6.QtGui import QRawFont

import explorer
from explorer.files.desktop import linux, macos
from explorer.files.exports.request import Request
from explorer.files.manual import CONTENTS, as_html
from explorer.files.resources import resource
from explorer.labs.experiment.tab import TABS
from explorer.labs.registry import LABS
from explorer.labs.text.lab import TextScene
from explorer.session.document import Session
from explorer.session.script import Script
from explorer.views.exporting.headless import export
from explorer.views.look.font import font_files
from explorer.views.menus.manual import Manual
from explorer.views.startup.icon import icon_file
from tests.views.driver import in_window

ODD = ['/a b/100% $HOME/py"thon', "-m", "x"]
PAGES = sorted(page.name for page in resource("docs").glob("*.md"))


@pytest.mark.skipif(sys.platform != "linux", reason="the folders are Linux's")
def test_a_desktop_entry_starts_this_copy_with_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    subprocess.run([sys.executable, "-m", "explorer", "menu"], check=True, capture_output=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications" / "pac-explorer.desktop")
    *command, file = shlex.split(entry["Desktop Entry"]["Exec"])
    assert file == "%f" and Image.open(entry["Desktop Entry"]["Icon"]).getextrema()[3] == (0, 255)
    assert explorer.__version__ in subprocess.check_output([*command, "--version"], text=True)
    assert r'Exec="/a b/100%% \\$HOME/py\\"thon" "-m"' in linux.add(ODD, icon_file).read_text()
    linux.remove()
    assert not [each for each in tmp_path.rglob("*") if each.is_file()]


def test_a_launcher_for_macos_never_replaces_a_whole_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    contents = macos.add(ODD, icon_file) / "Contents"
    listed = plistlib.loads((contents / "Info.plist").read_bytes())
    script = (contents / "MacOS" / listed["CFBundleExecutable"]).read_text("utf-8").splitlines()[1]
    assert shlex.split(script) == ["exec", *ODD, "$@"]
    assert listed["LSArchitecturePriority"] == [platform.machine()]
    (contents / "Resources" / listed["CFBundleIconFile"]).unlink()
    with pytest.raises(FileExistsError):
        macos.remove()
    assert contents.exists()


def test_a_file_that_the_system_hands_over_opens(tmp_path):
    (tmp_path / "a.toml").write_text('[[scene]]\nlab = "text"\ntitle = "Handed"')
    script = """
import sys
from PySide6.QtGui import QFileOpenEvent
from explorer.cli import main
from explorer.views import window
from explorer.views.startup.qt_start import application
def show_frame(self, frame):
    if frame.cue.title:
        print(frame.cue.title)
        self.interrupt()
window.MainWindow._show_frame = show_frame
for name in ("a.toml", sys.argv[1]):  # macOS hands over the command line too.
    application().sendEvent(application(), QFileOpenEvent(name))
assert application().first_file == "a.toml"
main([])
"""
    settings = {**os.environ, "PYTHONPATH": str(Path(explorer.__file__).parents[1])}
    command = [sys.executable, "-c", script, "le-cam"]
    assert b"Handed" in subprocess.check_output(command, cwd=tmp_path, env=settings, timeout=120)


@in_window(lab="le-cam", running=False)
async def test_help_opens_the_page_for_what_is_on_show_and_its_links_work(app):
    await app.key("Alt+2")
    await app.key("F1")
    pages = app.window.findChild(Manual).pages
    assert pages.source().fileName() == "adversary.md" and "Floor" in pages.toPlainText()
    pages.anchorClicked.emit(QUrl("export.md#sizes"))
    assert pages.toPlainText().startswith("Export") and pages.verticalScrollBar().value() > 0
    pages.backward()
    assert pages.source().fileName() == "adversary.md"


def test_every_link_of_the_manual_leads_somewhere_and_every_page_is_listed():
    links = {each.manual for each in (*LABS.values(), *TABS.values())}
    for page in PAGES:
        found = re.findall(r'href="(?![a-z]+:|\.\./)([^"]+)"', as_html(page))
        links |= {page + link if link.startswith("#") else link for link in found}
    for link in links:
        page, _, anchor = link.partition("#")
        assert (resource("docs") / page).exists(), link
        assert not anchor or f'name="{anchor}"' in as_html(page), link
    assert [page for page in PAGES if f'href="{page}' not in as_html(CONTENTS)] == [CONTENTS]


def test_the_pictures_are_those_that_pages_use_and_no_other_link_is_broken():
    docs = resource("docs")
    targets = set()
    for page in (*docs.glob("*.md"), *docs.parent.glob("*.md")):
        for link in re.findall(r"\]\((?![a-z]+:|#)([^)]+)\)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            targets.add(target := (page.parent / path).resolve())
            assert target.exists(), (page.name, link)
            assert not anchor or f'name="{anchor}"' in as_html(target.name), (page.name, link)
    assert set((docs / "images").resolve().iterdir()) <= targets


def test_every_character_that_the_app_uses_is_in_a_font_that_it_ships():
    texts = [path.read_text("utf-8") for path in resource("lectures").glob("*.toml")]
    for path in Path(explorer.__file__).parent.rglob("*.py"):
        # Readers and converters name characters that they never draw.
        if not {"tables", "latex.py", "scripts.py", "spreadsheet.py"} & set(path.parts):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            texts += (x.value for x in nodes if isinstance(getattr(x, "value", None), str))
    texts.append("⌘⌥⇧⌃↵⌫⌦⇞⇟⎋")  # How Qt names keys on macOS.
    fonts = [QRawFont(str(path), 12) for path in font_files() if "Italic" not in path.name]
    used = {each for each in "".join(texts) if unicodedata.category(each)[0] in "LMNPS"}
    assert len(used) > 150
    assert not {each for each in used if not any(x.supportsCharacter(ord(each)) for x in fonts)}


def test_an_export_remarks_on_a_character_that_no_font_has(tmp_path):
    tangut = "\U00017000"
    session = Session((TextScene(),), (Script(text=f"A ⌈∧⌉ {tangut}"),))
    (remark,) = export(Request(session, tmp_path / "a.png")).remarks
    assert tangut in remark and "⌈" not in remark
