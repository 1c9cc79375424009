"""The constructions and learners as the texts define them: slow, in rationals, and with no code
from the package. A distribution maps (point, label) to its probability."""

import functools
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
    kind: str = "cube"
    chances: tuple = ()
    """Of a table: each point's chance of a 1, even where it has no weight."""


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


def blocks(d, epsilon, size):
    d, size = int(d), int(size)
    cells = [frozenset((block, cell) for cell in range(size)) for block in range(d)]
    points = [point for block in cells for point in sorted(block)]

    def members(signs):
        counts = [int((HALF + epsilon if sign == "+" else HALF - epsilon) * size) for sign in signs]
        placings = [subsets(sorted(block), [n]) for block, n in zip(cells, counts, strict=True)]
        for ones in itertools.product(*placings):
            yield signs, {(x, x in ones[x[0]]): Fraction(1, d * size) for x in points}

    return Family(
        points=points,
        members=[member for signs in all_signs(d) for member in members(signs)],
        hypotheses=[frozenset().union(*chosen) for chosen in subsets(cells)],
        sides=[(block, set()) for block in cells],
        vote=lambda point, label: (point[0], label),
        kind="blocks",
    )


def rare_points(d, ones, mass):
    rare = list(range(int(ones)))
    member = {("heavy", False): 1 - mass, **{(point, True): mass / ones for point in rare}}
    return Family([*rare, "heavy"], [("", member)], subsets(rare, range(int(d) + 1)), kind="rare")


def pairs(d, epsilon):
    d = int(d)
    points = [(pair, side) for pair in range(d) for side in "+-"]

    def member(signs):
        return {
            (x, True): (HALF + (epsilon if x[1] == signs[x[0]] else -epsilon)) / d for x in points
        }

    return Family(
        points=points,
        members=[(signs, member(signs)) for signs in all_signs(d)],
        hypotheses=subsets(points, range(d + 1)),
        sides=[({(pair, "+")}, {(pair, "-")}) for pair in range(d)],
        vote=lambda point, label: (point[0], point[1] == "+"),
        kind="pairs",
    )


def needle(points, margin):
    every = list(range(int(points)))

    def member(place):
        return {
            (x, label): (HALF + (margin if label == (x == place) else -margin)) / points
            for x in every
            for label in (False, True)
        }

    members = [(str(place + 1), member(place)) for place in every]
    return Family(every, members, subsets(every, [1]), kind="hiding")


def coupons(d, ones):
    every = list(range(int(d + ones)))
    hypotheses = subsets(every, [int(ones)])
    members = [
        (places(sorted(set(every) - h)), {(x, True): Fraction(1, ones) for x in h})
        for h in hypotheses
    ]
    return Family(every, members, hypotheses, kind="hiding")


