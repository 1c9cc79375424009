"""The Bayes rule under the prior. On most constructions it is another learner by another name."""

from explorer.models.arrays import Floats
from explorer.models.block_posterior import unseen_lean
from explorer.models.constructions.base import Construction
from explorer.models.constructions.blocks import Blocks
from explorer.models.constructions.custom import Custom
from explorer.models.constructions.pairs import Pairs
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.declarations import Declaration, Elsewhere, Memorises, PointMajority
from explorer.models.learners.base import Learner
from explorer.models.learners.erm import Erm
from explorer.models.learners.memorisers import Memorise
from explorer.models.learners.voting import Balanced
from explorer.models.samples import CellSamples, Classifiers, Samples
from explorer.models.setting import Setting


class Posterior(Learner):
    id = "posterior"
    title = "Posterior"
    summary = "each point gets its more probable label, given the sample"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        blocks = setting.construction
        if isinstance(blocks, Custom):
            return Classifiers(setting.ties.decide(samples.positives - samples.negatives, coins))
        if not isinstance(blocks, Blocks):
            return _twin(blocks)[0].learn(samples, setting, coins)
        assert isinstance(samples, CellSamples)
        lean = unseen_lean(blocks, samples.distinct_positives, samples.distinct_negatives)
        return Classifiers(setting.ties.decide(lean, coins), keeps_seen=True)

    def declare(self, setting: Setting) -> Declaration | None:
        if isinstance(setting.construction, Blocks):
            return Memorises(Elsewhere.POSTERIOR)
        if isinstance(setting.construction, Custom):
            return PointMajority()
        return _twin(setting.construction)[0].declare(setting)

    def remark(self, construction: Construction) -> str | None:
        if isinstance(construction, Custom):
            return (
                "With a uniform prior on each point's probability, this is each point's majority."
            )
        return None if isinstance(construction, Blocks) else _twin(construction)[1]

    def is_proper(self, construction: Construction) -> bool:
        if isinstance(construction, Blocks):
            return False
        if isinstance(construction, Custom):
            return construction.holds_every_labeling
        return _twin(construction)[0].is_proper(construction)


def _twin(construction: Construction) -> tuple[Learner, str]:
    match construction:
        case Pairs():
            return Balanced(), "Here the posterior is the best proper rule, which is Balanced."
        case RarePoints():
            return Memorise(), "Here the posterior is Memorise: a given unseen point is surely 0."
    return Erm(), "Here the posterior rule is ERM: each point's majority."
