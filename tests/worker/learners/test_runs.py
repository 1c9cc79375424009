"""A user's learner meets the built-in learners' samples, and is scored as they are."""

import asyncio
import itertools
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from explorer.files.learner_files import examples, learners_in, load_learner
from explorer.models.constructions.registry import (
    CONSTRUCTIONS,
    exact_law,
    floor,
    make_construction,
    make_experiment,
)
from explorer.models.errors import InputError, LearnerFault, NotAgreed
from explorer.models.learners import LEARNERS
from explorer.models.own.layouts import CellLayout
from explorer.models.samples import CellSamples
from explorer.models.simulation import Simulation
from explorer.models.stepping import first_examples
from explorer.models.streams import coins_for
from explorer.worker import sampling
from explorer.worker.learners import messages
from explorer.worker.learners.authoring import Sample, Setting, from_sklearn, learner
from explorer.worker.learners.checks import check_learner
from explorer.worker.learners.pickled import as_learner
from explorer.worker.sampling import count_runs, stream_runs
from tests.contract import FALSE_ALARM, dkw_band, largest_gap, tables

EXAMPLES = {path.stem: path for path in examples()}
SMALL_BLOCKS = {"d": 2, "epsilon": "1/4", "size": 8}


def simulation_of(own, construction="assouad", parameters=(), rivals=(), seed=3, **more):
    experiment = make_experiment(construction, dict(parameters), learner=own, **more)
    return Simulation(experiment, seed, tuple(LEARNERS[name] for name in rivals))


def assert_follows(simulation, steps, chances, runs):
    (tally,) = count_runs(simulation, runs, workers=1)
    assert largest_gap(steps, chances, tally.steps, tally.counts) <= dkw_band(runs)


@pytest.mark.parametrize("construction", ["le-cam", "assouad", "noisy-cube"])
def test_a_majority_vote_matches_the_exact_law(construction):
    law = exact_law(make_experiment(construction, {}))
    own = load_learner(f"{EXAMPLES['majority']}:majority")
    assert_follows(simulation_of(own, construction), law.steps, law.probabilities, 10_000)


@learner
def memoriser(sample, setting, rng):
    seen = sample.positives + sample.negatives > 0
    elsewhere = False if setting.hypotheses is None else setting.hypotheses[0]
    return np.where(seen, sample.positives > sample.negatives, elsewhere)


def rule_m(sample, setting, rng):
    lead = np.bincount(
        setting.groups[sample.points], 2 * sample.labels - 1, setting.parameters["d"]
    )
    labels = np.where(lead > 0, 1, -1)[setting.groups]
    labels[sample.points] = 2 * sample.labels - 1
    return labels


def block_vote(sample, setting, rng):
    return (np.bincount(setting.groups, sample.positives - sample.negatives) > 0)[setting.groups]


def all_ones(sample, setting, rng):
    return [1.0] * setting.n_points


def leftmost_zeros(sample, setting, rng):
    unseen = sample.positives == 0
    return ~(unseen & (np.cumsum(unseen) <= setting.n_points - setting.room))


def largest_lead(sample, setting, rng):
    lead = sample.positives - sample.negatives + rng.random(setting.n_points)
    return lead == lead.max()


def test_a_users_largest_lead_misses_the_needle_as_often_as_erm():
    simulation = simulation_of(as_learner(largest_lead), "needle", {"points": 3}, [], m=4)
    (marks,) = simulation.marks_between(0, 2_000)
    assert marks.in_class.all() and np.mean(marks.steps > 0) == pytest.approx(0.3125, abs=0.04)


@pytest.mark.parametrize(
    ("rule", "twin", "construction", "parameters", "m"),
    [
        *(
            (memoriser, "memorise", name, {}, None)
            for name in CONSTRUCTIONS
            if "memorise" in make_experiment(name, {}).construction.rules()
        ),
        (memoriser, "memorise", "blocks", SMALL_BLOCKS, 10**9),
        (memoriser, "memorise", "rare-points", {"d": 2, "ones": 5, "mass": 1}, 4),
        (rule_m, "memorise-majority", "blocks", SMALL_BLOCKS, 12),
        (rule_m, "memorise-majority", "blocks", SMALL_BLOCKS, 0),
        (block_vote, "erm", "blocks", SMALL_BLOCKS, 12),
        (all_ones, "always-positive", "needle", {}, None),
        (leftmost_zeros, "first-fit", "coupons", {"d": 3, "ones": 20}, 30),
        (all_ones, "always-positive", "rare-points", {"d": 1}, 3),
    ],
)
def test_it_ties_with_its_built_in_twin_run_for_run(rule, twin, construction, parameters, m):
    ties = "coin" if twin == "first-fit" else "negative"
    simulation = simulation_of(as_learner(rule), construction, parameters, [twin], m=m, ties=ties)
    edge = simulation.batch_size
    own, built_in = simulation.marks_between(max(0, edge - 100), edge + 100)
    assert np.array_equal(own.steps, built_in.steps)
    assert np.array_equal(own.in_class, built_in.in_class)


