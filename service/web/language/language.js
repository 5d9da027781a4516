// The person's language. A phrase in a catalogue is a text with {placeholders}, or several such forms:
// { one, other } are chosen by the value `count`, and { you, they } by `isYou`.

import { Changes } from "../ui/changes.js";
import { h } from "../ui/dom.js";
import { everyTab } from "../ui/storage.js";

/** @typedef {Record<string, Content | true>} Values */

export const LANGUAGES = { en: "English", fr: "Français", it: "Italiano" };
export const languageChanges = new Changes();

/** @type {Record<string, string | Record<string, string>>} */
let catalogue;
let locale = "en";
let plurals = new Intl.PluralRules(locale);
let numbers = new Intl.NumberFormat(locale);

export const currentLanguage = () => locale.slice(0, 2);
export const currentLocale = () => locale;

/** @param {string} [chosen] By default the person's earlier choice, or else the browser's. */
export async function loadLanguage(chosen = everyTab.get("language")) {
  /** @param {string} tag */
  const languageOf = (tag) => tag.split("-")[0].toLowerCase();
  const wanted = [chosen ?? "", ...navigator.languages].map(languageOf);
  const language = wanted.find((each) => Object.hasOwn(LANGUAGES, each)) ?? "en";
  catalogue = (await import(`./${language}.js`)).default;
  // The browser's region decides how dates are written. Some report a variant that Intl refuses.
  const regional = navigator.languages.map((tag) => /^[a-z]{2}-[A-Z]{2}\b/.exec(tag)?.[0]);
  locale = regional.find((tag) => tag?.startsWith(language)) ?? language;
  plurals = new Intl.PluralRules(locale);
  numbers = new Intl.NumberFormat(locale, { useGrouping: "min2" });
  document.documentElement.lang = language;
}

/** @param {string} language */
export async function switchLanguage(language) {
  await loadLanguage(language);
  everyTab.set("language", language);
  languageChanges.tell();
}

/** @type {(phrase: Phrase, values?: Values) => string} */
export const t = (phrase, values = {}) => piecesOf(phrase, values).join("");

/**
 * The same, for values that are elements.
 * @type {(phrase: Phrase, values?: Values) => HTMLElement}
 */
export const words = (phrase, values = {}) => h("span", piecesOf(phrase, values));

/**
 * @param {string} key
 * @returns {key is Phrase}
 */
export const isPhrase = (key) => Object.hasOwn(catalogue, key);

/**
 * The name of a preset, a house rule or the like, also of one that this page has never heard of.
 * @type {(kind: string, name: string) => string}
 */
export function named(kind, name) {
  const key = `${kind}.${name}`;
  return isPhrase(key) ? t(key) : name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {number} value is written with a true minus sign. */
export const number = (value) => numbers.format(value).replace("-", "−");

/** @type {(phrase: Phrase, values: Values) => Content[]} */
function piecesOf(phrase, values) {
  const forms = catalogue[phrase];
  const text =
    typeof forms === "string"
      ? forms
      : (forms[values.isYou ? "you" : "they"] ?? forms[plurals.select(Number(values.count))] ?? forms.other);
  return text.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 ? values[piece] : piece;
    return typeof value === "number" ? number(value) : (value !== true && value) || "";
  });
}
