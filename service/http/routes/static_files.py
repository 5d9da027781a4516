"""Serving the files that ship with the service."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from litestar import Request, Router
from litestar.exceptions import NotFoundException
from litestar.static_files import create_static_files_router


def static_files(path: str, folders: Sequence[Path]) -> Router:
    shipped = {
        f"{path}/{file.relative_to(folder).as_posix()}" for folder in folders for file in folder.rglob("*")
    }

    async def refuse_other_names(request: Request[Any, Any, Any]) -> None:
        # Litestar hands any name to the file system, which raises on a NUL or an overlong one.
        if request.scope["path"] not in shipped:
            raise NotFoundException

    return create_static_files_router(path, [*folders], name=path, before_request=refuse_other_names)
