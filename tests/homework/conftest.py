from contextlib import chdir

import pytest

from tests.cli.conftest import ask, command  # noqa: F401
from tests.homework.course import Course


@pytest.fixture
def course(tmp_path):
    with chdir(tmp_path):
        yield Course(tmp_path)
