"""Check a self-contained app, with no Python on the path: `python tests/frozen.py ITS_FOLDER`."""

import ctypes
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEARNER = """
import statistics
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

def vote(sample, setting, rng):
    return sample.positives > sample.negatives

assert statistics.mean([1, 3]) == stats.binom.mean(4, 0.5)
assert DecisionTreeClassifier().fit([[0], [1]], [0, 1]).predict([[1]]) == 1
"""
KEPT = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "WINDIR", "TEMP", "USERPROFILE", "LOCALAPPDATA")
COMMAND, WINDOW = "pac-explorer", "PAC Explorer"
SUFFIX = ".exe" if sys.platform == "win32" else ""


class App:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.programs = {name: folder / (name + SUFFIX) for name in (COMMAND, WINDOW)}
        self.scratch = scratch
        self.settings = {name: os.environ[name] for name in KEPT if name in os.environ}
        self.settings |= dict.fromkeys(("PATH", "HOME", "PAC_EXPLORER_CONFIG"), str(scratch))

    def run(self, line: str, program: str = COMMAND):
        command = [self.programs[program], *line.split(), "--json"]
        done = subprocess.run(
            command, cwd=self.scratch, env=self.settings, capture_output=True, timeout=900
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return json.loads(done.stdout)


def exports_every_lab(app: App) -> None:
    labs = [each["id"] for each in app.run("list")["labs"]]
    assert {"shapes", "needle", "minimax"} <= set(labs)
    (app.scratch / "all.toml").write_text("".join(f'[[scene]]\nlab = "{x}"\n' for x in labs))
    exported = app.run("export all.toml lab.png --size 1280x720")
    assert len(exported["files"]) == len(labs) and not exported["remarks"], exported


def exports_a_lecture(app: App) -> None:
    for name in ("slide.pdf", "deck.tex", "handout.html"):
        assert not app.run(f"export lower-bounds {name} --scene 11")["remarks"]


def runs_a_learner(app: App) -> None:
    """Each of the two programs starts a copy of itself for it, as for the solver."""
    (app.scratch / "mine.py").write_text(LEARNER)
    line = "simulate le-cam -m 21 --trials 500"
    majority = app.run(line)["mean"]
    for program in app.programs:
        assert app.run(f"{line} --learner mine.py:vote", program)["mean"] == majority > 0


def solves_a_game(app: App) -> None:
    """A vote of three labels, each wrong with chance 1/4, is wrong with chance 10/64."""
    (app.scratch / "coin.csv").write_text("x\n0\n1\n")
    for program in app.programs:
        solved = app.run("minimax coin.csv -m 3 --family noisy --margin 1/4", program)
        assert all(math.isclose(solved[x], 10 / 64 / 2, abs_tol=1e-6) for x in ("lower", "upper"))


def presents(app: App) -> None:
    command = [app.programs[WINDOW], "first-steps", "--present"]
    with subprocess.Popen(command, env=app.settings) as window:
        try:
            deadline = time.monotonic() + 180
            while not _stage_is_shown():
                assert window.poll() is None and time.monotonic() < deadline
                time.sleep(1)
            time.sleep(5)
            assert window.poll() is None
        finally:
            window.terminate()
    assert not list(app.scratch.rglob("*.log"))
    assert window.returncode == 0 or sys.platform == "win32"  # There `terminate` kills.


def _stage_is_shown() -> bool:
    if sys.platform == "win32":
        return bool(ctypes.windll.user32.FindWindowW(None, "Presenting – PAC Explorer"))
    find = ["xdotool", "search", "--onlyvisible", "--name", "Presenting"]
    return subprocess.run(find, capture_output=True).returncode == 0


def opens_no_console(app: App) -> None:
    """A program's header tells Windows whether to open one: 2 is a window, and 3 a console."""
    for name, subsystem in ((WINDOW, 2), (COMMAND, 3)):
        data = app.programs[name].read_bytes()
        assert data[int.from_bytes(data[60:64], "little") + 92] == subsystem


if __name__ == "__main__":
    checks = [solves_a_game, runs_a_learner, exports_a_lecture, exports_every_lab]
    if sys.platform == "win32":
        checks += [opens_no_console, presents]
    elif shutil.which("xdotool"):
        checks.append(presents)
    with tempfile.TemporaryDirectory() as temporary:
        for check in checks:
            check(App(Path(sys.argv[1]).resolve(), Path(temporary)))
            print(f"The self-contained app {check.__name__.replace('_', ' ')}.", flush=True)
