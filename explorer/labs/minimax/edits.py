"""Changes to the game, and the ways into it from other labs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from explorer.labs.minimax.scene import MinimaxScene, Settings
from explorer.labs.shattering.scene import Arrangement
from explorer.models.classes.base import MOST_IN_A_GALLERY
from explorer.models.constructions.custom.model import matched
from explorer.models.errors import InputError, check_choice
from explorer.models.finite.families import FAMILIES
from explorer.models.finite.tables import Distribution, FiniteClass
from explorer.models.minimax.game import EXAMPLES, OWN, read_marginals, write_marginal
from explorer.models.own.learner import OwnLearner

_FIRST_SIZE = 6


def with_class(
    scene: MinimaxScene,
    table: FiniteClass,
    shapes: str | None = None,
    values: tuple[tuple[str, int], ...] = (),
) -> MinimaxScene:
    """The user's distributions stay if the points do, and their weights if as many points do."""
    kept = scene.distributions if table.points == scene.table.points else ()
    family = "realizable" if scene.settings.family == OWN and not kept else scene.settings.family
    settings = replace(scene.settings, shapes=shapes, values=values, family=family, sample=None)
    if len(table.points) != len(scene.table.points):
        weights = "equal" if settings.weights == OWN else settings.weights
        settings = replace(settings, weights=weights, marginals="")
    return replace(scene, table=table, settings=settings, distributions=kept)


def with_shapes(scene: MinimaxScene, shapes: str, values: Mapping[str, int]) -> MinimaxScene:
    check_choice("class", shapes, FAMILIES)
    kind = FAMILIES[shapes]
    usual = {each.name: each.read_whole(each.default) for each in kind.parameters}
    chosen = usual | {"n": min(usual["n"], _FIRST_SIZE)} | dict(values)
    if "d" in chosen and "d" not in values:
        chosen["d"] = min(chosen["d"], chosen["n"])
    return with_class(scene, kind.build(chosen), shapes, tuple(chosen.items()))


def set_size(name: str, scene: MinimaxScene, given: object) -> MinimaxScene:
    shapes = scene.settings.shapes
    assert shapes is not None
    parameter = next(each for each in FAMILIES[shapes].parameters if each.name == name)
    values = dict(scene.settings.values) | {name: parameter.read_whole(given)}
    if name == "n" and "d" in values:
        values["d"] = min(values["d"], values["n"])
    return with_shapes(scene, shapes, values)


def for_class(
    table: FiniteClass, shapes: str | None = None, values: tuple[tuple[str, int], ...] = ()
) -> MinimaxScene:
    return MinimaxScene(table, Settings(shapes, values, m=4 if len(table.points) <= 16 else 2))


def for_points(arrangement: Arrangement) -> MinimaxScene:
    """The class is every labeling that the shapes give the points."""
    n = len(arrangement.points)
    if not 0 < n <= MOST_IN_A_GALLERY:
        raise InputError(f"The game takes 1 to {MOST_IN_A_GALLERY} of these points, not {n:,}.")
    gallery = arrangement.shapes.gallery(arrangement.points)
    codes = np.array([code for code, witness in enumerate(gallery) if witness is not None])
    return for_class(FiniteClass.unnamed(codes[:, None] >> np.arange(n) & 1 == 1))


def add_distribution(scene: MinimaxScene, name: str, given: Distribution) -> MinimaxScene:
    """It joins the user's others. A name that is taken gets a number."""
    ordered = replace(matched(scene.table, given)[1], points=scene.table.points)
    named = dict(scene.distributions)
    names = (name, *(f"{name} ({number})" for number in range(2, len(named) + 2)))
    named[next(each for each in names if each not in named)] = ordered
    return replace(scene, distributions=tuple(named.items())).but(family=OWN, sample=None)


def forget_distributions(scene: MinimaxScene) -> MinimaxScene:
    return replace(scene.but(family="realizable", sample=None), distributions=())


def set_weights(scene: MinimaxScene, name: object) -> MinimaxScene:
    """The user's own start from an example, which shows how they are written."""
    if name != OWN:
        return scene.but(weights=name)
    n = scene.game.n
    example = f"{', '.join('1' * n)}; {', '.join([str(n), *'1' * (n - 1)])}"
    return set_marginals(scene, scene.settings.marginals or example)


def set_marginals(scene: MinimaxScene, text: object) -> MinimaxScene:
    if scene.settings.family == OWN:
        raise InputError(
            "Listed distributions have their own weights. Choose another family first."
        )
    if not (marginals := read_marginals(str(text))):
        raise InputError("Give a weight for each point, with ; before each further marginal.")
    return scene.but(weights=OWN, marginals="; ".join(map(write_marginal, marginals)))


def set_m(scene: MinimaxScene, given: object) -> MinimaxScene:
    m, sample = EXAMPLES.read_whole(given), scene.settings.sample
    return scene.but(m=m, sample=sample if sample and sum(sample) <= m else None)


def show_sample(scene: MinimaxScene, counts: Sequence[int]) -> MinimaxScene:
    """m grows to hold it."""
    if len(counts) != 2 * scene.game.n:  # The panel still showed another class.
        return scene
    m = EXAMPLES.read_whole(max(scene.settings.m, sum(counts)))
    return scene.but(m=m, sample=tuple(counts))


def enter(scene: MinimaxScene, learners: Sequence[OwnLearner]) -> MinimaxScene:
    """The first of a file's learners meets the hard prior."""
    settings = replace(scene.settings, player=learners[0].id, view="runs")
    return replace(scene, own=tuple(learners), settings=settings)
