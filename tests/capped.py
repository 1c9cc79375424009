"""Run commands and API calls in a process that cannot grow, as `python -m tests.capped`.

Standard input is a JSON list of them. Each gives one line of JSON: its status and its message.
"""

import contextlib
import io
import json
import resource
import shlex
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np

import explorer
from explorer.cli import main

MOST_BYTES = 1500 * 2**20
NAMES = {"explorer": explorer, "np": np, "Decimal": Decimal, "Fraction": Fraction}


def outcome(line):
    said = io.StringIO()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(said):
        if not line.startswith("explorer."):
            return main(shlex.split(line)), said.getvalue()
        try:
            eval(line, NAMES)
        except (explorer.InputError, explorer.NoExactLaw) as error:
            return 2, str(error)
    return 0, said.getvalue()


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    for line in json.load(sys.stdin):
        print(json.dumps(outcome(line)), flush=True)
