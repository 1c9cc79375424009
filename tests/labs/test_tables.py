import csv
import io
import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom, binomtest

from explorer.files.exports.handout import tables_in
from explorer.files.sessions import open_session
from explorer.files.spreadsheet import numbers_csv, safe_csv
from explorer.labs.experiment import edits
from explorer.labs.experiment.adversary import edits as game
from explorer.labs.experiment.proof.edits import choose_step
from explorer.labs.inspector import edits as table_edits
from explorer.labs.pictures.axis import examples_axis, linear, logarithmic
from explorer.labs.pictures.chart import Chart, Series, Style
from explorer.labs.pictures.picture import Picture, tables_of
from explorer.labs.pictures.table import HIGH, LOW, Basis
from explorer.labs.registry import LABS, compose
from explorer.labs.wording import amount
from explorer.models.constructions.registry import exact_law, make_experiment
from explorer.models.finite.tables import FiniteClass
from explorer.session.frames import compose_slide
from explorer.session.script import Script
from explorer.session.slide import Slide
from explorer.worker.jobs import Pending
from explorer.worker.sampling import count_runs
from tests import naive
from tests.computing import computed as results

SAVED = open_session(Path(__file__).parents[1] / "files" / "version-1.json").scenes


def cube(d=2, m=3, runs=400):
    scene = edits.set_examples(edits.set_parameter(LABS["assouad"].opening_scene(), "d", d), m)
    return replace(scene, tallies=count_runs(scene.simulation, runs, workers=1))


def played():
    scene = game.toggle_playing(replace(cube(), tab="adversary"))
    return game.reveal(game.choose(game.choose(scene, 0, "+"), 1, "-"))


def other_evidence():
    opening = LABS["fundamental"].opening_scene()
    return [replace(opening, evidence=name) for name in ("1-2", "quantifier")]


def proof_steps():
    scene = replace(cube(), tab="proof")
    return [choose_step(scene, row.id) for row in compose(scene, results).pictures[0].rows]


