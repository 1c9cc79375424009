import pytest

from tests.cli.conftest import ask, command  # noqa: F401

LEARNERS = """
import pathlib, time
from explorer import learner

@learner
def majority(sample, setting, rng):
    lead = sample.positives - sample.negatives
    return (lead > 0) | ((lead == 0) & (rng.random(len(lead)) < 0.5))

@learner
def fragile(sample, setting, rng):
    if setting.m == 2 and setting.n_points < 3 and sample.positives[0] == 2:
        raise ValueError(f"at {rng.integers(10**9)}\\n=on two lines")
    return sample.positives > sample.negatives

@learner
def stuck(sample, setting, rng):
    if setting.m == 4:
        pathlib.Path("stuck").touch()
        time.sleep(1000)
    return sample.positives > sample.negatives
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(LEARNERS)
    return tmp_path
