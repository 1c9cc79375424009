"""Input past a limit is refused, and input at it is taken, in a process with little memory."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from explorer.files.disk import LARGEST_FILE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

ROOT = Path(__file__).parents[1]
HUGE = "10**5000"
MINE = "--learner mine.py:mine"
LEARNER = """from explorer import learner
@learner
def mine(sample, setting, rng):
    return sample.positives > sample.negatives
"""
SHEET = '[[scene]]\nlab = "le-cam"\n[[scene.task]]\nid = "a"\nprompt = "Why?"\n'
PAST = {
    "exact assouad d=10001": "1 to 10,000",
    "exact assouad -m 1000000001": "0 to 1,000,000,000",
    "exact blocks size=10000001": "1 to 10,000,000",
    "exact blocks epsilon=1e-6": "the limit is 10,000,000",
    "exact rare-points ones=1000001": "1,000,000",
    "exact assouad epsilon=1/1000000000001": "denominator above 1e12",
    "exact assouad epsilon=1e-999999999": "exponent",
    "exact assouad -m 1e999999999": "exponent",
    "exact custom -m 1e9": "no exact law",
    "simulate assouad --trials 1000000001": "1 to 1,000,000,000",
    f"simulate assouad --seed {2**64}": "18,446,744,073,709,551,615",
    **{
        f"{verb} blocks d=2 size=1e7 {MINE}": "own is 10,000,000"
        for verb in ("simulate", "adversary", "complexity", "proof")
    },
    "sweep assouad d=1..1000 -m 1..101 --out s.csv": "the limit is 100,000",
    "sweep assouad -m 1..1e9 --out s.csv": "100,000",
    "export assouad a.png --size 8193x8192": "8,192",
    "inspect large.json": "50 MB",
    "shatter intervals large.json": "50 MB",
    "export large.json a.csv": "50 MB",
    "export scenes-501.json a.csv": "500",
    "export d.json a.csv": "1 to 10,000",
    "export m.json a.csv": "0 to 1,000,000,000",
    "export size.json a.csv": "1 to 10,000,000",
    "export runs.json a.csv": "1 to 1,000,000,000",
    "export fine.json a.csv": "denominator above 1e12",
    "export exponent.json a.csv": "exponent",
    "explorer.exact('assouad', d=10_001)": "1 to 10,000",
    "explorer.exact('blocks', size=10**7 + 1)": "1 to 10,000,000",
    "explorer.exact('assouad', m=Decimal('1e999999999'))": "exponent",
    "explorer.exact('assouad', epsilon=Fraction(1, 10**12 + 1))": "denominator above 1e12",
    f"explorer.exact('assouad', epsilon=Fraction(1, {HUGE}))": "thousands of digits",
    f"explorer.exact('assouad', m={HUGE})": "0 to 1,000,000,000",
    f"explorer.exact('assouad', threshold={HUGE})": "thousands of digits",
    f"explorer.simulate('assouad', trials={HUGE})": "1 to 1,000,000,000",
    f"explorer.simulate('assouad', seed={HUGE})": "thousands of digits",
    "explorer.simulate('blocks', d=2, size=10**7, learner='mine.py:mine')": "own is 10,000,000",
    f"explorer.sweep('assouad', m=[{HUGE}])": "0 to 1,000,000,000",
    "explorer.sweep('assouad', m=range(10**12))": "100,000",
    f"explorer.rates(d={HUGE})": "1 to 64",
    f"explorer.export('assouad', 'a.csv', scene={HUGE})": "thousands of digits",
    f"explorer.shatter('intervals', [1, 2], k={HUGE})": "thousands of digits",
    f"explorer.shatter('intervals', [1, {HUGE}])": "thousands of digits",
    "explorer.shatter('intervals', range(10**10))": "100,000",
    "explorer.shatter('intervals', np.broadcast_to(1.0, 10**9))": "100,000",
    "explorer.inspect(np.broadcast_to(True, (10**5, 10**5)))": "100,000,000",
    "exact needle points=1000001": "2 to 1,000,000",
    "exact needle margin=1/1001": "1/1000",
    "exact needle margin=1/2": "0.499",
    "exact coupons d=1001": "1 to 1,000",
    "exact coupons ones=1000001": "1 to 1,000,000",
    "simulate coupons -m 100000001": "100,000,000",
    "simulate shapes -m 1000001": "1,000,000",
    "simulate shapes noise=1/10 -m 3001": "3,000",
    "simulate shapes area=1/10001": "1/10000",
    "simulate shapes noise=1/2": "1/2",
    "simulate shapes angle=361": "360",
    "simulate population points=points-5001.csv": "5,000",
    "bounds vc=10001 epsilon=0.1": "1 to 10,000",
    "bounds vc=4 epsilon=1e-7": "1/1000000",
    "bounds vc=4 -m 1000000001": "1 to 1,000,000,000",
    "bounds hypotheses=2^1000000000 epsilon=0.1": "nine digits",
    "explorer.bounds(hypotheses=10**4000, epsilon=0.1)": "1,000 digits",
    "explorer.minimax([[0], [1]], m=1001)": "0 to 1,000",
    "explorer.minimax(np.eye(201), m=1)": "at most 200",
    "explorer.minimax(np.eye(13), m=1, family='deterministic')": "at most 12",
    "explorer.minimax(np.arange(4097)[:, None] >> np.arange(13) & 1, m=1)": "at most 4,096",
    "explorer.minimax([[0], [1]], m=1, marginal=[[1]] * 2049)": "at most 4,096",
    "explorer.minimax([[0], [1]], m=1, marginal=[10**12 + 1])": "at most 1e12",
    "explorer.minimax([[0], [1]], m=1, seconds=86401)": "at most 86400",
    "explorer.minimax([[0], [1]], m=1, trials=10**9 + 1)": "1 to 1,000,000,000",
    **{
        f"explorer.minimax([[0], [1]], m=1, {endless})": "100,000 items"
        for endless in (
            *(f"{name}=range(10**12)" for name in ("marginal", "distribution", "sample")),
            "marginal=[range(10**12)]",
        )
    },
    "explorer.grade(map(str, range(10**12)), key='sheet.toml')": "100,000 items",
    "assign sheet.toml --roster roster-5001.csv --out copies": "1 to 5,000",
    f"assign sheet.toml --preview {'x' * 101}": "may have 100",
    "grade crowded --key sheet.toml": "10,000 files",
    "grade sheet.toml --key sheet.toml --marks wordy.json": "2,000 characters",
    "export large.toml a.csv": "1 MB",
}
AT = [
    "exact assouad d=1e4 -m 1e9",
    "exact le-cam epsilon=1e-12 -m 1e9",
    "exact blocks d=1e4 size=1e7 -m 1e9",
    "exact pairs d=1e4 -m 1e9",
    "exact rare-points d=1e4 ones=1e6 -m 1e9",
    f"simulate assouad d=1e4 epsilon=1e-12 -m 1e9 --trials 3 --seed {2**64 - 1} --save a.json",
    "simulate blocks d=1e4 size=1e7 -m 1e9 --trials 3 --save b.json",
    "check a.json b.json",
    f"simulate blocks d=1 size=1e7 -m 1000 --trials 1 {MINE}",
    "export full.json a.csv",
    "export scenes-500.json a.csv --scene 500",
    "check most-runs.json",
    "explorer.simulate('pairs', d=10**4, m=10**9, epsilon=Fraction(1, 10**12), trials=3)",
    "simulate needle points=1e6 margin=1/1000 -m 1e9 --trials 3",
    "simulate coupons d=1000 ones=1e6 -m 1e8 --trials 3",
    "simulate shapes -m 1e6 --trials 1",
    "simulate population points=points-5000.csv --trials 1",
    "bounds vc=10000 hypotheses=999999999^999999999 epsilon=1e-6 --delta 1e-6",
    "bounds vc=10000 -m 1e9",
    "assign sheet.toml --roster roster-5000.csv --preview s1",
    "export full.toml a.csv",
]


def write_files(folder):
    saved = json.loads((ROOT / "tests/files/version-1.json").read_text("utf-8"))
    coin, blocks = (
        next(each for each in saved["scenes"] if each["lab"] == lab) for lab in ("le-cam", "blocks")
    )

    def session(*scenes):
        return json.dumps(saved | {"scenes": scenes})

    def changed(m=100, **parameters):
        old = blocks["experiment"]
        return blocks | {"experiment": old | {"m": m, "parameters": old["parameters"] | parameters}}

    files = {
        "mine.py": LEARNER,
        "full.json": session(coin).ljust(LARGEST_FILE),
        "large.json": session(coin).ljust(LARGEST_FILE + 1),
        "scenes-500.json": session(*[coin] * 500),
        "scenes-501.json": session(*[coin] * 501),
        "d.json": session(changed(d=10_001)),
        "m.json": session(changed(m=10**9 + 1)),
        "size.json": session(changed(size=10**7 + 1)),
        "fine.json": session(changed(epsilon=f"1/{10**12 + 1}")),
        "exponent.json": session(changed(epsilon="1e-999999999")),
        "runs.json": session(coin | {"target_runs": 10**9 + 1}),
        "most-runs.json": session(coin | {"target_runs": 10**9}),
        "sheet.toml": SHEET,
        "full.toml": SHEET.ljust(2**20),
        "large.toml": SHEET.ljust(2**20 + 1),
        "wordy.json": json.dumps(
            {"format": "pac-explorer-marks", "marks": {"a b": {"c": {"comment": "x" * 2001}}}}
        ),
    }
    for count in (5000, 5001):
        rows = range(count)
        files[f"points-{count}.csv"] = "x,y,label" + "".join(
            f"\n{n % 71},{n // 71},{int(n % 71 > 30)}" for n in rows
        )
        files[f"roster-{count}.csv"] = "id" + "".join(f"\ns{n}" for n in rows)
    (folder / "crowded").mkdir()
    files |= {f"crowded/{n}": "" for n in range(10_001)}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("limits"))
    lines = [*PAST, *AT]
    done = subprocess.run(
        [sys.executable, "-m", "tests.capped"],
        input=json.dumps(lines),
        capture_output=True,
        text=True,
        cwd=folder,
        # Each thread's arena would take address space, though no memory.
        env=os.environ | {"PYTHONPATH": str(ROOT), "MALLOC_ARENA_MAX": "2"},
        timeout=300,
    )
    for name in ("full.json", "large.json"):
        (folder / name).unlink()
    assert done.returncode == 0, done.stderr
    return dict(zip(lines, map(json.loads, done.stdout.splitlines()), strict=True))


def test_input_past_a_limit_is_refused_in_one_line_that_names_it(outcomes):
    for line, limit in PAST.items():
        status, message = outcomes[line]
        assert (status, len(message.splitlines())) == (2, 1) and limit in message, (line, message)


def test_input_at_a_limit_is_taken(outcomes):
    assert {line: outcomes[line] for line in AT} == {line: [0, ""] for line in AT}
