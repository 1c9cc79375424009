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


def test_the_words_say_what_the_number_is(command):
    _, out, _ = command("minimax h.csv -m 4 --family noisy --seconds 0")
    assert "these are bounds" in out and "for this family" in out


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
        ("-m 2 --sample x9=1*2", "cannot be read at 'x9"),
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
