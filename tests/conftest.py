import gc
import os
import sys
from unittest import mock

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # There the offscreen platform finds no fonts by itself, and warns.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The tests start hundreds of processes, and each would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_preferences(tmp_path):
    with mock.patch.dict(os.environ, PAC_EXPLORER_CONFIG=str(tmp_path / "config")):
        yield


def pytest_configure():
    from explorer.worker import jobs
    from tests.computing import store

    jobs.compute_now = store  # Before any other module imports it.


@pytest.fixture(autouse=True)
def shared_jobs(request, tmp_path_factory):
    """For the tests of what is shown. One that patches anything computes for itself."""
    from tests.computing import store

    about_showing = request.path.parent.name in ("files", "homework", "labs", "views")
    if about_showing and "monkeypatch" not in request.fixturenames:
        own = tmp_path_factory.getbasetemp()
        store.folder = (own.parent if hasattr(request.config, "workerinput") else own) / "jobs"
        store.folder.mkdir(exist_ok=True)
    yield
    store.folder = None


@pytest.fixture(autouse=True, scope="module")
def settled_heap():
    """Window tests collect garbage when they end, and need not scan libraries and caches."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def qapp():
    from explorer.views.startup.qt_start import application

    return application()
