from types import SimpleNamespace

import pytest

from tests.support.tenants import API_KEYS, Tenant


@pytest.fixture
def house(start_service, new_database):
    """A service of the test's own, with a noisy tenant and a quiet one."""
    service = start_service(redis_url=new_database(), api_keys=API_KEYS)
    return SimpleNamespace(service=service, noisy=Tenant(service, "acme"), quiet=Tenant(service, "beta"))
