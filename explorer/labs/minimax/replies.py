"""One sample, and what the best learner and ERM answer."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.labs.controls import Edit
from explorer.labs.minimax import edits, words
from explorer.labs.minimax.scene import MinimaxScene
from explorer.labs.pictures.layered import Layered
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.pictures.table import DataTable, records_of, table
from explorer.labs.pictures.text_panel import Link, TextPanel
from explorer.labs.wording import amount, counted
from explorer.models.arrays import Bools, Ints
from explorer.models.minimax.bracket import GAP
from explorer.models.minimax.differences import disagreements, reason_for
from explorer.models.minimax.game import Game, as_digits
from explorer.models.minimax.samples import erm_answers
from explorer.models.minimax.solution import Solution

Choices = list[tuple[Bools, float]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Replies(Layered):
    GIVEN = ("sample",)

    game: Game
    learner: str
    counts: tuple[int, ...]
    answers: dict[str, Choices]
    """By part. There are none while the sample is short of m examples."""

    def layers(self) -> dict[str, str]:
        return {"sample": "the sample", "optimal": self.learner, "erm": "ERM"}

    def numbers(self) -> Container[float]:
        return range(1, self.game.n + 1)

    def changing(self, cell: int, by: int) -> Edit:
        counts = [count + by * (each == cell) for each, count in enumerate(self.counts)]
        return partial(edits.show_sample, counts=counts)

    def tables(self) -> Iterator[DataTable]:
        n = self.game.n
        seen = {"examples labelled 1": self.counts[:n], "examples labelled 0": self.counts[n:]}
        if self.shows("sample"):
            yield table(self.title, records_of({"point": self.game.table.points, **seen}))
        rows = (
            {"learner": self.layers()[part], "answer": answer_name(self.game, labels), "chance": p}
            | dict(zip((f"label at {x}" for x in self.game.table.points), labels, strict=True))
            for part, choices in self.answers.items()
            for labels, p in (choices if self.shows(part) else ())
        )
        yield table(f"{self.title}: answers", rows)


def answer_name(game: Game, labels: Bools) -> str:
    return game.name_of(labels) if game.in_class(labels) else "not in the class"


def sample_pictures(scene: MinimaxScene, solution: Solution) -> tuple[Picture, ...]:
    game, differing = solution.game, disagreements(solution).tolist()
    usual = differing[0] if differing else solution.counts[solution.weights.argmax()].tolist()
    counts = list(scene.settings.sample or usual)
    sample = np.array(counts, dtype=np.int64)
    answers: dict[str, Choices] = {}
    if missing := game.m - sum(counts):
        verdict = [f"Add {counted(missing, 'more example')}: this learner is for m = {game.m:,}."]
    elif (state := int(solution.states_of(sample[None])[0])) < 0:
        answers = {"erm": erm_answers(game.rows, sample)}
        verdict = ["No distribution of this family gives this sample, so any answer will do."]
    else:
        answers = {"optimal": solution.choices(state), "erm": erm_answers(game.rows, sample)}
        verdict = _verdict(solution, sample, answers["optimal"], answers["erm"])
    links = [
        Link(
            "Clear",
            "Start a sample of your own.",
            partial(edits.show_sample, counts=[0] * len(counts)),
        )
    ]
    if differing:
        place = differing.index(counts) + 1 if counts in differing else 0
        another = partial(edits.show_sample, counts=differing[place % len(differing)])
        links.insert(
            0, Link("Find a sample where they differ", "The likelier ones first.", another)
        )
    else:
        verdict.append("No sample was found on which ERM's answer would raise the worst risk.")
    replies = Replies(
        title="One sample, two learners",
        corner=f"{sum(counts):,} of {counted(game.m, 'example')}",
        hint="Click + to add an example, and a count to take one away.",
        alphabet=Alphabet.DIGITS,
        game=game,
        learner=words.learner_name(solution),
        counts=tuple(counts),
        answers=answers,
        min_size=(464, 300),
        natural_size=(490, 470),
    )
    return replies, TextPanel(
        title="Do they differ?", paragraphs=tuple(verdict), links=tuple(links)
    )


def _verdict(solution: Solution, sample: Ints, optimal: Choices, erm: Choices) -> list[str]:
    def mistakes(labels: Bools) -> int:
        return int(sample @ np.concatenate([~labels, labels]))

    name = words.short_name(solution)
    ours, theirs = ({as_digits(y): p for y, p in each if p > GAP} for each in (optimal, erm))
    fewest, most = mistakes(erm[0][0]), max(mistakes(y) for y, p in optimal if p > GAP)
    lead = f"ERM takes a hypothesis with {counted(fewest, 'mistake')} on the sample, the fewest."
    lead += f" There are {len(erm):,}, and each is equally likely." if len(erm) > 1 else ""
    if all(abs(ours.get(each, 0) - theirs.get(each, 0)) <= GAP for each in ours | theirs):
        return [lead, f"Here the {name} does the same."]
    if ours.keys() <= theirs.keys():
        how = "only breaks ERM's tie in another way"
    elif most > fewest:
        how = f"accepts up to {counted(most, 'mistake')} on the sample"
    else:
        how = "may answer outside the class"
    return [lead, f"Here the {name} {how}.", *_reason(solution, sample)]


def _reason(solution: Solution, sample: Ints) -> list[str]:
    if (reason := reason_for(solution, sample)) is None:
        return [
            "That gains nothing: ERM's answer is as good on every distribution that can give "
            "this sample."
        ]
    game, digits = solution.game, words.digits_apart(reason.erm, reason.ours)
    risk = "mean excess" if game.threshold is None else "chance of failing"
    case = (
        f"Suppose that the distribution is {_described(game, reason.distribution)}. On this "
        f"sample ERM's {risk} is then {amount(reason.erm, digits)}, and this learner's is "
        f"{amount(reason.ours, digits)}."
    )
    if not reason.binding:
        return [case, "But it has room to spare there: copying ERM would keep its worst risk."]
    return [case, "So copying ERM here would raise its worst risk."]


def _described(game: Game, distribution: int) -> str:
    """A name alone does not say which labels are meant."""
    name, labels = game.distributions[distribution][0], game.usual_labels(distribution)
    if labels is None or name == as_digits(labels):
        return f"“{name}”"
    usually = "usually " if game.family == "noisy" else ""
    return f"“{name}”, which {usually}labels the points {as_digits(labels)}"
