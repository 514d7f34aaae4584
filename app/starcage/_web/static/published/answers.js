// @ts-check
// What the server would answer in a game, taken from the solutions and hints in the file.

import { Grid, valuesOf } from "starcage/grid.js";
import { language, text } from "starcage/language.js";
import { placeNames } from "starcage/naming.js";

/**
 * @typedef {import("../walkthrough.js").Mark} Mark
 * @typedef {import("../walkthrough.js").Step & {text: string}} Step
 *
 * @typedef {object} StoredGame
 * @property {string} name
 * @property {string} level
 * @property {string} key
 * @property {any} puzzle
 * @property {unknown[]} solutions All of them.
 * @property {object | null} cages
 * @property {Record<string, Step>[]} hints In turn, each in every language.
 */

/**
 * @param {StoredGame} game
 * @param {string} route
 * @param {{position?: Mark[]}} question
 */
export function answer(game, route, { position = [] }) {
  if (route === "combinations") return { cages: game.cages };
  const grid = new Grid(game.puzzle.grid);
  const filled = game.solutions.map(valuesOf);
  /** @param {Mark[]} marks */
  const numberWith = (marks) =>
    filled.findIndex((values) => marks.every((mark) => values[grid.at(placeOf(mark))] === mark[2]));
  const mistakes = position.filter((mark) => numberWith([mark]) < 0).map(placeOf);
  const solution = game.solutions[numberWith(position)] ?? null;
  if (route === "check") return { mistakes, solution, violations: [] };
  if (solution) return { mistakes, ...nextHint(game, position) };
  if (mistakes.length) {
    return { mistakes, text: text.noSolutionHas({ cells: placeNames(game.puzzle, mistakes) }) };
  }
  let clash = position;
  for (const mark of position) {
    const rest = clash.filter((other) => other !== mark);
    if (numberWith(rest) < 0) clash = rest;
  }
  const places = clash.map(placeOf);
  const cells = placeNames(game.puzzle, places);
  return { mistakes, clash: places, text: text.entriesClash({ cells }) };
}

/** @type {(mark: Mark) => [number, number]} */
const placeOf = ([row, column]) => [row, column];

/**
 * The first stored hint that fills an empty cell. It reasons from the hints before it, which are
 * all on the board, and knows nothing of the other entries: those are `unused`.
 * @param {StoredGame} game
 * @param {Mark[]} position
 */
function nextHint({ puzzle, hints }, position) {
  const unused = new Map(position.map((mark) => [String(placeOf(mark)), placeOf(mark)]));
  const filled = new Set(unused.keys());
  for (const given of puzzle.givens ?? []) unused.delete(String(placeOf(given)));
  for (const { [language]: step } of hints) {
    const marks = puzzle.kind === "stardoku" ? [...step.place, ...step.remove] : step.place;
    const cells = marks.map((mark) => String(placeOf(mark)));
    if (!cells.every((cell) => filled.has(cell))) {
      return { step, text: step.text, unused: [...unused.values()] };
    }
    for (const cell of cells) unused.delete(cell);
  }
  return { text: text.noStoredHint };
}
