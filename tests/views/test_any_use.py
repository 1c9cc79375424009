"""Whatever is done to the window, in any order and in the middle of any work, it stays sound.

PAC_EXPLORER_SOAK=200 runs that many windows instead of a few, and PAC_EXPLORER_SOAK_SEED picks
other moves.
"""

import json
import sys

from explorer.labs.registry import LISTED_LABS
from tests.views.displays import on_two_displays

REACHED = ("recounted", "undone", "saved ink", "saved answers", "kept a secret", "on two displays")


def test_any_use_leaves_the_window_sound(tmp_path, monkeypatch):
    monkeypatch.setenv("PAC_EXPLORER_EDITOR", f'"{sys.executable}" -c pass')
    on_two_displays("tests.views.any_use", tmp_path, timeout=None)
    done = json.loads((tmp_path / "done.json").read_text())
    assert [name for name in (*REACHED, *LISTED_LABS) if not done.get(name)] == []
