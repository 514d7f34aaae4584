// @ts-check
// A hint for the player's own position, from a file that has no solver.
//
// The simplest rules are asked directly. Where they are stuck, the first stored hint that still has
// news is told again. The player has all the marks that it started from and maybe more, so what it
// concludes still follows; but its counts and lists are taken anew, and what is done is left out.

import { text } from "starcage/language.js";
import { CageSheet, LetterSheet } from "starcage/published/digits.js";
import { StarSheet } from "starcage/published/stars.js";
import { message, partsOf, say, stepOf } from "starcage/published/wording.js";

/**
 * @typedef {import("./answers.js").StoredGame} StoredGame
 * @typedef {import("./sheets.js").Deduction} Deduction
 * @typedef {import("./sheets.js").Mark} Mark
 * @typedef {import("./sheets.js").Marks} Marks
 * @typedef {import("./sheets.js").Place} Place
 * @typedef {import("./wording.js").Wording} Wording
 * @typedef {StarSheet | CageSheet | LetterSheet} Sheet
 */

/** @type {Record<string, new (game: StoredGame) => Sheet>} */
const SHEETS = { stardoku: StarSheet, calcudoku: CageSheet, words: LetterSheet };
/** In a hunt for a contradiction: the most deductions to follow, and the most to tell. */
const [FOLLOWED, TOLD] = [30, 7];

/** The stored reason can't be made to fit the player's marks. */
class DoesNotFit extends Error {}

/**
 * @param {StoredGame} game
 * @param {Mark[]} position
 * @param {Mark[]} notes
 * @param {number[][]} solutions Those that have the position. There is at least one.
 */
export function nextHint(game, position, notes, solutions) {
  const { sheet, assumed } = sheetWith(game, position);
  const noted = Map.groupBy(notes, (mark) => sheet.at(mark));
  const struck = sheet.open([...noted.keys()]).flatMap((cell) => {
    const isGone = (/** @type {number} */ digit) => !noted.get(cell)?.some((x) => x[2] === digit);
    return sheet.options[cell].filter(isGone).flatMap((digit) => sheet.marks([cell], digit));
  });
  // Among several solutions, notes may have dropped some. What follows from those is no proof.
  const isPossible = (/** @type {Mark} */ mark) =>
    solutions.some((values) => values[sheet.at(mark)] === mark[2]);
  if (game.puzzle.kind === "calcudoku" && !struck.some(isPossible)) sheet.apply({ remove: struck });
  const found = sheet.easiest() ?? storedHint(game, sheet) ?? forcedMove(game, sheet, solutions);
  if (!found) {
    const code = sheet.values.includes(null) ? "hints.outcome_ambiguous" : "hints.finished";
    return { text: say(message(code), game.phrases) };
  }
  const step = stepOf(found, game.phrases);
  return { step, text: step.text, assumed };
}

/**
 * The verdict with its cells lit, and then the reason, if the simplest rules find one.
 * @param {StoredGame} game
 * @param {Mark[]} position
 * @param {string} verdict
 * @param {Place[]} cells
 */
export function mistakeHint(game, position, verdict, cells) {
  const plain = sheetWith(game, position, false).sheet.contradiction();
  const { sheet, assumed } = sheetWith(game, position, !plain);
  const links = position.length ? (contradictionChain(sheet) ?? []) : [];
  const reasons = links.flatMap((link) => partsOf({ ...link, supposed: true }, game.phrases, true));
  const lead = reasons.length ? ` ${say(message("hints.mistake_reason"), game.phrases)}` : "";
  const opening = { text: verdict + lead, cells, place: [], remove: [], supposed: false };
  const parts = [opening, ...reasons];
  const told = parts.map((part) => part.text).join(" ");
  return { text: told, parts, assumed: reasons.length ? assumed : [] };
}

/**
 * For a player who makes no crosses, the obvious ones are assumed.
 * @param {StoredGame} game
 * @param {Mark[]} entries
 */
