import pytest

from tests.support import lines


@pytest.fixture(params=lines.SCENES)
def game(request):
    return request.param
