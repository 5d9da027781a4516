"""A link to the service that can go silent as a phone's does: nothing closes, and nothing arrives."""

import selectors
import socket
import threading
from contextlib import suppress
from socketserver import ThreadingTCPServer


class SilentLink(ThreadingTCPServer):
    """A connection that has lost anything stays dead."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), None)
        self.url, self.is_silent = f"http://127.0.0.1:{self.server_address[1]}", False
        self._target = "127.0.0.1", service.settings["port"]
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, client, _):
        with (
            suppress(OSError),
            socket.create_connection(self._target) as service,
            selectors.DefaultSelector() as selector,
        ):
            for source, target in (client, service), (service, client):
                source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(source, selectors.EVENT_READ, target)
            is_dead = False
            while True:
                for ready, _ in selector.select():
                    if not (chunk := ready.fileobj.recv(1 << 16)):
                        return
                    is_dead = is_dead or self.is_silent
                    if not is_dead:
                        ready.data.sendall(chunk)
