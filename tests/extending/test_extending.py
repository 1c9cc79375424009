"""A new construction or lab is one folder and one line, and never gets another's answers."""

import json
import re
from pathlib import Path

CONSTRUCTIONS = "models/constructions/registry.py", '    "custom": ("custom", "Custom"),\n'
LABS = "labs/registry.py", '    "Classes": ("shattering", "inspector"),\n'


def example(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def test_a_copy_of_pairs_agrees_with_pairs_in_everything(checkout):
    def renamed(file):
        text = file.read_text(encoding="utf-8").replace(
            "constructions.pairs", "constructions.twins"
        )
        return re.sub(r'(id|construction)( ?= ?)"pairs"', r'\1\2"twins"', text)

    for file in (checkout.source / "models/constructions/pairs").glob("*.py"):
        checkout.add(f"models/constructions/twins/{file.name}", renamed(file))
    checkout.add("labs/twins/lab.py", renamed(checkout.source / "labs/pairs/lab.py"))
    checkout.register(*CONSTRUCTIONS, '"twins": ("twins", "Pairs"),')
    checkout.register(*LABS, '"Mine": ("twins",),')
    report = checkout.probe('{"d": 2, "epsilon": "1/4"}', "pairs", "twins")
    original, copy = (
        report["pairs"],
        json.loads(json.dumps(report["twins"]).replace("twins", "pairs")),
    )
    assert original["exact erm"]["failure"] > 0 and len(original["numbers"]) > 30
    assert [name for name in original if original[name] != copy[name]] == []


def test_a_construction_with_no_theory_simulates_and_claims_nothing(checkout):
    checkout.add("models/constructions/switches/model.py", example("minimal_construction.py"))
    checkout.register(*CONSTRUCTIONS, '"switches": ("switches", "Switches"),')
    said = checkout.probe('{"d": 3}', "switches")["switches"]
    # A point is wrong if it is + and unseen.
    low, high = said["simulate erm"]["mean_interval"]
    assert low < (2 / 3) ** 9 / 2 < high and low > 0
    assert said["exact erm"] == {"refused": "No exact law is known for erm on switches."}
    assert said["proof erm"] == {"refused": "No proof is known for switches."}
    assert "no rule" in said["simulate posterior"]["refused"] and "refused" in said["worst margin"]
    needed, table = said["complexity erm"], said["adversary"]
    assert (needed["method"], needed["at_least"], needed["worst_truth"]) == (
        "simulated",
        True,
        "+++",
    )
    assert needed["ruled_out"] is needed["enough"] is table["floor"] is None
    assert not any(row["bound_by_floor"] or row["exhaustive"] for row in table["learners"])
    assert all("No floor is known" in text for text in (table["text"], said["hunt"], said["html"]))
    assert said["numbers"]["floor"] == said["numbers"]["ruled-out"] == "(not known)"
    assert "(simulated" in said["numbers"]["failure"] and "No proof is known" in said["html"]
    assert said["check_learner"]["passed"] and said["check"]["files"][0]["ok"]
    assert said["stage"] == [{"panels": n, "faults": []} for n in (4, 1, 2, 1, 1)]


def test_a_blank_lab_opens_saves_presents_and_exports(checkout):
    checkout.add("labs/counting/lab.py", example("blank_lab.py"))
    checkout.register(*LABS, '"Mine": ("counting",),')
    said = checkout.probe('{"n": 7}', "counting")["counting"]
    assert json.loads(said["saved"])["scenes"][0]["settings"] == {"n": 7}
    assert said["numbers"] == {"n": "7"} and said["stage"] == [{"panels": 1, "faults": []}]
    assert "Labelings,128" in said["csv"] and "Points n = 7" in said["html"]
