// Cards as the API spells them: "AS", "10H".

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };

export const rankOf = (card) => card.slice(0, -1);
export const suitOf = (card) => card.at(-1);
export const colourOf = (card) => ("HD".includes(suitOf(card)) ? "red" : "black");

export const rankName = (rank) => RANK_NAMES[rank] ?? rank;
export const cardName = (card) => `${rankName(rankOf(card))} of ${SUITS[suitOf(card)]}`;
