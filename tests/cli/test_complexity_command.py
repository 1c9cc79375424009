import pytest


@pytest.mark.parametrize(
    ("line", "m"),
    [
        ("le-cam epsilon=1/10 --delta 1/100", 133),
        ("le-cam epsilon=1/20 --delta 1/100", 539),
        ("assouad d=8 epsilon=1/10 --delta 1/4", 31),
        ("assouad d=100 epsilon=1/20 --delta 1/4", 1409),
        ("pairs d=100 epsilon=1/10 --learner balanced --delta 1/32", 2080),
        ("pairs d=100 epsilon=1/10 --learner erm --delta 1/32", 3485),
    ],
)
def test_known_sample_sizes(ask, line, m):
    answer = ask(f"complexity {line}")
    assert (answer["m"], answer["method"], answer["reason"]) == (m, "exact", None)
    assert answer["checked_to"] >= m


def test_the_theorems_figure_stands_beside_the_answer(command, ask):
    line = "complexity le-cam epsilon=1/20 --delta 1/100"
    status, out, _ = command(line)
    assert status == 0 and "539 (exact)" in out and "m ≤ 91" in out
    assert ask(line)["ruled_out"] == {"source": "Lemma 1", "m": 91, "reason": None}
    assert ask(f"{line} --worst margin")["m"] == 2163


def test_the_threshold_counts_even_when_it_is_zero(ask):
    line = "complexity rare-points d=1 mass=1/2 --delta 1/8 --threshold"
    assert [ask(f"{line} {threshold}")["m"] for threshold in ("0", "1/2")] == [3, 0]


@pytest.mark.parametrize(
    "line", ["le-cam --learner coin", "le-cam epsilon=1e-6", "assouad --threshold=-1/10"]
)
def test_no_answer_comes_with_a_reason(ask, command, line):
    answer = ask(f"complexity {line}")
    assert answer["m"] is None and answer["reason"] in command(f"complexity {line}")[1]


def test_a_custom_class_is_answered_without_a_theorem(ask):
    answer = ask("complexity custom --learner memorise --threshold 1/2 --delta 1/2")
    assert answer["m"] is not None and answer["ruled_out"] is None


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("le-cam --delta 1", "delta cannot be '1'"),
        ("le-cam --delta 0", "delta cannot be '0'"),
        ("le-cam -m 5", "-m 5"),
        ("le-cam --worst mass", "It must be margin"),
        ("custom --worst margin", "Leave it out"),
        ("le-cam --learner erm --learner coin", "one learner"),
    ],
)
def test_bad_input_gets_one_message(command, line, named):
    status, out, err = command(f"complexity {line}")
    assert (status, out) == (2, "") and named in err


def test_a_need_against_the_worst_found_is_only_a_lower_bound(command, ask):
    line = "complexity le-cam epsilon=1/20 --delta 1/100"
    assert "at least 2,163 (the worst found)" in command(f"{line} --worst margin")[1]
    assert ask(f"{line} --worst margin")["at_least"] and not ask(line)["at_least"]


def test_a_theorem_is_cited_with_its_limits(command):
    assert "for proper learners only" in command("complexity pairs --learner memorise")[1]
    assert "proper" not in command("complexity blocks")[1]
    assert "rules out only m = 0" in command("complexity assouad")[1]