function sheetWith(game, entries, mayAssume = true) {
  const sheet = new SHEETS[game.puzzle.kind](game);
  sheet.apply({ place: game.puzzle.givens });
  const own = sheet.news({ place: entries, remove: [] }).place;
  sheet.apply({ place: own });
  const hasCrosses = own.some((mark) => !mark[2]);
  return { sheet, assumed: mayAssume && !hasCrosses ? sheet.takeForGranted() : [] };
}

/** @type {(game: StoredGame, now: Sheet) => Deduction | undefined} */
function storedHint(game, now) {
  /** @type {Mark[]} */
  const before = [];
  for (const stored of game.hints) {
    const crosses = game.puzzle.kind === "stardoku" ? stored.remove : [];
    const { place, remove } = now.news({ place: stored.place, remove: crosses });
    if (place.length || remove.length) {
      try {
        return retold(stored, sheetWith(game, before).sheet, now.copy());
      } catch (error) {
        if (!(error instanceof DoesNotFit)) throw error;
        return fromSolution(game, now, place[0] ?? remove[0], place.length > 0);
      }
    }
    before.push(...stored.place, ...crosses.map(([r, c]) => /** @type {Mark} */ ([r, c, 0])));
  }
  return undefined;
}

/**
 * A stored deduction as it reads now, or undefined if it has no news. Both sheets take it in.
 * @param {Deduction} stored
 * @param {Sheet} then As it was for the stored deduction.
 * @param {Sheet} now
 * @returns {Deduction | undefined}
 */
function retold(stored, then, now) {
  const { links } = stored;
  if (links && !links[0].supposed) return retoldChain(stored, links, then, now);
  const told = links ? retoldSupposition(stored, links, then, now) : retoldLink(stored, then, now);
  then.apply(stored);
  if (told) now.apply(told);
  return told;
}

/** @type {(stored: Deduction, links: Deduction[], then: Sheet, now: Sheet) => Deduction} */
function retoldChain(stored, links, then, now) {
  /** @type {Deduction[]} */
  const told = [];
  for (const link of links) {
    const found = retold(link, then, now);
    if (!found) continue;
    told.push({ ...found, isExplicit: found.isExplicit || found.place.length > 0 });
    if (!found.place.length) continue;
    const { place, conclusion } = found;
    const [remove, cells] = [told.flatMap((one) => one.remove), told.flatMap((one) => one.cells)];
    return { ...stored, links: told, nudge: told[0].nudge, place, remove, cells, conclusion };
  }
  throw new DoesNotFit();
}

/**
 * By the stored links, or by the simplest rules if the player's marks have made those enough.
 * @type {(stored: Deduction, links: Deduction[], then: Sheet, now: Sheet) => Deduction | undefined}
 */
function retoldSupposition(stored, [opening, ...links], outerThen, outerNow) {
  if (!hasMarks(outerNow.news(stored))) return undefined;
  const [then, now] = [outerThen.copy(), outerNow.copy()];
  const first = { ...opening, ...now.news(opening) };
  for (const sheet of [then, now]) sheet.apply(opening);
  let told = contradictionChain(now);
  try {
    const longer = retoldLinks(links, then, now);
    if (!told || longer.length <= told.length) told = longer;
  } catch (error) {
    if (!told || !(error instanceof DoesNotFit)) throw error;
  }
  // The stored nudge may name the unit that fails, which can be another now.
  const isSameEnd = String(told.at(-1)?.cells) === String(links.at(-1)?.cells);
  const { line } = stored.nudge.values;
  const plain = line && message("stardoku_hints.try_star_in_line", { line });
  const nudge = isSameEnd || !plain ? stored.nudge : plain;
  return { ...stored, nudge, links: [first, ...told].map((link) => ({ ...link, supposed: true })) };
}

