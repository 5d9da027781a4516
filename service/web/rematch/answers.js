// Who is in a rematch.

/** @typedef {{ player: Player, answer: "in" | "declined" | "asked" }} Answer */

/**
 * The people of the game before, each with their answer. `next` is null where the rematch cannot be seen.
 * @type {(before: View, next: View | null) => Answer[]}
 */
export function answersTo(before, next) {
  const seated = next?.players.filter(({ bot }) => !bot) ?? [];
  const declined = next?.status === "waiting" ? next.declined : before.declined;
  return before.players
    .filter(({ bot }) => !bot)
    .map((player) => {
      if (declined.includes(player.id)) return { player, answer: "declined" };
      const place = seated.findIndex(({ person, name }) =>
        player.person ? person === player.person : name === player.name,
      );
      if (place < 0) return { player, answer: "asked" };
      seated.splice(place, 1);
      return { player, answer: "in" };
    });
}
