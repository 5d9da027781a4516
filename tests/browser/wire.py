"""A page's sockets, with a hand on what comes back over them."""

import json


class Wire:
    def __init__(self, page):
        self._held, self._on_message = [], None
        self._sockets = []
        page.route_web_socket("**/v1/socket", self._connect)

    def hold_updates(self):
        def hold(socket, message):
            if json.loads(message)["type"] == "update":
                self._held.append((socket, message))
            else:
                socket.send(message)

        self._on_message = hold

    def release(self):
        self._on_message = None
        for socket, message in self._held:
            socket.send(message)

    def lose_everything(self):
        """On the sockets that are open now."""
        dead = list(self._sockets)
        self._on_message = lambda socket, message: socket in dead or socket.send(message)

    def cut_at_next_answer(self):
        """To a move, which the service has then made."""

        def cut(socket, message):
            if json.loads(message).get("version"):
                self._on_message = None
                socket.close()
            else:
                socket.send(message)

        self._on_message = cut

    def _connect(self, socket):
        self._sockets.append(socket)
        socket.connect_to_server().on_message(
            lambda message: self._on_message(socket, message) if self._on_message else socket.send(message)
        )
