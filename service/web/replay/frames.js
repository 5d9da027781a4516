// A past game as the positions that a replay steps through.

import { isOver } from "../api/client.js";
import { Chronicle } from "../table/chronicle.js";

/**
 * One version can hold a loss and the next deal. Each such loss gets a frame of its own first, numbered `loss`.
 * @typedef {Entry & { game: View, loss?: number }} Frame
 */

/**
 * From the first deal to the version that ended the game.
 * @type {(updates: Schema<"Update">[]) => Frame[]}
 */
export function framesOf(updates) {
  const chronicle = new Chronicle(updates[0].game.rules);
  /** @type {Frame[]} */
  const frames = [];
  for (const update of updates) {
    const entry = chronicle.add(update);
    if (update.game.round === 0) continue;
    const parts = partsOf(entry.happenings);
    parts.forEach((happenings, index) => {
      const isLast = index === parts.length - 1;
      const game = isLast
        ? update.game
        : happenings.reduce(positionAfter, frames.at(-1)?.game ?? update.game);
      frames.push({
        ...entry,
        happenings,
        game: withLosingHands(game, happenings),
        loss: isLast ? undefined : index + 1,
      });
    });
    if (isOver(update.game)) break;
  }
  return frames;
}

/** @param {Happening[]} happenings are cut before each fresh start that follows a card or a loss. */
function partsOf(happenings) {
  /** @type {Happening[][]} */
  const parts = [[]];
  for (const happening of happenings) {
    const isFreshStart = happening.type === "round_started" || happening.type === "total_reset";
    if (isFreshStart && parts.at(-1)?.some(({ type }) => type === "life_lost" || type === "card_played"))
      parts.push([]);
    parts.at(-1)?.push(happening);
  }
  return parts;
}

/**
 * Events are outcomes, so this takes no rule.
 * @type {(view: View, event: Happening) => View}
 */
function positionAfter(view, event) {
  /** @type {(seat: number, change: (player: Player) => Partial<Player>) => Player[]} */
  const changing = (seat, change) =>
    view.players.map((each) => (each.seat === seat ? { ...each, ...change(each) } : each));
  /** @type {(seat: number, change: (hand: string[]) => string[]) => Player[]} */
  const holding = (seat, change) =>
    changing(seat, ({ hand = [] }) => ({ hand: change(hand), cards: change(hand).length }));

  switch (event.type) {
    case "round_started":
      return { ...view, round: event.round, total: event.total, top_card: null, direction: "clockwise" };
    case "total_reset":
      return { ...view, total: event.total };
    case "cards_dealt":
      return { ...view, players: holding(event.seat, () => event.cards ?? []) };
    case "card_drawn":
      return event.card
        ? {
            ...view,
            stock: view.stock - 1,
            players: holding(event.seat, (hand) => [...hand, `${event.card}`]),
          }
        : view;
    case "stock_reshuffled":
      return { ...view, stock: event.stock };
    case "card_played": {
      const players = holding(event.seat, (hand) => hand.toSpliced(hand.indexOf(event.card), 1));
      return { ...view, players, total: event.total, top_card: event.card, turn: null };
    }
    case "direction_reversed":
      return { ...view, direction: event.direction };
    case "life_lost":
      return {
        ...view,
        turn: null,
        players: changing(event.seat, () => ({ lives: event.lives, eliminated: !event.lives })),
      };
    default:
      return view;
  }
}

/**
 * The view has already put away the cards of a player who went out.
 * @type {(view: View, happenings: Happening[]) => View}
 */
function withLosingHands(view, happenings) {
  const losses = happenings.filter((each) => each.type === "life_lost");
  const players = view.players.map((player) => {
    const hand = player.eliminated && losses.findLast(({ seat }) => seat === player.seat)?.hand;
    return hand ? { ...player, hand, cards: hand.length } : player;
  });
  return { ...view, players };
}
