"""A slide on screen: words that are painted, around panels that are live, under the ink."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.labs.base import Frame
from explorer.labs.cue import Stroke
from explorer.labs.pictures.picture import Size
from explorer.labs.rich_text import as_string
from explorer.session.words import Wording
from explorer.views.look.theme import LIGHT, Theme
from explorer.views.page.cards import Cards
from explorer.views.slides.ink import WHOLE_SLIDE, outlines_of, plot_in
from explorer.views.slides.layout import Layout, lay_out
from explorer.views.slides.marks import Group, Outline
from explorer.views.slides.painting import paint


class SlideView(QWidget):
    def __init__(self, cards: Cards) -> None:
        super().__init__()
        self.cards, self.theme, self._enlarged = cards, LIGHT, False
        self.words: Wording | None = None
        self.laid_out: Layout | None = None
        self._needs: tuple[Size, ...] = ()
        self._drawn: object = None
        self._picture = QPixmap()
        cards.setParent(self)
        self.ink = InkLayer(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set_theme(self, theme: Theme, enlarged: bool = False) -> None:
        """For the words. The cards have their own."""
        self.theme, self._enlarged = theme, enlarged
        self._arrange()

    def show_frame(self, frame: Frame, words: Wording) -> None:
        self.words, self._needs = words, tuple(each.min_size for each in frame.on_show)
        self._arrange()
        self.cards.show_frame(frame)
        self.ink.show_strokes(frame.cue.ink)

    def places(self) -> dict[str, QRectF]:
        panels = {}
        for index, card in enumerate(self.cards.cards):
            if card.isVisibleTo(self):
                name, corner = f"panel-{index}", card.mapTo(self, card.rect().topLeft())
                if plot := card.drawing.plot:  # It comes first, so that it wins a stroke inside it.
                    panels[plot_in(name)] = plot.translated(corner)
                panels[name] = QRectF(card.rect().translated(corner))
        words = self.laid_out.places if self.laid_out else {}
        return {**words, **panels, WHOLE_SLIDE: QRectF(self.rect())}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.ink.setGeometry(self.rect())
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _arrange(self) -> None:
        if (words := self.words) is None:
            self.cards.setGeometry(self.rect())
            return
        said = words.shown, words.final, words.sentence, words.statement, words.origin
        state = (said, self._needs, self.size(), self.theme, self.devicePixelRatioF())
        if state == self._drawn:
            return
        self._drawn, shown = state, words.shown
        self.laid_out = lay_out(words, self._needs, QRectF(self.rect()), self.theme, self._enlarged)
        self.cards.setGeometry(self.laid_out.panels.toRect())
        self.cards.setVisible(bool(self._needs))
        # Kept as a picture, since the panels over it may ask for it thirty times a second.
        whole = Group(self.laid_out.words, self.size().toSizeF())
        has_words = any(each.marks for each in self.laid_out.words)
        ratio = self.devicePixelRatioF()
        self._picture = pixmap_of(whole, ratio, self._picture) if has_words else QPixmap()
        text = as_string(shown.title + shown.lines + shown.question + shown.answer)
        self.setAccessibleName(words.title or "The scene")
        self.setAccessibleDescription(f"{text}\n{words.sentence}".strip())
        # The panels repaint themselves, a moment later.
        self.update(
            QRegion(self.rect()) - QRegion(self.cards.geometry() if self._needs else QRect())
        )


class InkLayer(QWidget):
    def __init__(self, slide: SlideView) -> None:
        super().__init__(slide)
        self._slide, self._strokes = slide, tuple[Stroke, ...]()
        self.passing: list[Outline] = []
        """The stroke that is being drawn, or the pointer."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_strokes(self, strokes: tuple[Stroke, ...]) -> None:
        if strokes != self._strokes:
            self._strokes = strokes
            self.show_passing(self.passing)

    def show_passing(self, outlines: list[Outline]) -> None:
        self.passing = outlines
        self.setVisible(bool(self._strokes or outlines))
        self.update()

    def outlines(self) -> dict[Stroke, Outline]:
        return outlines_of(self._strokes, self._slide.places(), self._slide.theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint(painter, Group((*self.outlines().values(), *self.passing), self.size().toSizeF()))


def pixmap_of(marks: Group, ratio: float, spare: QPixmap | None = None) -> QPixmap:
    """A `spare` of the right size is painted over, which is far quicker than fresh memory."""
    size = (marks.size * marks.zoom * ratio).toSize().expandedTo(QSize(1, 1))
    picture = spare if spare is not None and spare.size() == size else QPixmap(size)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint(painter, marks)
    return picture
