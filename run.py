"""Set up a virtual environment, then start PAC Explorer.

python run.py [ARGUMENTS]    the app; the arguments go to pac-explorer
python run.py test [...]     the tests; the arguments go to pytest
python run.py build          a self-contained app for this system, in dist
"""

import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST, NEWEST = (3, 11), (3, 14)
"""The Pythons for which the pinned libraries come ready built. Nothing is compiled."""
WORKS = "run.py works with Python {}.{} to {}.{}.".format(*OLDEST, *NEWEST)
SYSTEMS = "The Python must be 64-bit, and a Mac needs macOS 14 or newer."


def install(extra: str) -> None:
    """Do nothing if the same files were installed from the same place before."""
    constraints = ROOT / "constraints.txt"
    recipe = os.fsencode(ROOT) + constraints.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == recipe:
        return
    print("Installing into .venv. This happens once and takes a minute or two.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    has_pip = PYTHON.exists() and subprocess.run([*pip, "-V"], capture_output=True).returncode == 0
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Cannot make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv")
    project = f".[{extra}]" if extra else "."
    command = [*pip, "install", "--only-binary=:all:", "-c", constraints.name, "-e", project]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"The installation failed; pip's messages above say why. {WORKS} {SYSTEMS}")
    stamp.write_bytes(recipe)


def offer_system_libraries(x11: bool) -> None:
    """If the offer is declined or cannot be made, the app itself says what is missing."""
    libraries = runpy.run_path(str(ROOT / "explorer" / "cli" / "system_libraries.py"))
    packages = list(libraries["missing_libraries"](x11).values())
    if not packages or not shutil.which("apt-get"):
        return
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    command = [*apt, "install", "-y", *packages]
    print(f"Qt needs system libraries that are missing:\n  {' '.join(command)}", file=sys.stderr)
    if sys.stdin.isatty() and shutil.which(apt[0]):
        print("Run this now? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            subprocess.call([*apt, "update"], stdout=sys.stderr)
            subprocess.call(command, stdout=sys.stderr)


def main(arguments: list[str]) -> int:
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        sys.exit(f"This is Python {sys.version.split()[0]}, and {WORKS}")
    testing, building = arguments[:1] == ["test"], arguments == ["build"]
    install(arguments[0] if testing or building else "")
    offer_system_libraries(x11=bool(os.environ.get("DISPLAY")) and not testing)
    if building:
        command = [
            str(PYTHON),
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--log-level=WARN",
            "bundle/app.spec",
        ]
        return subprocess.call(command, cwd=ROOT)
    if testing:
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "2", "--dist", "worksteal", *arguments[1:]],
            cwd=ROOT,
        )
    command = [str(PYTHON), "-P", "-m", "explorer", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # Signals then reach the app itself.
    signal.signal(
        signal.SIGINT, lambda *_: None
    )  # The app gets Ctrl+C too, and must finish saving.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
