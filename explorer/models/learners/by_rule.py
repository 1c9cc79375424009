"""Learners whose rule depends on the class, so that each construction supplies it."""

from dataclasses import dataclass

from explorer.models.arrays import Floats
from explorer.models.construction import Construction
from explorer.models.declarations import Declaration
from explorer.models.learners.base import Learner
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting
from explorer.models.ties import Ties


@dataclass(frozen=True)
class RuleLearner(Learner):
    id: str  # type: ignore[misc]
    title: str  # type: ignore[misc]
    summary: str  # type: ignore[misc]
    if_missing: str = "this construction has no rule for it"
    """Why it cannot be used on a construction that has no rule with its id."""

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return setting.construction.rules()[self.id].learn(samples, setting.ties, coins)

    def declare(self, setting: Setting) -> Declaration | None:
        rule = setting.construction.rules().get(self.id)
        return rule.declaration if rule else None

    def objection(self, setting: Setting) -> str | None:
        rule = setting.construction.rules().get(self.id)
        if rule is None:
            return self.if_missing
        if setting.ties is not Ties.COIN and not rule.takes_tie_rule:
            return "its ties are between points or hypotheses, so the tie rule must be coin"
        return None

    def remark(self, construction: Construction) -> str | None:
        rule = construction.rules().get(self.id)
        return rule.remark if rule else None

    def own_ties(self, construction: Construction) -> str | None:
        rule = construction.rules().get(self.id)
        return rule.own_ties if rule else None

    def excess_range(self, construction: Construction) -> tuple[int, int]:
        least, greatest = construction.excess_range
        return least, min(greatest, construction.rules()[self.id].most_steps or greatest)

    def is_proper(self, construction: Construction) -> bool:
        rule = construction.rules().get(self.id)
        return rule is not None and rule.proper
