"""Lectures and homework for the monkey. A tag in each text tells where a word on screen is from."""

import itertools
import re
import shutil
from dataclasses import replace
from functools import cache

import explorer
from explorer.files.lectures import open_lecture
from explorer.session.script import NO_STEP
from tests.homework.course import SHEET
from tests.views.sessions import stepped_lecture

TAG = re.compile(r"Tag\d+")


@cache
def tagged(lecture):
    numbers = itertools.count()

    def tag(text):
        return f"Tag{next(numbers)} {text}"

    def in_step(step):
        return replace(step, text=f"{step.text}\n\n{tag('')}") if step != NO_STEP else step

    session = stepped_lecture() if lecture == "stepped" else open_lecture(lecture)
    scripts = [
        replace(
            script,
            question=script.question and tag(script.question),
            answer=script.answer and tag(script.answer),
            notes=tag(script.notes),
            steps=tuple(map(in_step, script.steps)),
            reveal=in_step(script.reveal),
        )
        for script in session.scripts
    ]
    return replace(session, scripts=tuple(scripts))


def write_course(folder):
    """A sheet, a copy for one student, and a copy for everybody that is for practice."""
    folder.mkdir()
    sheet, roster = shutil.copy(SHEET, folder), folder / "roster.csv"
    roster.write_text("id,name\nada,Ada Lovelace\n")
    explorer.assign(sheet, roster=roster, out=folder)
    (practice,) = explorer.assign(sheet, practice=True, out=folder).files
    practice.rename(folder / "practice.json")
