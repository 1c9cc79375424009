import gc
import os
import sys

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests start hundreds of processes, and each would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_preferences(tmp_path, monkeypatch):
    monkeypatch.setenv("PAC_EXPLORER_CONFIG", str(tmp_path / "config"))


def pytest_collection_finish():
    # Window tests collect garbage when they end, and need not scan every library each time.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def qapp():
    from explorer.views.startup.qt_start import application

    return application()
