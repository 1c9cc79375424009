"""A step's numbers in words."""

import math
from collections.abc import Mapping
from fractions import Fraction

from explorer.labs.wording import amount, amount_interval, counted, percent, percent_interval
from explorer.models.numbers import write_number
from explorer.models.outcome import Outcome
from explorer.models.proofs.prices import Price, Prices
from explorer.models.proofs.shared import FIXED_TRUTH
from explorer.models.proofs.step import Budget, Ladder, LadderStep, Sides

LOSES = "loses a "
"""A narrow place may leave these words off a factor."""
STANDINGS = {"proved": "proved", "outside": "does not apply"}
_SIGNS = {"<=": "≤", ">=": "≥"}
_MOST_DIGITS = 6


def comparison(step: LadderStep, sides: Sides) -> str:
    """Both sides, with digits enough to tell them apart, and the sign that is true of them."""
    if sides.missing:
        return "no exact value"
    if math.isnan(sides.left):
        return "no bound"
    digits = 3
    while digits < _MOST_DIGITS and not sides.are_equal and len(set(_both(sides, digits))) == 1:
        digits += 1
    left, right = _both(sides, digits)
    holds = sides.satisfy(step.relation)
    if holds is None:
        return f"{left}; no bound"
    if holds:
        return f"{left} {_SIGNS.get(step.relation, step.relation)} {right}"
    return f"{left} {'=' if sides.are_equal else '<' if sides.left < sides.right else '>'} {right}"


def _both(sides: Sides, digits: int) -> tuple[str, str]:
    def written(value: float) -> str:
        if math.isinf(value):
            return "∞" if value > 0 else "−∞"
        if abs(value) < sides.resolution and (value or sides.resolution > 1e-100):
            return "≈0"
        return f"{value:.2e}".replace("+", "") if abs(value) >= 1e10 else amount(value, digits)

    return written(sides.left), written(sides.right)


def verdict(step: LadderStep, sides: Sides) -> str:
    """Nothing where the step is true and of some use."""
    if sides.satisfy(step.relation) is False:
        return "false here"
    return "says nothing here" if step.is_vacuous(sides) else ""


def gap(step: LadderStep, sides: Sides) -> str:
    """How far apart the two sides are."""
    if (words := verdict(step, sides)) or sides.given_away is None:
        return words
    if sides.given_away in (0, 1):
        return "loses all" if sides.given_away else "loses nothing"
    return _loses(1 / (1 - sides.given_away))


def loss(price: Price) -> str:
    """In examples. Nothing where there is no change or no ratio."""
    return "" if price.factor is None or price.factor == 1 else _loses(price.factor)


def _loses(factor: float) -> str:
    if factor < 1.005:
        return "loses almost nothing"
    if factor >= 10**4:
        return f"{LOSES}factor {factor:.0e}".replace("+0", "").replace("+", "")
    return f"{LOSES}factor {amount(factor, 2 if factor >= 1.1 else 3)}"


def stated(price: Price) -> str:
    return f"> {price.stated:,}" if price.is_limit else f"{price.stated:,}"


def goal(budget: Budget) -> str:
    return f"failure chance {write_number(budget.risk)}"


def cost(price: Price, budget: Budget) -> str:
    """What the proof would show if every later step were exact."""
    count = f"{counted(price.stated, 'example')} {'is' if price.stated == 1 else 'are'}"
    if budget.is_upper_bound:
        claim = f"{count} enough"
    else:
        claim = f"{'more than' if price.is_limit else 'at least'} {count} needed"
    lost = f" This step {loss(price)} in examples." if loss(price) else ""
    return f"So far: {claim} for {goal(budget)}.{lost}"


def standing(step: LadderStep) -> str:
    return "outside" if step.outside else "proved"


def summary(ladder: Ladder, prices: Prices | None, sides: Mapping[str, Sides]) -> str:
    """Where the examples go, or else how far the ladder reaches at these settings."""
    numbers = {step.id: number for number, step in enumerate(ladder.steps, 1)}
    vacuous = [
        numbers[step.id]
        for step in ladder.steps
        if step.id in sides and not step.outside and step.is_vacuous(sides[step.id])
        if numbers[step.id] <= numbers[ladder.conclusion]  # Later steps are no part of the bound.
    ]
    empty = f" The bound says nothing at {_steps(vacuous)}." if vacuous else ""
    if ladder.budget and prices and prices.exact is not None and prices.steps:
        last = list(prices.steps.values())[-1]
        text = (
            f"{ladder.budget.who} needs {counted(prices.exact, 'example')} for "
            f"{goal(ladder.budget)} (exact); the proof gives {stated(last)}."
        )
        name, dearest = max(prices.steps.items(), key=lambda pair: pair[1].factor or 0)
        if not empty and last.after and loss(dearest):
            text += f" Step {numbers[name]} loses the most."
        return text + empty
    outside = [numbers[step.id] for step in ladder.steps if step.outside]
    text = _outside(outside) if outside else "Every condition is met."
    return text + empty


def way_in(ladder: Ladder) -> str:
    """Nothing where the settings let the proof reach its conclusion."""
    last = [step.id for step in ladder.steps].index(ladder.conclusion)
    broken = [
        number
        for number, step in enumerate(ladder.steps[: last + 1], 1)
        if step.outside and step.id != FIXED_TRUTH
    ]
    offer = "Press “Worked example” for settings at which every step applies."
    return f"{_outside(broken)} {offer}" if broken else ""


def _outside(numbers: list[int]) -> str:
    return f"These settings are outside the conditions of {_steps(numbers)}."


def use_of_delta(ladder: Ladder, delta: Fraction) -> str:
    """Nothing where the whole ladder is priced at δ."""
    if ladder.budget and ladder.budget.risk == delta:
        return ""
    using = [number for number, step in enumerate(ladder.steps, 1) if r"\delta" in step.latex]
    return f"δ enters only at {_steps(using)}." if using else "No step uses δ."


def _steps(numbers: list[int]) -> str:
    *first, last = numbers
    return f"steps {', '.join(map(str, first))} and {last}" if first else f"step {last}"


def simulated_outcome(outcome: Outcome) -> str:
    """What runs show where there is no exact chance of failing. Empty for an exact outcome."""
    failure, mean = outcome.failure, outcome.mean
    if failure.interval is None or mean.interval is None:
        return ""
    return (
        f"No exact law. In {counted(outcome.runs, 'simulated run')}: "
        f"{percent(failure.value)} fail (95%: {percent_interval(*failure.interval)}), "
        f"mean {amount(mean.value)} ({amount_interval(mean.interval)})."
    )
