"""Leave in a frame only the panel, the notes and the ink that were asked for."""

from dataclasses import replace

from explorer.files.exports.request import Request
from explorer.labs.base import Frame
from explorer.labs.experiment.pictures.histogram import BARS, Histogram
from explorer.labs.pictures.picture import Picture
from explorer.session.cues import words_until
from explorer.session.frames import histogram_of


def as_asked(request: Request, number: int, frame: Frame, remarks: list[str]) -> Frame | str:
    """The frame of scene `number`, or what is wrong with that scene."""
    moving = request.format == "gif"
    panel = histogram_of(frame.scene) if moving else request.panel and request.panel - 1
    cue, count = frame.cue, len(frame.pictures)
    if panel is not None:
        if panel >= count:
            return f"has no panel {panel + 1}, only {count}"
        if cue.covered and panel in cue.left_out:
            return f"keeps panel {panel + 1} off show while its answer is hidden"
        if moving and not _shows_bars(frame.pictures[panel]):
            return "has a histogram that would give away what is hidden"
        cue = replace(cue, left_out=tuple(each for each in range(count) if each != panel))
    hides = request.worksheet and cue.covered
    if request.notes and hides and cue.notes:
        remarks.append(f"The notes of scene {number} are left out: its answer is hidden.")
    notes = cue.notes if request.notes and not hides else ""
    # What is not in the frame cannot reach a file.
    final = cue.final and words_until(cue.final, request.presses(number)[-1])
    cue = replace(cue, notes=notes, final=final, ink=cue.ink if request.ink else ())
    return replace(frame, cue=cue)


def _shows_bars(picture: Picture) -> bool:
    return isinstance(picture, Histogram) and bool(picture.rows) and BARS not in picture.hidden
