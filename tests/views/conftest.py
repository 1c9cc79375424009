import sys
from unittest import mock

import pytest


@pytest.fixture(autouse=True)
def no_exception_in_a_slot(qapp):
    caught = []
    with mock.patch.object(sys, "excepthook", lambda kind, error, trace: caught.append(error)):
        yield
    if caught:
        raise caught[0]
