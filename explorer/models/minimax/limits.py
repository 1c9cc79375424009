"""How many examples a game can have. It is foretold, so that a refusal needs no long count."""

from collections.abc import Sequence

from explorer.models.minimax.game import Game, TooLarge

MOST_STATES, MOST_ENTRIES, MOST_PRODUCTS = 250_000, 7_000_000, 2 * 10**9
"""Of states; of states times distributions or answers; and of states times both."""
LEEWAY = 2
"""A game that was foretold to fit may have this many times the most states."""
_MOST_MOVES = 12_000_000
"""States times cells, summed over the examples."""
_MOVES_TO_SEE, _MOVES_FOR_THE_THIRD = 400_000, 2_400_000


def most_states(game: Game) -> int:
    choices, answers = len(game.cells), game.n if game.by_point else len(game.answers)
    return min(
        MOST_STATES,
        MOST_ENTRIES // max(choices, answers, len(game.rows)),
        MOST_PRODUCTS // (choices * answers),
    )


def seen_enough(m: int, moves: int) -> bool:
    """Whether to stop counting at m, if the next example would bring the work to `moves`."""
    # Classes like thresholds stop growing after two examples, which only the third shows.
    return m >= 2 and moves > (_MOVES_FOR_THE_THIRD if m == 2 else _MOVES_TO_SEE)


def foretold_reach(sizes: Sequence[int], cells: int, most: int, wanted: int) -> int:
    """The largest m up to `wanted` that fits, from the numbers of states at m = 0, 1, 2, …

    Vectors of k counts grow by the share (k − 1)/m, whose inverse is a line in m. Merging
    mostly bends that line upwards, so following it straight tends to err on the large side.
    """
    m, size, moves = len(sizes) - 1, float(sizes[-1]), float(cells * sum(sizes[:-1]))
    before, last = (sizes[each] / sizes[each - 1] - 1 for each in (-2, -1))
    inverse = 1 / last if last > 0 else float("inf")
    step = max(0, inverse - 1 / before) if before > 0 else 0
    while m < wanted:
        moves += cells * size
        inverse += step
        size *= 1 + 1 / inverse
        if size > most or moves > _MOST_MOVES:
            break
        m += 1
    return m


def refusal(game: Game, m: int) -> TooLarge:
    return TooLarge(
        f"This game is too large: with m = {game.m:,} the learner has too many different "
        f"samples to answer. m = {m:,} would work, and fewer points allow more.",
        m,
    )
