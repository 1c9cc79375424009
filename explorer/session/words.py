"""All the words that go with a scene, the same on the stage and in every export."""

import re
from dataclasses import dataclass, replace

from explorer.labs.base import Frame, Statement
from explorer.labs.cue import Words
from explorer.labs.experiment.tab import TABS
from explorer.labs.registry import LABS, settings_in
from explorer.labs.rich_text import Text, as_text, run_on
from explorer.labs.scene import Scene
from explorer.models.own.learner import OwnLearner
from explorer.session.plain_words import plain_words

# XML has no way to write these, and no font a way to draw them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t-\r\u2028\u2029]")


@dataclass(frozen=True)
class Wording:
    shown: Words
    final: Words
    """The words once every step is taken. Their room is kept, so that a step moves nothing."""
    sentence: str
    """The lab's own, unless the script has an answer."""
    statement: Statement | None
    """The lab's, where the script has no heading of its own."""
    origin: str
    notes: str
    lab: str
    settings: tuple[str, ...]
    description: str
    """For the file's metadata."""
    sources: tuple[tuple[str, str], ...] = ()
    """The name and the text of each file that holds a user's learner."""

    @classmethod
    def of(cls, frame: Frame, notes: bool = False, sources: bool = False) -> "Wording":
        scene, cue, lab = frame.scene, frame.cue, LABS[frame.scene.lab]
        usual = as_text(lab.title if (cue.final or cue.words).question else lab.question)
        shown, final = (_printable(each, usual) for each in (cue.words, cue.final or cue.words))
        # The statement may well be the answer.
        scripted = cue.title or final.question or final.lines or cue.covered
        tab = TABS.get(scene.tab)
        return cls(
            shown=shown,
            final=final,
            sentence="" if final.answer else printable(frame.sentence),
            statement=None if scripted or not lab.statement.formula else lab.statement,
            origin=printable(scene.origin),
            notes=printable(cue.notes) if notes else "",
            lab=f"{lab.title}: {tab.title}" if tab else lab.title if lab.listed else "",
            settings=tuple(map(printable, _settings_on_show(frame))),
            description=description_of(scene),
            sources=tuple(dict.fromkeys(map(_listing, scene.own_learners))) if sources else (),
        )

    @property
    def title(self) -> str:
        return " ".join(plain_words(self.shown.title).split())

    @property
    def provenance(self) -> str:
        said = " · ".join(filter(None, (self.lab, *self.settings)))
        return said and f"App settings: {said}"

    def run_on(self) -> "Wording":
        """For words that have too many lines to fit."""
        shown, final = (
            Words(*map(run_on, (each.title, each.lines, each.question, each.answer)))
            for each in (self.shown, self.final)
        )
        return replace(self, shown=shown, final=final)

    def only(self, words: Words) -> "Wording":
        """With these words in place of the scene's."""
        return replace(self, shown=words, final=words, sentence="", statement=None, origin="")


def _printable(words: Words, usual_title: Text) -> Words:
    def cleaned(text: Text) -> Text:
        return tuple(
            replace(line, spans=tuple(replace(x, text=_in_a_line(x.text)) for x in line.spans))
            for line in text
        )

    texts = (words.title or usual_title, words.lines, words.question, words.answer)
    return Words(*map(cleaned, texts))


def _settings_on_show(frame: Frame) -> list[str]:
    own = [each.settings for each in frame.on_show]
    if own and all(own):
        return list(dict.fromkeys(phrase for each in own for phrase in each))
    return settings_in(frame.scene)


def _in_a_line(text: str) -> str:
    return _BREAKS.sub(" ", _UNPRINTABLE.sub("", text))


def _listing(learner: OwnLearner) -> tuple[str, str]:
    return printable(learner.name.rpartition(":")[0]), printable(learner.source.expandtabs(4))


def description_of(scene: Scene) -> str:
    return printable(f"{scene.lab}: {' · '.join(settings_in(scene))}")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines())).replace("\t", " ").strip()
