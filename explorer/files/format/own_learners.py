"""Users' learners in a session: each source once, and what its learners were seen to do.

Nothing here runs a learner or reads another file.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from explorer.files.format.runs import read_setting, read_tally, setting_record, tally_record
from explorer.files.format.schema import OwnRecord, PageRecord, SourceRecord, TrialRecord
from explorer.labs.experiment.own.topics import topics_of
from explorer.labs.scene import Scene
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import read_truth
from explorer.models.learners.base import Learner
from explorer.models.numbers import read_fraction
from explorer.models.own.learner import OwnLearner
from explorer.models.own.notebook import Notebook
from explorer.models.own.trials import Page, Topic, Trial
from explorer.models.setting import Setting
from explorer.worker.learners.learner import ProcessLearner

_Version = tuple[str, str]
"""A learner's name and its source."""


@dataclass
class Names:
    """What scenes call the learners while a session is written."""

    _versions: dict[str, list[str]] = field(default_factory=dict)

    def __call__(self, learner: Learner) -> str:
        if not isinstance(learner, OwnLearner):
            return learner.name
        name = _printable(learner.name)
        sources = self._versions.setdefault(name, [])
        if learner.source not in sources:
            sources.append(learner.source)
        number = sources.index(learner.source) + 1
        return name if number == 1 else f"{name}#{number}"


def _printable(name: str) -> str:
    """A file's name may hold what the reader refuses, such as a no-break space."""
    return "".join(each if each.isprintable() else "_" for each in name)


def source_records(scenes: Iterable[Scene], names: Names) -> list[SourceRecord]:
    learners: dict[str, OwnLearner] = {}
    pages: dict[str, dict[Topic, Page]] = {}
    for scene in scenes:
        for learner, topics in topics_of(scene):
            learners[name := names(learner)] = learner
            kept = pages.setdefault(name, {})
            for topic in topics:
                page = learner.recall(topic, hearsay=True)
                if isinstance(page, Page) and (page.finished or topic not in kept):
                    kept[topic] = page
    sources: dict[_Version, SourceRecord] = {}
    for name, learner in learners.items():
        # The name holds no folder, and a file that is handed in must not carry any.
        file = name.rpartition(":")[0]
        blank = SourceRecord(file=file, source=learner.source, learners=[])
        results = [_page_record(topic, page) for topic, page in pages[name].items()]
        # Which scene had a page first is no part of the session, and must not show in its file.
        results.sort(key=lambda each: each.model_dump_json(exclude={"trials"}))
        sources.setdefault((file, learner.source), blank).learners.append(
            OwnRecord(name=name, function=learner.function, results=results)
        )
    return list(sources.values())


def read_learners(records: Sequence[SourceRecord]) -> dict[str, OwnLearner]:
    """A file's learners, by the names that its scenes use. None may run yet."""
    learners: dict[str, OwnLearner] = {}
    for record in records:
        if not record.file.isprintable() or re.search(r"[/\\]", record.file):
            raise InputError(
                f"A learner's file cannot be {quoted(record.file)}. It must be a name, without "
                "folders or control characters."
            )
        for each in record.learners:
            plain = f"{record.file}:{each.function}"
            is_named = re.fullmatch(re.escape(plain) + r"(#\d{1,4})?", each.name)
            if not (each.function.isidentifier() and is_named) or each.name in learners:
                raise InputError(
                    f"A learner cannot be named {quoted(each.name)}. Each needs a name of its own "
                    "in the form FILE:FUNCTION, with #2, #3 and so on for other versions."
                )
            try:
                notebook = Notebook(dict(map(_read_page, each.results)))
            except InputError as error:
                raise InputError(f"The results of {each.name}: {error}") from None
            learners[each.name] = ProcessLearner(
                source=record.source, function=each.function, file=record.file, notebook=notebook
            )
    return learners


def _page_record(topic: Topic, page: Page) -> PageRecord:
    def trial_record(trial: Trial) -> TrialRecord:
        family = trial.setting.construction
        same = family == topic.setting.construction
        return TrialRecord(
            role=trial.role,
            parameters=None if same else {name: str(each) for name, each in family.given.items()},
            m=trial.setting.m,
            truth=trial.truth,
            seed=str(trial.seed),
            outside=trial.outside,
            unbound=trial.unbound,
            tally=tally_record(trial.tally),
        )

    return PageRecord(
        kind=topic.kind,
        setting=setting_record(topic.setting),
        truth=topic.truth,
        seed=str(topic.seed),
        threshold=None if topic.threshold is None else str(topic.threshold),
        delta=None if topic.delta is None else str(topic.delta),
        worst=topic.knob,
        finished=page.finished,
        members_tried=page.candidates,
        trials=list(map(trial_record, page.trials)),
    )


def _read_page(record: PageRecord) -> tuple[Hashable, Page]:
    setting = read_setting(record.setting)

    def fraction(text: str | None) -> Fraction | None:
        return None if text is None else read_fraction(text)

    terms = fraction(record.threshold), fraction(record.delta), record.worst
    topic = Topic(record.kind, setting, record.truth, int(record.seed), *terms)
    trials = tuple(_read_trials(record.trials, setting))
    if record.kind == "curve":
        needed = {"worst-mean", "worst-failure"} if record.worst else {"plain"}
        if {trial.role for trial in trials} != needed:
            raise InputError(f"The trials of a curve need the roles {', '.join(sorted(needed))}.")
    return topic, Page(trials, record.finished, record.members_tried)


def _read_trials(records: Sequence[TrialRecord], setting: Setting) -> Iterator[Trial]:
    for record in records:
        family = setting.construction
        if record.parameters is not None:
            family = family.create(record.parameters)
        if family.hidden_signs != setting.construction.hidden_signs:
            raise InputError("A trial is on a family of another size.")
        tally = read_tally(record.tally, family)
        if not tally.runs or not record.unbound <= record.outside <= tally.runs:
            raise InputError("A trial needs a run, and unbound ≤ outside ≤ runs.")
        yield Trial(
            replace(setting, construction=family, m=record.m),
            None if record.truth is None else read_truth(record.truth, family),
            int(record.seed),
            tally,
            record.outside,
            record.unbound,
            record.role,
        )
