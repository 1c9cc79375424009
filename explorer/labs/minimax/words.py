"""How the lab and the command speak of a game."""

from explorer.labs.pictures.axis import Axis, linear
from explorer.labs.pictures.ticks import round_up
from explorer.labs.wording import amount, at_least, at_most, counted, hypotheses, percent
from explorer.models.minimax.comparison import LEARNERS
from explorer.models.minimax.game import FAMILIES, Game, write_marginal
from explorer.models.minimax.solution import Bracket, Solution
from explorer.models.numbers import write_number

SCOPE = "This value is for this family. The value over all distributions is at least as large."
_ROUNDING, _MOST_WEIGHTS = 1e-13, 8


def risk_name(game: Game) -> str:
    if game.threshold is None:
        return "mean excess error"
    return f"chance of an excess above {write_number(game.threshold)}"


def best_name(game: Game) -> str:
    return LEARNERS["proper" if game.proper else "best"]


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
    low = -round_up(-least * 1.1, finely=True) if least < -_ROUNDING else 0
    high = round_up(most * 1.05, finely=True) if most > _ROUNDING else -low / 4 or 0.1
    return linear(risk_name(game), low, high, ticks)


def risk_text(risk: float, digits: int = 3) -> str:
    return amount(risk if abs(risk) > _ROUNDING else 0, digits)


def bracket_text(bracket: Bracket, digits: int = 3) -> str:
    """One number if the certificates agree on its digits, and otherwise both."""
    lower, upper = bracket.lower, bracket.upper
    if 0 < lower <= upper <= _ROUNDING:
        return f"under {amount(_ROUNDING)}"
    if upper - lower <= max(_ROUNDING, abs(upper) * 10.0 ** -(digits + 2)):
        return risk_text(upper, digits)
    return f"{at_least(lower, digits)} to {at_most(upper, digits)}"


def needed_text(low: int, high: int | None) -> str:
    if high is None:
        return f"at least {low:,}" if low else "not known"
    return f"{high:,}" if low == high else f"{low:,} to {high:,}"
