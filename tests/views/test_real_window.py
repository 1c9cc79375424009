"""The installed app on a real X display, driven from outside."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from explorer.cli import main

pytestmark = pytest.mark.real_window


def xdotool(*words):
    done = subprocess.run(
        ["xdotool", *words], capture_output=True, text=True, timeout=60, check=True
    )
    return done.stdout.strip()


@pytest.mark.parametrize("ending", ["quit", "interrupt"])
def test_it_samples_takes_keys_saves_and_closes_mid_run(tmp_path, ending):
    path = tmp_path / "real.json"
    main(["simulate", "assouad", "--trials", "3000", "--save", str(path)])
    app = subprocess.Popen(
        [sys.executable, "-m", "explorer", str(path), "--run"],
        env=os.environ | {"QT_QPA_PLATFORM": "xcb"},
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        window = xdotool("search", "--sync", "--onlyvisible", "--name", "real.json")
        xdotool("windowfocus", "--sync", window)
        deadline, scene = time.monotonic() + 60, None
        while not (scene and scene["tallies"][0]["runs"] > 3000 and scene["shown"]["run"] > 0):
            assert time.monotonic() < deadline
            xdotool("key", "n", "ctrl+s")
            time.sleep(0.3)
            (scene,) = json.loads(path.read_text())["scenes"]
        if ending == "quit":
            # More runs have come since the save, so it asks.
            xdotool("key", "ctrl+q")
            prompt = xdotool("search", "--sync", "--onlyvisible", "--name", "Unsaved changes")
            xdotool("windowfocus", "--sync", prompt, "key", "alt+d")
        else:
            app.send_signal(signal.SIGINT)
        errors = app.communicate(timeout=30)[1]
    finally:
        app.kill()
    assert app.returncode == 0
    assert [line for line in errors.splitlines() if "XDG_RUNTIME_DIR" not in line] == []
