// Numbers as people type them. What is not a number is passed on as it is, for the service to refuse at its field.

const WHOLE = /^[+-]?\d+$/;
const RANGE = /^(\d{1,3})(?:-|\.\.\.?|…)(\d{1,3})$/;

/** @param {string} text with any of the dashes that keyboards make of a minus */
const tidy = (text) => text.replace(/[−–—]/g, "-").trim();

/** @param {string} text */
export const numberIn = (text) => (WHOLE.test(tidy(text)) ? Number(tidy(text)) : text);

/** @param {string} text such as "1, 11" or, where `withRanges`, "0-100" */
export function numbersIn(text, withRanges = false) {
  const tidied = withRanges ? tidy(text).replace(/(\d)\s*-\s*(\d)/g, "$1-$2") : tidy(text);
  const items = tidied.split(/[\s,;/]+/).filter(Boolean);
  const numbers = items.flatMap((item) => {
    const [, from, to] = ((withRanges && RANGE.exec(item)) || []).map(Number);
    return from <= to ? Array.from({ length: to - from + 1 }, (_, index) => from + index) : [numberIn(item)];
  });
  return [...new Set(numbers)];
}

/** @param {number[]} totals */
export function spellTotals(totals) {
  const isRun = totals.length > 2 && totals.every((total, index) => total === totals[0] + index);
  return isRun ? `${totals[0]}-${totals.at(-1)}` : totals.join(", ");
}
