"""Take a faulty learner out of a race, so that the others go on, and put it back later."""

from dataclasses import dataclass, replace

from explorer.labs import edits
from explorer.labs.own_edits import choose
from explorer.labs.scene import MOST_RIVALS, AnyScene, Scene
from explorer.models.errors import LearnerFault
from explorer.models.own.learner import OwnLearner
from explorer.models.simulation import Simulation


@dataclass(frozen=True)
class Benched:
    learner: OwnLearner
    fault: LearnerFault
    lab: str
    was_first: bool

    @classmethod
    def of(cls, scene: AnyScene, fault: LearnerFault) -> "Benched | None":
        """None if it races alone."""
        if isinstance(scene, Scene) and scene.simulation.rivals:
            for place, each in enumerate(scene.simulation.experiments):
                if isinstance(each.learner, OwnLearner) and each.learner.id == fault.learner:
                    return cls(each.learner, fault, scene.lab, place == 0)
        return None

    def taken_out(self, scene: Scene) -> Scene:
        """The others keep the runs that they have."""
        kept = [each for each in scene.results if each.experiment.learner.id != self.learner.id]
        rivals = tuple(each.experiment.learner for each in kept[1:])
        return replace(
            scene,
            simulation=Simulation(kept[0].experiment, scene.simulation.seed, rivals),
            tallies=tuple(each.tally for each in kept),
        )

    def put_back(self, scene: AnyScene, learner: OwnLearner) -> AnyScene:
        """`learner` may be a newer version."""
        if not isinstance(scene, Scene) or scene.lab != self.lab:
            return scene
        racing = [each.learner.id for each in scene.simulation.experiments]
        if learner.id not in racing and len(racing) <= MOST_RIVALS:
            scene = edits.toggle_rival(scene, learner)
        return choose(scene, learner) if self.was_first else scene
