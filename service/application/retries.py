"""Giving a repeated request its first answer again. A receipt only points at the version."""

from collections.abc import Awaitable, Callable
from hashlib import blake2b

import msgspec

from events.log.commit import Game, Receipt, fold
from events.log.errors import HistoryLost
from events.log.journal import Journal
from events.log.receipts import find_receipt
from events.redis import keys
from events.redis.link import StoreUnavailable
from events.store import Store
from service.problems import Problem

IDEMPOTENCY_KEY_LENGTHS = range(16, 256)

_encode_sorted = msgspec.json.Encoder(order="deterministic").encode


def receipt_for(key: str, subject: str, path: str, body: object) -> Receipt:
    """A key belongs to one caller and one path."""
    if len(key) not in IDEMPOTENCY_KEY_LENGTHS:
        detail = "Idempotency-Key must be 16 to 255 characters; a random UUID is best."
        raise Problem("invalid_request", detail, "/Idempotency-Key")
    scoped_key = f"{subject}\n{path}\n{key}".encode()
    content = body if isinstance(body, bytes) else _encode_sorted(body)
    return Receipt(blake2b(scoped_key, digest_size=12).digest(), blake2b(content, digest_size=6).digest())


async def first_answer(journal: Journal, game: Game, receipt: Receipt) -> Game:
    commits = await journal.history(game)
    for commit in reversed(commits):
        if commit.receipt and commit.receipt.key == receipt.key:
            _check_same_body(commit.receipt.fingerprint, receipt)
            return fold(game.id, None, commits[: commit.version])
    raise HistoryLost


async def store_once(store: Store, receipt: Receipt | None, make: Callable[[str], Awaitable[bool]]) -> str:
    """Has `make` store a game under a new id, unless the receipt shows one already. Returns the id."""
    # The key picks the partition, where the receipt can be found again. The id stays random.
    partition = keys.partition_of_receipt(receipt.key) if receipt else None
    game_id = keys.new_game_id(partition)
    if earlier := await receipted_game(store, keys.partition_of(game_id), receipt):
        return earlier
    if await make(game_id):
        return game_id
    if earlier := await receipted_game(store, keys.partition_of(game_id), receipt):
        return earlier
    raise StoreUnavailable("the new game was not stored")


async def receipted_game(store: Store, partition: int, receipt: Receipt | None) -> str | None:
    if receipt is None or (found := await find_receipt(store.link, partition, receipt)) is None:
        return None
    _check_same_body(found.fingerprint, receipt)
    return found.game_id


def _check_same_body(fingerprint: bytes, receipt: Receipt) -> None:
    if fingerprint != receipt.fingerprint:
        raise Problem("idempotency_key_reused", "This Idempotency-Key came with another body; use a new key.")
