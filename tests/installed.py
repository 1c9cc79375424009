"""Check an installed copy from outside the checkout: `python tests/installed.py ITS_FOLDER`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

WINDOW = """
import sys
from explorer.cli import main
from explorer.views import window
from explorer.views.menus import about

def show_frame(self, frame):
    about.show_about(self)
    print("drew", frame.cue.title, "from", about.__file__)
    self.interrupt()

window.MainWindow._show_frame = show_frame
sys.exit(main(["lower-bounds"]))
"""


def check(site: Path, scratch: Path) -> None:
    def run(*arguments):
        settings = {"QT_QPA_PLATFORM": "offscreen", "PAC_EXPLORER_CONFIG": str(scratch)}
        done = subprocess.run(
            [sys.executable, "-P", *map(str, arguments)],
            cwd=scratch,
            env=os.environ | settings,
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    assert str(site) in run("-c", WINDOW)
    run("-m", "explorer", "export", "lower-bounds", "handout.html")
    assert (scratch / "handout.html").read_text("utf-8").count("<svg") >= 16
    (learner,) = site.glob("explorer/_resources/learners/majority.py")
    assert '"trials": 50' in run(
        *("-m", "explorer", "simulate", "assouad", "--trials", "50", "--json"),
        *("--learner", f"{learner}:majority"),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(sys.argv[1]).resolve(), Path(folder))
    print("The installed copy starts, exports a lecture and runs a learner.")
