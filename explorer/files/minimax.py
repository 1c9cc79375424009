"""A solved game's learner and prior, as files."""

import pprint
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from explorer.files.disk import read_start
from explorer.files.learner_files import MOST_BYTES
from explorer.files.spreadsheet import safe_csv
from explorer.labs.minimax.words import bracket_text, family_name, learner_name, risk_name, unsolved
from explorer.labs.pictures.table import Value
from explorer.models.errors import InputError, quoted
from explorer.models.minimax.game import as_digits
from explorer.models.minimax.solution import Solution

_HEAD = '"""A learner that PAC Explorer found by solving a game.'
_PRIOR, _LEARNER = ("distribution", "prior", "risk"), ("state", "chance", "answer")
_CODE = '''

def state_of(counts):
    """Samples whose likelihoods are proportional get the same number."""
    seen = [cell for cell, count in enumerate(counts) if count]
    left = [row for row in DISTRIBUTIONS if all(row[2][cell] is not None for cell in seen)]
    logs = [sum(counts[cell] * row[2][cell] for cell in seen) for row in left]
    return sum(row[0] + row[1] * (log - logs[0]) for row, log in zip(left, logs)) % 2**64


@learner
def NAME(sample, setting, rng):
    """It is plain ERM on a sample of another size, or one that its family cannot give."""
    if setting.n_points != len(ROWS[0]):
        raise ValueError(f"It was made for {len(ROWS[0])} points, not {setting.n_points}.")
    counts = [*sample.positives.tolist(), *sample.negatives.tolist()]
    rule = RULE.get(state_of(counts)) if len(sample) == M else None
    if rule is None:
        rows = np.array([[digit == "1" for digit in row] for row in ROWS])
        mistakes = rows @ (sample.negatives - sample.positives)
        return rows[rng.choice(np.flatnonzero(mistakes == mistakes.min()))]
    chances = np.array(list(rule.values()))
    return [digit == "1" for digit in rng.choice(list(rule), p=chances / chances.sum())]
'''


def is_of_a_game(path: Path) -> bool:
    start = read_start(path, 200).decode("utf-8-sig", "replace")
    return start.startswith((_HEAD, ",".join(_PRIOR), ",".join(_LEARNER)))


def writer_for(what: str, path: Path) -> Callable[[Solution], bytes]:
    """`what` is learner or prior."""
    writers = (
        {".py": learner_python, ".csv": learner_csv} if what == "learner" else {".csv": prior_csv}
    )
    if path.suffix.lower() not in writers:
        raise InputError(
            f"The {what} cannot be saved as {quoted(path.name)}. "
            f"The name must end in {' or '.join(writers)}."
        )
    return writers[path.suffix.lower()]


def prior_csv(solution: Solution) -> bytes:
    """A row for each distribution, with each point's weight and P(y = 1)."""
    game, erm = solution.game, solution.erm_risks
    headings = [f"{what} at {x}" for what in ("weight", "P(y=1)") for x in game.table.points]
    rows = (
        [
            name,
            float(solution.prior[index]),
            float(solution.risks[index]),
            None if erm is None else float(erm[index]),
            *(float(weight / each.total) for weight in each.weights),
            *map(float, each.chances),
        ]
        for index, (name, each) in enumerate(game.distributions)
    )
    return safe_csv([*_PRIOR, "risk of ERM", *headings], rows)


def learner_csv(solution: Solution) -> bytes:
    """A row for each state and answer, with one of the state's samples."""
    game = solution.game
    kinds = ("label", "ones seen", "zeros seen")
    headings = [f"{what} at {x}" for what in kinds for x in game.table.points]

    def rows() -> Iterator[list[Value]]:
        for state, counts in enumerate(solution.counts.tolist()):
            for labels, chance in solution.choices(state):
                name = game.name_of(labels) if game.in_class(labels) else "outside the class"
                yield [state + 1, chance, name, *labels.astype(np.int64).tolist(), *counts]

    return safe_csv([*_LEARNER, *headings], rows())


def learner_python(solution: Solution) -> bytes:
    """A file for `--learner` and the Learner menu."""
    game, prints = solution.game, solution.fingerprints
    too_large = InputError(
        f"This learner answers {len(solution.keys):,} kinds of sample, which is too many for a "
        f"Python file of {MOST_BYTES // 10**6} MB. Save it as .csv, or choose a smaller m."
    )
    if 30 * len(solution.keys) > MOST_BYTES:
        raise too_large
    logs = np.where(prints.possible, prints.logs.astype(object), np.array(None)).tolist()
    distributions = zip(prints.marks.tolist(), prints.mixers.tolist(), logs, strict=True)
    rules = (
        (key, {as_digits(labels): round(p, 12) for labels, p in solution.choices(state)})
        for state, key in enumerate(solution.keys.tolist())
    )
    bracket = solution.bracket
    lines = [
        f"{_HEAD}\n\nIt is the {learner_name(solution)} for {game.m} examples. The family: "
        f"{family_name(game)}.\nIts worst {risk_name(game)} is at most {bracket.upper!r};\n"
        f"the value is {bracket_text(bracket)}. {unsolved(solution)}".rstrip(),
        '"""',
        "\nimport numpy as np\n\nfrom explorer import learner\n",
        f"M = {game.m}",
        f"ROWS = {pprint.pformat(list(map(as_digits, game.rows)), compact=True)}",
        "# For each: two random numbers, and the logarithms of its chances modulo 2**64.",
        "DISTRIBUTIONS = [",
        *(f"    {each}," for each in distributions),
        "]\n# For each state: the chance of each labeling.\nRULE = {",
        *(f"    {key}: {rule}," for key, rule in rules),
        "}",
    ]
    code = _CODE.replace("NAME", "optimal" if bracket.closed else "found_so_far")
    data = ("\n".join(lines) + "\n" + code).encode()
    if len(data) > MOST_BYTES:
        raise too_large
    return data
