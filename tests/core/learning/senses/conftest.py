import pytest

from hualun.core.learning import jobs
from hualun.core.learning.encoder import installation
from hualun.core.learning.encoder.folders import VARIABLE


@pytest.fixture(scope="module")
def module_encoder(tmp_path_factory, bert_folder):
    """The tiny BERT, installed once for a module, since its tests share their trained models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, str(tmp_path_factory.mktemp("encoder")))
        installation.install(bert_folder)
        yield


@pytest.fixture(params=jobs.FAMILIES)
def family(request, module_encoder):
    return request.param
