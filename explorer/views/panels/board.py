"""The game: a sample with two buttons under each column."""

from functools import partial

from PySide6.QtCore import QRectF

from explorer.labs.experiment.adversary import edits
from explorer.labs.experiment.adversary.board import (
    CHANCES,
    POSTERIOR,
    SAMPLE,
    TRUTH,
    VERDICT,
    Board,
    Reveal,
)
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.parts import (
    GUTTER,
    around,
    column_area,
    draw_labels,
    draw_names,
    draw_ring,
    draw_verdict,
)
from explorer.views.panels.rows import REMARK_HEIGHT, draw_frame, draw_remarks
from explorer.views.panels.stacks import draw_stacks


@draw.register
def draw_board(picture: Board, drawing: Drawing, area: QRectF) -> None:
    theme, px, terms = drawing.theme, drawing.px, picture.terms
    pitch = min(px(38), area.height() / 10)
    plus, minus, chance, posterior, truth = (
        area.bottom() - px(24) - (4.5 - row) * pitch for row in range(5)
    )
    stacks = QRectF(area.adjusted(px(GUTTER), 0, 0, 0))
    stacks.setBottom(plus - pitch / 2 - px(26))
    axes = Axes.columns(stacks, len(picture.names))
    size = min(px(24), axes.x_scale * 0.66, pitch * 0.66)
    draw_names(drawing, axes, picture.names, stacks.bottom() + px(13))
    drawing.rule(
        (stacks.left(), stacks.bottom() + 2), (stacks.right(), stacks.bottom() + 2), theme.bar
    )
    if SAMPLE not in picture.hidden:
        _draw_sample(drawing, picture, axes)
    for y, name in (
        (stacks.bottom() - px(12), terms.evidence),
        ((plus + minus) / 2, "Your guess"),
        (chance, terms.chance),
        (posterior, "Posterior says"),
        (truth, terms.truth),
    ):
        yours = name == "Your guess"
        drawing.text(
            area.left(), y, name, 0, 13, theme.accent if yours else None, yours, px(GUTTER)
        )
    if picture.reveal or picture.pick is not None:
        plus = minus = (plus + minus) / 2
    for index in range(len(picture.names)):
        for label, y in ((True, plus), (False, minus)):
            if picture.pick not in (None, label):
                continue
            button = around(axes.x(index), y, min(px(120), axes.x_scale - px(3)), pitch - px(3))
            _draw_choice(drawing, picture, index, label, button, size)
    reveal = picture.reveal
    for x in (axes.x(index) for index in range(len(picture.names))):
        if not (reveal and reveal.chances):
            drawing.text(x, chance, "?", 0.5)
        if not (reveal and reveal.posterior):
            draw_labels(drawing, "", x, posterior, None, size)
        if terms.truth and not (reveal and reveal.truth):
            draw_labels(drawing, "", x, truth, None, size)
    if reveal:
        _draw_reveal(drawing, reveal, axes, (chance, posterior, truth), size, picture.pick)
    foot = area.adjusted(0, area.height() - px(REMARK_HEIGHT - 2), 0, 0)
    if picture.remarks:
        draw_remarks(drawing, picture, foot)
    else:
        draw_verdict(drawing, area, picture.verdict, picture.lost)
    places = {SAMPLE: stacks, VERDICT: foot} | {
        part: around(area.center().x(), y, area.width() + px(10), pitch)
        for part, y in ((CHANCES, chance), (POSTERIOR, posterior), (TRUTH, truth))
    }
    for part in sorted(picture.lit & places.keys()):
        draw_frame(drawing, places[part])


def _draw_sample(drawing: Drawing, picture: Board, axes: Axes) -> None:
    draw_stacks(drawing, axes, picture.evidence, None)
    for index, counts in enumerate(zip(*picture.evidence, strict=True)):
        named = zip(counts, picture.terms.choices, strict=True)
        tip = ", ".join(f"{n:,} for {name}" for n, name in named)
        drawing.target(column_area(axes, index, axes.area.top(), axes.area.bottom()), tip)


def _draw_choice(
    drawing: Drawing, picture: Board, index: int, label: bool, button: QRectF, size: float
) -> None:
    theme, chosen, reveal = drawing.theme, picture.guess[index] is label, picture.reveal
    x, y = button.center().x(), button.center().y()
    if reveal is None:
        fill, edge = (theme.accent_tint, theme.accent) if chosen else (None, theme.bar)
        drawing.box(button, fill, edge, 2.5 if chosen else 1, radius=6, tag="choice")
        choose = partial(edits.choose, index=index, sign="+" if label else "-")
        drawing.target(button, f"Guess {picture.terms.choices[0 if label else 1]}", choose)
    if chosen:
        drawing.labels("guess", x, y, label, size)
    elif reveal is None:
        drawing.labels("option", x, y, label, size * 0.6)
    if chosen and reveal and reveal.truth and reveal.truth[index] != label:
        draw_ring(drawing, x, y, size * 1.42)


def _draw_reveal(
    drawing: Drawing,
    reveal: Reveal,
    axes: Axes,
    rows: tuple[float, float, float],
    size: float,
    pick: bool | None,
) -> None:
    chance, posterior, truth = rows
    space = axes.x_scale - 4
    is_roomy = all(drawing.width_of(each, 12) <= space for each in reveal.chances)
    for index, text in enumerate(reveal.chances):
        shown = text if is_roomy else text.removeprefix("0")
        drawing.text(axes.x(index), chance, shown, 0.5, 14, drawing.theme.ink, space=space)
    for index, label in enumerate(reveal.posterior):
        if pick not in (None, label):
            continue
        drawing.labels("posterior", axes.x(index), posterior, label, size)
        if reveal.truth and reveal.truth[index] != label:
            draw_ring(drawing, axes.x(index), posterior, size * 1.42)
    for index, label in enumerate(reveal.truth):
        drawing.labels("truth", axes.x(index), truth, label, size)
