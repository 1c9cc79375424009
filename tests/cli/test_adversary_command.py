"""The `adversary` command."""

import math

import pytest


def test_le_cam_against_the_binomial_sum(ask):
    answer = ask("adversary le-cam epsilon=1/10 -m 2 --ties positive --learner erm --learner coin")
    erm, coin = answer["learners"]
    assert (erm["id"], erm["worst_truth"], erm["exhaustive"]) == ("erm", "-", True)
    assert erm["worst_mean"] == pytest.approx(0.2 * (1 - 0.6**2))
    assert [cell["failure"] for cell in erm["cells"]] == pytest.approx([0.64, 0.16])
    assert (coin["id"], coin["worst_mean"]) == ("coin", pytest.approx(0.1))
    assert (answer["floor"], answer["failure_floor"]) == pytest.approx((0.08, 0.4))
    assert answer["floor_applies_to"] == "all"


def test_two_constant_learners_each_meet_their_opposite(ask):
    answer = ask("adversary assouad d=5 -m 9 --learner always:++-+- --learner always:-----")
    assert [each["worst_truth"] for each in answer["learners"]] == ["--+-+", "+++++"]


def test_a_truth_gets_a_column_but_does_not_bind_the_adversary(ask):
    answer = ask("adversary assouad d=5 -m 9 --learner always-positive --truth=-++-+")
    assert {"truth": "-++-+"} in answer["members"]
    assert answer["learners"][0]["worst_truth"] == "-----"


def test_pairs_lists_every_learner_that_applies(ask):
    answer = ask("adversary pairs --ties negative")
    learners = {each["id"]: each for each in answer["learners"]}
    assert "erm" not in learners
    assert (answer["floor_applies_to"], answer["failure_floor"]) == ("proper", None)
    assert learners["memorise"]["worst_mean"] < answer["floor"] < learners["balanced"]["worst_mean"]
    assert not learners["memorise"]["bound_by_floor"]


def test_rare_points_range_over_masses_at_one_threshold(ask):
    answer = ask("adversary rare-points d=10 mass=1/5 -m 80 --learner memorise")
    (memorise,) = answer["learners"]
    assert (memorise["worst_truth"], memorise["worst_mass_exact"]) == (None, "10/81")
    assert memorise["worst_mean"] == answer["floor"] == pytest.approx(10 / 81 * (80 / 81) ** 80)
    for member, cell in zip(answer["members"], memorise["cells"], strict=True):
        mass = member["mass_exact"]
        alone = ask(f"exact rare-points mass={mass} -m 80 --learner memorise --threshold 1/20")
        assert (cell["mean"], cell["failure"]) == (alone["mean"], alone["failure"])


def test_a_law_out_of_reach_is_simulated_and_says_so(ask):
    (row,) = ask("adversary blocks d=10000 epsilon=1/50 -m 1e7 --learner memorise-majority")[
        "learners"
    ]
    low, high = row["worst_mean_interval"]
    assert (row["method"], row["exhaustive"]) == ("simulated", False)
    assert low < row["worst_mean"] < high
    assert "no exact law" in row["why_simulated"]


def test_the_limits(ask):
    answer = ask("adversary assouad d=10000 epsilon=1/1000 -m 1e9 --learner erm")
    tail = math.erfc(2 * 0.002 * math.sqrt(1e5 / 2)) / 2
    assert answer["learners"][0]["worst_mean"] == pytest.approx(0.004 * tail, rel=1e-3)


def test_people_are_told_what_is_only_the_worst_found(command):
    status, out, _ = command("adversary rare-points")
    assert status == 0
    assert "* only the worst found" in out
    assert "finitely many ones" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("assouad --learner erm --learner oracle", "'oracle'"),
        ("assouad --learner erm --learner balanced", "balanced cannot be used on assouad"),
        ("assouad --learner always:+-", "8 signs"),
        ("assouad --seed -1", "seed cannot be"),
        ("rare-points --truth=+", "no truth to fix"),
        ("custom", "custom"),
    ],
)
def test_bad_input(command, line, cause):
    status, out, err = command(f"adversary {line}")
    assert (status, out) == (2, "")
    assert cause in err
