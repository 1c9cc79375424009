"""Where a scene's words go, and what room that leaves its panels."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from explorer.labs.cue import Words
from explorer.labs.pictures.picture import Size
from explorer.session.words import Wording
from explorer.views.look.theme import Theme
from explorer.views.slides.marks import Group
from explorer.views.slides.prose import Prose

SLIDE_SIZE = (960, 540)
"""At this size the scale is 1, so at 1080p the smallest type, 12, is 24 pixels."""
_TITLE, _BODY, _ANSWER, _SENTENCE = 26, 18, 21, 14
_ALONE = 1.25
"""Words are this much larger where there are no panels."""
_AMPLE, _MANY_LINES = 1.15, 4
"""So many lines stand beside the panels, if those can still be drawn at this scale."""
_GAP = 9
_BESIDE = (0.36, 0.44)
"""The shares of the width that words may take beside the panels."""
_LEAST_FOR_PANELS, _LEAST_FOR_A_ROW = 0.42, 0.14
"""Their least share of the height. Words that would leave less are set smaller."""
_SHRINKS = tuple(0.92**times for times in range(36))
_SMALLEST_FOR_PANELS = 0.75
"""Words that fit give way to cramped panels only down to this size."""
_SMALLEST_IN_LINES = 0.4
"""Below this size the words give up their line breaks."""


@dataclass(frozen=True)
class Layout:
    words: tuple[Group, ...]
    panels: QRectF
    places: dict[str, QRectF]
    """Where each text lies, for ink to hold on to."""
    type_size: float
    """Of the lines, at a scale of 1."""


def lay_out(
    words: Wording, needs: Sequence[Size], area: QRectF, theme: Theme, enlarged: bool = False
) -> Layout:
    """`needs` are the panels' least sizes. Words that were `enlarged` do not give way to them."""
    setter = _Setter(words, needs, area, theme)
    upright = area.height() > area.width()
    shares = [1, *_BESIDE] if needs and words.final.lines and not upright else [1]
    if len(words.final.lines + words.final.question) >= _MANY_LINES:
        shares.reverse()
    for shrink in _SHRINKS:
        fits = {each: min(_AMPLE, setter.fit(shrink, each)) for each in shares}
        share = max(fits, key=fits.__getitem__)
        fit = fits[share]
        if fit >= shrink or (fit > 0 and (enlarged or shrink * 0.92 < _SMALLEST_FOR_PANELS)):
            break
    if shrink < _SMALLEST_IN_LINES and (joined := words.run_on()) != words:
        return lay_out(joined, needs, area, theme, enlarged)
    return setter.layout(shrink, share)


@dataclass(frozen=True)
class _Setter:
    words: Wording
    needs: Sequence[Size]
    area: QRectF
    theme: Theme

    @property
    def _growth(self) -> float:
        return 1 if self.needs else _ALONE

    def fit(self, shrink: float, share: float) -> float:
        """The scale at which the panels would be drawn, or 0 if the words do not fit."""
        middle, room = self._rooms(shrink, share)
        if self._body(self.words.final, shrink, share).height > middle.height():
            return 0
        if not self.needs:
            return 1
        columns = 1 if self.area.height() > self.area.width() else min(2, len(self.needs))
        rows = -(-len(self.needs) // columns)
        if room.height() < max(_LEAST_FOR_PANELS, rows * _LEAST_FOR_A_ROW) * self.area.height():
            return 0
        width, height = (self.theme.scale * max(each[n] for each in self.needs) for n in (0, 1))
        return min(room.width() / columns / width, room.height() / rows / height)

    def layout(self, shrink: float, share: float) -> Layout:
        (middle, room), shown, left = self._rooms(shrink, share), self.words.shown, self.area.left()
        foot = self._foot(shown, shrink)
        columns = (
            (self._head(shrink), self.area.top()),
            (self._body(shown, shrink, share), middle.top()),
            (foot, self.area.bottom() - foot.height),
        )
        places = {
            name: place.translated(left, top)
            for prose, top in columns
            for name, place in prose.places.items()
            if name
        }
        words = tuple(prose.at(left, top) for prose, top in columns)
        return Layout(words, room, places, shrink * self._growth * _BODY)

    def _rooms(self, shrink: float, share: float) -> tuple[QRectF, QRectF]:
        """All that lies between the head and the foot, and the panels' part of it."""

        def taken(prose: Prose) -> float:
            return prose.height and prose.height + self.theme.px(_GAP) * shrink

        final = self.words.final
        head, foot = taken(self._head(shrink)), taken(self._foot(final, shrink))
        middle = self.area.adjusted(0, head, 0, -foot)
        if share < 1:
            return middle, middle.adjusted(share * middle.width() + self.theme.px(14), 0, 0, 0)
        return middle, middle.adjusted(0, taken(self._body(final, shrink, share)), 0, 0)

    def _head(self, shrink: float) -> Prose:
        words, theme = self.words, self.theme
        head = Prose(theme, self.area.width(), shrink)
        head.add_text(
            words.shown.title, 20 if words.statement else _TITLE, theme.ink, "title", True
        )
        if words.statement:
            head.add_statement(words.statement)
        head.add(words.origin, 13, theme.accent)
        if head.height and not self.needs:
            head.height += theme.px(_GAP) * shrink
        return head

    def _body(self, words: Words, shrink: float, share: float) -> Prose:
        theme, size, gap = self.theme, self._growth * _BODY, 0.55 if self.needs else 0.8
        body = Prose(theme, share * self.area.width(), shrink)
        body.add_text(words.before, size, theme.ink, "line-{}", gap=gap)
        body.add_text(words.question, size, theme.accent, "question", bool(words.lines), gap)
        body.add_text(words.after, size, theme.ink, "after-{}", gap=gap)
        return body

    def _foot(self, words: Words, shrink: float) -> Prose:
        foot = Prose(self.theme, self.area.width(), shrink)
        foot.add_conclusion(words.answer, max(_ANSWER, 1.06 * self._growth * _BODY))
        if self.words.sentence:
            foot.add(self.words.sentence, _SENTENCE, self.theme.ink)
            # Room for two rows, so that a change of words moves nothing else.
            two_rows = Prose(self.theme, self.area.width(), shrink)
            two_rows.add("x\nx", _SENTENCE, self.theme.ink)
            foot.height = max(foot.height, two_rows.height)
        return foot
