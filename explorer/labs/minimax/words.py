"""How the lab and the command speak of a game."""

from explorer.labs.pictures.axis import Axis, linear
from explorer.labs.pictures.ticks import round_up
from explorer.labs.wording import amount, at_least, at_most, counted, hypotheses, percent
from explorer.models.minimax.bracket import TINY, Bracket
from explorer.models.minimax.comparison import LEARNERS
from explorer.models.minimax.game import FAMILIES, Game, write_marginal
from explorer.models.minimax.solution import Solution
from explorer.models.numbers import write_number

SCOPE = "This value is for this family. The value over all distributions is at least as large."
_MOST_WEIGHTS = 8


def risk_name(game: Game) -> str:
    if game.threshold is None:
        return "mean excess error"
    return f"chance of an excess above {write_number(game.threshold)}"


def best_name(game: Game) -> str:
    return LEARNERS["proper" if game.proper else "best"]


def learner_name(found: Solution) -> str:
    """It is the best only once the certificates meet."""
    return best_name(found.game) if found.bracket.closed else short_name(found)


def short_name(found: Solution) -> str:
    return "best learner" if found.bracket.closed else "learner found so far"


def prior_name(found: Solution) -> str:
    return "hardest prior" if found.bracket.closed else "prior found so far"


def unsolved(found: Solution) -> str:
    """Why the certificates did not meet, if they did not."""
    if found.bracket.closed:
        return ""
    cause = "Time ran out" if found.timed_out else "The solver's precision ran out"
    return f"{cause}: a better learner or a harder prior may exist."


def left_the_class(outside: int, runs: int) -> str:
    return (
        f"The learner left the class in {outside:,} of {counted(runs, 'run')}. This value binds "
        "only learners that stay in it."
    )


def family_name(game: Game) -> str:
    name = FAMILIES.get(game.family, "a list of distributions")
    name += f" (γ = {write_number(game.margin)})" if game.family == "noisy" else ""
    return name + (f", {len(game.marginals)} marginals" if len(game.marginals) > 1 else "")


def about(game: Game) -> str:
    size = f"{hypotheses(len(game.rows))} on {counted(game.n, 'point')}"
    return f"{size}; {family_name(game)}; m = {game.m:,}. Risk is the {risk_name(game)}."


def marginals_used(found: Solution) -> str:
    """A further sentence, where the adversary had a choice of them."""
    if len(marginals := found.game.marginals) < 2:
        return ""
    shares = found.prior.reshape(len(marginals), -1).sum(axis=1)
    most = int(shares.round(9).argmax())
    weights = f" ({write_marginal(marginals[most])})" if found.game.n <= _MOST_WEIGHTS else ""
    return f" It gives {percent(round(shares[most], 9))} to marginal {most + 1}{weights}."


def risk_axis(game: Game, risks: list[float], ticks: int = 5) -> Axis:
    """From 0, or from below it where a learner beats the class."""
    least, most = min(risks), max(risks)
    low = -round_up(-least * 1.1, finely=True) if least < -TINY else 0
    high = round_up(most * 1.05, finely=True) if most > TINY else -low / 4 or 0.1
    return linear(risk_name(game), low, high, ticks)


def risk_text(risk: float, digits: int = 3) -> str:
    return f"under {amount(TINY)}" if 0 < risk <= TINY else amount(risk, digits)


def digits_apart(one: float, other: float) -> int:
    """Enough to show that two risks differ."""
    return next((each for each in range(3, 9) if amount(one, each) != amount(other, each)), 9)


def bracket_text(bracket: Bracket, digits: int = 3) -> str:
    """One number if the certificates meet, and otherwise both."""
    lower, upper = bracket.lower, bracket.upper
    if bracket.closed and 0 < bracket.noise >= abs(upper) * 10.0**-digits:
        return "0 (rounded)" if abs(upper) <= bracket.noise else f"about {amount(upper, 1)}"
    if bracket.closed or 0 <= lower <= upper <= TINY:
        return risk_text(upper, digits)
    return f"{at_least(lower, digits)} to {at_most(upper, digits)}"


def needed_text(low: int, high: int | None) -> str:
    if high is None:
        return f"at least {low:,}" if low else "not known"
    return f"{high:,}" if low == high else f"{low:,} to {high:,}"