@pytest.mark.parametrize("uncovered", [0, 7, 80])
@pytest.mark.parametrize("construction", ["blocks", "rare-points"])
def test_a_partly_uncovered_sample_is_scored_too(construction, uncovered):
    simulation = simulation_of(as_learner(memoriser), construction, rivals=["memorise"], m=80)
    run, setting = simulation.run(4), replace(simulation.experiment.setting, m=uncovered)
    samples = first_examples(run, 80, simulation.seed, uncovered).counted(run, simulation.seed)
    family, coins = setting.construction, coins_for(simulation.seed, 4, 1, samples.positives.size)
    own, twin = (each.learner.learn(samples, setting, coins) for each in simulation.experiments)
    assert family.score(run.truths, samples, own) == family.score(run.truths, samples, twin)
    assert family.in_class(samples, own) == family.in_class(samples, twin)
    assert np.array_equal(own.labels, twin.labels)


def lopsided(positives, negatives):
    """Uses places and repeats, and splits the unseen cells, as no built-in rule does."""
    return (positives > 1) | ((np.arange(4) < 1 + positives[3]) & (negatives == 0))


def test_a_pointwise_rule_on_blocks_matches_every_member_and_sample_written_out():
    errors = Counter()
    for zero in range(4):
        truth = np.arange(4) != zero
        for cells in itertools.product(range(4), repeat=4):
            hits = np.bincount(cells, minlength=4)
            errors[int((lopsided(hits * truth, hits * ~truth) != truth).sum()) - 1] += 1
    own = as_learner(lambda s, setting, rng: lopsided(s.positives, s.negatives))
    parameters = {"d": 1, "epsilon": "1/4", "size": 4}
    simulation = simulation_of(own, "blocks", parameters, m=4, truth="+")
    assert_follows(simulation, np.array(list(errors)), np.array(list(errors.values())), 4_000)


def test_guesses_on_rare_points_find_ones_only_by_chance():
    own = as_learner(lambda sample, setting, rng: np.arange(setting.n_points) < 750)
    simulation = simulation_of(own, "rare-points", {"d": 3, "mass": 1}, m=0)
    found = np.arange(4)
    assert_follows(simulation, 3 - found, stats.hypergeom.pmf(found, 3_000, 3, 750), 2_000)


def test_repeats_have_the_law_of_uniform_examples_that_hit_every_cell():
    onto = [c for c in itertools.product(range(4), repeat=7) if len(set(c)) == 4]
    expected = Counter(max(Counter(cells).values()) for cells in onto)
    family = make_construction("blocks", {"d": 1, "epsilon": "1/4", "size": 8})
    samples = CellSamples(*(np.array([[count]]) for count in (7, 0, 4, 0)))
    layouts = [CellLayout.draw(family, samples, 0, seed) for seed in range(2_000)]
    drawn = Counter(int(layout.positives.max()) for layout in layouts)
    fit = stats.chisquare(
        [drawn[k] for k in expected], [2_000 * n / len(onto) for n in expected.values()]
    )
    assert fit.pvalue > FALSE_ALARM
    places = np.bincount(np.concatenate([layout.seen for layout in layouts]))
    assert len(places) == 8 and stats.chisquare(places).pvalue > FALSE_ALARM


