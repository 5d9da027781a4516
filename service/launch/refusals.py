"""Answers to requests that never reach the app."""

from collections.abc import Iterable

import msgspec

from service.problems import Problem, document_for


def closing_answer(problem: Problem, server_headers: Iterable[tuple[bytes, bytes]]) -> bytes:
    document = document_for(problem)
    body = msgspec.json.encode(document)
    headers = [
        *server_headers,
        *((name.lower().encode(), value.encode()) for name, value in problem.headers.items()),
        (b"content-type", b"application/problem+json"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"connection", b"close"),
    ]
    lines = b"".join(b"%b: %b\r\n" % header for header in headers)
    return b"HTTP/1.1 %d %b\r\n%b\r\n%b" % (document.status, document.title.encode(), lines, body)
