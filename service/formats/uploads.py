"""A large body on its way to another process, kept in a file so that the worker's memory stays flat."""

import tempfile
from hashlib import blake2b
from pathlib import Path
from typing import Self

FINGERPRINT_BYTES = 6


class Upload:
    def __enter__(self) -> Self:
        self._file = tempfile.NamedTemporaryFile(prefix="ninetynine-upload-", buffering=0)
        self.path, self.size = Path(self._file.name), 0
        self.digest = blake2b(digest_size=FINGERPRINT_BYTES)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def write(self, part: bytes) -> None:
        self._file.write(part)
        self.digest.update(part)
        self.size += len(part)
