"""A bot program. Each line that it reads is a view, and each that it prints a move."""

import json
import sys

for line in sys.stdin:
    view = json.loads(line)
    moves, limit = view["you"]["legal_moves"], view["rules"]["limit"]
    # Spend the card that adds most. A play's `announce` is the total that it would make.
    safe = [move for move in moves if move.get("announce", 0) <= limit] or moves
    print(json.dumps(max(safe, key=lambda move: move.get("value", 0))), flush=True)
