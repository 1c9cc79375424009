"""A small course, with right answers that are worked out apart from the app."""

import json
import shutil
from fractions import Fraction
from math import comb
from pathlib import Path

import explorer

SHEET = Path(__file__).with_name("sheet.toml")
STUDENTS = {"ada": "Ada Lovelace", "bob": "Bob Noyce", "cy": "Cy Twombly", "di": "Di Vine"}
MAJORITY = """from explorer import learner

@learner
def vote(sample, setting, rng):
    return sample.positives > sample.negatives
"""


def coin_failure(epsilon, m):
    """The chance that a majority vote, with a fair coin for ties, names the wrong side."""
    p = Fraction(1, 2) + epsilon
    chances = [comb(m, k) * p**k * (1 - p) ** (m - k) for k in range(m + 1)]
    return sum(x / (1 + (2 * k == m)) for k, x in enumerate(chances) if 2 * k <= m)


def right_answers(copy):
    """For the settings that the student finds in the file."""
    coin, cube = (copy["scenes"][at]["experiment"]["parameters"] for at in (1, 2))
    epsilon = Fraction(coin["epsilon"])
    least = next(m for m in range(99) if coin_failure(epsilon, m) <= Fraction(1, 10))
    return {
        "order": "The learner",
        "eighth": "12.5%",
        "three": str(coin_failure(epsilon, 3)),
        "least": f"m = {least}",
        "worst": "-" * int(cube["d"]),
        "shatter": "(0, 1) (1, 0) (0, -1) (-1, 0)",
    }


class Course:
    def __init__(self, folder):
        self.folder, self.key, self.roster = folder, folder / "sheet.toml", folder / "roster.csv"
        self.out, self.inbox = folder / "out", folder / "in"
        self.inbox.mkdir()
        shutil.copy(SHEET, self.key)
        self.roster.write_text(
            "id,name\n" + "".join(f"{k},{v}\n" for k, v in STUDENTS.items()), "utf-8"
        )
        self.assigned = explorer.assign(self.key, roster=self.roster, out=self.out)

    def copy(self, student):
        return json.loads((self.out / f"{student}.json").read_text("utf-8"))

    def hand_in(self, copy, name=None, **responses):
        copy = self.copy(copy) if isinstance(copy, str) else copy
        path = self.inbox / (name or f"{copy['student']['id']}.json")
        path.write_text(json.dumps({**copy, "responses": {**copy["responses"], **responses}}))
        return path

    def grade(self, paths=None, **options):
        result = explorer.grade(paths or self.inbox, key=self.key, roster=self.roster, **options)
        return {each.id or Path(each.file).name: each for each in result.students}


def points(student):
    return {task.id: task.points for task in student.tasks}
