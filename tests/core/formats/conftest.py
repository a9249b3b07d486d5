import pytest

from hualun.core.formats import files
from hualun.core.formats.document import Document, ImportOptions
from hualun.db import Project


@pytest.fixture
def saved(tmp_path):
    def save(content, name="sample.txt", encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def read(saved):
    """Reads a text as a file of this name, stopping at its first problem."""

    def read(content, name="sample.txt", **options):
        return files.read_file(saved(content, name), Document("sample", ImportOptions(**options)))

    return read


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.hualun", annotator="lin") as project:
        yield project
