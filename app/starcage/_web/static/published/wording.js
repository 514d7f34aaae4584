// @ts-check
// Messages and deductions in words, as messages.py and hints/steps.py put them.

import { language, text } from "starcage/language.js";

/**
 * @typedef {import("../walkthrough.js").Place} Place
 * @typedef {import("../walkthrough.js").Part} Part
 * @typedef {import("./sheets.js").Deduction} Deduction
 * @typedef {Record<string, Record<string, string>>} Phrases Templates, by language and code.
 *
 * @typedef {any} Wording Text, a number, or one of these:
 * - `{code, values}`, a message;
 * - `{items, separator, conjunction}`, a series;
 * - `{cell}`, the name of a cell;
 * - `{stars, within}`, a number of stars that were still to come in some cells;
 * - `{said}`, text by language.
 */

const BLANK = /\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g;
const PART_WORDS = 30;
// A cell's name keeps its small letter, and no sentence ends in a rule's name, which is in quotes.
const SENTENCE_START = /(?:^|(?<=\. ))[a-z](?!\d)(?![^“]*”)/g;
const BREAK = /(?<=[.;]) (?![^“]*”)/;

/** @type {(code: string, values?: Record<string, Wording>) => Wording} */
export const message = (code, values = {}) => ({ code, values });

/** @type {(items: Wording[], separator: string, conjunction?: string) => Wording} */
export const series = (items, separator, conjunction = "") => ({ items, separator, conjunction });

export const all = (/** @type {Wording[]} */ items) => series(items, ", ", "grammar.and");

export const either = (/** @type {Wording[]} */ items) => series(items, ", ", "grammar.or");

export const lookAt = (/** @type {Wording} */ where) => message("hints.look_at", { where });

/** @type {(wording: Wording, phrases: Phrases) => string} */
export function say(wording, phrases) {
  const { code, values, items, separator, conjunction, cell, said, stars } = wording;
  if (cell) return text.cellCode({ row: cell[0] + 1, column: cell[1] + 1 });
  if (items) {
    const words = items.map((/** @type {Wording} */ item) => say(item, phrases));
    if (!conjunction || words.length < 2) return words.join(separator);
    const [last, first] = [words.pop(), words.join(separator)];
    return say(message(conjunction, { first, last }), phrases);
  }
  if (!code) return String(said?.[language] ?? stars ?? wording);
  return phrases[language][code].replace(BLANK, (_, name, one, other) => {
    const value = values[name];
    if (one === undefined) return say(value, phrases);
    const count = value.items?.length ?? value.stars ?? value;
    return (count === 1 ? one : other).replaceAll("#", count);
  });
}

/** @type {(wording: Wording, phrases: Phrases) => string} */
const worded = (wording, phrases) =>
  say(wording, phrases).replace(SENTENCE_START, (letter) => letter.toUpperCase());

/**
 * As the server gives a step.
 * @param {Deduction} found
 * @param {Phrases} phrases
 */
export function stepOf(found, phrases) {
  const { technique, place, remove, cells, nudge, conclusion: claim } = found;
  const parts = partsOf(found, phrases);
  const ending = say(message("hints.so", { claim }), phrases);
  return {
    ...{ technique, place, remove, cells, parts },
    text: [...parts.map((part) => part.text), ending].join(" "),
    nudge: worded(nudge, phrases),
    conclusion: `${worded(claim, phrases)}.`,
  };
}

/** @type {(found: Deduction, phrases: Phrases, isLink?: boolean) => Part[]} */
export function partsOf(found, phrases, isLink = false) {
  const { links = [], reason, conclusion: claim, isExplicit, cells, supposed = false } = found;
  const told = [reason, isLink && !isExplicit && claim && message("hints.so", { claim })];
  const whole = told.flatMap((one) => (one ? worded(one, phrases) : [])).join(" ");
  const own = shortPieces(whole).map((piece, number, pieces) => {
    const { place, remove } = number === pieces.length - 1 ? found : { place: [], remove: [] };
    return { text: piece, cells, place, remove, supposed };
  });
  return [...links.flatMap((link) => partsOf(link, phrases, true)), ...own];
}

/** @param {string} whole */
function shortPieces(whole) {
  /** @type {string[]} */
  const pieces = [];
  for (const sentence of whole.split(BREAK).filter(Boolean)) {
    const longer = `${pieces.at(-1)} ${sentence}`;
    if (pieces.length && longer.split(" ").length <= PART_WORDS) pieces.splice(-1, 1, longer);
    else pieces.push(sentence);
  }
  return pieces;
}
