import pytest

from service.auth.oidc.id_tokens import IdTokens
from service.auth.oidc.providers import Provider
from tests.support.issuers import AUDIENCE, ScriptedIssuer


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def issuer():
    with ScriptedIssuer() as running:
        yield running


@pytest.fixture
def id_tokens(issuer):
    return IdTokens(
        [Provider("acme", issuer.url, AUDIENCE), Provider("globex", issuer.url, "globex-app", False)]
    )
