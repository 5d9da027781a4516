"""Views as JSON. All but `you` is the same for a table's viewers, so it is encoded once a version."""

from typing import cast

from msgspec import Raw

from domain.state import State
from domain.view import SPECTATOR, View, Viewer, view_of, you_of
from service.replies import encode_json

# A version's viewers are all served within a few turns of the event loop.
_MOST_GAMES = 1024


class SharedViews:
    def __init__(self) -> None:
        self._around_you: dict[str, tuple[State, bytes, bytes]] = {}

    def view_of(self, state: State, viewer: Viewer) -> View:
        """Good only for encoding, where it stands in for the view."""
        if viewer.sees_all_cards or viewer.sees_external_ids:
            return view_of(state, viewer)
        shared = self._around_you.get(state.id)
        if shared is None or shared[0] is not state:
            if len(self._around_you) >= _MOST_GAMES:
                self._around_you.clear()
            # Users' text cannot pass for this field: its quotes are escaped, and `metadata` comes later.
            before, _, after = encode_json(view_of(state, SPECTATOR)).partition(b',"you":null')
            shared = self._around_you[state.id] = state, before, after
        return cast(View, Raw(b'%b,"you":%b%b' % (shared[1], encode_json(you_of(state, viewer)), shared[2])))
