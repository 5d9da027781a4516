"""Serving the files that ship with the service."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from litestar import Request, Router
from litestar.datastructures import MutableScopeHeaders
from litestar.exceptions import NotFoundException
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp, Message, Receive, Scope, Send


def static_files(path: str, folders: Sequence[Path], cache_control: str = "no-cache") -> Router:
    shipped = {
        f"{path}/{file.relative_to(folder).as_posix()}" for folder in folders for file in folder.rglob("*")
    }

    async def refuse_other_names(request: Request[Any, Any, Any]) -> None:
        # Litestar hands any name to the file system, which raises on a NUL or an overlong one.
        if request.scope["path"] not in shipped:
            raise NotFoundException

    def with_cache_control(app: ASGIApp) -> ASGIApp:
        # Litestar's own setting does not reach a file's response.
        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_header(message: Message) -> None:
                if message["type"] == "http.response.start" and message["status"] == 200:
                    MutableScopeHeaders.from_message(message)["Cache-Control"] = cache_control
                await send(message)

            await app(scope, receive, send_with_header)

        return serve

    return create_static_files_router(
        path, [*folders], name=path, before_request=refuse_other_names, middleware=[with_cache_control]
    )


def fingerprint_of(folder: Path) -> str:
    digest = sha256()
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(f"{file.relative_to(folder).as_posix()}\0".encode() + file.read_bytes())
    return digest.hexdigest()[:12]