def test_nothing_that_is_sent_depends_on_the_truth_or_holds_the_seed(monkeypatch):
    from explorer.worker.learners.process import Process

    sent, ask = [], Process.ask
    monkeypatch.setattr(Process, "ask", lambda self, task: (sent.append(task), ask(self, task)))
    own, seed = as_learner(memoriser), 0x1234_5678_9ABC_DEF

    def traffic(construction, parameters, **more):
        simulation = simulation_of(own, construction, parameters, seed=seed, m=0, **more)
        simulation_of(own, "le-cam").scores_between(0, 1)  # So that the setting is sent anew.
        simulation.scores_between(0, 5)
        assert sent[-1].setting is not None
        return pickle.dumps(sent[-1])

    for construction in ("assouad", "noisy-cube", "blocks", "pairs"):
        plus, minus = (traffic(construction, {"d": 2}, truth=signs) for signs in ("++", "-+"))
        assert plus == minus
        assert seed.to_bytes(8, "little") not in plus
    first, second = tables("01 10", "1 3", "1/4 1"), tables("01 10", "5 1", "0 1/3")
    assert traffic("custom", first) == traffic("custom", second)


def test_places_and_rng_tell_nothing_about_unseen_labels():
    def by_place(sample, setting, rng):
        return np.arange(setting.n_points) % 8 < 4

    def by_rng(sample, setting, rng):
        return rng.integers(0, 2, setting.n_points, dtype=np.bool_)

    parameters, ones = {"d": 1, "epsilon": "1/4", "size": 8}, np.arange(2, 5)
    simulation = simulation_of(as_learner(by_place), "blocks", parameters, m=3, truth="+")
    assert_follows(simulation, 8 - 2 * ones, stats.hypergeom.pmf(ones, 8, 6, 4), 3_000)
    wrong = np.arange(9)
    assert_follows(simulation_of(as_learner(by_rng)), wrong, stats.binom.pmf(wrong, 8, 0.5), 3_000)


def test_results_do_not_depend_on_pieces_or_workers(monkeypatch):
    def moody(sample, setting, rng):
        return (rng.random(setting.n_points) < 0.3) ^ sample.labels[0].astype(bool)

    simulation = simulation_of(as_learner(moody), "blocks", SMALL_BLOCKS, ["coin"], m=5)
    whole = simulation.scores_between(0, 300)
    assert [simulation.scores_between(n, n + 1)[0][0] for n in (299, 7)] == [*whole[0][[299, 7]]]
    monkeypatch.setattr(sampling, "_ALONE_SECONDS", -1)
    for tally, scores in zip(count_runs(simulation, 300, workers=2), whole, strict=True):
        values, firsts, counts = np.unique(scores, return_index=True, return_counts=True)
        assert np.array_equal(
            [tally.steps, tally.first_runs, tally.counts], [values, firsts, counts]
        )
    alone = replace(simulation, experiment=replace(simulation.experiment, learner=LEARNERS["coin"]))
    assert np.array_equal(alone.scores(0)[0][:300], whole[1])


def test_each_run_costs_one_call_and_the_search_for_a_memory_adds_few(written, tmp_path):
    log = tmp_path / "calls"
    own = written(f"""
        with open({str(log)!r}, "a") as log: log.write(".")
        return sample.positives > 11
    """)
    simulation = simulation_of(own, "le-cam")
    (tally,) = count_runs(simulation, 100)
    assert 100 <= (first := len(log.read_text())) <= 120

    async def streamed():
        with ThreadPoolExecutor(1) as pool:
            return [t async for t in stream_runs(simulation, (tally,), 150, pool, False)]

    assert asyncio.run(streamed())[-1][0].runs == 150
    assert 50 <= (second := len(log.read_text())) - first <= 60
    found = simulation.find_run(tally, 1, 1, after=20)
    assert len(log.read_text()) - second < 100
    assert found == 21 + np.flatnonzero(simulation.scores_between(21, 100)[0])[0]


def test_what_the_learner_is_told():
    def told(name, parameters):
        experiment = make_experiment(name, parameters, m=9)
        setting = Setting(**messages.public_fields(experiment.setting))
        samples = Simulation(experiment, 1).run(0).samples
        coins = coins_for(1, 0, 1, experiment.construction.sites)
        (lot,) = messages.lots(samples, experiment.construction, coins)
        return setting, Sample(setting, lot.runs.seen, lot.runs.positives, lot.runs.negatives)

    setting, sample = told("blocks", {"d": 2, "epsilon": "1/4", "size": 4})
    assert setting.parameters == {"d": 2, "epsilon": 0.25, "size": 4}
    assert setting.groups.tolist() == [0, 0, 0, 0, 1, 1, 1, 1]
    assert len(sample) == len(sample.coordinates) == setting.m == 9
    assert np.array_equal(np.bincount(sample.points, sample.labels, 8), sample.positives)
    assert np.array_equal(np.bincount(sample.points, 1 - sample.labels, 8), sample.negatives)
    assert not setting.groups.flags.writeable and not setting.coordinates.flags.writeable
    assert told("pairs", {"d": 2})[0].coordinates.ravel().tolist() == [0, 0.25, 1, 1.25]
    named = replace(told("custom", {})[0], n_points=2, names=("(1, −2)", "0.5,3"))
    assert named.coordinates.tolist() == [[1, -2], [0.5, 3]]


