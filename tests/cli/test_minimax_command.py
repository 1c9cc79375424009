import csv

import numpy as np
import psutil
import pytest

import explorer
from explorer.worker import apart
from tests.naive_game import thresholds

ROWS = thresholds(4).matrix


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("h.csv", ROWS, "%d", ",", header="x1,x2,x3,x4", comments="")
    for name, chance in (("a", "0.25"), ("b", "0.75")):
        (tmp_path / f"{name}.csv").write_text(
            f"point,weight,P(y=1)\nx4,1,{chance}\nx1,0,0\nx2,0,0\nx3,0,0\n", "utf-8"
        )
    return tmp_path


def test_the_command_and_the_verb_agree(ask):
    told = ask("minimax h.csv -m 4 --family noisy --margin 1/4 --goal 0.11 --sample x1=1*3,x4=0")
    sample = [(0, 1), (0, True), ("x1", 1), (3, 0)]
    result = explorer.minimax(ROWS, m=4, family="noisy", margin=0.25, goal=0.11, sample=sample)
    assert told == result.to_dict()
    assert told["lower"] == pytest.approx(0.10303093405330913) == max(told["risks"])
    assert told["erm"] == pytest.approx(0.1125, abs=1e-4)
    assert told["curves"][-1]["bounds"]["best-ties"] == pytest.approx([0.1036] * 2, abs=1e-4)
    assert told["needed"]["best"] == [4, 4] and told["needed"]["erm"] == [5, None]
    assert told["answers"]["sample"] == "x1=1*3, x4=0"
    assert told["differs"]["optimal"] != told["differs"]["erm"]


def test_your_own_distributions_and_marginals(ask):
    """Two coins: three tosses mislead with chance 5/32, at a cost of ½."""
    told = ask("minimax h.csv -m 3 --distribution a.csv --distribution b.csv")
    assert told["upper"] == pytest.approx(5 / 64) and told["distributions"] == ["a.csv", "b.csv"]
    told = ask("minimax h.csv -m 3 --family noisy --marginal 0,0,0,1")
    assert told["upper"] == pytest.approx(5 / 64)
    coins = [[(1, 0.25)], [(1, 0.75)]]
    assert explorer.minimax([[0], [1]], m=3, distribution=coins).upper == pytest.approx(5 / 64)
    both = explorer.minimax(ROWS, m=2, marginal=[(1, 1, 1, 1), "0,0,0,1"])
    assert len(both.prior) == 10 and both.upper == pytest.approx(explorer.minimax(ROWS, m=2).upper)


def test_the_saved_learner_runs_and_lands_on_the_value(ask, folder):
    game = "minimax h.csv -m 3 --family deterministic --improper"
    told = ask(f"{game} --save-learner best.py --save-prior prior.csv")
    low, high = ask(f"{game} --learner best.py --trials 4000")["runs"]["interval"]
    assert low < told["upper"] < high < np.dot(told["prior"], told["erm_risks"])
    with (folder / "prior.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["prior"]) for row in csv.DictReader(file)] == told["prior"]
    ask(f"{game} --save-learner prior.csv")
    with (folder / "prior.csv").open(encoding="utf-8-sig") as file:
        assert sum(float(row["chance"]) for row in csv.DictReader(file)) == pytest.approx(64)


def test_after_a_time_out_nothing_is_called_the_best(command, folder):
    game = "minimax h.csv -m 4 --family noisy --seconds 0"
    _, out, _ = command(f"{game} --trials 10 --save-learner found.py")
    assert "these are bounds" in out and "for this family" in out
    for text in (out, (folder / "found.py").read_text("utf-8")):
        assert "Time ran out" in text and "learner found so far" in text
        assert not any(each in text for each in ("hardest", "optimal", "the best learner"))


def test_a_learner_that_beats_the_value_is_said_to_have_left_the_class(command, ask, folder):
    """Each row is wholly wrong for the other, and 0 everywhere is half wrong for both."""
    (folder / "no.py").write_text(
        "from explorer import learner\n@learner\ndef no(s, t, r): return [False] * 2"
    )
    np.savetxt("two.csv", np.eye(2), "%d", ",", header="x1,x2", comments="")
    game = "minimax two.csv -m 0 --threshold 1/2 --trials 50 --learner"
    told = ask(f"{game} no.py")
    assert (told["upper"], told["runs"]["risk"], told["runs"]["outside"]) == (0.5, 0, 50)
    assert "left the class in 50 of 50 runs" in command(f"{game} no.py")[1]
    assert "left the class" not in command(f"{game} erm")[1]


def test_a_sample_names_its_rows_in_the_learners_table(ask, folder):
    told = ask("minimax h.csv -m 3 --sample x1=0*2,x4=1 --save-learner best.csv")["answers"]
    with (folder / "best.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if int(row["state"]) == told["state"]]
    assert [row["answer"] for row in rows] == [each["hypothesis"] for each in told["optimal"]]
    assert int(rows[0]["zeros seen at x1"]) and int(rows[0]["ones seen at x4"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-m 1001", "too large"),
        ("-m 900 --family noisy", "would work"),
        ("-m 2 --margin 0.1", "only for the family noisy"),
        ("-m 2 --family noisy --distribution a.csv", "cannot go with --family"),
        ("-m 2 --marginal 1,2", "needs 4 weights"),
        ("-m 2 --marginal 0,0,0,0", "not all 0"),
        ("-m 2 --sample x1=1", "has 1 example"),
        ("-m 2 --sample x9=1*2", "no point 'x9'. It has x1, x2, x3, x4."),
        ("-m 2 --sample x1=2,x2=1", "cannot be read at 'x1=2"),
        ("-m 2 --sample x1=1,x1=0", "No distribution"),
        ("-m 2 --save-learner best.txt", "must end in .py or .csv"),
        ("-m 2 --save-prior h.csv", "--force"),
        ("-m 2 --save-prior p.csv --save-learner p.csv", "share a file"),
    ],
)
def test_bad_input_is_refused_with_its_cause(command, words, cause):
    status, out, err = command(f"minimax h.csv {words}")
    assert (status, out) == (2, "") and cause in err


def test_stopping_ends_the_solvers_process():
    explorer.minimax(ROWS, m=1)
    pid = apart._idle[-1].popen.pid

    def stop(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        explorer.minimax(ROWS, m=24, family="noisy", progress=stop)
    assert not psutil.pid_exists(pid)
    assert explorer.minimax(ROWS, m=1).solved
