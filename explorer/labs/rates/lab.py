"""The Rates lab."""

from dataclasses import replace

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Button, Control, Number
from explorer.labs.quantity import UNKNOWN, Quantities, Quantity, computed
from explorer.labs.rates.plots import against_d, against_epsilon, exponent_text
from explorer.labs.rates.scene import RatesScene
from explorer.labs.rates.table_one import table_one
from explorer.labs.wording import counted
from explorer.models.numbers import write_number
from explorer.models.rates.bounds import theorem_lower_bound
from explorer.models.rates.curves import Rates, compute_rates, plan
from explorer.models.rates.regimes import REGIMES, SETTINGS, RateSettings
from explorer.models.theory.bounds import erm_upper_bound
from explorer.worker.jobs import Job, Monitor, Pending, Results, as_job, partial_of


@as_job
def rates_job(settings: RateSettings, monitor: Monitor) -> Rates:
    return compute_rates(settings, monitor, monitor.publish)


class RatesLab(Lab[RatesScene]):
    def opening_scene(self) -> RatesScene:
        return RatesScene()

    def controls(self, scene: RatesScene) -> tuple[Control, ...]:
        tip = "Draw Theorem 1 and ERM's upper bound around the agnostic curve."
        return (
            *(Number.of_field(parameter, scene) for parameter in SETTINGS),
            Button("Bounds", tip, _toggle_bounds, checked=scene.bounds),
        )

    def quantities(self, scene: RatesScene) -> Quantities:
        def slope(regime: str, against_d: bool) -> Quantity:
            def write(rates: Rates) -> str:
                curves = rates.by_d if against_d else rates.by_epsilon
                return exponent_text(next(c for c in curves if c.regime.id == regime)) or UNKNOWN

            about = f"The fitted exponent of {'d' if against_d else '1/ε'} on the curve {regime}"
            return computed(about, lambda: rates_job(scene.settings()), write)

        return {
            **{f"exponent.{regime}": slope(regime, False) for regime in REGIMES},
            **{f"d-exponent.{regime}": slope(regime, True) for regime in REGIMES},
        }

    def jobs(self, scene: RatesScene) -> list[Job[object]]:
        return [rates_job(scene.settings())]

    def compose(self, scene: RatesScene, results: Results) -> Frame:
        answer = results(rates_job(scene.settings()))
        rates = partial_of(answer) or plan(scene.settings())
        pictures = (against_epsilon(rates, scene.bounds), table_one(rates), against_d(rates))
        if isinstance(answer, Rates):
            first = _answer(rates)
        else:
            state = "Computing" if isinstance(answer, Pending) else "Stopped"
            first = f"{state}: {rates.done} of {len(rates.points)} points are done."
        return Frame.of(scene, pictures, f"{first}\n{_enclosure(rates)}".strip(), [answer])


def _toggle_bounds(scene: RatesScene) -> RatesScene:
    return replace(scene, bounds=not scene.bounds)


def _answer(rates: Rates) -> str:
    fitted = {curve.regime.id: exponent_text(curve) or "unknown" for curve in rates.by_epsilon}
    return (
        f"Fixed labels have no one rate: the exponent is {fitted['memorise']} for memorising, "
        f"{fitted['blocks']} for hidden majority, {fitted['proper']} for proper learning."
    )


def _enclosure(rates: Rates) -> str:
    found = next(curve for curve in rates.by_epsilon if curve.regime.id == "agnostic").found
    if not found:
        return ""
    point, m = found[-1]
    assert point.needed is not None
    settings = point.d, point.epsilon, rates.settings.delta
    return (
        f"Agnostic, ε = {write_number(point.epsilon)}: ERM needs {counted(m, 'example')} "
        f"({point.needed.method}). The bounds say more than "
        f"{int(theorem_lower_bound(*settings)):,} and at most {erm_upper_bound(*settings):,}."
    )


LAB = RatesLab(
    id=RatesScene.lab,
    manual="rates.md",
    title="Rates",
    question="Does halving the error take twice the examples, or four times?",
    statement=Statement(
        "The examples needed grow like",
        r"m \approx C\, d/\varepsilon^{\,\alpha}, \quad 1 \le \alpha \le 2",
        "m is about a constant times d over ε to the power α, with α from 1 to 2",
        "Ben-David and Urner, Table 1",
    ),
)
