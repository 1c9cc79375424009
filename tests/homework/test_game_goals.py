from fractions import Fraction

import pytest

from explorer.labs.goals import NotKnown
from tests.homework.test_setting import sheet_of

LE_CAM = 'lab="minimax"\nsettings={preset="le-cam", reach=4, goal="%s"}'
CUBE = 'lab="minimax"\nsettings={preset="heavy-point", weights="equal"}'


def test_the_least_m_is_that_of_the_two_point_formula():
    least = next(m for m in range(9) if Fraction(3, 8) ** m / 2 <= Fraction(1, 20))
    sheet = sheet_of(LE_CAM % "1/20", 'id="a"\nprompt="?"\ngoal="least-m"')
    shares = [sheet.verdict(sheet.items[0], "ada", f"m = {m}").share for m in range(5)]
    assert shares == [m == least for m in range(5)]


def test_a_goal_beyond_the_curves_is_left_to_the_lecturer():
    sheet = sheet_of(LE_CAM % "1/1000", 'id="a"\nprompt="?"\ngoal="least-m"')
    assert "at least 5" in sheet.warnings()[0]
    with pytest.raises(NotKnown):
        sheet.verdict(sheet.items[0], "ada", "m = 7")


def test_weights_are_judged_by_the_value_that_they_give():
    sheet = sheet_of(CUBE, 'id="a"\nprompt="?"\ngoal="hard-weights"\ntarget=0.045')
    assert not sheet.warnings()
    for weights in ((1, 1, 1), (1, 6, 1), (60, 1, 1)):
        # On a cube, the best learner errs on half of the points that it has not seen.
        value = sum(w / sum(weights) * (1 - w / sum(weights)) ** 7 for w in weights) / 2
        verdict = sheet.verdict(sheet.items[0], "ada", ", ".join(map(str, weights)))
        assert verdict.share == (value >= 0.045) and f"{value:.4g}" in verdict.remark
    for bad in ("6, 1", "6, 1, 1; 1, 1, 1", "heavy"):
        assert "cannot be used" in sheet.verdict(sheet.items[0], "ada", bad).remark
