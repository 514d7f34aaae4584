// @ts-check
// What the server would answer in a game, taken from the solutions and hints in the file.

import { Grid, valuesOf } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { placeNames } from "starcage/naming.js";
import { mistakeHint, nextHint } from "starcage/published/hints.js";
import { message, say } from "starcage/published/wording.js";

/**
 * @typedef {import("../walkthrough.js").Mark} Mark
 * @typedef {import("../walkthrough.js").Place} Place
 *
 * @typedef {object} StoredGame
 * @property {string} name
 * @property {string} level
 * @property {string} key
 * @property {any} puzzle
 * @property {unknown[]} solutions All of them.
 * @property {import("./sheets.js").Cages | null} cages
 * @property {import("./sheets.js").Deduction[]} hints In turn, for a player who follows them.
 * @property {import("./wording.js").Phrases} phrases
 * @property {import("./wording.js").Wording} from_solution Said of a move that has no reason.
 */

/**
 * @param {StoredGame} game
 * @param {string} route
 * @param {{position?: Mark[], pencil_marks?: Mark[]}} question
 */
export function answer(game, route, { position = [], pencil_marks: notes = [] }) {
  if (route === "combinations") return { cages: game.cages };
  const grid = new Grid(game.puzzle.grid);
  const filled = game.solutions.map(valuesOf);
  /** @type {(values: number[], mark: Mark) => boolean} */
  const has = (values, mark) => values[grid.at(placeOf(mark))] === mark[2];
  /** @param {Mark[]} marks */
  const numberWith = (marks) =>
    filled.findIndex((values) => marks.every((mark) => has(values, mark)));
  const mistakes = position.filter((mark) => numberWith([mark]) < 0).map(placeOf);
  const solution = game.solutions[numberWith(position)] ?? null;
  if (route === "check") return { mistakes, solution, violations: [] };
  if (solution) {
    const fitting = filled.filter((values) => position.every((mark) => has(values, mark)));
    const noted = [...Map.groupBy(notes, (mark) => grid.at(placeOf(mark))).values()];
    const isWrong = (/** @type {Mark} */ note) => !fitting.some((values) => has(values, note));
    const wrong = noted.filter((marks) => marks.every(isWrong)).map(([mark]) => placeOf(mark));
    if (!wrong.length) return { mistakes, ...nextHint(game, position, notes, fitting) };
    const cells = placeNames(game.puzzle, wrong);
    const verdict = say(message("hints.wrong_notes", { cells }), game.phrases);
    return { mistakes: wrong, ...mistakeHint(game, [], verdict, wrong) };
  }
  if (mistakes.length) {
    const verdict = text.noSolutionHas({ cells: placeNames(game.puzzle, mistakes) });
    return { mistakes, ...mistakeHint(game, position, verdict, mistakes) };
  }
  let clash = position;
  for (const mark of position) {
    const rest = clash.filter((other) => other !== mark);
    if (numberWith(rest) < 0) clash = rest;
  }
  const places = clash.map(placeOf);
  const verdict = text.entriesClash({ cells: placeNames(game.puzzle, places) });
  return { mistakes, clash: places, ...mistakeHint(game, position, verdict, places) };
}

/** @type {(mark: Mark) => Place} */
const placeOf = ([row, column]) => [row, column];
