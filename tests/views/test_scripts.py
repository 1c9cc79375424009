"""Subscripts and superscripts are large enough for the back row."""

import re

import pytest
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QGraphicsScene

from explorer.labs.pictures.picture import Alphabet
from explorer.labs.typeset import typeset
from explorer.views.canvas.drawing import Drawing
from explorer.views.look.theme import PROJECTOR


@pytest.fixture
def drawing(qapp):
    drawing = Drawing(QGraphicsScene())
    drawing.begin(PROJECTOR.scaled(2), 1, Alphabet.SIGNS)
    return drawing


def test_a_subscript_is_three_quarters_of_a_digit(drawing):
    drawing.text(0, 0, "2₂")
    digit, subscript = (
        QFontMetricsF(mark.font).tightBoundingRect(mark.text) for mark in drawing.over.marks
    )
    assert 0.75 <= subscript.height() / digit.height() < 0.9


def test_the_pieces_of_a_line_keep_its_characters_and_fill_its_place(drawing):
    text = "P₊ gives z₁₂ any of 2⁸ labelings"
    area, marks = drawing.text(300, 50, text, 0.5), drawing.over.marks
    assert "".join(mark.text for mark in marks) == text == drawing.lines[0].text
    edges = [area.left(), *(mark.area.right() for mark in marks)]
    assert [mark.area.left() for mark in marks] == pytest.approx(edges[:-1])
    assert edges[-1] == pytest.approx(area.right())


def test_a_line_with_subscripts_is_cut_to_its_space(drawing):
    assert drawing.text(0, 0, "z₁₁, z₁₂, z₁₃, z₁₄, z₁₅, z₁₆, z₁₇", space=300).width() <= 300


def size_of(svg):
    return [float(each) for each in re.search(r'viewBox="([^"]*)"', svg)[1].split()[2:]]


def test_a_formulas_second_subscript_is_three_quarters_of_a_letter():
    def added(template):
        return size_of(typeset(template % "mmmmm"))[0] - size_of(typeset(template % "m"))[0]

    assert added("P_{x_{%s}}") >= 0.74 * added("%s")


def test_a_displayed_fraction_is_larger():
    assert size_of(typeset(r"\frac{d}{m}", True))[1] > 1.2 * size_of(typeset(r"\frac{d}{m}"))[1]


def test_a_box_that_starts_with_a_space_is_not_filled():
    (box,) = re.findall("<rect[^>]*>", typeset(r"\boxed{\ a}"))
    assert 'fill="none"' in box
