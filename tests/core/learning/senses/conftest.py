import pytest


@pytest.fixture(scope="module", params=["default", "paper"])
def family(request):
    return request.param