def places(points):
    runs = itertools.groupby(enumerate(points), lambda pair: pair[1] - pair[0])
    runs = [[point + 1 for _, point in run] for _, run in runs]
    return " ".join(f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def custom(hypotheses, distribution):
    member = {}
    for point, (weight, chance) in enumerate(
        zip(distribution.weights, distribution.chances, strict=True)
    ):
        member[point, True] = weight / sum(distribution.weights) * chance
        member[point, False] = weight / sum(distribution.weights) * (1 - chance)
    rows = [frozenset(i for i, one in enumerate(row) if one) for row in hypotheses.matrix.tolist()]
    return Family(
        list(range(len(hypotheses.points))),
        [("", member)],
        list(dict.fromkeys(rows)),
        kind="custom",
        chances=distribution.chances,
    )


def finite_sets(points):
    numbers = list(range(int(points)))
    member = {(x, True): 1 / points for x in numbers}
    return Family([*numbers, "later"], [("", member)], subsets(numbers), kind="finite")


FAMILIES = {
    "finite-sets": finite_sets,
    "custom": custom,
    "blocks": blocks,
    "rare-points": rare_points,
    "pairs": pairs,
    "needle": needle,
    "coupons": coupons,
    "le-cam": lambda epsilon: cube(1, epsilon, Fraction(1)),
    "assouad": lambda d, epsilon: cube(int(d), 2 * epsilon, Fraction(1)),
    "noisy-cube": lambda d, margin, mass: cube(int(d), margin, mass),
}


def error(positive, distribution):
    return sum(p for (point, label), p in distribution.items() if (point in positive) != label)


def likelihood(sample, distribution):
    chances = [distribution.get(example, 0) for example in sample]
    return all(chances) and math.prod(chances, start=Fraction(1))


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


def seen_ones(sample):
    return frozenset(point for point, label in sample if label)


def keeping_seen(law, sample):
    kept = defaultdict(Fraction)
    for positive, p in law.items():
        kept[positive - {point for point, _ in sample} | seen_ones(sample)] += p
    return kept


def by_majority(family, sample, ties):
    return by_signs(family, [by_lead(plus - minus, ties) for plus, minus in votes(family, sample)])


def memorise(family, sample, ties):
    leads = Counter()
    for point, label in sample:
        leads[point] += 1 if label else -1
    seen = [(by_lead(lead, ties), {point}, set()) for point, lead in leads.items()]
    fallback = family.hypotheses[0] - set(leads) if family.kind == "custom" else set()
    return independently([*seen, (1, fallback, set())])


def erm(family, sample, ties):
    mistakes = {h: sum((x in h) != y for x, y in sample) for h in family.hypotheses}
    best = [h for h in family.hypotheses if mistakes[h] == min(mistakes.values())]
    if family.kind == "pairs":
        best = [h for h in best if len(h) == len(family.sides)]
    elif family.kind in ("rare", "finite"):
        best = [h for h in best if h <= seen_ones(sample)]
    elif ties != "coin":
        best = [(max if ties == "positive" else min)(best, key=len)]
    return {h: Fraction(1, len(best)) for h in best}


def posterior(family, sample, ties):
    if family.kind == "custom":
        leads = {x: sum(2 * y - 1 for point, y in sample if point == x) for x in family.points}
        return independently((by_lead(lead, ties), {x}, set()) for x, lead in leads.items())
    if family.kind == "finite":
        return told_labels(family, sample, ties)
    if family.kind == "rare":
        return memorise(family, sample, ties)
    weighted = [(w, d) for _, d in family.members if (w := likelihood(sample, d))]

    def lead(point):
        return sum(w * (d.get((point, True), 0) - d.get((point, False), 0)) for w, d in weighted)

    if family.kind == "hiding":
        likely = [
            h
            for h in family.hypotheses
            for w, d in weighted
            if w == max(each for each, _ in weighted)
            and error(h, d) == min(error(other, d) for other in family.hypotheses)
        ]
        return {h: Fraction(1, len(likely)) for h in likely}
    if family.kind == "cube":
        return independently((by_lead(lead(x), ties), {x}, set()) for x in family.points)
    if family.kind == "pairs":
        leads = [sum(map(lead, plus)) - sum(map(lead, minus)) for plus, minus in family.sides]
        return by_signs(family, [by_lead(each, ties) for each in leads])
    seen = {point for point, _ in sample}
    chances = [by_lead(sum(map(lead, block - seen)), ties) for block, _ in family.sides]
    return keeping_seen(by_signs(family, chances), sample)


def one_example(family, sample, ties):
    return by_signs(
        family,
        [
            Fraction(plus, plus + minus) if plus + minus else by_lead(0, ties)
            for plus, minus in votes(family, sample)
        ],
    )


def hedge(family, sample, ties):
    """Of the outputs with d ones, those least likely to fail; of those, the most balanced."""
    d, weighted = len(family.sides), [(likelihood(sample, p), p) for _, p in family.members]
    weights = sorted(family.members[0][1].values())
    most = sum(weights[:d]) + d * (weights[-1] - weights[0]) / 4

    def badness(h):
        failing = sum(chance for chance, member in weighted if error(h, member) > most)
        return failing, -len({pair for pair, _ in h})

    outputs = {h: badness(h) for h in family.hypotheses if len(h) == d}
    best = [h for h in outputs if outputs[h] == min(outputs.values())]
    return {h: Fraction(1, len(best)) for h in best}


def told_labels(family, sample, ties):
    if family.kind == "finite":
        return {frozenset(range(max(seen_ones(sample), default=-1) + 1)): 1}

    def errors(h):
        wrong = [1 - p if x in h else p for x, p in enumerate(family.chances)]
        return sum(wrong[x] for x, _ in sample), sum(wrong)

    best = [h for h in family.hypotheses if errors(h) == min(map(errors, family.hypotheses))]
    return {h: Fraction(1, len(best)) for h in best}


def first_fit(family, sample):
    """The zeros, on the leftmost points that the sample misses."""
    unseen = [x for x in family.points if x not in seen_ones(sample)]
    return frozenset(unseen[: len(family.points) - len(family.hypotheses[0])])


def elected(family, ballots):
    """From how many voters cast each ballot."""
    return frozenset(
        x
        for x in family.points
        if 2 * sum(n for zeros, n in ballots.items() if x in zeros) < sum(ballots.values())
    )


def thirds(sample):
    size, longer = divmod(len(sample), 3)
    first, second = size + (longer > 0), 2 * size + longer
    return [sample[:first], sample[first:second], sample[second:]]


def hanneke_parts(sample, kept=()):
    if len(sample) <= 3:
        return [(*sample, *kept)]
    size = len(sample) // 4
    start = len(sample) - 3 * size
    pieces = [sample[start + size * k :][:size] for k in range(3)]
    return [
        part
        for one, other in itertools.combinations(pieces, 2)
        for part in hanneke_parts(sample[:start], (*one, *other, *kept))
    ]


def voting(split):
    def learn(family, sample, ties):
        orders = set(itertools.permutations(sample))
        votes = (Counter(first_fit(family, part) for part in split(each)) for each in orders)
        outputs = Counter(elected(family, ballots) for ballots in votes)
        return {h: Fraction(n, len(orders)) for h, n in outputs.items()}

    return learn


def bagging(family, sample, ties):
    resamples = Counter(
        first_fit(family, each) for each in itertools.product(sample, repeat=len(sample))
    )
    return bagged(family.points[-1] + 1, frozenset(resamples.items()))


@functools.cache
def bagged(points, resamples):
    family, resamples = Family(range(points), [], []), Counter(dict(resamples))
    outputs = defaultdict(Fraction)
    for cast in itertools.combinations_with_replacement(resamples, 25):
        ballots = Counter(cast)
        ways = math.factorial(25) // math.prod(map(math.factorial, ballots.values()))
        ways *= math.prod(resamples[each] for each in cast)
        outputs[elected(family, ballots)] += Fraction(ways, resamples.total() ** 25)
    return outputs


def always(signs):
    return lambda family, sample, ties: by_signs(family, [int(sign == "+") for sign in signs])


LEARNERS = {
    "erm": erm,
    "posterior": posterior,
    "memorise": memorise,
    "memorise-majority": lambda family, sample, ties: keeping_seen(
        by_majority(family, sample, ties), sample
    ),
    "balanced": by_majority,
    "hedge": hedge,
    "told-labels": told_labels,
    "one-example": one_example,
    "first-fit": lambda family, sample, ties: {
        frozenset(family.points) - first_fit(family, sample): 1
    },
    "majority-of-three": voting(thirds),
    "hanneke": voting(hanneke_parts),
    "bagging": bagging,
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
        excess = functools.cache(lambda positive, d=member, best=best: error(positive, d) - best)
        possible = sorted((example for example, p in member.items() if p), key=str)
        for sample in itertools.combinations_with_replacement(possible, m):
            orders = math.factorial(m) // math.prod(map(math.factorial, Counter(sample).values()))
            chance = orders * likelihood(sample, member) / len(members)
            if sample not in outputs:
                outputs[sample] = learn(family, sample, ties)
            for positive, p in outputs[sample].items():
                result[excess(positive)] += chance * p
    assert sum(result.values()) == 1
    return dict(sorted(result.items()))
