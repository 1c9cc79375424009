"""The `rates` command."""

import pytest

THEORY = {"realizable": 1, "tsybakov": 1.5, "agnostic": 2, "blocks": 2, "memorise": 1, "proper": 2}


def test_the_default_curves(ask):
    curves = {curve["id"]: curve for curve in ask("rates")["curves"]}
    assert list(curves) == list(THEORY)
    for name, curve in curves.items():
        assert curve["epsilon"] == [1 / 16, 1 / 32, 1 / 64, 1 / 128]
        assert curve["d"] == (1 if name == "blocks" else 8)
        assert curve["exponent"] == pytest.approx(THEORY[name], abs=0.1)
        assert curve["against_d"]["exponent"] == pytest.approx(1, abs=0.1)
    agnostic = curves["agnostic"]
    bounded = zip(agnostic["lower_bound"], agnostic["m"], agnostic["upper_bound"], strict=True)
    assert all(low < m <= high for low, m, high in bounded)


def test_every_curve_can_be_checked_with_exact(ask):
    for curve in ask("rates")["curves"]:
        values = " ".join(f"{name}={value}" for name, value in curve["parameters"][1].items())
        line = f"exact {curve['construction']} {values} --learner {curve['learner']} -m"
        m = curve["m"][1]
        assert ask(f"{line} {m}")["failure"] <= 1 / 4 < ask(f"{line} {m - 1}")["failure"]


def test_the_table_has_the_same_numbers(ask, command):
    status, out, _ = command("rates --a 1/4")
    assert status == 0
    for curve in ask("rates --a 1/4")["curves"]:
        row = next(line.split() for line in out.splitlines() if line.startswith(f" {curve['id']}"))
        assert row[1:6] == [*(f"{m:,}" for m in curve["m"]), f"{curve['exponent']:.2f}"]


@pytest.mark.parametrize(
    ("given", "allowed"),
    [
        ("--d 10000", "1 to 64"),
        ("--delta 1/2", "at most 1/4"),
        ("--epsilon 0", "at least 1/128"),
        ("--a x", "at most 1"),
    ],
)
def test_bad_input_is_explained(command, given, allowed):
    status, out, err = command(f"rates {given}")
    assert (status, out) == (2, "")
    assert given.split()[1] in err and allowed in err
