"""From a slide to its frame: the chosen panels and parts, the words so far, the answer hidden."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from explorer.labs.base import Frame
from explorer.labs.cue import Cue
from explorer.labs.learner_jobs import Setback
from explorer.labs.pictures.cover import Covered
from explorer.labs.pictures.picture import Callout, Picture, Size
from explorer.labs.registry import LABS, compose
from explorer.labs.scene import Scene
from explorer.models.errors import quoted
from explorer.session.cues import all_words, callouts_of, sources_of, words_until
from explorer.session.live_numbers import MOST_JOBS, filled, filler, jobs_for
from explorer.session.markup import read_words
from explorer.session.plain_words import plain_words
from explorer.session.script import NO_SCRIPT
from explorer.session.slide import Slide
from explorer.worker.jobs import Job, Pending, Results


def slide_jobs(slide: Slide) -> list[Job[object]]:
    scene = _as_shown(slide)
    asked = dict.fromkeys(job for source in sources_of(slide) for job in jobs_for(*source))
    return list(dict.fromkeys([*LABS[scene.lab].jobs(scene), *list(asked)[:MOST_JOBS]]))


def compose_slide(slide: Slide, results: Results) -> Frame:
    """Only `cue.final` and the notes hold what later presses bring."""
    script, frame = slide.script, compose(_as_shown(slide), results)
    if script == NO_SCRIPT:
        return frame
    count, words = len(frame.pictures), all_words(slide, results)
    shown = [index for index in slide.panels if index < count] or range(count)
    cue = Cue(
        words_until(words, slide.pressed),
        filled(script.notes, slide.at_end().scene, results),
        tuple(index for index in range(count) if index not in shown),
        slide.covered,
        slide.pressed,
        slide.ink,
        None if slide.is_whole else words,
        () if frame.pending or slide.strayed else _unknown_parts(slide, frame.pictures),
    )
    answers = [results(job) for job in slide_jobs(slide)]
    causes = (answer.cause for answer in answers if isinstance(answer, Setback))
    # The lab's own sentence would run ahead of a script that tells things in its own order.
    silent = slide.covered or words.lines or script.steps or script.hide
    return replace(
        frame,
        pictures=_pictures(slide, frame.pictures, results),
        sentence="" if script.tasks or (silent and not slide.strayed) else frame.sentence,
        offer=None if slide.covered else frame.offer,  # Whether a button leads on is a verdict too.
        pending=any(isinstance(answer, Pending) for answer in answers),
        setbacks=tuple(dict.fromkeys([*frame.setbacks, *causes])),
        cue=cue,
    )


def covers_among(slide: Slide, pictures: Sequence[Picture]) -> tuple[int, ...]:
    """Unless the script says otherwise, a picture that can show without its answer does."""
    covers = covers_of(slide, len(pictures))
    if slide.script_in_force.covers is not None:
        return covers
    return tuple(i for i, each in enumerate(pictures) if i in covers and not each.without_answer())


def covers_of(slide: Slide, panels: int) -> tuple[int, ...]:
    """The panels that are part of the answer, of so many in all."""
    script = slide.script_in_force
    if script.covers is not None:
        return script.covers
    if shows_histogram(slide) or (script.hides_truth and slide.scene.shows_runs):
        return (histogram_of(slide.scene),)
    return tuple(range(panels))


def histogram_of(scene: Scene) -> int:
    return LABS[scene.lab].histogram


def shows_histogram(slide: Slide) -> bool:
    return slide.scene.shows_runs and (
        not slide.panels or histogram_of(slide.scene) in slide.panels
    )


def title_of(slide: Slide) -> str:
    """A name for lists, which needs no computing."""
    title = read_words(slide.script.title, filler(slide.scene, lambda job: Pending()))
    return plain_words(title) or LABS[slide.scene.lab].title


def _unknown_parts(slide: Slide, pictures: Sequence[Picture]) -> tuple[str, ...]:
    """Of the steps since the settings last changed, since other settings may have other parts."""
    named: list[str] = []
    for step in slide.script.presses[: slide.pressed + 1]:
        marked = (mark.part.partition(".")[0] for mark in step.marks if mark.part)
        named = [*(() if step.changes_scene else named), *step.show, *step.hide, *marked]
    known = dict.fromkeys(part for picture in pictures for part in picture.parts())
    return tuple(
        f"No picture has a part {quoted(part)}. They have {', '.join(known) or 'none'}."
        for part in dict.fromkeys(named)
        if not any(picture.has(part) for picture in pictures)
    )


def _as_shown(slide: Slide) -> Scene:
    hides = slide.covered and slide.script_in_force.hides_truth
    return slide.scene.with_truth_hidden() if hides else slide.scene


def _pictures(slide: Slide, pictures: Sequence[Picture], results: Results) -> tuple[Picture, ...]:
    shown = list(pictures)
    if not slide.strayed:
        script, callouts = slide.script, callouts_of(slide, results)
        hidden = frozenset(script.hidden_at(slide.pressed))
        later = hidden & {
            part for step in script.presses[slide.pressed + 1 :] for part in step.show
        }
        homes = [_panel_for(each, slide, pictures) for each in callouts]
        for index, picture in enumerate(pictures):
            own = tuple(each for each, home in zip(callouts, homes, strict=True) if home == index)
            shown[index] = _in_part(picture, hidden - later, later, own)
    if slide.covered:
        covers, plain_titles = covers_among(slide, pictures), slide.scene.shows_runs
        shown = [_unanswered(each, i in covers, plain_titles) for i, each in enumerate(shown)]
    return tuple(shown)


def _panel_for(callout: Callout, slide: Slide, pictures: Sequence[Picture]) -> int | None:
    """One only: what a mark says of one chart would be false of the next."""
    if callout.panel is not None:
        return callout.panel
    part = callout.part.partition(".")[0]
    shown = (n for n in range(len(pictures)) if n in slide.panels or not slide.panels)
    return next((n for n in shown if not part or pictures[n].has(part)), None)


# These give the very same object each time, so that it is not drawn again.
@lru_cache(maxsize=16)
def _in_part(
    picture: Picture, gone: frozenset[str], later: frozenset[str], callouts: tuple[Callout, ...]
) -> Picture:
    shown = picture.without(gone, later)
    return shown.marked(callouts) if callouts else shown


@lru_cache(maxsize=16)
def _unanswered(picture: Picture, covered: bool, plain_title: bool) -> Picture:
    if not covered:
        return picture.without_answer() or picture
    title = picture.title if plain_title else "Answer"
    return picture.emptied() or _cover(title, picture.min_size, picture.natural_size)


@lru_cache(maxsize=16)
def _cover(title: str, min_size: Size, natural_size: Size) -> Covered:
    return Covered(title=title, min_size=min_size, natural_size=natural_size)
