"""A copy of the source that a test may add to, as a developer would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Checkout:
    def __init__(self, folder):
        self.folder, self.source = folder, folder / "explorer"
        for name in ("explorer", "resources"):
            shutil.copytree(ROOT / name, folder / name, copy_function=shutil.copy)

    def add(self, path, text):
        (file := self.source / path).parent.mkdir(exist_ok=True)
        (file.parent / "__init__.py").touch()
        file.write_text(text, encoding="utf-8")

    def register(self, registry, after, line):
        text = (self.source / registry).read_text(encoding="utf-8")
        assert text.count(after) == 1
        text = text.replace(after, f"{after}    {line}\n")
        (self.source / registry).write_text(text, encoding="utf-8")

    def probe(self, *arguments):
        """What `probe.py` reports when it runs on this copy."""
        done = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("probe.py"), *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (self.folder, ROOT)))},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return json.loads((self.folder / "report.json").read_text("utf-8"))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)
