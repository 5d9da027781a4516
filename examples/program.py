"""A bot program. Each line that it reads is a view, and each that it prints a move."""

import json
import sys

for line in sys.stdin:
    view = json.loads(line)
    moves, limit = view["you"]["legal_moves"], view["rules"]["limit"]
    # Take a card that is owed, or spend the one that adds most. `announce` is the total after a play.
    draws = [move for move in moves if move["type"] == "draw"]
    safe = [move for move in moves if move.get("announce", 0) <= limit]
    print(json.dumps(max(draws or safe or moves, key=lambda move: move.get("value", 0))), flush=True)
