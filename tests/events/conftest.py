import secrets

import pytest

from events.store import Store
from tests.support.deployment import deployed


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session", params=["node", "cluster"])
def deployment(request, tmp_path_factory):
    """Shared by the store's tests, which keep apart by their tenants."""
    with deployed(tmp_path_factory.mktemp(request.param), request.param == "cluster") as running:
        yield running


@pytest.fixture
async def open_store():
    """Call it with a deployment for the store of one more process."""
    stores = []

    def open_one(deployment):
        stores.append(Store(deployment.url, deployment.is_cluster))
        return stores[-1]

    yield open_one
    for store in stores:
        await store.link.close()


@pytest.fixture
def store(open_store, deployment):
    return open_store(deployment)


@pytest.fixture
def other_store(open_store, deployment):
    return open_store(deployment)


@pytest.fixture
def tenant():
    return f"t{secrets.token_hex(6)}"
