from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.models.errors import InputError
from explorer.models.numbers import read_number, write_number
from explorer.models.parameters import EXAMPLES


@pytest.mark.parametrize(
    "text", ["0.05", "1/20", "5e-2", "5E-2", " 1 / 20 ", ".05", "0,05", "+.5/10"]
)
def test_spellings_of_a_twentieth(text):
    assert read_number(text) == Fraction(1, 20)


@pytest.mark.parametrize("text", ["1e6", "1000000", "1,000,000", "1 000 000", "1_000_000", "10^6"])
def test_spellings_of_a_million(text):
    assert EXAMPLES.read_whole(text) == 10**6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a number"),
        ("nan", "not a number"),
        ("inf", "not a number"),
        ("1,5", "not a number"),
        ("10⁶", "not a number"),
        ("1/2/3", "not a number"),
        ("1/0", "divides by zero"),
        ("1e999999999", "exponent"),
        ("1e-13", "denominator"),
        ("9" * 5000, "longer than"),
        ("−1", "too small"),
        ("1000000001", "too large"),
        ("2.5", "not whole"),
    ],
)
def test_a_refusal_names_the_cause_and_what_is_allowed(text, cause):
    with pytest.raises(InputError, match=rf"^m cannot be .*{cause}.*from 0 to 1,000,000,000"):
        EXAMPLES.read(text)


@given(
    st.fractions(-(10**9), 10**9, max_denominator=10**12)
    | st.decimals(-9, 9, places=4).map(Fraction)
)
def test_what_is_written_reads_back(value):
    assert read_number(write_number(value)) == value
