"""Whom an OpenID Connect ID token stands for."""

from collections.abc import Sequence

import msgspec
from joserfc.errors import ExpiredTokenError, JoseError
from joserfc.jwt import JWTClaimsRegistry
from msgspec import Struct

from service.auth.oidc.issuer_keys import IssuerKeys
from service.auth.oidc.providers import Provider
from service.auth.oidc.signed_token import Claims, SignedToken, bad_token

LEEWAY_SECONDS = 30


class Identity(Struct, frozen=True):
    tenant: str
    external_id: str
    can_host: bool


class IdTokens:
    def __init__(self, providers: Sequence[Provider]) -> None:
        self._providers = tuple(providers)
        self._keys = {provider.issuer: IssuerKeys(provider.issuer) for provider in providers}

    async def identity_in(self, token: str) -> Identity:
        signed = SignedToken(token)
        provider = self._provider_for(signed.claims)
        # Before the keys, so that a token that is bad anyway costs the issuer nothing.
        _check_claims(signed.claims, provider)
        keys = await self._keys[provider.issuer].named(signed.key_id)
        if not keys:
            raise bad_token("names a key that its issuer does not publish")
        if not any(map(signed.is_signed_with, keys)):
            raise bad_token("has a signature that is not its issuer's")
        return Identity(provider.tenant, signed.claims.sub, provider.can_host)

    def _provider_for(self, claims: Claims) -> Provider:
        if claims.iss not in self._keys:
            raise bad_token("is from an issuer that this service does not trust")
        audiences = claims.audiences
        # Beside a lone audience, azp may name a sibling client: Google's does, for an Android app.
        if len(audiences) > 1 and claims.azp is not None:
            audiences &= {claims.azp}
        fitting = [
            each for each in self._providers if each.issuer == claims.iss and each.audience in audiences
        ]
        if not fitting:
            raise bad_token("was issued for another audience")
        if len(fitting) > 1:
            raise bad_token("fits more than one tenant, and has no azp to say which")
        return fitting[0]


def _check_claims(claims: Claims, provider: Provider) -> None:
    expected = JWTClaimsRegistry(
        leeway=LEEWAY_SECONDS,
        iss={"essential": True, "value": provider.issuer},
        aud={"essential": True, "value": provider.audience},
        exp={"essential": True},
    )
    try:
        expected.validate(msgspec.to_builtins(claims))
    except ExpiredTokenError:
        raise bad_token("has expired") from None
    except JoseError:
        # The provider was chosen by issuer and audience, which leaves only nbf.
        raise bad_token("is not valid yet") from None
