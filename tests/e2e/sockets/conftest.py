from contextlib import ExitStack

import pytest

from tests.support.sockets import Socket


@pytest.fixture
def new_socket(service):
    with ExitStack() as stack:
        yield lambda api=service, **options: stack.enter_context(Socket(api.url, **options))


@pytest.fixture
def socket(new_socket):
    return new_socket()
