"""The game's settings, as controls. A view shows a few, and the rest are a click away."""

from dataclasses import replace
from functools import partial

from explorer.labs.controls import Button, Control, Number, Options, Setter
from explorer.labs.minimax import edits, presets
from explorer.labs.minimax.scene import (
    PLAYERS,
    REACH,
    SECONDS,
    THRESHOLD,
    TRIALS,
    WEIGHTS,
    MinimaxScene,
)
from explorer.models.errors import check_choice
from explorer.models.finite.families import FAMILIES
from explorer.models.minimax.comparison import GOAL
from explorer.models.minimax.game import EXAMPLES, MARGIN, OWN
from explorer.models.numbers import write_number
from explorer.models.parameters import SEED, Parameter

VIEWS = {
    "game": ("The game", "The value, each distribution's risk and the hardest prior."),
    "sizes": ("Against m", "Four learners, and the examples that each needs."),
    "sample": ("One sample", "What the best learner answers, beside ERM."),
    "runs": ("Runs", "Simulate a learner against the hardest prior."),
}
_LABELS = {
    "realizable": "Realizable labels",
    "noisy": "Noisy labels",
    "deterministic": "Any fixed labels",
}
_MOST_ON_THE_SLIDER = 16

Setting = Number | Options


def set_number(parameter: Parameter, scene: MinimaxScene, given: object) -> MinimaxScene:
    value = parameter.read(given)
    return scene.but(**{parameter.name: int(value) if parameter.whole else write_number(value)})


def _number(parameter: Parameter, scene: MinimaxScene) -> Number:
    value = parameter.read(getattr(scene.settings, parameter.name))
    setter: Setter = edits.set_m if parameter is EXAMPLES else partial(set_number, parameter)
    return Number(parameter, int(value) if parameter.whole else value, setter)


def _options(label: str, tip: str, titles: dict[str, str], chosen: str, change: Setter) -> Options:
    def choose(scene: MinimaxScene, given: object) -> object:
        check_choice(label.lower(), str(given), titles)
        return change(scene, str(given))

    return Options(label, tip, tuple(titles.items()), chosen, choose)  # type: ignore[arg-type]


def _field(name: str) -> Setter:
    return lambda scene, given: scene.but(**{name: given})


def _load_preset(scene: MinimaxScene, name: object) -> MinimaxScene:
    if name == OWN:
        return scene
    kept = {"view": scene.settings.view, "player": scene.settings.player}
    return replace(presets.scene_of(str(name)), own=scene.own).but(**kept)


def _preset(scene: MinimaxScene) -> Options:
    titles = {OWN: "Your own game"} | {name: each.title for name, each in presets.PRESETS.items()}
    tip = "Games in which the solver finds a known proof."
    return _options("Preset", tip, titles, presets.preset_of(scene) or OWN, _load_preset)


def _class(scene: MinimaxScene) -> list[Setting]:
    shapes, values = scene.settings.shapes, dict(scene.settings.values)
    titles = {} if shapes else {OWN: presets.class_name(scene) or "Your class"}
    titles |= {name: each.title for name, each in FAMILIES.items()}

    def change(scene: MinimaxScene, name: object) -> MinimaxScene:
        return scene if name in (OWN, shapes) else edits.with_shapes(scene, str(name), {})

    sizes = (
        Number(
            replace(each, stops=tuple(x for x in each.stops if x <= _MOST_ON_THE_SLIDER)),
            values[each.name],
            partial(edits.set_size, each.name),
        )
        for each in (FAMILIES[shapes].parameters if shapes else ())
    )
    return [
        _options("Class", "Or load a table of your own.", titles, shapes or OWN, change),
        *sizes,
    ]


def _learner(scene: MinimaxScene) -> Options:
    return _options(
        "Learner",
        "A proper learner must answer with a hypothesis of the class. An improper one need not.",
        {"proper": "Learners stay in the class", "any": "Learners may leave the class"},
        "proper" if scene.settings.proper else "any",
        lambda scene, given: scene.but(proper=given == "proper"),
    )


def _rules(scene: MinimaxScene) -> list[Setting]:
    chosen = scene.settings
    labels = _LABELS | ({OWN: "Listed distributions"} if scene.distributions else {})
    family_tip = (
        "What the adversary picks from. Realizable: a hypothesis gives the labels. Noisy: it does, "
        "with noise. To add a distribution of your own, load its table."
    )
    weights_tip = "How often each point is drawn: the marginals that the adversary may pick from."
    weights = _options("Weights", weights_tip, WEIGHTS, chosen.weights, edits.set_weights)
    risk = _options(
        "Risk",
        "What the learner keeps small. The excess is its error minus the best hypothesis's, and "
        "failing is an excess above the threshold.",
        {"mean": "Mean excess", "failure": "Chance of failing"},
        "failure" if chosen.failing else "mean",
        lambda scene, given: scene.but(failing=given == "failure"),
    )
    return [
        *_class(scene),
        _options("Family", family_tip, labels, chosen.family, _field("family")),
        *([_number(MARGIN, scene)] if chosen.family == "noisy" else []),
        *([] if chosen.family == OWN else [weights]),
        risk,
        *([_number(THRESHOLD, scene)] if chosen.failing else []),
    ]


def of_game(scene: MinimaxScene) -> list[Setting]:
    return [*_rules(scene), _number(EXAMPLES, scene), _learner(scene)]


def _player(scene: MinimaxScene) -> Options:
    titles = PLAYERS | {each.id: f"{each.title} plays" for each in scene.own}
    tip = "To run a learner of your own, load it from the Learner menu."
    return _options("Player", tip, titles, scene.settings.player, _field("player"))


def in_view(scene: MinimaxScene) -> tuple[Control, ...]:
    chosen, m = scene.settings, _number(EXAMPLES, scene)
    if chosen.view == "sizes":
        return _preset(scene), m, _number(REACH, scene), _number(GOAL, scene)
    return _preset(scene), m, _learner(scene), *([_player(scene)] if chosen.view == "runs" else [])


def folded(scene: MinimaxScene) -> tuple[Control, ...]:
    """Those that are a click away."""
    chosen = scene.settings
    forget = Button(
        "Forget the list", "Remove the listed distributions.", edits.forget_distributions
    )
    again = Button("New seed", "Run again with other random numbers.", _next_seed)
    of_runs: list[Control] = [_number(TRIALS, scene), again] if chosen.view == "runs" else []
    return *_rules(scene), *([forget] if chosen.family == OWN else []), *of_runs


def _next_seed(scene: MinimaxScene) -> MinimaxScene:
    return scene.but(seed=(scene.settings.seed + 1) % 2**64)


def every(scene: MinimaxScene) -> list[Setting]:
    """What a lecture can set, in any view."""
    views = {name: title for name, (title, _) in VIEWS.items()}
    numbers = (MARGIN, THRESHOLD, REACH, GOAL, TRIALS, SEED, SECONDS)
    return [
        _preset(scene),
        *of_game(scene),
        *(_number(each, scene) for each in numbers),
        _player(scene),
        _options("View", "", views, scene.settings.view, _field("view")),
    ]
