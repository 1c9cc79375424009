"""--learner FILE.py:NAME in each command."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from scipy.stats import binom

import explorer
from explorer.cli import main
from tests.interrupting import INTERRUPTIBLE, press_ctrl_c

SOURCE = """\
import os, pathlib
from explorer import learner

@learner
def broken(sample, setting, rng):
    return 1 / 0

@learner
def stuck(sample, setting, rng):
    pathlib.Path("pid.part").write_text(str(os.getpid()))
    os.replace("pid.part", "pid")
    while True: pass

@learner
def majority(sample, setting, rng):
    return sample.positives > sample.negatives

@learner
def noisy(sample, setting, rng):
    print("hello")
    os.write(1, b"from below")
    return sample.positives > sample.negatives

@learner
def ones(sample, setting, rng):
    return sample.positives >= 0
"""


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(SOURCE)


def test_prints_stay_out_of_the_json_and_the_session_keeps_the_source(capfd):
    line = "simulate le-cam epsilon=0.1 -m 11 --learner mine.py:noisy --trials 400 --save s.json"
    assert main([*line.split(), "--json"]) == 0
    low, high = json.loads(capfd.readouterr().out)["failure_interval"]
    assert low < binom.cdf(5, 11, 0.6) < high
    assert "from below" in Path("s.json").read_text(encoding="utf-8")
    assert explorer.check("s.json").ok
    assert "A user's learner is never run" in (table := str(explorer.check("s.json")))
    assert "seconds" not in table
    explorer.simulate("le-cam", trials=10, save="built-in.json")
    assert "time ran out, give seconds" in str(explorer.check("built-in.json", seconds=0))


def test_exact_gives_the_reason_and_the_alternative(command):
    status, out, err = command("exact le-cam --learner mine.py:majority")
    assert (status, out) == (2, "")
    assert "mine.py:majority has no exact law" in err
    assert "pac-explorer simulate" in err


@pytest.mark.parametrize("verb", ["simulate", "complexity", "adversary", "proof"])
def test_a_fault_is_one_line_and_status_2(command, verb):
    status, out, err = command(f"{verb} le-cam --learner mine.py:broken --json")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "mine.py, line 6" in err
    assert "ZeroDivisionError" in err


def test_patience_ends_a_learner_that_hangs(command):
    status, _, err = command("proof le-cam --learner mine.py:stuck --patience 0.3")
    assert status == 2
    assert "no progress for 0.3 seconds" in err


def test_adversary_measures_the_gap_and_watches_the_class(ask, command):
    found = ask("adversary le-cam epsilon=0.1 -m 2 --learner mine.py:majority --learner erm")
    own, built_in = found["learners"]
    # It answers + only on two + labels, whereas the floor is 0.2 · (0.16 + 0.48 / 2).
    gap, (low, high) = 0.2 * (1 - 0.36) - 0.08, own["hunt"]["above_floor_interval"]
    assert abs(own["hunt"]["above_floor"] - gap) < high - low
    assert (own["worst_truth"], own["hunt"]["stayed_in_class"]) == ("+", True)
    assert "hunt" not in built_in
    status, out, _ = command("adversary pairs d=1 --learner mine.py:ones")
    assert status == 0
    assert "under the floor" in out
    assert "left the class" in out


def test_complexity_and_proof_simulate_it(ask):
    needed = ask("complexity le-cam epsilon=0.45 --delta 1/4 --learner mine.py:majority")
    assert (needed["m"], needed["method"]) == (1, "simulated")
    simulated = ask("proof le-cam epsilon=0.1 -m 11 --learner mine.py:majority")["simulated"]
    low, high = simulated["failure_interval"]
    assert abs(simulated["failure"] - binom.cdf(5, 11, 0.6)) < high - low


def test_check_learner_takes_a_file():
    assert explorer.check_learner("mine.py:majority", "le-cam").passed
    assert not explorer.check_learner(explorer.Learner("mine.py:broken"), "le-cam").passed


@pytest.mark.parametrize("verb", ["simulate", "adversary"])
def test_no_process_outlives_ctrl_c(verb):
    line = f"-m explorer {verb} le-cam --learner mine.py:stuck --patience 1000"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        env={**os.environ, "PYTHONPATH": str(Path(explorer.__file__).parents[1])},
        stderr=subprocess.PIPE,
        **INTERRUPTIBLE,
    ) as running:
        try:
            while running.poll() is None and not Path("pid").exists():
                time.sleep(0.02)
            press_ctrl_c(running)
            assert (running.communicate(timeout=60)[1], running.returncode) == (b"", 130)
        finally:
            running.kill()
    assert not psutil.pid_exists(int(Path("pid").read_text()))
