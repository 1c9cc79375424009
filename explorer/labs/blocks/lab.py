"""Hidden majority."""

from dataclasses import replace

import numpy as np

from explorer.labs.base import Statement
from explorer.labs.blocks.quantities import NamingJob, of_blocks
from explorer.labs.experiment import edits
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import Preset, SignTerms
from explorer.labs.experiment.pictures.fields import block_fields
from explorer.labs.experiment.pictures.posterior import (
    Posteriors,
    PosteriorTerms,
    posterior_picture,
)
from explorer.labs.experiment.pictures.probabilities import ProbabilityTerms, label_probabilities
from explorer.labs.experiment.scene import ExperimentScene, Showing
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.picture import Alphabet, Headline, Picture
from explorer.labs.pictures.side_by_side import SideBySide
from explorer.labs.pictures.table import Basis
from explorer.labs.wording import percent, short_count
from explorer.models.constructions.blocks import posterior
from explorer.models.constructions.blocks.model import Blocks
from explorer.models.constructions.blocks.repeats import mean_repeat_share
from explorer.models.constructions.registry import make_experiment
from explorer.models.errors import InputError
from explorer.models.laws.law import CELL_RESOLUTION
from explorer.models.learners import LEARNERS
from explorer.models.samples import CellSamples
from explorer.models.simulation import Run, Simulation

_WORDS = ProbabilityTerms(
    true="true share of 1s",
    seen="its share",
    axis="P(1 | B)",
    share="share of ones among a block's examples",
    thing="block",
    letter="B",
    signs=("Mostly 1", "Mostly 0"),
)
_TERMS = PosteriorTerms(
    stalks="the chance that a block is mostly 1",
    event="mostly 1",
    rows="Rows: its majority.",
    things="blocks",
    letter="B",
    outcomes=_WORDS.signs,
    alphabet=Alphabet.DIGITS,
)
_LONGEST_FRACTION = 9
_CELLS_CHECKED_BY_HAND = 12


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    blocks, samples = shown.setting.construction, shown.samples
    assert isinstance(blocks, Blocks) and isinstance(samples, CellSamples)
    headlines = _headlines(shown, blocks, samples)
    return (
        block_fields(shown, blocks),
        replace(label_probabilities(shown, "ε", _WORDS), headlines=headlines),
        _posterior(shown, blocks, samples),
    )


def _headlines(shown: Shown, blocks: Blocks, samples: CellSamples) -> tuple[Headline, ...]:
    m, naming = shown.setting.m, shown.context.slow_number
    seen = int(samples.distinct_positives.sum() + samples.distinct_negatives.sum())
    covered, repeats = seen / (blocks.sites * blocks.size), (m - seen) / max(1, m)
    usual = percent(mean_repeat_share(blocks, m))
    how = "exact" if shown.examples is None else "all m"
    chances = naming if isinstance(naming, tuple) else (None, None)
    meanings = {
        "block-error": "the likelier majority is wrong",
        "coin-error": "the same for a coin of that bias",
    }
    of_run = (
        ("seen", covered, "of the cells are seen in this sample"),
        ("repeats", repeats, f"of examples repeat ({usual} expected)"),
    )
    return (
        *(
            Figure(percent(share), meaning, share, Basis.THIS_RUN, id=part, of="sample")
            for part, share, meaning in of_run
        ),
        *(
            Figure(
                "?" if p is None else percent(p, CELL_RESOLUTION), f"{meaning} ({how})", p, id=part
            )
            for p, (part, meaning) in zip(chances, meanings.items(), strict=True)
        ),
    )


