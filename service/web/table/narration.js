// Events as sentences. All are in the past tense, which reads the same after "You" as after a name.

import { smallCard } from "../cards/card.js";
import { describeEffect, number } from "../game/effects.js";
import { livesText, titleOf } from "../game/rules.js";
import { h, words } from "../ui/dom.js";

/** bdi keeps a right-to-left name from reordering the sentence around it. */
export const nameTag = (name) => h("bdi.name", name);

export const describeChanges = (effects) =>
  Object.entries(effects).map(([key, effect]) => words`${smallCard(key)} now: ${describeEffect(effect)}.`);

export const ABORT_REASONS = {
  host: "The host called the game off.",
  key: "The game was called off.",
  abandoned: "The game was abandoned.",
  declined: "Too few wanted a rematch.",
  too_long: "The game went on too long, and was stopped.",
};

const LOSS_REASONS = {
  over_limit: ({ play, limit }) => `${number(play.total)} is over ${limit}`,
  wrong_announcement: ({ play }) => `the total was ${number(play.total)}, not ${number(play.announce)}`,
  no_safe_card: ({ hand, limit }) => words`nothing in ${hand.map(smallCard)} stayed within ${limit}`,
  empty_hand: () => "no card was left to play",
  spoke: () => "the house rule was silence",
};

const SENTENCES = {
  player_joined: ({ name }) => words`${nameTag(name)} sat down.`,
  player_left: ({ id }, { joinedAs }) => words`${nameTag(joinedAs(id) ?? "A player")} left.`,
  round_started: ({ round }) => words`Round ${round}`,
  card_played: ({ seat, card, total, next_seat: next }, { who, whom }) => {
    const picked = next !== null && words`, and picked ${whom(next)}`;
    return words`${who(seat)} played ${smallCard(card)} for ${h("b", number(total))}${picked}.`;
  },
  card_drawn: ({ seat }, { who, events }) => {
    const byHand = events.every(({ type }) => type !== "turn_started" && type !== "card_played");
    return byHand && words`${who(seat)} drew a card.`;
  },
  life_lost: ({ seat, reason, lives, hand }, { who, events, limit }) => {
    const play = events.find(({ type }) => type === "card_played");
    const why = LOSS_REASONS[reason]?.({ play, hand, limit }) ?? reason;
    return words`${who(seat)} lost a life: ${why}${lives > 0 && ` (${livesText(lives)} left)`}.`;
  },
  house_rule_imposed: ({ seat, name, cards }, { who }) =>
    words`${who(seat)} set a house rule: ${h("b", titleOf(name))}. ${describeChanges(cards)}`,
  house_rule_declined: ({ seat }, { who }) => words`${who(seat)} set no house rule.`,
  house_rule_ended: ({ name }) => words`The house rule ended: ${titleOf(name)}.`,
  direction_reversed: ({ direction }) => words`Play turned ${direction}.`,
  total_reset: ({ total }) => words`The total went back to ${number(total)}.`,
  stock_reshuffled: () => words`The discards were shuffled into a new stock.`,
  player_said: ({ seat, text }, { speaker }) => words`${speaker(seat)}: ${h("bdi.said", text)}`,
  turn_timed_out: ({ seat }, { who }) => words`${who(seat)} ran out of time.`,
  player_resigned: ({ seat, forfeited }, { who }) => words`${who(seat)} ${forfeited ? "forfeited" : "resigned"}.`,
  player_eliminated: ({ seat }, { who }) => words`${who(seat)} went out.`,
  // Unnamed, for a seat number from before the first deal may have changed hands since.
  token_replaced: () => words`A seat was reissued.`,
  game_finished: ({ winner }, { who }) => words`${who(winner)} won the game.`,
  game_aborted: ({ reason }) => words`${ABORT_REASONS[reason] ?? ABORT_REASONS.key}`,
  rematch_offered: () => words`A rematch was offered.`,
  rematch_declined: ({ name }) => words`${nameTag(name)} declined the rematch.`,
  rematch_reconsidered: ({ name }) => words`${nameTag(name)} joined the rematch after all.`,
  player_forgotten: () => words`A former player was forgotten.`,
  shares_ended: () => words`The shared links were ended.`,
};

/** One version's events as [{ type, sentence }]. Those with nothing to tell, or unknown, are left out. */
export function narrate(events, view, history) {
  const called = (you) => (seat) => nameTag(seat === view.you?.seat ? you : view.players[seat].name);
  const joinedAs = (id) => eventsIn(history).find((e) => e.type === "player_joined" && e.id === id)?.name;
  const [who, whom] = [called("You"), called("you")];
  // Since a remark in the lobby, its speaker may have left or moved down.
  const speaker = (seat) => {
    const later = history.slice(history.findIndex((version) => version.events === events) + 1);
    for (const left of eventsIn(later).filter(({ type }) => type === "player_left")) {
      if (left.seat === seat) return nameTag(joinedAs(left.id) ?? "A player");
      if (left.seat < seat) seat--;
    }
    return who(seat);
  };
  const context = { events, joinedAs, speaker, limit: view.rules.limit, who, whom };
  return events
    .map((event) => ({ type: event.type, sentence: SENTENCES[event.type]?.(event, context) }))
    .filter(({ sentence }) => sentence);
}

export const eventsIn = (history) => history.flatMap(({ events }) => events);