def rows_of(picture, index=0):
    table = tables_of(picture)[index]
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def read(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_picture_without_tables_cannot_be_made():
    class Mute(Picture):
        pass

    with pytest.raises(TypeError, match="tables"):
        Mute(title="")


def test_the_histogram_against_an_enumeration():
    scene = cube()
    law = naive.law("assouad", scene.experiment.construction.given, 3, "erm")
    picture, tally = compose(scene, results).pictures[3], scene.tallies[0]
    rows = rows_of(picture)
    assert [row["excess error"] for row in rows] == [float(excess) for excess in law]
    for row, chance, count in zip(rows, law.values(), tally.counts, strict=True):
        assert row["exact probability"] == pytest.approx(float(chance), rel=1e-12)
        assert (row["simulated runs"], row["simulated share"]) == (count, count / 400)
        ends = row["95% interval from"], row["95% interval to"]
        assert ends == pytest.approx(tuple(binomtest(count, 400).proportion_ci()))
    failure = next(row for row in rows_of(picture, 1) if row["quantity"] == "chance of failing")
    exact = sum(chance for excess, chance in law.items() if excess > scene.threshold)
    assert failure["exact value"] == pytest.approx(float(exact), rel=1e-12)


def test_le_cams_binomials():
    scene = edits.set_examples(LABS["le-cam"].opening_scene(), 500)
    chance = 0.5 + float(scene.experiment.construction.margin)
    for row in rows_of(compose(scene, results).pictures[2], 1):
        expected = binom.pmf(range(row["bar from"], row["bar to"] + 1), 500, chance).sum()
        assert row["exact probability if the sign is +"] == pytest.approx(expected, abs=1e-12)


def test_sample_size_curves_are_values_and_not_heights():
    scene = replace(cube(), tab="sample-size")
    failure, mean = (rows_of(picture) for picture in compose(scene, results).pictures[:2])
    for rows, of in (
        (failure, lambda law: law.failure(scene.threshold)),
        (mean, lambda law: law.mean),
    ):
        own = [row for row in rows if row["series"] in ("ERM", "the floor")]
        assert len(own) > 10
        for row in own[::3]:
            law = exact_law(make_experiment("assouad", {"d": 2}, row["examples m"]))
            assert row["exact value"] == pytest.approx(of(law), rel=1e-9)


@pytest.mark.parametrize("axis", [linear, logarithmic])
def test_what_a_chart_cuts_off_is_still_in_its_table(axis):
    points, intervals = [(4, 0.5), (5, 0.02), (6, 0.001)], {4: (0.4, 0.6), 5: (0.001, 0.03)}
    series = Series("ERM", Basis.EXACT, Style.FIRST, points, "reworded", intervals)
    chart = Chart(title="", x=examples_axis(10), y=axis("chance", 0.01, 0.9), series=[series])
    assert math.isnan(chart.trace(series)[1][-1])
    names = ("series", "examples m", "exact value", "simulated value", LOW, HIGH)
    assert [tuple(map(row.get, names)) for row in rows_of(chart)] == [
        ("ERM", 4, None, 0.5, 0.4, 0.6),
        ("ERM", 5, None, 0.02, 0.001, 0.03),
        ("ERM", 6, 0.001, None, None, None),
    ]


@pytest.mark.parametrize(
    ("lab", "panel", "table"),
    [("assouad", 0, 0), ("assouad", 1, -1), ("assouad", 2, -1), ("blocks", 0, 0), ("pairs", 2, -1)],
)
def test_all_sixty_points_are_in_the_table(lab, panel, table):
    scene = edits.set_parameter(LABS[lab].opening_scene(), "d", 60)
    picture = compose(scene, lambda job: Pending()).pictures[panel]
    rows = list(picture.tables())[table].rows
    assert len({row[0] for row in rows}) == len(rows) == 60


def test_all_sixty_pairs_are_in_the_table():
    scene = edits.set_parameter(LABS["pairs"].opening_scene(), "d", 60)
    rows = rows_of(compose(scene, lambda job: Pending()).pictures[0])
    assert sum(row["times seen"] for row in rows if row["series"] == "ERM") == scene.experiment.m
    assert len(rows) == 3 * 120


def long_names(count):
    points = ("temperature_low_morning", "temperature_low_evening", *map(str, range(count - 2)))
    rows = ("a_rather_long_name_one", "a_rather_long_name_two")
    return FiniteClass(np.array([[True] * count, [False] * count]), rows, points)


@pytest.mark.parametrize("count", [3, 60])
def test_the_sandbox_exports_whole_names_and_weights(count):
    table = long_names(count)
    scene = table_edits.load_class(LABS["sandbox"].opening_scene(), table)
    pictures = compose(scene, results).pictures[:3]
    for picture in pictures:
        assert len(set(picture.names)) == len(picture.names) and len(picture.names[0]) <= 10
        assert tuple(row["point"] for row in rows_of(picture)) == table.points
    assert {row["exact weight"] for row in rows_of(pictures[1])} == {1 / count}
    assert rows_of(pictures[0], 1)[0]["as shown"] in table.hypotheses


def test_a_cube_on_a_users_class_exports_whole_names():
    points = long_names(2).points
    rows = tuple(f"a_rather_long_name_{number}" for number in range(4))
    table = FiniteClass(np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=bool), rows, points)
    picture = compose(replace(cube(), chosen_points=table), results).pictures[0]
    assert len(set(picture.names)) == 2 and picture.names != points
    assert tuple(row["point"] for row in rows_of(picture)) == points
    assert {row["as shown"] for row in rows_of(picture, 1)} <= set(rows)


def test_means_and_gauges_are_unrounded():
    scene = cube()
    summary = {row["quantity"]: row for row in rows_of(compose(scene, results).pictures[3], 1)}
    assert summary["mean excess (exact)"]["exact value"] == exact_law(scene.experiment).mean
    chain = rows_of(compose(other_evidence()[0], results).pictures[2])
    values = [row["value in this run"] for row in chain]
    assert values == sorted(values) and [amount(v) for v in values] == [
        r["as shown"] for r in chain
    ]
    bounds = rows_of(compose(LABS["rare-points"].opening_scene(), results).pictures[1], 1)
    assert [f"{row['bound'] or row['exact value']:,}" for row in bounds[:3]] == [
        row["as shown"] for row in bounds[:3]
    ]


def test_a_step_outside_its_hypotheses_is_not_called_proved():
    ladder = compose(replace(cube(m=500), tab="proof"), results).pictures[0]
    remarks = [row["remark"] for row in rows_of(ladder)]
    outside = [text for text, rung in zip(remarks, ladder.rows, strict=True) if rung.outside]
    assert outside and "proved" in remarks
    assert not any("proved" in text for text in outside)


def test_the_handout_has_every_row_and_every_digit():
    frame = compose(cube(300, 900), results)
    points = tables_in(frame)[0]
    assert len(points.rows) == 300 and points.folded
    mean = exact_law(frame.scene.experiment).mean
    assert any(repr(mean) in row for table in tables_in(frame) for row in table.rows)


