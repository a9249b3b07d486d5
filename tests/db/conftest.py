import os
import shutil
from contextlib import nullcontext

import pytest

from hualun.db import Project
from tests.db.sample import make


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    return make(tmp_path_factory.mktemp("sample") / "sample.hualun")


@pytest.fixture
def path(sample_file, tmp_path):
    return shutil.copy(sample_file, tmp_path / "项目 #1%20.hualun")


@pytest.fixture
def address(lab, sample_file, tmp_path, monkeypatch):
    """The sample on a server, with the people of `tests.lab`."""
    monkeypatch.setenv("HUALUN_RECORDINGS", str(tmp_path))
    with lab.project(sample_file) as made:
        yield made


def pytest_generate_tests(metafunc):
    """A test of `project` or `blank` runs on both back ends, unless it is about the file or slow."""
    if "back_end" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker
        about_file = "path" in metafunc.fixturenames or metafunc.definition.path.parent.name == "sqlite"
        too_slow = marked("slow_on_server") and os.environ.get("HUALUN_SERVER_TESTS") != "all"
        if not (about_file or marked("file_only") or too_slow):
            metafunc.parametrize("back_end", ["file", "server"])


@pytest.fixture
def back_end():
    return "file"


@pytest.fixture
def project(back_end, request):
    path = request.getfixturevalue("path" if back_end == "file" else "address")
    with Project(path, "Li") as opened:
        yield opened


@pytest.fixture(scope="session")
def blank_file(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("blank") / "p.hualun") as made:
        return made.path


@pytest.fixture
def blank(back_end, blank_file, request, tmp_path):
    """A project with nothing in it, on either back end."""
    on_server = back_end == "server"
    copy = (
        request.getfixturevalue("lab").project(blank_file)
        if on_server
        else nullcontext(shutil.copy(blank_file, tmp_path))
    )
    with copy as location, Project(location, "Li") as opened:
        yield opened


@pytest.fixture
def other(project):
    """A second annotator, in the same project."""
    with Project(project.path, "Wang") as opened:
        yield opened
