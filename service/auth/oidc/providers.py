"""The OpenID Connect providers that the tenants trust."""

import ipaddress
import re
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from service.auth.api_keys import TENANT_NAME

_TENANT = re.compile(TENANT_NAME)
_VISIBLE_ASCII = re.compile(r"[!-~]+")


class Provider(Struct, frozen=True, forbid_unknown_fields=True):
    tenant: str
    issuer: str
    audience: str
    can_host: bool = True


def read_providers(setting: str) -> tuple[Provider, ...]:
    """A ValueError completes a sentence that begins with the setting's name, and repeats no value."""
    try:
        providers = msgspec.json.decode(setting or "[]", type=tuple[Provider, ...])
    except (msgspec.DecodeError, UnicodeError):
        raise ValueError(
            "must be a JSON list of objects with the strings tenant, issuer and audience, "
            "perhaps the boolean can_host, and nothing else"
        ) from None
    for index, provider in enumerate(providers):
        if rule := _rule_broken_by(provider, providers[:index]):
            raise ValueError(f"must {rule} (entry {index + 1})")
    return providers


def is_safe_to_fetch(url: str) -> bool:
    """Whoever could alter an answer on its way could slip in a key of their own."""
    try:
        parts = urlsplit(url)
        if not _VISIBLE_ASCII.fullmatch(url) or not parts.hostname or parts.port == 0 or "@" in parts.netloc:
            return False
        if parts.scheme == "http":
            return parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname).is_loopback
    except ValueError:
        return False
    return parts.scheme == "https"


def _rule_broken_by(provider: Provider, earlier: tuple[Provider, ...]) -> str | None:
    if not _TENANT.fullmatch(provider.tenant):
        return "name each tenant with up to 64 letters, digits, _ . and -, the first a letter or digit"
    if not is_safe_to_fetch(provider.issuer) or "?" in provider.issuer or "#" in provider.issuer:
        return "give each issuer as an https URL (or http on loopback) with no user, query or fragment"
    if not provider.audience:
        return "give each tenant an audience"
    if any(other.tenant == provider.tenant for other in earlier):
        return "have only one entry for a tenant"
    if any((other.issuer, other.audience) == (provider.issuer, provider.audience) for other in earlier):
        return "not give two tenants the same issuer and audience"
    return None