def test_growth_is_counted_and_not_its_logarithm():
    (scene,) = (each for each in SAVED if each.lab == "shattering")
    rows = rows_of(compose(scene, results).pictures[2])
    bounds = {row["points n"]: row["bound"] for row in rows if row["series"] == "Sauer's bound"}
    assert len(bounds) > 4
    assert bounds == {n: sum(math.comb(n, k) for k in range(4)) for n in bounds}


def test_no_free_lunch_against_the_chance_of_an_unseen_point():
    scene = replace(LABS["fundamental"].opening_scene(), evidence="3-4", noise="0")
    rows = [row for row in rows_of(compose(scene, results).pictures[3]) if row["series"] == "ERM"]
    assert len(rows) > 5
    for row in rows:
        unseen = (1 - Fraction(1, row["shattered points d"])) ** scene.m
        assert row["exact value"] == pytest.approx(float(unseen / 2), abs=1e-10)


def test_the_game_before_and_after_the_reveal():
    scene = played()
    board, scores = compose(scene, results).pictures[:2]
    assert [row["your label"] for row in rows_of(board)] == [1, -1]
    wrong = sum(row["your label"] != row["best label"] for row in rows_of(board))
    assert rows_of(scores)[0]["your mean excess so far"] == pytest.approx(wrong * 0.4 / 2)
    assert "best label" not in rows_of(compose(game.next_round(scene), results).pictures[0])[0]


def test_a_hidden_truth_changes_no_cell():
    scene = cube(8, 20)
    run = scene.showing.run_of(scene.simulation)

    def sheet(truths, hidden):
        showing = replace(scene.showing, kept=replace(run, truths=truths), hidden=hidden)
        return numbers_csv([(1, compose(replace(scene, showing=showing), results))])

    assert sheet(run.truths, True) == sheet(~run.truths, True)
    assert sheet(run.truths, False) != sheet(~run.truths, False)


@pytest.mark.parametrize("known", [True, False])
def test_a_whole_session_is_one_rectangle_whose_columns_keep_their_type(known):
    scenes = [*SAVED, cube(300, 900), played(), *other_evidence(), *proof_steps()]
    slow = ("rates", "sample-size")
    frames = [
        compose(scene, results if known else lambda job: Pending())
        for scene in scenes
        if not known or {scene.lab, getattr(scene, "tab", "")}.isdisjoint(slow)
    ]
    is_text = {}
    for table in (each for frame in frames for one in frame.pictures for each in tables_of(one)):
        for row in table.rows:
            for name, value in zip(table.columns, row, strict=True):
                assert type(value) in (str, int, float, type(None))
                if value is not None:
                    assert is_text.setdefault(name, type(value) is str) == (type(value) is str)
    rows = read(numbers_csv(list(enumerate(frames, start=1))))
    assert {int(row["scene"]) for row in rows} == set(range(1, len(frames) + 1))
    assert not any(None in row or None in row.values() for row in rows)


def test_the_script_decides_what_is_in_the_sheet():
    slide = Slide(cube(), Script("=Größe 漢", notes="-private", panels=(0, 3), answer_hidden=True))
    shown, covered = (compose_slide(slide.at_end(covered), results) for covered in (False, True))
    rows = read(numbers_csv([(7, shown)]))
    assert {row["panel"] for row in rows} == {"1", "4"}
    names = ("scene", "scene title", "lab", "learner", "ties", "seed", "runs")
    assert {tuple(map(row.get, names)) for row in rows} == {
        ("7", "'=Größe 漢", "assouad", "erm", "coin", "8", "400")
    }
    assert rows[0]["settings"].startswith("d = 2; ε = 1/10; m = 3")
    assert b"private" not in numbers_csv([(7, shown)])
    assert read(numbers_csv([(7, shown)], notes=True))[-1]["notes"] == "'-private"
    axes = [row for row in read(numbers_csv([(7, covered)])) if row["panel"] != "1"]
    assert {row["quantity"] for row in axes} == {"", "threshold"}
    assert {name for row in axes for name in row if row[name]} - set(names) == {
        *("panel", "table", "settings", "series", "quantity", "exact value"),
        *("excess error", "bar from", "bar to", "fails"),
    }


def test_text_stays_text_and_numbers_stay_numbers():
    cells = ["+-+", " =A1", "@x", "\tx", 'a,"b"\r\nc', "é\0\ud800", -0.1 - 0.2, -3, None]
    data = safe_csv([f"={index}" for index in range(len(cells))], [cells])
    assert data.startswith(b"\xef\xbb\xbf'=0,")
    assert list(read(data)[0].values()) == [
        *("'+-+", "' =A1", "'@x", "'\tx", 'a,"b"\r\nc', "é\ufffd\ufffd"),
        *("-0.30000000000000004", "-3", ""),
    ]
