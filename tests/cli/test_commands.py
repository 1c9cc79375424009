import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from explorer.cli import system_libraries
from explorer.labs.registry import EXPERIMENT_LABS, LISTED_LABS

KNOWN = json.loads(Path(__file__).with_name("known_laws.json").read_text("utf-8"))


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["command"])
def test_laws_worked_out_elsewhere(ask, known):
    answer = ask(known["command"])
    for key in {"mean", "failure"} & set(known):
        assert answer[key] == pytest.approx(known[key], abs=1e-9)
    if "law" in known:
        assert [value["excess_exact"] for value in answer["law"]] == list(known["law"])
        for value, (excess, chance) in zip(answer["law"], known["law"].items(), strict=True):
            assert value["excess"] == float(Fraction(excess))
            assert value["probability"] == pytest.approx(Fraction(chance), abs=1e-12)


def test_list_names_all_that_the_other_commands_take(ask, command):
    listing = ask("list")
    assert set(listing) == {"labs", "constructions", "learners", "classes", "lectures"}
    for construction in listing["constructions"]:
        verb = "simulate --trials 1" if construction["id"] == "population" else "exact"
        assert ask(f"{verb} {construction['id']}")["m"] == construction["m"]
    text = command("list")[1]
    assert all(each["id"] in text for kind in listing.values() for each in kind)


def test_simulate_reports_its_runs(ask):
    answer = ask("simulate assouad d=8 epsilon=0.1 -m 32 --trials 5e3 --seed 7")
    assert (answer["trials"], answer["seed"], answer["threshold"]) == (5000, 7, 0.1)
    assert sum(value["count"] for value in answer["law"]) == 5000
    failed = sum(value["count"] for value in answer["law"] if value["excess"] > 0.11)
    assert answer["failure"] == failed / 5000
    assert answer["failure_interval"][0] < 0.23195 < answer["failure_interval"][1]
    assert answer == ask("simulate assouad --seed 7 -m 32 epsilon=1/10 --trials 5000 d=8")


@pytest.mark.parametrize("truth", ["--truth=--", "--truth --", "--truth=−−"])
def test_a_truth_of_minus_signs_is_not_a_flag(ask, truth):
    assert ask(f"exact assouad d=2 --learner always:-+ {truth}")["mean"] == 0.2


def test_tables_stay_short_and_never_claim_digits_they_lack(command):
    assert len(command("exact assouad d=1000 epsilon=1/100 -m 4e5")[1].splitlines()) < 32
    assert "< 1e-12" in command("exact assouad -m 1e6")[1]
    assert "is ERM" in command("exact assouad --learner posterior")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("exact assouad epsilon=0.3", ["epsilon", "0.3", "at most 1/4"]),
        ("exact le-cam epsilon=1/2", ["too large", "below 1/2"]),
        ("exact assouad d=10001", ["10001", "10,000"]),
        ("exact assouad -m -1e3", ["-1e3", "too small"]),
        ("exact assouad d=2 d=3", ["twice"]),
        ("exact assouad m=3", ["-m 3"]),
        ("exact assouad 8", ["NAME=VALUE"]),
        ("exact le-cam d=3", ["'d'", "epsilon"]),
        ("exact cube", ["cube", "assouad"]),
        ("exact blocks size=22", ["22", "not whole", "20 and 25"]),
        ("exact blocks epsilon=1/1000", ["1,000,000,000 cells", "multiple of 1,000"]),
        ("exact blocks size=1e8", ["10,000,000"]),
        (
            "exact blocks d=1e4 epsilon=1/100 --learner memorise -m 1e8",
            ["no exact law", "simulate"],
        ),
        ("exact assouad --learner balanced", ["no pairs"]),
        ("exact pairs --learner memorise-majority", ["no blocks"]),
        ("exact pairs --ties positive", ["between points", "coin"]),
        ("exact rare-points --truth=+", ["no truth"]),
        ("exact rare-points --learner always:+-", ["hidden sign"]),
        ("simulate assouad --save picture.png", [".json"]),
        ("exact", ["CONSTRUCTION"]),
        ("exact assouad --learner svm", ["svm", "erm"]),
        ("exact assouad --learner always:++", ["length is 2", "8 signs"]),
        ("exact assouad --truth=+-x", ["only + and -"]),
        ("exact assouad --ties up", ["up", "coin"]),
        ("simulate assouad --trials 0", ["trials", "too small"]),
        ("simulate assouad --seed -1", ["seed"]),
        ("simulate assouad --learner erm --learner erm", ["once"]),
        ("simulate assouad --trials 1e9 --save no/such/folder.json", ["folder does not exist"]),
        ("export assouad out.doc", [".png"]),
        ("export assouad out.png --size 10x10", ["width"]),
        ("export assouad out.png --scene 2", ["--scene"]),
        ("export missing.json out.png", ["missing.json", "no such file"]),
        ("simulat assouad", ["Did you mean simulate"]),
        ("--lab cube", ["cube", "le-cam"]),
    ],
)
def test_bad_input_gets_one_message_and_status_2(command, line, words):
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert all(word in err for word in words), err


def run_apart(*arguments, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run(
        [sys.executable, *arguments],
        env=kept | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=90,
    )


@pytest.mark.parametrize("lab", LISTED_LABS)
def test_export_needs_no_display(tmp_path, lab):
    out = tmp_path / "picture.png"
    done = run_apart("-m", "explorer", "export", lab, str(out), "--size", "1280x720")
    assert done.returncode == 0, done.stderr
    image = QImage(str(out))
    assert (image.width(), image.height()) == (1280, 720)
    runs = EXPERIMENT_LABS[lab].opening_scene().target_runs if lab in EXPERIMENT_LABS else 10_000
    assert (f"{runs:,} runs" in image.text("Description")) == (lab in EXPERIMENT_LABS)
    colours = {image.pixelColor(x, y).name() for x in range(0, 1280, 4) for y in range(0, 720, 4)}
    assert {
        "#0072b2",
        "#e69f00" if lab in ("inspector", "minimax") else "#c2185b",
        "#ffffff",
    } <= colours


def test_the_commands_that_only_compute_load_no_qt():
    script = "import sys; from explorer.cli import main; main(['simulate', 'le-cam']); "
    assert run_apart("-c", script + "sys.exit('PySide6' in sys.modules)").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("environment", "cause"), [({}, "DISPLAY is not set"), ({"QT_QPA_PLATFORM": "none"}, '"none"')]
)
def test_without_a_display_qt_does_not_abort(environment, cause):
    done = run_apart("-m", "explorer", **environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Qt's wheels are complete elsewhere")
def test_a_missing_library_is_named_with_its_install_line(command, monkeypatch):
    monkeypatch.setattr(system_libraries, "_loads", lambda library: library != "libEGL.so.1")
    status, _, err = command("assouad")
    assert status == 2
    assert "libEGL.so.1" in err
    assert err.endswith("sudo apt-get install libegl1\n")
