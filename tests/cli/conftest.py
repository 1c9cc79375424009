import json
import shlex

import pytest

from explorer.cli import main


@pytest.fixture
def command(capsys):
    def run(line):
        status = main(shlex.split(line))
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def ask(command):
    def run(line):
        status, out, err = command(f"{line} --json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run
