// Putting rule sets and house rules into words.

const TITLES = { ninety_eight: "Ninety-eight", five_twenty: "Five is twenty", custom: "Invented rule" };

/** The title of a preset, house rule or bot, also of one that this page has never heard of. */
export const titleOf = (name) => TITLES[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const count = (amount, one, many = `${one}s`) => `${amount} ${amount === 1 ? one : many}`;
export const livesText = (lives) => count(lives, "life", "lives");

export const mustAnnounce = (rules) => rules.wrong_announcement === "lose_life";

export const houseRuleDescription = (name, rulebook) =>
  rulebook.house_rules.find((rule) => rule.name === name)?.description;

export function describeRules(rules) {
  const sentences = [
    `${count(rules.hand_size, "card")} and ${livesText(rules.lives)} each.`,
    rules.over_limit === "refuse"
      ? `If no card of yours keeps the total within ${rules.limit}, you lose a life.`
      : `Take the total past ${rules.limit} and you lose a life.`,
    mustAnnounce(rules) && "You work out each new total yourself, and a slip costs a life too.",
    rules.house_rules && "Whoever loses a life may set a house rule.",
    rules.floor !== null && `The total never falls below ${rules.floor}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
