"""From a credential to the caller whom it stands for, or to a refusal."""

from msgspec import Struct

from events.log.commit import Game
from events.log.errors import NoSuchGame
from events.redis.keys import OPEN_TENANT
from events.store import Store
from service.auth import tokens
from service.auth.api_keys import ApiKeys, fingerprint_of
from service.auth.callers import Caller, Roles, anonymous, key_holder, token_holder
from service.problems import Problem


class Credential(Struct, frozen=True, gc=False):
    """What a client sent, and from where. A `ticket` stands in for the bearer of a token or a key."""

    bearer: str | None
    address: str
    ticket: str | None = None


class Door:
    def __init__(self, store: Store, api_keys: ApiKeys) -> None:
        self._journal = store.journal
        self._clock = store.clock
        self._api_keys = api_keys

    def admit_to_tenant(self, credential: Credential, allowed: Roles) -> Caller:
        """For what concerns no one game. Only an open service takes an anonymous caller there."""
        if tenant := self._api_keys.tenant_of(credential.bearer):
            return key_holder(tenant)
        if self._api_keys.are_required:
            raise Problem("unauthorized", "Send a valid API key as 'Authorization: Bearer ...'.")
        if credential.bearer is not None or "anonymous" not in allowed:
            raise _no_keys()
        return anonymous(OPEN_TENANT, credential.address)

    async def admit_to_game(self, credential: Credential, game_id: str, allowed: Roles) -> Caller:
        """The caller's token may have died, which a use case checks on the version that it acts on."""
        # The cached game has the secret, but only a fresh one can tell which refusal is right.
        if game := self._journal.recall(game_id):
            try:
                if (caller := self.identify(credential, game)).role in allowed:
                    return caller
            except Problem:
                pass
        game = await self._journal.load(game_id)
        caller = self.identify(credential, game)
        if caller.role not in allowed:
            caller.check_alive(game.state)
            self.check_role(caller, allowed)
        return caller

    def check_role(self, caller: Caller, allowed: Roles) -> None:
        """On an open service nobody has a key, so no token is merely the wrong role."""
        if allowed == ("key",) and not self._api_keys.are_required:
            raise _no_keys()
        caller.check_role(allowed)

    def identify(self, credential: Credential, game: Game) -> Caller:
        tenant, bearer = game.origin.tenant, credential.bearer
        if credential.ticket is not None:
            return self._ticket_holder(credential.ticket, credential.address, game)
        if bearer is None:
            if game.state.options.visibility != "private":
                return anonymous(tenant, credential.address)
        elif subject := tokens.subject_of_token(game, bearer):
            return token_holder(tenant, subject, credential.address)
        elif keys_tenant := self._api_keys.tenant_of(bearer):
            if keys_tenant != tenant:
                raise NoSuchGame
            return key_holder(tenant)
        raise _stranger_to(game)

    def ticket_for(self, credential: Credential, caller: Caller, game: Game) -> str:
        subject = caller.subject
        if caller.role == "key":
            subject = tokens.key_subject(game, fingerprint_of(credential.bearer or ""))
        return tokens.ticket_for(game, subject, self._clock.now())

    def _ticket_holder(self, ticket: str, address: str, game: Game) -> Caller:
        tenant, subject = game.origin.tenant, tokens.subject_of_ticket(game, ticket, self._clock.now())
        if subject and not subject.startswith("key."):
            return token_holder(tenant, subject, address)
        if subject in [tokens.key_subject(game, each) for each in self._api_keys.fingerprints_of(tenant)]:
            return key_holder(tenant)
        raise _stranger_to(game)


def _stranger_to(game: Game) -> Exception:
    """A private game does not admit to existing."""
    if game.state.options.visibility == "private":
        return NoSuchGame()
    return Problem(
        "unauthorized", "This credential is not one of this game's; check it, or send none to watch."
    )


def _no_keys() -> Problem:
    return Problem("unauthorized", "This service has no API keys; NINETYNINE_API_KEYS sets them.")