/** @type {(links: Deduction[], then: Sheet, now: Sheet) => Deduction[]} Up to a contradiction. */
function retoldLinks(links, then, now) {
  /** @type {Deduction[]} */
  const told = [];
  for (const link of links) {
    const found = now.contradiction() ?? retold(link, then, now);
    if (found) told.push(found);
    if (found?.impossible) return told;
  }
  throw new DoesNotFit();
}

/** @type {(stored: Deduction, then: Sheet, now: Sheet) => Deduction | undefined} */
function retoldLink(stored, then, now) {
  const isAsStored = now.agreesWith(then, stored.cells);
  const anew = now.again(stored, isAsStored);
  if (!anew && now.clashesWith(stored)) throw new DoesNotFit();
  const found = anew ?? { ...stored, ...now.news(stored) };
  // The cases that follow a word's candidates need their list.
  if (!hasMarks(found) && !found.impossible && found.technique !== "candidates") return undefined;
  if (found.isExact && !isAsStored) throw new DoesNotFit();
  const reason = revised(found.reason, now);
  if (!reason) throw new DoesNotFit();
  return { ...found, reason, conclusion: found.conclusion && revised(found.conclusion, now) };
}

/** @type {(wording: Wording, now: Sheet) => Wording | undefined} Undefined if nothing is left. */
function revised(wording, now) {
  const { code, values, items } = wording;
  if (items) {
    const left = items.flatMap((/** @type {Wording} */ item) => revised(item, now) ?? []);
    return left.length ? { ...wording, items: left } : undefined;
  }
  if (!code) return wording;
  const inner = Object.entries(values).map(([name, value]) => [name, revised(value, now)]);
  const result = now.revised({ code, values: Object.fromEntries(inner) });
  if (result === null) throw new DoesNotFit();
  return result;
}

/**
 * The simplest deductions that lead from this sheet to a contradiction, if they are few.
 * @param {Sheet} start
 */
function contradictionChain(start) {
  const [sheet, chain] = [start.copy(), /** @type {Deduction[]} */ ([])];
  let found;
  while (chain.length < FOLLOWED && (found = sheet.contradiction() ?? sheet.easiest())) {
    if (found.impossible) {
      const links = needed(chain, found, sheet);
      return links.length <= TOLD ? links : undefined;
    }
    chain.push({ ...found, remove: [...found.remove, ...sheet.rivalsOf(found.place)] });
    sheet.apply(found);
  }
  return undefined;
}

/** @type {(chain: Deduction[], last: Deduction, sheet: Sheet) => Deduction[]} As in steps.py. */
function needed(chain, last, sheet) {
  const [kept, read] = [[last], new Set(last.cells.map((place) => sheet.at(place)))];
  for (const link of chain.toReversed()) {
    if (![...link.place, ...link.remove].some((mark) => read.has(sheet.at(mark)))) continue;
    kept.unshift(link);
    for (const place of link.cells) read.add(sheet.at(place));
  }
  return kept;
}

/** @param {Marks} marks */
const hasMarks = ({ place, remove }) => place.length + remove.length > 0;

/**
 * After the stored hints, which end at a time limit or where solutions part ways.
 * @type {(game: StoredGame, sheet: Sheet, solutions: number[][]) => Deduction | undefined}
 */
function forcedMove(game, sheet, [first, ...others]) {
  const forced = sheet.open(sheet.grid.cells).filter((x) => others.every((y) => y[x] === first[x]));
  const cell = forced.find((one) => first[one]) ?? forced.at(0);
  if (cell === undefined) return undefined;
  const isCross = sheet instanceof StarSheet && !first[cell];
  return fromSolution(game, sheet, sheet.marks([cell], isCross ? 1 : first[cell])[0], !isCross);
}

/** @type {(game: StoredGame, sheet: Sheet, mark: Mark, holds: boolean) => Deduction} */
function fromSolution(game, sheet, mark, holds) {
  return sheet.deduction(game.from_solution, [sheet.at(mark)], {
    technique: "search",
    [holds ? "place" : "remove"]: [mark],
    nudge: text.noStoredHint,
    conclusion: sheet.claim(mark, holds),
  });
}
