"""The game's solver against one programme over every sample, in processor time."""

import time

from timing import report, verdict, written

from explorer.models.finite.families import FAMILIES
from explorer.models.minimax.game import Game
from explorer.models.minimax.solving import solve
from tests import naive_game

SIZES = (
    ("intervals", "realizable", 8, 8),
    ("intervals", "realizable", 10, 10),
    ("thresholds", "realizable", 32, 32),
    ("thresholds", "noisy", 6, 10),
    ("thresholds", "noisy", 4, 24),
    ("thresholds", "deterministic", 7, 8),
    ("thresholds", "deterministic", 8, 8),
)
RACES = (
    ("intervals", "realizable", 7, 7),
    ("thresholds", "noisy", 4, 13),
    ("thresholds", "noisy", 8, 6),
    ("thresholds", "deterministic", 6, 9),
    ("thresholds", "deterministic", 7, 6),
)


def game_of(shapes: str, family: str, n: int, m: int) -> Game:
    return Game(FAMILIES[shapes].build({"n": n}), family, m)


def main() -> None:
    solve(game_of("thresholds", "noisy", 2, 2), 60)
    for size in (*SIZES, *RACES):
        name = "minimax: {}, {}, n = {}, m = {}".format(*size)
        start = time.process_time()
        bracket = solve(game_of(*size), 300).bracket
        taken = time.process_time() - start
        if size in SIZES:
            print(f"{name:58}{written(taken):>12}", verdict("solved", bracket.closed), sep="")
            continue
        start = time.process_time()
        value = naive_game.value(game_of(*size))
        naive = time.process_time() - start
        assert abs(value - bracket.upper) < 1e-5, (value, bracket)
        report(f"{name}: naive", naive, "the solver", taken, at_least=100 if naive >= 10 else None)


if __name__ == "__main__":
    main()
