"""A reverse proxy on loopback that serves a service under a prefix, which it strips."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def prefix_proxy(port, prefix):
    """Yields the proxy's origin. Whatever lies outside the prefix is 404."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            if not f"{self.path}/".startswith(f"{prefix}/"):
                return self.send_error(404)
            del self.headers["Connection"]
            lines = [f"{self.command} {self.path.removeprefix(prefix) or '/'} HTTP/1.1", "Connection: close"]
            lines += [f"{name}: {value}" for name, value in self.headers.items()]
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            # A browser hangs up on its streams.
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=60) as upstream:
                upstream.sendall("\r\n".join([*lines, "", ""]).encode("latin-1") + body)
                while piece := upstream.recv(65536):
                    self.wfile.write(piece)
            return None

        do_GET = do_POST = do_DELETE = do_OPTIONS = forward

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
