from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from tests.e2e.platform.receivers import Receiver
from tests.support.api import ok, refusal


@pytest.fixture(scope="module")
def url():
    with Receiver() as receiver:
        yield receiver.url


def register(tenant, url, key):
    return tenant.api.post("/v1/webhooks", {"url": url}, tenant.key, key=key)


def test_simultaneous_retries_register_one_webhook(tenant, url):
    key = str(uuid4())
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: ok(register(tenant, url, key), 201), range(6)))
    assert answers == [answers[0]] * 6
    assert [webhook["id"] for webhook in tenant.webhooks()] == [answers[0]["id"]]
    assert refusal(register(tenant, f"{url}/other", key)) == (422, "idempotency_key_reused")


def test_a_key_belongs_to_one_tenant(tenant, unused_hook_tenants, url):
    key = str(uuid4())
    ours, theirs = (ok(register(each, url, key), 201) for each in (tenant, next(unused_hook_tenants)))
    assert ours["id"] != theirs["id"] and ours["secret"] != theirs["secret"]


def test_a_removal_may_be_retried_and_a_late_retry_does_not_undo_it(tenant, url):
    key = str(uuid4())
    webhook = ok(register(tenant, url, key), 201)
    path = f"/v1/webhooks/{webhook['id']}"
    assert [tenant.api.delete(path, tenant.key, key=key).status_code for _ in range(2)] == [204, 204]
    assert refusal(tenant.api.delete(path, tenant.key, key=str(uuid4()))) == (404, "not_found")
    assert ok(register(tenant, url, key), 201) == webhook
    assert tenant.webhooks() == []
