"""The examples in the manual and in the docstrings."""

import doctest
from pathlib import Path

import pytest

import explorer

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
DOCUMENTED = {"explorer": explorer} | {name: getattr(explorer, name) for name in explorer.__all__}


def failures_in(text, name):
    examples = doctest.DocTestParser().get_doctest(text, {"explorer": explorer}, name, name, 0)
    report = []
    # Left to itself, doctest takes pytest's -v for its own and reports what passes too.
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    outcome = runner.run(examples, out=report.append)
    assert outcome.attempted
    return "".join(report)


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not (report := failures_in(MANUAL.read_text(encoding="utf-8"), MANUAL.name)), report


@pytest.mark.parametrize("name", [name for name, it in DOCUMENTED.items() if ">>>" in it.__doc__])
def test_a_docstring(name):
    assert not (report := failures_in(DOCUMENTED[name].__doc__, name)), report
