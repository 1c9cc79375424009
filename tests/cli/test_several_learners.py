"""A grader's day: files of one name, some of which fail, hang or talk."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import explorer
from explorer.models.adversary import hunt
from explorer.worker.learners import pool as host
from explorer.worker.learners import prints
from explorer.worker.learners.process import Process

SOURCE = """\
def f(sample, setting, rng): return sample.positives {} 0
def broken(sample, setting, rng): return 1 / 0
def talks(sample, setting, rng): return print("hello") or [1]
def stuck(sample, setting, rng):
    while True: pass
"""
BOTH = "--learner a/mine.py:f --learner b/mine.py:f"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("_RUNS_A_CELL", "_RUNS_A_HEAT", "_FRESH_RUNS"):
        monkeypatch.setattr(hunt, name, 40)
    for folder, test in (("a", ">="), ("b", "<")):
        Path(folder).mkdir()
        Path(folder, "mine.py").write_text(SOURCE.format(test), "utf-8")
    yield
    host.stop_all()


def test_a_fault_costs_only_its_own_row(command):
    line = "adversary le-cam --learner a/mine.py:broken --learner erm"
    status, out, err = command(line)
    assert status == 2 and "erm" in out and "line 2" in out and "line 2" in err
    status, out, err = command(f"{line} --json")
    found = json.loads(out)
    assert (status, [row["id"] for row in found["learners"]]) == (2, ["erm"])
    assert found["faults"][0]["learner"] == "mine.py:broken"
    assert err == f"pac-explorer: {found['faults'][0]['message']}\n"
    with pytest.raises(explorer.LearnerFault) as caught:
        explorer.adversary("le-cam", learner={"first": "erm", "second": "a/mine.py:broken"})
    assert caught.value.learner == "second"


def test_files_of_one_name_go_by_their_paths_but_no_folder_is_saved(ask):
    rows = ask(f"adversary le-cam {BOTH}")["learners"]
    found = [(row["id"], row["worst_truth"]) for row in rows]
    assert found == [("a/mine.py:f", "-"), ("b/mine.py:f", "+")]
    first = ask(f"simulate le-cam {BOTH} --truth=+ --trials 5 --save s.json")
    (rival,) = first["rivals"]
    assert (first["learner"], first["failure"]) == ("a/mine.py:f", 0)
    assert (rival["learner"], rival["failure"]) == ("b/mine.py:f", 1)
    assert "/mine" not in Path("s.json").read_text(encoding="utf-8")
    saved = explorer.check("s.json").files[0].scenes[0].results
    assert [(r.learner, r.failure) for r in saved] == [("mine.py:f", 0), ("mine-2.py:f", 1)]


def test_a_dict_names_the_learners_of_each_verb():
    named = {"plus": "a/mine.py:f", "vote": "erm"}
    runs = explorer.simulate("le-cam", learner=named, trials=3)
    assert [runs.learner, runs.rivals[0].learner] == list(named)
    assert "plus" in str(runs) and "vote" in str(runs)
    assert [row.id for row in explorer.adversary("le-cam", learner=named).learners] == list(named)
    assert explorer.sweep("le-cam", learner=named, trials=3).learner.tolist() == list(named)
    with pytest.raises(explorer.InputError, match="needs one"):
        explorer.simulate("le-cam", learner={})


def test_a_stuck_learner_is_waited_for_once_a_row(monkeypatch):
    waits, stuck = [], Process._stuck
    monkeypatch.setattr(Process, "_stuck", lambda *given: waits.append(1) or stuck(*given))
    terms = {"m": [1, 2], "learner": "a/mine.py:stuck", "patience": 0.2}
    with ThreadPoolExecutor(3) as pool:
        for where in ({"workers": 1}, {"executor": pool}):
            with pytest.warns(UserWarning, match="no progress"):
                explorer.sweep("le-cam", **terms, **where)
    assert len(waits) == 4


def test_prints_have_one_limit_for_a_whole_sweep(capfd):
    for _ in range(2):
        explorer.sweep("le-cam", m="1..4", learner="a/mine.py:talks", trials=200, workers=3)
        host.stop_all()
        err = capfd.readouterr().err
        assert "hello" in err and err.count("hidden") == 1
        assert len(err.splitlines()) <= prints.MOST_LINES + 2


def test_a_fault_in_scikit_learn_points_to_the_wrapper_and_describes_the_sample():
    Path("wrap.py").write_text(
        "from sklearn.svm import SVC\nimport explorer\n\nf = explorer.from_sklearn(SVC(C=-1))"
    )
    samples = (explorer.example("assouad", m=9, run=run)[0] for run in range(1, 9))
    ones = next(sample.labels.sum() for sample in samples if 0 < sample.labels.sum() < 9)
    said = rf"wrap.py, line 4.* had {ones} examples? labelled 1 and {9 - ones} labelled 0"
    with pytest.raises(explorer.LearnerFault, match=said):
        explorer.simulate("assouad", m=9, learner="wrap.py:f")


@pytest.mark.parametrize("construction", ["assouad", "blocks", "rare-points", "custom"])
def test_an_example_is_what_the_learners_process_is_given(construction):
    def noted(sample, setting, rng):
        with Path("calls").open("a") as file:
            print(sample.points.tolist(), sample.labels, setting, rng.random(), file=file)
        return np.zeros(setting.n_points)

    explorer.simulate(construction, m=7, seed=3, learner=noted, trials=2)
    there = Path("calls").read_text()  # With the calls that look for a memory, too.
    Path("calls").unlink()
    for run in (1, 2):
        noted(*explorer.example(construction, m=7, seed=3, run=run))
    first, second = Path("calls").read_text().splitlines()
    assert 0 <= there.find(first) < there.find(second)


def test_check_learner_keeps_the_parameters_of_a_construction():
    cases = [explorer.Construction("assouad", d=d, epsilon=0.1) for d in (3, 5)]
    report = explorer.check_learner(lambda sample, setting, rng: [1, 1, 1], cases)
    assert [each.construction for each in report.failures] == ["assouad d=5 epsilon=1/10"]
    assert report.to_dict()["passed"] is False


def test_a_truth_may_be_a_sequence():
    for truth in ([1, -1, 1], (True, False, True), np.array([1, 0, 1]), np.array([1, 0, 1]) > 0):
        assert explorer.exact("assouad", d=3, truth=truth).truth == "+-+"
        assert explorer.sweep("assouad", d=3, truth=truth).truth.tolist() == ["+-+"]
    several = explorer.sweep("assouad", d=2, truth=[np.array([1, -1]), "++", None])
    assert several.truth.tolist() == ["+-", "++", ""]
    for bad in ([1, 2, 1], [1, 0, -1], [[1], [1], [1]], [1, 1], []):
        with pytest.raises(explorer.InputError, match="truth cannot be"):
            explorer.exact("assouad", d=3, truth=bad)
