import json

import pytest

from explorer.cli import main
from explorer.labs.registry import GROUPS, with_settings
from tests.views.driver import in_window


async def change(app, **values):
    app.live.edit(lambda scene: with_settings(scene, values))
    await app.settle()


@in_window("bounds")
async def test_the_lab_shows_what_the_command_prints(app, capsys):
    await change(app, vc=4, delta="1/20")
    assert main(["bounds", "vc=4", "hypotheses=1e6", "epsilon=1/20", "--json"]) == 0
    printed = {each["id"]: each["m"] for each in json.loads(capsys.readouterr().out)["bounds"]}
    assert (printed["blumer"], printed["ehkv"], len(printed)) == (5135, None, 8)
    assert {"5,135 suffice", f"{printed['vc']:,} suffice", "needs δ ≤ 1/100"} <= set(app.words(1))
    epsilon, m = app.values(0, "Occam's bound")
    assert (epsilon + m).tolist() == pytest.approx([1.2256] * len(m), abs=1e-3)  # log ln(2·10⁷)
    await change(app, **{"solve-for": "epsilon", "m": 5135})
    assert "ε ≤ 0.05" in app.words(1)


@pytest.mark.parametrize(
    ("lab", "values"),
    [
        ("bounds", {"vc": 10_000, "epsilon": "1/1000", "delta": "1e-6"}),
        ("bounds", {"vc": 1, "hypotheses": 2, "epsilon": "1/2", "delta": "0.99"}),
        ("bounds", {"solve-for": "epsilon", "m": 1, "goal": "uniform"}),
        ("bounds", {"solve-for": "epsilon", "m": 10**9, "vc": 2, "hypotheses": 10**18}),
        ("richer", {"m": 1, "k": 30, "noise": 0, "target": 10}),
        ("richer", {"m": 1000, "k": 1, "noise": "0.49", "target": 1}),
        ("fundamental", {"evidence": "needed", "d": 3, "epsilon": "1/1000", "delta": "1/100"}),
    ],
)
@in_window()
async def test_extremes_are_legible(app, lab, values):
    await change(app, **values)
    assert app.layout_faults() == []


@in_window("richer")
async def test_dragging_k_redraws_erms_intervals(app):
    assert len(app.tagged(0, "target")) == 3 and len(app.tagged(0, "learned")) == app.scene.k
    track = app.cards[1].drawing.track.area
    await app.click(1, track.left() + 7, track.center().y())
    assert app.scene.k == len(app.tagged(0, "learned")) == 1
    (_, training), (_, true) = (app.values(1, name) for name in ("training error", "true error"))
    assert training.argmin() == 29 and true.argmin() == 2 and "k = 3" in app.words(2)


@in_window("assouad")
async def test_the_sidebar_unfolds_the_group_of_the_lab_on_show(app):
    def in_view():
        buttons = app.window.sidebar.buttons
        return {
            title
            for title, labs in GROUPS.items()
            if labs[0] in buttons and buttons[labs[0]].isVisible()
        }

    assert in_view() == {"Noisy labels"}
    app.live.open_lab("bounds")
    await app.settle()
    assert in_view() == {"First steps"}
    heading = app.window.sidebar.groups["Classes"].heading
    await app.press(heading.text())
    assert in_view() == {"First steps", "Classes"}


@pytest.mark.parametrize("lab", ["bounds", "richer", "fundamental"])
@in_window()
async def test_five_controls_at_most_are_in_view_until_more_is_pressed(app, lab):
    widgets = app.page.declared.widgets
    assert 3 <= sum(each.isVisible() for each in widgets) <= 5
    await app.press("More")
    assert all(each.isVisible() for each in widgets)
