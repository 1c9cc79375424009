"""Numbers in a script's text. `{{m}}` stands for the scene's m; any other text stays as it is."""

from explorer.labs.scene import AnyScene, Scene
from explorer.worker.jobs import Job, Results


def jobs_for(text: str, scene: AnyScene) -> list[Job[object]]:
    """The slow work that the numbers in this text need."""
    return []


def filled(text: str, scene: AnyScene, results: Results) -> str:
    return text.replace("{{m}}", f"{scene.experiment.m:,}") if isinstance(scene, Scene) else text
