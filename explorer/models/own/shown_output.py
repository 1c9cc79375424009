"""What a user's learner made of one sample, kept in its notebook for the pictures."""

import hashlib
from dataclasses import dataclass

from explorer.models.arrays import Floats
from explorer.models.laws.law import Checkpoint
from explorer.models.own import domains
from explorer.models.own.interrupts import interruptible
from explorer.models.own.learner import OwnLearner
from explorer.models.own.trials import not_stored
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting


@dataclass(frozen=True, eq=False)
class Output:
    learned: Classifiers
    seen_kept: int = 0
    """Where sites are groups of points: how many of the seen ones it labels 1."""


def output_topic(samples: Samples, setting: Setting, coins: Floats) -> tuple[Setting, bytes]:
    """All that the learner's answer depends on."""
    arrays = (*samples.columns().values(), coins)
    return setting, hashlib.blake2b(b"".join(each.tobytes() for each in arrays)).digest()


def output_for(
    learner: OwnLearner, samples: Samples, setting: Setting, coins: Floats, checkpoint: Checkpoint
) -> Output:
    topic = output_topic(samples, setting, coins)
    if isinstance(known := learner.notebook.read(topic, hearsay=not learner.agreed), Output):
        return known
    if not learner.agreed:
        raise not_stored(learner)
    with interruptible(checkpoint):
        ((lot, labels),) = learner.answers(samples, setting, coins)
        kept = sum(int(labels[0, each.seen[each.positives > 0]].sum()) for each in lot.layouts)
        output = Output(domains.classifiers(iter([(lot, labels)])), kept)
    learner.notebook.write(topic, output, 48 * setting.construction.sites)
    return output
