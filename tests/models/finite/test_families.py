import pytest

from explorer.models.errors import InputError
from explorer.models.finite.families import FAMILIES, MOST_FAMILY_ENTRIES
from explorer.models.finite.inspection import inspect_class
from tests.models.finite import brute


@pytest.mark.parametrize(
    ("name", "values", "hypotheses", "dimension", "diameter", "unshattered"),
    [
        ("constants", {"n": 9}, 2, 1, 9, 2),
        ("thresholds", {"n": 30}, 31, 1, 30, 2),
        ("intervals", {"n": 14}, 106, 2, 14, 3),
        ("singletons", {"n": 20}, 20, 1, 2, 2),
        ("at-most-d-ones", {"n": 30, "d": 3}, 4526, 3, 6, 4),
        ("blocks", {"n": 14, "d": 4}, 16, 4, 14, 2),
        ("full-cube", {"n": 12}, 4096, 12, 12, None),
        ("parities", {"n": 15}, 16, 4, 8, 3),
    ],
)
def test_known_values(name, values, hypotheses, dimension, diameter, unshattered):
    found = inspect_class(FAMILIES[name].build(values), seconds=600)
    assert found.exact
    assert found.hypotheses == hypotheses
    assert (found.vc_dimension.low, found.diameter.low) == (dimension, diameter)
    assert (found.unshattered and found.unshattered.high) == unshattered


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_closed_forms_of_the_diameter(family):
    has_d = len(family.parameters) == 2
    for n in range(1, {"full-cube": 8, "parities": 70}.get(family.id, 11)):
        for values in [{"n": n, "d": d} for d in range(1, min(n, 3) + 1)] if has_d else [{"n": n}]:
            curve, finite_class = family.diameters(values), family.build(values)
            assert 12 <= len(curve) <= 16
            assert dict(curve)[n] == brute.diameter(finite_class.matrix)
            if n < 8:
                assert dict(curve)[n] == inspect_class(finite_class, seconds=600).diameter.low
    diameters = [diameter for _, diameter in family.diameters({})]
    assert family.diameter_is_bounded == (diameters[-1] == diameters[len(diameters) // 2])
    assert "ERM" in family.in_the_limit({})


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_the_largest_n_fits(family):
    n = family.parameters[0]
    assert n.stops[-1] == n.high and n.default in n.stops
    values = {"n": n.high} | {each.name: 1 for each in family.parameters[1:]}
    assert family.build(values).matrix.size <= MOST_FAMILY_ENTRIES


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("at-most-d-ones", {"n": 120, "d": 8}, "limit is 1,000,000"),
        ("blocks", {"n": 3, "d": 4}, "at most n"),
        ("full-cube", {"n": 40}, "too large"),
        ("thresholds", {"d": 2}, "no parameter"),
    ],
)
def test_refusals(name, values, message):
    with pytest.raises(InputError, match=message):
        FAMILIES[name].build(values)
