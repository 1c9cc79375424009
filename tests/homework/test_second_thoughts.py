"""Marks and flags when the sheet or the submissions change after marking has begun."""

import os

import pytest

from explorer.files.assignments.marks import (
    Mark,
    carry_marks,
    change_marks,
    marks_beside,
    read_marks,
    slot,
)
from explorer.session.homework.answering import reading_of
from explorer.session.homework.tasks import Task
from tests.homework.course import points


def give(key, student, response, **mark):
    place = slot(student, "why")
    change_marks(marks_beside(key), lambda marks: marks.set_mark(place, response, Mark(**mark)))


def rewrite(course, old, new):
    text = course.key.read_text("utf-8")
    assert old in text
    course.key.write_text(text.replace(old, new), "utf-8")


def test_marks_that_follow_a_sheet_keep_those_that_were_there(tmp_path):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    give(old, "ada", "A", points=1)
    give(new, "bob", "B", points=2)
    carry_marks(old, new)
    assert [len(read_marks(marks_beside(each)).marks) for each in (old, new)] == [1, 2]


def test_other_settings_are_named_and_overridden_ones_do_not_count(course):
    course.hand_in("ada", eighth="1/8")
    rewrite(course, "{ m = 3,", '{ epsilon = "1/3", seed = 77, m = 3,')
    assert course.grade()["ada"].flags == ()
    rewrite(course, "m = 3,", "m = 5,")
    (note,) = course.grade()["ada"].notes
    assert note.startswith("Task 3, 4: m is '3' in the file and '5' in your session.")


def test_a_mark_keeps_its_share_and_never_passes_the_maximum(course):
    for student in ("ada", "bob"):
        course.hand_in(student, why="So")
    give(course.key, "ada", "So", points=1.5, out_of=3)
    give(course.key, "bob", "So", points=50)
    rewrite(course, "points = 3", "points = 10")
    ada, bob, *_ = course.grade().values()
    assert (ada.points, points(bob)["why"], bob.flags) == (5, None, ("mark does not fit",))


def test_a_missing_file_has_one_flag_and_a_replaced_broken_file_none(course):
    give(course.key, "bob", "So", points=1)
    cut = course.inbox / "cut.json"
    cut.write_bytes(course.hand_in("ada", why="So").read_bytes()[:900])
    os.utime(cut, (1, 1))
    assert [x.flags for x in course.grade().values()][:2] == [(), ("nothing handed in",)]
    os.utime(course.inbox / "ada.json", (0, 0))
    assert course.grade()["ada"].flags == ("broken file",)


@pytest.mark.parametrize("later", ["So", "Edited"])
def test_a_newer_file_does_not_displace_the_marked_one(course, later):
    os.utime(course.hand_in("ada", why="So", eighth="1/8"), (1, 1))
    give(course.key, "ada", "So", points=3)
    course.hand_in("ada", "new.json", why=later)
    ada = course.grade()["ada"]
    assert (ada.points, ada.flags, "is newer" in ada.notes[0]) == (4, ("handed in twice",), True)


def test_equal_written_answers_are_flagged_unless_they_are_short(course):
    text = "The two coins overlap, so no test can tell them apart."
    for student, why in {"ada": text, "bob": f" {text.upper()}", "cy": "So", "di": "So"}.items():
        course.hand_in(student, why=why)
    assert [x.flags for x in course.grade().values()] == [("the same words",)] * 2 + [()] * 2


@pytest.mark.parametrize(
    ("tolerance", "typed", "said"),
    [
        ("1%", "", "if the right value were 50, 49.5 to 50.5 would count"),
        ("25%", "30%", "between 24% and 40%."),
        ("0.5", "200", "Read as 200. It counts if the right value is between 199.5 and 200.5."),
        ("", "21.3", "Read as 21.3. If you mean 21.3%, type the % sign."),
    ],
)
def test_a_student_is_told_how_a_number_is_read(tolerance, typed, said):
    assert said in reading_of(Task("a", "?", "number", tolerance=tolerance), typed)
