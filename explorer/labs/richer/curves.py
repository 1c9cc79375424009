"""Three charts against k: the two errors, where the true one comes from, and how to choose k."""

from collections.abc import Sequence
from functools import partial

from explorer.labs.pictures.axis import Axis, Scale
from explorer.labs.pictures.chart import CURSOR, Chart, Cursor, Mark, Series, Style
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.table import Basis
from explorer.labs.richer.jobs import Mean, Runs
from explorer.labs.richer.scene import RUNS, RicherScene, set_k
from explorer.labs.richer.stripes import errors_in_run
from explorer.labs.wording import at_most, percent
from explorer.models.numbers import write_number
from explorer.models.richer import BATCH, MOST_INTERVALS, SRM_DELTA, Fits

_KS = range(1, MOST_INTERVALS + 1)
_TICKS = tuple((k, str(k)) for k in (1, 2, 3, 5, 10, 20, 30))
_ACROSS = Axis(
    "intervals k", "intervals k (logarithmic)", 1, MOST_INTERVALS, _TICKS, Scale.LOGARITHMIC
)


def _method(runs: Runs | None, *curves: Series) -> str:
    """The bars are mostly thinner than their curve, so the widest is given as a number."""
    widths = [ends[1] - ends[0] for each in curves for ends in each.simulated.values() if ends]
    margin = f", 95%: ± {at_most(50 * max(widths), 1)}%" if widths else ""
    return f"mean of {len(runs or ())} runs{margin}"


def _errors_up_to(top: float, step: int) -> Axis:
    ticks = tuple((each / 100, f"{each}%") for each in range(0, int(100 * top) + 1, step))
    return Axis("error", "", 0, top, ticks)


def _chart(
    scene: RicherScene,
    words: tuple[str, str, str],
    y: Axis,
    series: Sequence[Series],
    progress: float = 1.0,
) -> Chart:
    title, corner, caption = words
    tip = "Click, drag, or use the arrow keys to set k."
    return Chart(
        title=title,
        corner=corner,
        caption=caption,
        x=_ACROSS,
        y=y,
        series=series,
        marks=[Mark("k", x=scene.k, style=Style.PRESENT, id=CURSOR)],
        cursor=Cursor(scene.k, MOST_INTERVALS, tip, lambda k: partial(set_k, k=k)),
        progress=progress,
        given=frozenset({CURSOR, "noise"}),
    )


def _means(scene: RicherScene, part: str, style: Style, means: Sequence[Mean]) -> Series:
    name, result = f"{part} error", None
    if means:
        mean, interval = means[scene.k - 1]
        about = f"mean {name} at k = {scene.k}"
        result = Figure(percent(mean), about, mean, Basis.SIMULATED, interval, of=part)
    return Series(
        name,
        Basis.SIMULATED,
        style,
        [(k, mean) for k, (mean, _) in enumerate(means, 1)],
        simulated={k: interval for k, (_, interval) in enumerate(means, 1)},
        result=result,
        id=part,
    )


def two_errors(scene: RicherScene, runs: Runs | None) -> Chart:
    noise = float(scene.line.noise)
    series = [
        _means(scene, "training", Style.SECOND, runs.training if runs else ()),
        _means(scene, "true", Style.FIRST, runs.true if runs else ()),
        Series(
            "noise",
            Basis.EXACT,
            Style.GUIDE,
            [(1, noise), (MOST_INTERVALS, noise)],
            label=f"noise {percent(noise)}",
        ),
    ]
    words = (
        "Training and true error",
        _method(runs, *series),
        "No classifier's true error is under the noise.",
    )
    return _chart(scene, words, _errors_up_to(0.5, 10), series, len(runs or ()) / RUNS)


def two_causes(scene: RicherScene, runs: Runs | None) -> Chart:
    line = scene.line
    here = line.approximation_error(scene.k)
    approximation = Series(
        "approximation error",
        Basis.EXACT,
        Style.THIRD,
        [(k, line.approximation_error(k)) for k in _KS],
        label="approximation error (exact)",
        result=Figure(percent(float(here)), f"at k = {scene.k}", here, of="approximation"),
        id="approximation",
    )
    estimation = _means(scene, "estimation", Style.FIFTH, runs.estimation if runs else ())
    highest = max(float(y) for each in (approximation, estimation) for _, y in each.points)
    caption = "Approximation: best in the class, less the noise. Estimation: ERM, less that best."
    y = _errors_up_to(0.25, 5) if highest <= 0.25 else _errors_up_to(0.5, 10)
    return _chart(
        scene,
        ("The true error's two causes", _method(runs, estimation), caption),
        y,
        [approximation, estimation],
    )


def srm_choice(scene: RicherScene, fits: Fits) -> int:
    return int(scene.line.chosen(fits.mistakes)[scene.run % BATCH])


def choosing(scene: RicherScene, fits: Fits | None) -> Chart:
    line = scene.line
    errors = [errors_in_run(scene, fits, k) for k in _KS] if fits else []
    training = [(k, error) for k, (error, _) in enumerate(errors, 1)]
    bounds = [(k, error + line.penalty(k)) for k, error in training]
    series = [
        Series("training error", Basis.THIS_RUN, Style.SECOND, training, id="training"),
        Series("plus the penalty", Basis.BOUND, Style.BOUND, bounds, id="bound"),
    ]
    if fits:
        k = srm_choice(scene, fits)
        result = Figure(f"k = {k}", "the k that SRM picks", k, Basis.THIS_RUN, of="srm")
        series.append(
            Series("SRM picks", Basis.BOUND, Style.BEST, [bounds[k - 1]], result=result, id="srm")
        )
    top = next(each for each in (1.5, 2, 4) if line.penalty(MOST_INTERVALS) + 0.25 <= each)
    caption = (
        f"The sum bounds the true error, except with chance {write_number(SRM_DELTA)}. "
        "SRM picks its least."
    )
    words = "Structural risk minimisation (SRM)", f"run {scene.run + 1}", caption
    return _chart(scene, words, _errors_up_to(top, 50 if top < 4 else 100), series)
