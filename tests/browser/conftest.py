import pytest

from tests.browser.visitor import DESKTOP, Visitor, chromium
from tests.support.service_process import Service


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def quiet_service(new_database, tmp_path_factory):
    """For what is listed or paired across a whole service, where other tests fill the shared one."""
    with Service(tmp_path_factory.mktemp("quiet"), redis_url=new_database()) as running:
        yield running


@pytest.fixture
def new_visitor(browser, service):
    """Call it for a browser profile of its own. The test fails if any of them saw an error."""
    visitors = []

    def arrive(api=service, screen=DESKTOP):
        visitors.append(Visitor(browser, api, screen))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults()] == []


@pytest.fixture
def ada(new_visitor):
    return new_visitor()
