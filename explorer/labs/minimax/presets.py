"""Games in which the solver finds a known proof."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from explorer.labs.minimax.scene import MinimaxScene, Settings
from explorer.models.finite.families import FAMILIES
from explorer.models.finite.tables import Distribution, FiniteClass


@dataclass(frozen=True)
class Preset:
    title: str
    story: str
    """True of this very game, which the tests check."""
    build: Callable[[], MinimaxScene]
    also_improper: bool = False
    """Whether the story is told of any learner too."""
    class_name: str | None = None
    """For a class that is none of the inspector's families."""


def _scene(shapes: str, values: dict[str, int], **settings: Any) -> MinimaxScene:
    table = FAMILIES[shapes].build(values)
    return MinimaxScene(table, Settings(shapes, tuple(values.items()), **settings))


def _cube(**settings: Any) -> MinimaxScene:
    return _scene("at-most-d-ones", {"n": 3, "d": 3}, **settings)


def _pairs() -> MinimaxScene:
    scene = _scene("at-most-d-ones", {"n": 4, "d": 2}, m=6)
    sides = {"left": (Fraction(3), Fraction(1)), "right": (Fraction(1), Fraction(3))}
    named = tuple(
        (f"{a}, {b}", Distribution(scene.table.points, sides[a] + sides[b], (Fraction(1),) * 4))
        for a, b in itertools.product(sides, repeat=2)
    )
    return replace(scene, distributions=named).but(family="own")


def _coupons() -> MinimaxScene:
    table = FiniteClass.unnamed(~np.eye(6, dtype=np.bool_))
    rows = (tuple(Fraction(int(label)) for label in row) for row in table.matrix)
    named = zip(
        table.hypotheses, (Distribution(table.points, row, row) for row in rows), strict=True
    )
    return MinimaxScene(table, Settings(family="own", m=6), tuple(named))


PRESETS = {
    "le-cam": Preset(
        "Le Cam's two points",
        "The hardest prior keeps two, so far apart that no answer suits both. That is "
        "Le Cam's two-point method.",
        lambda: _scene("thresholds", {"n": 8}, m=4, failing=True),
    ),
    "assouad": Preset(
        "Assouad's cube",
        "The hardest prior tosses a fair coin for each point's label. That is Assouad's cube.",
        lambda: _cube(family="noisy", margin="1/5", m=6, goal="1/10"),
    ),
    "heavy-point": Preset(
        "The heavy point",
        "Of five ways to weigh the points, the hardest prior takes one: ¾ on the first, which "
        "wastes examples. That is the heavy point of the realizable lower bound.",
        lambda: _cube(weights="heavy-first", m=7),
    ),
    "pairs": Preset(
        "Pairs: proper or not",
        "Every label is 1, but a hypothesis has room for two. A learner that stays in the class "
        "(a proper one) must guess the heavy points. Let it leave, and the value falls below 0.",
        _pairs,
        also_improper=True,
    ),
    "coupons": Preset(
        "Coupons: the hidden zero",
        "The one point labelled 0 weighs nothing. A learner that stays in the class (a proper "
        "one) must guess it among the unseen points. Let it leave, and the value is 0.",
        _coupons,
        also_improper=True,
        class_name="Exactly one zero",
    ),
}


def class_name(scene: MinimaxScene) -> str | None:
    """None for a table of the user's."""
    if shapes := scene.settings.shapes:
        return FAMILIES[shapes].title
    named = ((name, each.class_name) for name, each in PRESETS.items() if each.class_name)
    return next((title for name, title in named if scene.table == scene_of(name).table), None)


@cache
def scene_of(preset: str) -> MinimaxScene:
    return PRESETS[preset].build()


def preset_of(scene: MinimaxScene) -> str | None:
    for name, preset in PRESETS.items():
        game = replace(scene.game, proper=True) if preset.also_improper else scene.game
        if game == scene_of(name).game:
            return name
    return None
