"""What the pictures of a class hold: whole names, all entries, and any number of points."""

import csv
import io
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.files.sessions import open_session, save_session
from explorer.files.spreadsheet import numbers_csv
from explorer.labs.inspector.matrix import matrix
from explorer.labs.inspector.scene import InspectorScene
from explorer.labs.registry import LABS, compose
from explorer.labs.shattering import edits as shatter_edits
from explorer.models.finite.names import short_names
from explorer.models.finite.tables import FiniteClass
from explorer.session.document import Session
from explorer.session.live_numbers import filled
from explorer.worker.jobs import compute_now

LONG = ("temperature_low", "temperature_high")


def exported(scene):
    text = numbers_csv([(1, compose(scene, compute_now))]).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def data_set(n=300, tall=1):
    """Positive on the right, with repeats and thirds."""
    rng = random.Random(0)
    points = [
        (Fraction(rng.randrange(90), 3), Fraction(rng.randrange(30) * tall)) for _ in range(n)
    ]
    labels = tuple(x > 15 for x, _ in points)
    return shatter_edits.load_points(
        LABS["shattering"].opening_scene(), tuple(points), labels, False
    )


@given(
    st.lists(
        st.tuples(st.sampled_from(["", "a" * 12]), st.text("ab .#1", max_size=14)), max_size=12
    )
)
def test_shortened_names_stay_distinct(parts):
    names = tuple(dict.fromkeys(start + middle + start for start, middle in parts))
    short = short_names(names)
    assert len(set(short)) == len(names) and all(len(name) <= 10 for name in short)


def test_shortened_names_keep_what_differs():
    assert short_names((*LONG, "wind", "humidity_level")) == (
        "tem..e_low",
        "tem.._high",
        "wind",
        "humidity..",
    )


def test_names_are_whole_in_the_command_and_the_export(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text(f"name,{','.join(LONG)}\nh1,0,1\nh2,1,0\nh3,1,1\nh4,0,0\n", "utf-8")
    assert "it shatters temperature_low and temperature_high" in str(explorer.inspect(path))
    names = tuple(f"a name too long for a sentence, {i}" for i in range(6))
    cube = (np.arange(64)[:, None] >> np.arange(6) & 1).astype(bool)
    rows = exported(InspectorScene(FiniteClass(cube, tuple(map(str, range(64))), names)))
    (dimension,) = (row for row in rows if row["quantity"] == "VC dimension")
    assert dimension["exact value"] == "6" and all(name in dimension["remark"] for name in names)
    entries = [(row["point"], row["label"]) for row in rows if row["hypothesis"]]
    assert entries == [(names[x], str(int(label))) for (_, x), label in np.ndenumerate(cube)]


def test_a_large_class_is_exported_whole():
    entries = np.random.default_rng(0).random((9, 12_000)) < 0.5
    stretches, points = matrix(FiniteClass.unnamed(entries), None, "").tables()
    labels = " ".join(row[stretches.columns.index("labels")] for row in stretches.rows)
    assert labels.split() == [str(int(label)) for label in entries.flat]
    assert len(points.rows) == 12_000


@pytest.mark.parametrize("name", ["half-planes", "discs", "rectangles", "polygons", "convex-sets"])
def test_a_data_set_is_judged_saved_and_exported_but_not_counted(name, tmp_path):
    scene = shatter_edits.set_class(data_set(tall=10**5), name)
    frame = compose(scene, compute_now)
    assert frame.pictures[0].sketch.regions and "different scales" in frame.pictures[0].caption
    assert "too many to count" in frame.sentence and "does not shatter" in frame.sentence
    assert frame.pictures[1].gauges[-1].text == "not counted"
    assert filled("{{labelings}}, {{shattered}}", scene, compute_now) == (
        "(not counted), not shattered"
    )
    save_session(Session((scene,)), tmp_path / "saved.json")
    assert open_session(tmp_path / "saved.json").scenes == (scene,)
    read = [
        ((Fraction(row["x exactly"] or row["x"]), Fraction(row["y"])), row["label"] == "1")
        for row in exported(scene)
        if row["point"]
    ]
    assert read == list(zip(scene.arrangement.points, scene.labels, strict=True))
