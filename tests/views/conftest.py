import sys

import pytest

from explorer.views.qt_start import application


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture(autouse=True)
def no_exception_in_a_slot(qapp, monkeypatch):
    caught = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: caught.append(error))
    yield
    if caught:
        raise caught[0]
