import time
from datetime import datetime

import pytest

from tests.e2e.platform.receivers import Receiver
from tests.support.tenants import say
from tests.support.waiting import eventually


def after_a_failure(tenant):
    [webhook] = eventually(lambda: [webhook for webhook in tenant.webhooks() if webhook["failures"]])
    return webhook


def asking_for(status, seconds):
    return lambda handler: handler.answer(status, {"Retry-After": str(seconds)})


def test_a_receiver_that_is_gone_is_disabled_and_gets_no_more_posts(tenant):
    with Receiver(410) as receiver:
        tenant.register(receiver.url)
        game = tenant.create()
        webhook = after_a_failure(tenant)
        assert (webhook["state"], webhook["retry_at"]) == ("disabled", None)
        say(game)
        time.sleep(1.5)  # A first retry would have come by now.
        assert (len(receiver.deliveries), tenant.webhooks()) == (1, [webhook])


def test_retry_after_is_waited_for(tenant):
    with Receiver(asking_for(429, 2)) as receiver:
        tenant.register(receiver.url)
        tenant.create()
        receiver.wait_for(2)
    first, second = receiver.deliveries
    assert second.at - first.at > 1.9 and second.body == first.body


@pytest.mark.parametrize(("asked", "waited"), [(120, 120), (10**9, 3600)])
def test_the_listing_shows_the_wait_which_is_an_hour_at_most(tenant, asked, waited):
    with Receiver(asking_for(503, asked)) as receiver:
        tenant.register(receiver.url)
        tenant.create()
        webhook = after_a_failure(tenant)
    failed_at, retry_at = map(datetime.fromisoformat, (webhook["last_failure"]["at"], webhook["retry_at"]))
    assert (webhook["state"], (retry_at - failed_at).total_seconds()) == ("failing", waited)
