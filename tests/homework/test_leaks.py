"""What a student's copy must not give away."""

import re
from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

import explorer
from explorer.files.sessions import open_session, session_bytes
from explorer.labs.pictures.picture import tables_of
from explorer.models.errors import InputError
from explorer.session.document import Session
from explorer.session.frames import compose_slide
from explorer.session.homework.keys import Solver
from explorer.session.homework.paper import Student
from explorer.session.homework.sheet import Sheet
from explorer.session.workspace import Workspace
from tests.homework.course import coin_failure
from tests.homework.test_setting import sheet_of

LEAST, FAILURE = 'id="a"\nprompt="?"\ngoal="least-m"', 'id="a"\nprompt="?"\nkey="{{failure}}"'
COIN = 'lab="le-cam"\nsettings={epsilon="1/10", m=15}'


def opening(sheet):
    return compose_slide(sheet.copy_for(Student("ada")).slides[0], Solver())


@pytest.mark.parametrize("student", ["ada", ""])
def test_a_copy_is_the_same_whatever_values_vary_overrides(student):
    def copy(settings):
        sheet = sheet_of(f'lab="le-cam"\nsettings={{{settings}}}\nvary={{m=[5, 11]}}', LEAST)
        return session_bytes(sheet.copy_for(Student(student))).decode()

    assert copy("m=67, seed=8") == copy("m=20, seed=9")
    assert not re.search(r"\b67\b", copy("m=67"))


@pytest.mark.parametrize("strayed", [False, True])
def test_a_scene_opens_without_the_figure_that_is_its_key(strayed):
    key, sheet = f"{float(coin_failure(Fraction(1, 10), 15)):.1%}", sheet_of(COIN, FAILURE)
    (slide,) = sheet.slides.values()
    assert key in str([tables_of(x) for x in compose_slide(slide, Solver()).on_show])
    if strayed:
        sheet = Sheet(Session((slide.scene,), (replace(slide.script, home_tab="proof"),)))
    shown = opening(sheet).on_show
    assert len(shown) == 4
    hidden = set(sheet.copy_for(Student()).scripts[0].hide)
    assert "failure" in hidden and not hidden & {"erm", "bars", "minus", "plus"}
    assert key not in str([(x.title, x.caption, x.headlines, tables_of(x)) for x in shown])


def test_words_that_quote_a_key_are_refused():
    with pytest.raises(InputError, match=r"quotes \{\{failure\}\}, the key to task 1"):
        sheet_of(COIN + '\ntext="It is {{failure}}."', FAILURE).warnings()


def test_a_key_that_cannot_be_hidden_stops_the_sheet_until_its_panel_goes(tmp_path):
    def assign(panels):
        task = '[[scene.task]]\nid="a"\nprompt="?"\nkey="{{rademacher}}"'
        path.write_text(f'[[scene]]\nlab="inspector"\npanels={panels}\n{task}', "utf-8")
        return explorer.assign(path, out=out).files

    path, out = tmp_path / "sheet.toml", tmp_path / "out"
    # With at most two ones among four points, each further + of the signs costs one agreement.
    key = f"{sum(comb(4, k) * (4 - 2 * max(0, k - 2)) for k in range(5)) / 64:.3f}"
    with pytest.raises(InputError, match=rf"key to task 1 \(a\): {key}, in the panel “What it is"):
        assign([0, 1])
    assert not out.exists()
    (copy,) = assign([0])
    (shown,) = compose_slide(open_session(copy).slides[0], Solver()).on_show
    assert key not in str((shown.title, shown.caption, tables_of(shown)))


@pytest.mark.parametrize("tab", ["experiment", "sample-size", "adversary", "proof"])
def test_the_sentence_stays_off_on_every_tab(tab):
    workspace = Workspace.of(sheet_of(COIN, LEAST).copy_for(Student("ada")), None)
    slide = workspace.edited(lambda scene: replace(scene, tab=tab)).slide
    assert compose_slide(slide, Solver()).sentence == ""
