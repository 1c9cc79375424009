"""The Class inspector."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Control, Number, Options
from explorer.labs.inspector import edits as table_edits
from explorer.labs.inspector.findings import MEANINGS, Answers, Facts, facts, rademacher_fact
from explorer.labs.inspector.matrix import matrix
from explorer.labs.inspector.quantities import of_table
from explorer.labs.inspector.scene import InspectorScene
from explorer.labs.lecture_keys import LectureKeys
from explorer.labs.pictures.axis import linear
from explorer.labs.pictures.chart import Chart, Series, Spot, Style, present
from explorer.labs.pictures.growth import growth_curves
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.side_by_side import SideBySide
from explorer.labs.pictures.table import Basis
from explorer.labs.pictures.ticks import round_up
from explorer.labs.quantity import Quantities
from explorer.models.finite.consequences import consequences
from explorer.models.finite.families import FAMILIES, PSEUDO_SIMPLE_EXAMPLE
from explorer.models.finite.findings import BoundedCount, Inspection
from explorer.models.finite.hard_cases import hard_cases
from explorer.models.finite.inspection import inspect_class
from explorer.models.finite.rademacher import Rademacher, rademacher
from explorer.models.finite.tables import FiniteClass
from explorer.worker.jobs import Job, Monitor, Pending, Results, as_job, partial_of

_OWN_CLASS = "own"
_LIT = {
    "vc_dimension": "Lit: a shattered set, and a row for each labeling.",
    "diameter": "Lit: the two farthest rows, and where they differ.",
    "disagreement": "Lit: the points where some two rows differ.",
    "simple": "Lit: the disagreement set, which a simple class shatters.",
    "unshattered": "Lit: an unshattered set, and the labelings it has.",
    "growth": "Lit: the points with the most labelings, a row each.",
}
_ALL_LIT = {
    "vc_dimension": "Every labeling of these points has its row.",
    "diameter": "The two rows differ on every point.",
    "disagreement": "On every point, some two rows differ.",
    "simple": "Rows differ on every point, so a simple class shatters them all.",
    "unshattered": "Some labeling of these points has no row.",
    "growth": "Each row is another labeling of these points.",
}
"""Where the witness is the whole table, nothing stands out as lit."""


@as_job
def _inspection_job(table: FiniteClass, monitor: Monitor) -> Inspection:
    return inspect_class(table, checkpoint=monitor, on_progress=monitor.publish)


@as_job
def _rademacher_job(table: FiniteClass, monitor: Monitor) -> Rademacher:
    return rademacher(table.matrix, monitor)


class InspectorLab(Lab[InspectorScene]):
    def opening_scene(self) -> InspectorScene:
        return table_edits.from_family("at-most-d-ones", {"n": 4, "d": 2})

    def stage_controls(self, scene: InspectorScene) -> tuple[Control, ...]:
        choices = tuple((family.id, family.title) for family in FAMILIES.values())
        if scene.family is None:
            choices = ((_OWN_CLASS, "Your class"), *choices)
        tip, chosen = "A class to start from.", scene.family or _OWN_CLASS
        return (
            Options("Family", tip, choices, chosen, _set_family),
            *(
                Number(each, dict(scene.values)[each.name], partial(_set_value, each.name))
                for each in (FAMILIES[scene.family].parameters if scene.family else ())
            ),
        )

    def numbers(self, scene: InspectorScene) -> dict[str, Fraction | int]:
        return dict(scene.values)

    def describe(self, scene: InspectorScene) -> list[str]:
        if scene.family is None:
            return ["your class"]
        return [FAMILIES[scene.family].title, *(f"{name} = {n:,}" for name, n in scene.values)]

    def quantities(self, scene: InspectorScene) -> Quantities:
        return of_table(scene, _inspection_job(scene.table), _rademacher_job(scene.table))

    def from_lecture(self, scene: InspectorScene, keys: LectureKeys) -> InspectorScene:
        return table_edits.light(scene, keys.take("lit", scene.lit))

    def jobs(self, scene: InspectorScene) -> list[Job[object]]:
        return [_rademacher_job(scene.table), _inspection_job(scene.table)]

    def compose(self, scene: InspectorScene, results: Results) -> Frame:
        answer = results(_inspection_job(scene.table))
        found, searching = partial_of(answer), isinstance(answer, Pending)
        if found is None:
            waiting = "The search has started." if searching else "The search was stopped."
            blank = [
                Facts(title=title, caption=waiting, facts=(), progress=0 if searching else 1)
                for title in ("What it is like", "Growth", "What follows")
            ]
            return Frame.of(scene, (_matrix(scene, None), *blank), "", [answer])

        growth_at = min(scene.growth_at, len(found.growth) - 1)
        witness = _witness(found, scene.lit, growth_at)
        cases = hard_cases(scene.table, found)
        if found.exact and (growth_at < 0 or found.growth[growth_at].exact):
            status = "The counts are exact."
        else:
            cause = "goes on" if searching else "was cut short"
            status = f"The search {cause}: a range is a pair of bounds."
        grows = scene.family is not None and not FAMILIES[scene.family].diameter_is_bounded
        rows = facts(scene.table, found, scene.lit, growth_at)
        of_signs = results(_rademacher_job(scene.table))
        if fit := partial_of(of_signs):
            rows += (rademacher_fact(fit),)
        pictures = (
            _matrix(scene, witness),
            Facts(
                title="What it is like",
                caption=status,
                hint="Click a line to see why.",
                corner=f"{found.hypotheses:,} distinct rows",
                facts=rows,
                progress=min(0.99, found.progress) if searching else 1.0,
            ).explained({each.id: MEANINGS[each.id] for each in rows if each.lit}),
            _curves(scene, found, growth_at),
            Answers(
                title="What follows for this class, with fixed labels",
                answers=consequences(found, grows),
            ),
        )
        missing = [f"{case.title}: {case.unavailable}" for case in cases if case.unavailable]
        summary = (
            f"This class has VC dimension {found.vc_dimension} and diameter {found.diameter}, "
            f"and is {'simple' if found.simple else 'not simple'}."
        )
        sentence = " ".join([summary, *missing]) if len(missing) < 3 else " ".join(missing)
        if scene.lit == "simple":
            sentence = PSEUDO_SIMPLE_EXAMPLE
        shattered = scene.table.part(found.vc_dimension.rows, found.vc_dimension.columns)
        return Frame.of(scene, pictures, sentence, [answer, of_signs], (cases, shattered))


def _set_family(scene: InspectorScene, name: object) -> InspectorScene:
    return scene if name == _OWN_CLASS else table_edits.set_family(scene, str(name))


def _set_value(name: str, scene: InspectorScene, value: object) -> InspectorScene:
    return table_edits.set_family_value(scene, name, value)


def _matrix(scene: InspectorScene, witness: BoundedCount | None) -> Picture:
    picture = matrix(scene.table, witness, _LIT[scene.lit] if witness else "")
    if witness and len(witness.columns) == len(scene.table.points) and picture.lit_rows.all():
        picture = matrix(scene.table, witness, _ALL_LIT[scene.lit])
    values = (f"{name} = {value:,}" for name, value in scene.values)
    return replace(
        picture,
        title=", ".join([FAMILIES[scene.family].title, *values]) if scene.family else "Your class",
        hint=picture.hint if scene.table.matrix.size <= table_edits.MOST_ENTRIES_TO_EDIT else "",
    )


def _witness(found: Inspection, lit: str, growth_at: int) -> BoundedCount | None:
    if lit == "growth":
        return found.growth[growth_at] if found.growth else None
    witness: BoundedCount | None = getattr(found, "disagreement" if lit == "simple" else lit)
    return witness


def _curves(scene: InspectorScene, found: Inspection, growth_at: int) -> Picture:
    counts = [(n, finding.low, finding.exact) for n, finding in enumerate(found.growth)]
    growth = growth_curves(counts, max(2, len(counts) - 1), found.vc_dimension.high, "this class")
    light = partial(table_edits.light, finding="growth")
    growth = replace(
        growth,
        title="Growth function",
        caption="The most labelings of any n points, on a logarithmic scale.",
        hint="Click an n.",
        marks=[present(growth_at)] if scene.lit == "growth" else [],
        spots=[replace(each, opens=partial(light, growth_at=int(each.x))) for each in growth.spots],
    )
    if scene.family is None:
        return growth
    family, values = FAMILIES[scene.family], dict(scene.values)
    diameters = list(family.diameters(values))
    top = round_up(max(4, *(d for _, d in diameters)) * 1.1, finely=True)
    diameter = Chart(
        title="Diameter: " + ("bounded" if family.diameter_is_bounded else "grows without end"),
        plain_title="Diameter",
        x=linear("domain size n", 0, max(diameters)[0] * 1.04, label="domain size n", step=1),
        y=linear("diameter", 0, top, 4, step=1),
        series=[Series("diameter", Basis.EXACT, Style.COUNTS, diameters, label="")],
        marks=[present(values["n"])],
        spots=[Spot(n, None, f"n = {n}: diameter {d}") for n, d in diameters],
    )
    return SideBySide(
        title="Growth function and diameter",
        caption=family.in_the_limit(values),
        left=growth,
        right=diameter,
        left_share=0.58,
    )


LAB = InspectorLab(
    id=InspectorScene.lab,
    manual="classes.md#class-inspector",
    title="Class inspector",
    question="What makes a class hard to learn?",
    statement=Statement(
        "With fixed labels the diameter decides the rate:",
        r"D(H) < \infty \Rightarrow \tilde{O}(1/\varepsilon), \quad "
        r"D(H) = \infty \Rightarrow \Omega(1/\varepsilon^2)",
        "with a finite diameter about 1/ε examples suffice for some learner, "
        "and with an infinite one every learner needs on the order of 1/ε²",
        "Ben-David and Urner, Theorem 8",
    ),
)
