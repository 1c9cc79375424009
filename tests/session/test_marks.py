"""Where a lecturer's marks go, and what is said of a part that does not exist."""

import pytest

from explorer.files.lecture_text.reading import read_lecture
from explorer.session.frames import compose_slide
from tests.computing import computed


def frame_of(keys):
    (slide,) = read_lecture(f'[[scene]]\nlab = "le-cam"\ntab = "sample-size"\n{keys}', True).slides
    return compose_slide(slide.at_end(), computed)


@pytest.mark.parametrize(("panel", "marked"), [("", [1, 0]), (", panel = 1", [0, 1])])
def test_a_mark_goes_on_one_chart_only(panel, marked):
    frame = frame_of(f'marks = [{{ part = "erm", x = 50, text = "here"{panel} }}]')
    assert [len(picture.callouts) for picture in frame.pictures] == marked


def test_a_misspelt_part_of_an_earlier_step_is_remarked_on():
    frame = frame_of('[[scene.step]]\nshow = ["emr"]\n[[scene.step]]\ntext = "More"')
    assert [each[:30] for each in frame.cue.warnings] == ["No picture has a part 'emr'. T"]


def test_a_mark_on_a_column_is_not_taken_for_a_misspelt_part():
    text = '[[scene]]\nlab = "le-cam"\ntab = "adversary"\nmarks = [{ part = "2" }]'
    frame = compose_slide(read_lecture(text, True).slides[0].at_end(), computed)
    assert len(frame.pictures[0].callouts) == 1 and not frame.cue.warnings
