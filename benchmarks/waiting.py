"""The longest commands, each in a fresh process, against the same in an earlier commit."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from timing import in_turns, report

from explorer.files.lectures import open_lecture

_BASELINE = "bce0f8c"
_ROOT = Path(__file__).resolve().parents[1]
_COMMANDS = (
    "rates",
    "complexity blocks --learner memorise-majority --worst margin",
    "complexity pairs --worst margin",
)
_LECTURE, _SCENES_IN_BASELINE = "deterministic-labels", 16


def unpack_baseline(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", _BASELINE], cwd=_ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)


def call(checkout: Path, arguments: list[str]) -> None:
    subprocess.run(
        [sys.executable, "-m", "explorer", *arguments],
        cwd=checkout,
        env={**os.environ, "PYTHONPATH": str(checkout)},
        capture_output=True,
        check=True,
    )


def measure(earlier: Path) -> None:
    def both(*arguments: str) -> list[float]:
        calls = (partial(call, checkout, list(arguments)) for checkout in (_ROOT, earlier))
        return in_turns(*calls, repeats=3)

    unpack_baseline(earlier)
    for checkout in (_ROOT, earlier):
        compileall.compile_dir(checkout / "explorer", quiet=1)
    for command in _COMMANDS:
        now, then = both(*command.split())
        report(command[:57], now, _BASELINE, then, at_most=1 / 3)
    now, then = both("export", _LECTURE, str(earlier / "slides.pdf"))
    now, then = now / len(open_lecture(_LECTURE).scenes), then / _SCENES_IN_BASELINE
    report(f"exporting {_LECTURE} to PDF, a scene", now, _BASELINE, then, at_most=1 / 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch))
