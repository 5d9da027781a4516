// A bot program. Each line that it reads is a view, and each that it prints a move.

import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { you, rules } = JSON.parse(line);
  // Take a card that is owed, or spend the one that adds most. `announce` is the total after a play.
  const draw = you.legal_moves.find((move) => move.type === "draw");
  const safe = you.legal_moves.filter((move) => (move.announce ?? 0) <= rules.limit);
  const [move] = (safe.length ? safe : you.legal_moves).sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  console.log(JSON.stringify(draw ?? move));
}
