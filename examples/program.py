"""A bot program: ninetynine simulate --program "mine=python3 examples/program.py"."""

import json
import sys

for line in sys.stdin:
    view = json.loads(line)
    # A play's `announce` is the total that it would make. Take the highest that is within the limit.
    moves, limit = view["you"]["legal_moves"], view["rules"]["limit"]
    safe = [move for move in moves if move.get("announce", limit) <= limit]
    print(json.dumps(max(safe or moves, key=lambda move: move.get("value") or 0)), flush=True)
