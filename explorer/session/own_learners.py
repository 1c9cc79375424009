"""What loading, saving and agreeing to a user's learner do to the workspace."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from explorer.labs.experiment import edits
from explorer.labs.experiment.own.edits import (
    agreed_to,
    reloaded,
    with_patience,
    without_discredited,
)
from explorer.labs.experiment.scene import MOST_RIVALS, ExperimentScene
from explorer.labs.registry import LABS, OPENING_LAB
from explorer.labs.scene import Scene
from explorer.models.learners.base import Learner
from explorer.models.own.learner import OwnLearner
from explorer.session.workspace import Workspace
from explorer.worker.learners.memory import remembering


def awaiting_agreement(scene: Scene) -> tuple[OwnLearner, ...]:
    """The user's learners that the scene needs for more runs, but that may not run yet."""
    return tuple(x for x in scene.own_learners if x in scene.learners and not x.agreed)


def choose(scene: ExperimentScene, learner: Learner) -> ExperimentScene:
    """A user's learner also takes the place of an older version of itself."""
    newer = _as_scene(reloaded(scene, [learner])) if isinstance(learner, OwnLearner) else scene
    return edits.set_learner(newer, learner)


def enter(workspace: Workspace, learners: Sequence[OwnLearner]) -> Workspace:
    """The first of a file's learners takes over, and the others race it as far as they fit."""
    scene = workspace.view
    if joined := LABS[scene.lab].joined_by(scene, learners):
        return workspace.showing(joined)
    if not isinstance(scene, ExperimentScene):
        scene = _as_scene(workspace.scene_of(OPENING_LAB.id))
    scene = choose(scene, learners[0])
    for other in learners[1:]:
        rivals = scene.simulation.rivals
        if other.id in {rival.id for rival in rivals}:
            scene = _as_scene(reloaded(scene, [other]))
        elif len(rivals) < MOST_RIVALS:
            scene = edits.toggle_rival(scene, other)
    return workspace.showing(scene)


def reload(
    workspace: Workspace, older: Sequence[OwnLearner], newer: Sequence[OwnLearner]
) -> Workspace:
    """Scenes that are not on show keep the version that gave their results."""

    def renewed(scene: Scene) -> Scene:
        in_use = {(each.id, each.source) for each in scene.own_learners if each.agreed}
        names = {each.id for each in older if (each.id, each.source) in in_use}
        return reloaded(scene, [each for each in newer if each.id in names]) if names else scene

    return replace(
        workspace,
        view=renewed(workspace.view),
        earlier=tuple(map(renewed, workspace.earlier)),
        left=tuple(map(renewed, workspace.left)),
    )


def agree(workspace: Workspace, source: str) -> Workspace:
    return _in_every_scene(workspace, partial(agreed_to, source=source))


def set_patience(workspace: Workspace, seconds: float) -> Workspace:
    return _in_every_scene(workspace, partial(with_patience, seconds=seconds))


def without_discredited_runs(workspace: Workspace) -> Workspace:
    """The very same workspace, unless it holds runs of a learner that was found to remember."""
    stored = (each.scene for each in workspace.slides)
    scenes = (workspace.view, *workspace.earlier, *workspace.left, *stored)
    if remembering and any(without_discredited(each) is not each for each in scenes):
        return _in_every_scene(workspace, without_discredited)
    return workspace


def _in_every_scene(workspace: Workspace, change: Callable[[Scene], Scene]) -> Workspace:
    return replace(
        workspace,
        view=change(workspace.view),
        earlier=tuple(map(change, workspace.earlier)),
        slides=tuple(replace(each, scene=change(each.scene)) for each in workspace.slides),
        left=tuple(map(change, workspace.left)),
    )


def _as_scene(scene: Scene) -> ExperimentScene:
    assert isinstance(scene, ExperimentScene)
    return scene