def test_limits_and_consent():
    own = as_learner(rule_m)
    with pytest.raises(InputError, match=r"20,000,000 points.*10,000,000"):
        make_experiment("blocks", {"d": 2, "size": 10**7}, learner=own)
    with pytest.raises(LearnerFault, match=r"too many to list.*sample.positives"):
        simulation_of(own, m=10**9).scores_between(0, 1)
    with pytest.raises(NotAgreed):
        simulation_of(replace(own, agreed=False)).scores_between(0, 1)
    with pytest.raises(InputError, match="There is no learner"):
        make_experiment("assouad", {}, learner=f"{EXAMPLES['cautious']}:cautious")


def test_neighbours_and_a_tree_stay_on_or_above_the_floor():
    pytest.importorskip("sklearn")
    neighbours, tree = learners_in(EXAMPLES["neighbours_and_tree"])
    simulation = replace(simulation_of(tree), rivals=(neighbours,))
    trees, nearest = count_runs(simulation, 300, workers=1)
    least = floor(simulation.experiment.construction, simulation.experiment.m)
    assert trees.mean_interval()[0] < least < trees.mean_interval()[1]
    assert nearest.mean_interval()[0] > least


def test_a_random_estimator_is_seeded_and_survives_small_samples():
    trees = pytest.importorskip("sklearn.tree")
    neighbours = pytest.importorskip("sklearn.neighbors")
    setting = Setting("assouad", {}, 2, 40)

    def output(estimator, positives, negatives, seed=0):
        sample = Sample(setting, np.array([0, 39]), np.array(positives), np.array(negatives))
        return from_sklearn(estimator)(sample, setting, np.random.default_rng(seed)).sum()

    tree = trees.ExtraTreeClassifier()
    sizes = [output(tree, [1, 0], [0, 1], seed % 4) for seed in range(8)]
    assert sizes[:4] == sizes[4:] and len(set(sizes)) > 1
    assert (output(tree, [0, 0], [0, 0]), output(tree, [1, 1], [0, 0])) == (0, 40)
    assert output(neighbours.KNeighborsClassifier(), [2, 0], [0, 1]) == 40
    with pytest.raises(InputError, match="with its brackets"):
        from_sklearn(trees.ExtraTreeClassifier)


def test_a_sound_learner_passes_its_checks():
    report = check_learner(memoriser)
    assert report.passed and "python:memoriser passes" in str(report)
    inside = {f.construction: f.brief for f in report.findings if f.check == "in class"}
    assert inside["assouad"] == "300 of 300 runs" != inside["pairs"]


@pytest.mark.parametrize(
    ("body", "failing"),
    [
        ("return [1]", "shape"),
        ("return sample.positives > sample.labels[0]", "empty sample"),
        (
            """
            import os, random
            return random.Random(f"{os.getpid()} {sample.positives}").choices([0, 1], k=4)
            """,
            "repeatable",
        ),
        ("f.n = getattr(f, 'n', 0) + sample.positives\nreturn f.n % 2", "no state"),
        (
            """
            from explorer.models.constructions.registry import make_experiment
            from explorer.models.simulation import Simulation
            if setting.m == 0: return [0] * 4
            truths, drawn = Simulation(make_experiment("assouad", {"d": 4}, 10), 1)._draw(0)
            same = (drawn.positives == sample.positives) & (drawn.negatives == sample.negatives)
            return truths[same.all(axis=1).argmax()]
            """,
            "floor",
        ),
    ],
)
def test_each_check_catches_its_flaw(written, body, failing):
    report = check_learner(written(body), "assouad")
    assert [finding.check for finding in report.failures] == [failing]
    assert not report and "FAILS" in str(report)
