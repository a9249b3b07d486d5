import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hualun.core.learning.encoder.folders import VARIABLE

NO_POSTGRES = "PostgreSQL is not installed (Debian's package postgresql)"

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which is no part of the project."""
    folder = Path(os.environ.get("HUALUN_CORPORA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("set HUALUN_CORPORA to test on real corpora")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _no_encoder(tmp_path_factory):
    """Keeps all tests, and the commands that they start, from the user's own encoder and from the hub."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, str(tmp_path_factory.mktemp("no encoder")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("HF_ENDPOINT", "unreachable://tests")
        yield


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A throwaway PostgreSQL server. In CI, a missing one is a failure."""
    from benchmarks.support.cluster import programs, running

    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_POSTGRES)
    with pytest.MonkeyPatch.context() as patch:
        # Nothing of the user's may lead a test to another server.
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        with running(durable=False) as started:
            patch.setenv("PGPASSFILE", str(tmp_path_factory.mktemp("no passwords") / "none"))
            patch.setenv("PGUSER", "Li")
            yield started


@pytest.fixture(scope="session")
def lab(cluster):
    """Puts projects on the server: see `tests.lab.Lab`."""
    from tests.lab import Lab

    return Lab(cluster)


def pytest_terminal_summary(terminalreporter):
    if any(NO_POSTGRES in str(report.longrepr) for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(
            f"The tests of projects on a server were SKIPPED: {NO_POSTGRES}.", yellow=True
        )


@pytest.fixture(scope="session")
def bert_folder(tmp_path_factory):
    """A tiny random BERT to install."""
    from tests import tiny_bert

    return tiny_bert.save(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def encoder_home(tmp_path_factory, monkeypatch):
    """An empty folder for this test's own encoder and cache."""
    home = tmp_path_factory.mktemp("encoder")
    monkeypatch.setenv(VARIABLE, str(home))
    return home


@pytest.fixture
def encoder(encoder_home, bert_folder):
    """The tiny BERT, installed."""
    from hualun.core.learning.encoder import installation, vectors

    installation.install(bert_folder)
    return vectors.required()


@pytest.fixture
def mirror(encoder_home, bert_folder, monkeypatch):
    """A local server that HF_ENDPOINT names, with the tiny BERT in place of the pinned one."""
    from tests.mirror import serving

    with serving(bert_folder, monkeypatch) as server:
        yield server
