from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.models.classes import make_class
from explorer.models.errors import InputError

SINES = make_class("sines", {})


@given(st.dictionaries(st.integers(1, 50), st.booleans(), max_size=50))
def test_the_frequency_realises_any_labeling_of_any_classic_points(labelled):
    points = tuple((Fraction(1, 2**i), Fraction(0)) for i in labelled)
    wave = SINES.decide(points, tuple(labelled.values()))
    curve = dict(map(tuple, wave.curve((2.0**-51, -1, 1, 1))))
    assert len(curve) <= 3001
    assert SINES.count(points) == 2 ** len(points)
    for point, label in zip(points, labelled.values(), strict=True):
        with mpmath.workdps(60):
            value = mpmath.sin(mpmath.pi * wave.half_turns / point[0].denominator)
        assert wave.contains(point) == (value > 0) == (curve[float(point[0])] > 0) == label


def test_the_description_gives_the_frequency():
    wave = SINES.decide(SINES.classic_points(5), (False, True, False, True, False))
    assert wave.description == "sin(ωx) ≥ 0 with ω = 43π."
    assert wave.regions((0, -1, 1, 1)) == ()
    assert wave.curve((0, -1, 1, 1)).shape == (3000, 2)


@pytest.mark.parametrize("x", [0, 1, 2, "1/3", "3/4", "-1/2", Fraction(1, 2**51)])
def test_other_points_are_refused(x):
    with pytest.raises(InputError, match="classic points"):
        SINES.check(((Fraction(x), Fraction(0)),))
