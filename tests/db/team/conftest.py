from contextlib import ExitStack
from itertools import count

import pytest

from hualun.db import Project


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda path, who: stack.enter_context(Project(path, who))


@pytest.fixture
def hand_out(project, tmp_path, opened):
    numbers = count()

    def handed(who="Wang", **options):
        project.team.hand_out(path := tmp_path / f"{who}{next(numbers) or ''}.hualun", **options)
        return opened(path, who)

    return handed


@pytest.fixture
def copy_of(tmp_path, opened):
    numbers = count()

    def copied(handout, who):
        handout.save_copy(path := tmp_path / f"copy{next(numbers)}.hualun")
        return opened(path, who)

    return copied
