"""Structured logs: one JSON object a line on standard error, so users' text cannot forge a line."""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger

log: FilteringBoundLogger = structlog.get_logger()

_encode = msgspec.json.Encoder(enc_hook=str).encode


def configure_logs(level: str) -> None:
    structlog.configure(
        processors=[_render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory(sys.stderr.buffer),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryLogs()], force=True)


def log_fault(event: str, error: BaseException, **fields: object) -> None:
    """Leaves out the error's message, which could quote a hand or a token."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    log.error(event, error=type(error).__name__, stack=stack, **fields)


def _render(_logger: Any, level: str, fields: EventDict) -> bytes:
    return _encode({"time": datetime.now(UTC), "level": level, **fields})


class _LibraryLogs(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            log_fault(record.getMessage().strip(), record.exc_info[1], logger=record.name)
        else:
            log.log(record.levelno, record.getMessage(), logger=record.name)
