"""Object storage: a folder or S3, with one error for every way in which it can be down."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from obstore.store import LocalStore, S3Store

from events.redis.link import StoreUnavailable

TIMEOUT_SECONDS = 5
_MOST_DOWNLOADS = 32


class ArchiveUnavailable(StoreUnavailable):
    pass


class ArchiveSilent(ArchiveUnavailable):
    def __str__(self) -> str:
        return "the archive gave no answer in time"


class Bucket:
    def __init__(self, url: str) -> None:
        self._url = url
        self._downloads = asyncio.Semaphore(_MOST_DOWNLOADS)
        self._folder = Path(unquote(urlsplit(url).path)) if url.startswith("file:") else None

    async def put(self, name: str, content: bytes) -> None:
        async with _in_time():
            await self._store.put_async(_path(name), content, use_multipart=False)
            if self._folder:
                await asyncio.to_thread(_flush_to_disk, self._folder / _path(name))

    async def get(self, name: str) -> bytes | None:
        async with _in_time(), self._downloads:
            with suppress(FileNotFoundError):
                return bytes(await (await self._store.get_async(_path(name))).bytes_async())
        return None

    async def delete(self, name: str) -> None:
        async with _in_time():
            with suppress(FileNotFoundError):
                await self._store.delete_async(_path(name))
            if self._folder:
                # obstore writes under this name and then renames, so a killed upload leaves it.
                await asyncio.to_thread((self._folder / f"{_path(name)}#1").unlink, missing_ok=True)

    async def check(self) -> None:
        async with _in_time():
            await self._store.list_with_delimiter_async("none")

    @cached_property
    def _store(self) -> LocalStore | S3Store:
        if self._folder:
            # An object holds every hand, and the secret of its game's tokens.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return LocalStore(self._folder)
        return S3Store.from_url(
            self._url,
            client_options={"allow_http": True},
            retry_config={"max_retries": 1, "retry_timeout": timedelta(seconds=TIMEOUT_SECONDS)},
        )


@asynccontextmanager
async def _in_time() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            yield
    except TimeoutError:
        raise ArchiveSilent from None
    # A malformed AWS_ variable makes the library panic, with an error of a type that it does not export.
    except Exception as error:
        # Clients see this, and the library's own words hold addresses.
        raise ArchiveUnavailable(f"the archive failed: {type(error).__name__}") from None


def _path(name: str) -> str:
    """Spread over 256 folders."""
    return f"{name[:2]}/{name}"


def _flush_to_disk(file: Path) -> None:
    """obstore leaves a file in the page cache, and Redis is about to drop the only other copy."""
    for path in (file, file.parent, file.parent.parent):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