def _posterior(shown: Shown, blocks: Blocks, samples: CellSamples) -> Picture:
    ones, zeros = samples.distinct_positives[0], samples.distinct_negatives[0]
    majority = posterior.majority_is_one(blocks, ones, zeros)
    unseen = posterior.unseen_is_one(blocks, ones, zeros)
    decisions = shown.setting.ties.decide(ones - zeros, shown.coins[0])
    fills = shown.labels_of(shown.learner)
    picture = posterior_picture(shown, _TERMS, majority, decisions, fills)
    if not isinstance(picture, Posteriors):
        return picture
    picture = replace(picture, second_chances=unseen, corner="", caption="")
    keys = dict(picture.keys)
    diamonds = "Diamonds: the chance that an unseen cell is 1."
    picture = picture.explained({"posterior": keys.pop("posterior"), "unseen": diamonds, **keys})
    if blocks.sites > 1:
        return picture

    texts = [f"{chance:.4f}" for chance in (majority[0], unseen[0])]
    if ones[0] + zeros[0] <= _CELLS_CHECKED_BY_HAND:
        for index, exact in enumerate(posterior.as_fractions(blocks, int(ones[0]), int(zeros[0]))):
            if exact is not None and len(str(exact)) <= _LONGEST_FRACTION:
                texts[index] = (
                    f"{exact} ≈ {float(exact):.3f}" if exact.denominator > 2 else str(exact)
                )
    gauges = [Gauge("The block is mostly 1", texts[0], majority[0], majority[0], id="posterior")]
    notes: tuple[str, ...] = ("Every cell has been seen.",)
    if not np.isnan(unseen[0]):
        gauges.append(
            Gauge("An unseen cell is 1", texts[1], unseen[0], unseen[0], stressed=True, id="unseen")
        )
        by_m, by_posterior = (
            int(shown.learned_by(LEARNERS[name]).labels[0, 0])
            for name in ("memorise-majority", "posterior")
        )
        plus, minus = (
            short_count(int(each[0, 0])) for each in (samples.positives, samples.negatives)
        )
        lean = posterior.unseen_lean(blocks, ones, zeros)
        tied = (samples.positives == samples.negatives, lean == 0)
        verbs = ["a tie; fills in" if tie else "fills in" for tie in tied]
        cells = f"{short_count(int(ones[0]))} to {short_count(int(zeros[0]))}"
        notes = (
            f"Counting examples, {plus} to {minus}: {verbs[0]} {by_m}.",
            f"Posterior, by cells, {cells}: {verbs[1]} {by_posterior}.",
        )
        if lean[0] != np.sign(ones[0] - zeros[0]):
            notes += (f"The {1 if ones[0] > zeros[0] else 0}s seen leave fewer among the rest.",)
    return SideBySide(
        title=picture.title,
        caption=picture.caption,
        keys=picture.keys,
        alphabet=picture.alphabet,
        left=picture,
        right=Gauges(title="Given this sample (exact)", gauges=tuple(gauges), notes=notes),
        left_share=0.38,
    )


def _load_disagreement(scene: ExperimentScene) -> ExperimentScene:
    """One cell seen three times as 1, and two others once each as 0."""
    experiment = make_experiment("blocks", {"d": 1, "epsilon": "1/6"}, 5, "memorise-majority")
    simulation = Simulation(experiment, scene.simulation.seed, (LEARNERS["posterior"],))
    sample = CellSamples(*(np.array([[count]]) for count in (3, 2, 1, 2)))
    run = Run(0, np.array([[False]]), sample)
    showing = Showing(kept=run, by_hand=True, hidden=scene.showing.hidden)
    return replace(edits.with_simulation(scene, simulation), showing=showing)


def _load_twenty_cells(scene: ExperimentScene) -> ExperimentScene:
    return edits.set_parameters(scene, {"epsilon": "1/10", "size": 20})


def _load_many_cells(scene: ExperimentScene) -> ExperimentScene:
    try:
        scene = edits.set_parameter(scene, "size", None)
    except InputError:  # For this ε there would be more cells than the limit.
        scene = edits.set_parameters(scene, {"epsilon": "1/100", "size": None})
    given = scene.experiment.construction.given
    return edits.set_examples(scene, round(given["d"] / given["epsilon"] ** 2))


LAB = ExperimentLab(
    id="blocks",
    construction="blocks",
    manual="labs.md#hidden-majority",
    title="Hidden majority",
    question="Can labels with no noise be as hard to learn as a coin?",
    statement=Statement(
        "For ε < 1/4, δ < 1/32 and 1/ε³ cells a block, every learner needs",
        r"m = \Omega(d/\varepsilon^2)",
        "at least on the order of d/ε² examples in the worst case",
        "Ben-David and Urner, Theorem 5",
    ),
    pictures=_pictures,
    own_quantities=of_blocks,
    sign_terms=SignTerms(
        meaning="+ is mostly 1",
        task="Seen cells keep their labels. Choose a label for the rest of each block.",
        letter="B",
        evidence="Distinct cells",
        chance="P(unseen is 1)",
        truth="Majority",
        alphabet=Alphabet.DIGITS,
        choices=("1", "0"),
    ),
    learner="memorise-majority",
    presets=(
        Preset(0, "20 cells", "Blocks so small that memorising wins.", _load_twenty_cells),
        Preset(
            0,
            "1/ε³ cells",
            "Blocks so large that, of 1/ε² examples each, only a share of about ε/2 repeat.",
            _load_many_cells,
        ),
        Preset(
            2,
            "Where M errs",
            "Load a sample on which the paper's rule M and the posterior disagree.",
            _load_disagreement,
        ),
    ),
    slow_number=NamingJob.of,
)
