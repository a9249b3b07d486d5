import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hualun.core.learning.encoder.folders import VARIABLE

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
        patch.setenv("HF_ENDPOINT", "unreachable://tests")
        yield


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
