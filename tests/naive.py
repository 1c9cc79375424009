"""The constructions and learners as the texts define them: slow, in rationals, and with no code
from the package. A distribution maps (point, label) to its probability."""

import itertools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

HALF = Fraction(1, 2)


@dataclass
class Family:
    points: list
    members: list
    """Equally likely pairs of signs and distribution."""
    hypotheses: list
    """Each is the set of points that it labels positive."""
    sides: list = field(default_factory=list)
    """For each hidden sign: the points labelled positive if it is +, and if it is −."""
    vote: object = None
    """An example's hidden sign and the side that it speaks for, or None."""


def subsets(items, sizes=None):
    sizes = range(len(items) + 1) if sizes is None else sizes
    return [frozenset(chosen) for size in sizes for chosen in itertools.combinations(items, size)]


def all_signs(d):
    return ["".join(signs) for signs in itertools.product("+-", repeat=d)]


def cube(d, margin, mass):
    def member(signs):
        chances = {("easy", False): 1 - mass}
        for point, sign in enumerate(signs):
            chances[point, sign == "+"] = mass / d * (HALF + margin)
            chances[point, sign != "+"] = mass / d * (HALF - margin)
        return chances

    return Family(
        points=list(range(d)),
        members=[(signs, member(signs)) for signs in all_signs(d)],
        hypotheses=subsets(range(d)),
        sides=[({point}, set()) for point in range(d)],
        vote=lambda point, label: None if point == "easy" else (point, label),
    )


FAMILIES = {
    "le-cam": lambda epsilon: cube(1, epsilon, Fraction(1)),
    "assouad": lambda d, epsilon: cube(int(d), 2 * epsilon, Fraction(1)),
    "noisy-cube": lambda d, margin, mass: cube(int(d), margin, mass),
}


def error(positive, distribution):
    return sum(p for (point, label), p in distribution.items() if (point in positive) != label)


def likelihood(sample, distribution):
    return math.prod((distribution.get(example, 0) for example in sample), start=Fraction(1))


def by_lead(lead, ties):
    """The chance of answering +."""
    on_a_tie = {"coin": HALF, "positive": 1, "negative": 0}[ties]
    return on_a_tie if lead == 0 else int(lead > 0)


def independently(choices):
    """From (chance, points if so, points if not) for each part, the law of the union."""
    law = {frozenset(): Fraction(1)}
    for chance, if_so, if_not in choices:
        grown = defaultdict(Fraction)
        for points, p in law.items():
            grown[points | if_so] += p * chance
            grown[points | if_not] += p * (1 - chance)
        law = {points: p for points, p in grown.items() if p}
    return law


def by_signs(family, chances):
    return independently(
        (chance, *sides) for chance, sides in zip(chances, family.sides, strict=True)
    )


def votes(family, sample):
    counts = Counter(family.vote(*example) for example in sample)
    return [(counts[sign, True], counts[sign, False]) for sign in range(len(family.sides))]


def erm(family, sample, ties):
    mistakes = {h: sum((x in h) != y for x, y in sample) for h in family.hypotheses}
    best = [h for h in family.hypotheses if mistakes[h] == min(mistakes.values())]
    if ties != "coin":
        best = [(max if ties == "positive" else min)(best, key=len)]
    return {h: Fraction(1, len(best)) for h in best}


def posterior(family, sample, ties):
    weighted = [(likelihood(sample, member), member) for _, member in family.members]

    def lead(point):
        return sum(w * (d.get((point, True), 0) - d.get((point, False), 0)) for w, d in weighted)

    return independently((by_lead(lead(point), ties), {point}, set()) for point in family.points)


def one_example(family, sample, ties):
    return by_signs(
        family,
        [
            Fraction(plus, plus + minus) if plus + minus else by_lead(0, ties)
            for plus, minus in votes(family, sample)
        ],
    )


def always(signs):
    return lambda family, sample, ties: by_signs(family, [int(sign == "+") for sign in signs])


LEARNERS = {
    "erm": erm,
    "posterior": posterior,
    "one-example": one_example,
    "coin": lambda family, sample, ties: by_signs(family, [HALF] * len(family.sides)),
    "always-positive": lambda family, sample, ties: {frozenset(family.points): 1},
    "always-negative": lambda family, sample, ties: {frozenset(): 1},
}


def learner_named(name):
    return always(name.removeprefix("always:")) if name.startswith("always:") else LEARNERS[name]


def law(construction, parameters, m, learner, ties="coin", truth=None):
    """The law of the excess error, by going through every member and every sample."""
    family, learn = FAMILIES[construction](**parameters), learner_named(learner)
    members = [member for signs, member in family.members if truth in (None, signs)]
    outputs, result = {}, defaultdict(Fraction)
    for member in members:
        best = min(error(h, member) for h in family.hypotheses)
        possible = sorted((example for example, p in member.items() if p), key=str)
        for sample in itertools.combinations_with_replacement(possible, m):
            orders = math.factorial(m) // math.prod(map(math.factorial, Counter(sample).values()))
            chance = orders * likelihood(sample, member) / len(members)
            if sample not in outputs:
                outputs[sample] = learn(family, sample, ties)
            for positive, p in outputs[sample].items():
                result[error(positive, member) - best] += chance * p
    assert sum(result.values()) == 1
    return dict(sorted(result.items()))
