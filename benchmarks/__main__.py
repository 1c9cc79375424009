"""Run the benchmarks, each part in a process of its own. The status is 1 if a target is missed."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.timing import MET, MISSED

FOLDER = Path(__file__).resolve().parent
WITHOUT_A_DISPLAY = (
    "engine",
    "sizes",
    "shattering",
    "plane",
    "inspection",
    "minimax",
    "own_learner",
    "sweeps",
    "waiting",
)
WITH_A_DISPLAY = ("launch", "window", "presenting", "turning", "idle", "scenes", "memory")
PARTS = (*WITH_A_DISPLAY, *WITHOUT_A_DISPLAY, "homework", "marking")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; none runs all"
    )
    parser.add_argument("--minutes", type=float, default=2, help="of the memory soak (2)")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"There is no part {unknown[0]}. Choose from {', '.join(PARTS)}.")
    if not 1 <= options.minutes <= 600:
        parser.error(f"--minutes is {options.minutes:g}. Give 1 to 600.")
    return options


@contextmanager
def virtual_display() -> Iterator[str]:
    if not shutil.which("Xvfb"):
        sys.exit(
            "There is no display. Run `sudo apt-get install xvfb`, "
            f"or choose from {', '.join(WITHOUT_A_DISPLAY)}."
        )
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (number := server.stdout.readline().strip()):
                sys.exit("Xvfb did not start; its messages above say why.")
            yield f":{number}"
        finally:
            server.terminate()


def run(part: str, minutes: float, environment: dict[str, str]) -> Iterator[str]:
    """The lines that a part prints. It gets settings of its own, so the user's stay untouched."""
    command = [sys.executable, FOLDER / f"{part}.py", *[str(minutes)] * (part == "memory")]
    with tempfile.TemporaryDirectory() as settings:
        environment = {**environment, "PAC_EXPLORER_CONFIG": settings}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env=environment, encoding="utf-8"
        ) as process:
            yield from (line.rstrip() for line in process.stdout)
    if process.returncode:
        yield f"{part} ended with status {process.returncode}: {MISSED}"


def main() -> int:
    options = parse()
    parts = options.parts or PARTS
    environment = {
        **os.environ,
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONPATH": str(FOLDER.parent),
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
    }
    headless = sys.platform == "linux" and not any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY")))
    lines = []
    with ExitStack() as stack:
        if headless and set(parts) & set(WITH_A_DISPLAY):
            environment["DISPLAY"] = stack.enter_context(virtual_display())
        for part in parts:
            load = f" (load average {os.getloadavg()[0]:.2f})" if os.name == "posix" else ""
            print(f"\n## {part}{load}", flush=True)
            for line in run(part, options.minutes, environment):
                print(line, flush=True)
                lines.append(line)
    missed = [line for line in lines if line.endswith(MISSED)]
    met = sum(line.endswith(MET) for line in lines)
    print(f"\nTargets met: {met}. Missed: {len(missed)}.", *missed, sep="\n")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
