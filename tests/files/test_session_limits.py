"""Each limit of the session format is refused in the app's own words."""

import json
from pathlib import Path

import pytest

from explorer.files.sessions import read_record
from explorer.models.errors import InputError

SAVED = (Path(__file__).parent / "version-2.json").read_text("utf-8")
FIRST = json.loads(SAVED)["scenes"][0]
CUBE = next(n for n, each in enumerate(json.loads(SAVED)["scenes"]) if each["lab"] == "assouad")


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("scenes", [FIRST] * 501, "It has 501 scenes. A session holds 1 to 500."),
        ("scenes", [], "It has 0 scenes. A session holds 1 to 500."),
        ("left", [FIRST] * 99, "The key 'left' has 99 items, and may have up to"),
        ("CUBE/rivals", ["erm"] * 4, "'rivals' has 4 items, and may have up to 3."),
        ("CUBE/origin", "x" * 1001, "'origin' has 1,001 characters, and may have up to 1,000."),
        ("CUBE/shown/run", -1, "It must be at least 0."),
        ("CUBE/shown/run", 10**13, "It must be at most 1,000,000,000,000."),
        ("CUBE/tallies/0/steps/0", 2**62, "It must be below 4,611,"),
        ("CUBE/tallies/0/steps/0", -(2**62), "It must be above -4,611,"),
        ("own/0/file", "", "The key 'own → item 1 → file' is empty."),
        ("own/0/learners/0/results/0/trials", [], "trials' has 0 items, and needs at least 1."),
        ("own/0/learners/0/results/0/seed", "-1", "a whole number of up to 30 digits."),
        ("own/0/learners/0/results/0/worst", "best", "the format has no such choice."),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_limit_is_named_with_its_place(place, value, message):
    node = document = json.loads(SAVED)
    document["own"] = json.loads((Path(__file__).parent / "own-learner.json").read_bytes())["own"]
    keys = place.replace("CUBE", f"scenes/{CUBE}").split("/")
    *parents, last = (int(key) if key.isdigit() else key for key in keys)
    for key in parents:
        node = node[key]
    node[last] = value
    with pytest.raises(InputError) as refusal:
        read_record(json.dumps(document).encode())
    assert message in str(refusal.value)
