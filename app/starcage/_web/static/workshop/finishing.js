// @ts-check
// "Finish this drawing": the generator fills the undrawn cells, round the shapes that are there.

import { Errand } from "../api.js";
import { $, showFailure, write } from "../dom.js";
import { BLOCKED, UNDRAWN } from "../grid.js";
import { language, text } from "../language.js";
import { sentence, variantNames } from "../naming.js";
import { isRectangle } from "../variant.js";
import { rest } from "./desk.js";
import { openQuestion } from "./doubts.js";

/**
 * @typedef {import("../variant.js").Outline} Draft
 * @typedef {(route: string, question: object) => Promise<any>} Ask
 *
 * @typedef {object} Desk
 * @property {Draft} draft
 * @property {Errand} finishing
 * @property {(draft: Draft) => void} start
 * @property {() => void} redraw
 */

const levels = /** @type {HTMLSelectElement} */ ($("finish-level"));
const seeking = new Errand();
let sought = "";
/** @type {string | null} Why the generator would refuse the drawing. */
let obstacle = null;

/** @param {Desk} desk */
export function showFinishing({ draft, finishing, redraw }) {
  const isUnfinished = draft.grid.flat().includes(UNDRAWN);
  const options = Object.entries(text.levels).map(([value, name]) => new Option(name, value));
  if (levels.textContent !== Object.values(text.levels).join("")) {
    const chosen = levels.value || "medium";
    levels.replaceChildren(...options);
    levels.value = chosen;
  }
  // The generator would make a plain board of it.
  const isVariant = variantNames(draft).length > 0 || isRectangle(draft);
  seekObstacle(isUnfinished && !isVariant ? questionFor(draft) : null, redraw);
  const cause = isVariant ? text.finishNoVariant : obstacle && text.cannotFinish({ obstacle });
  const isOffered = isUnfinished && !cause && !openQuestion(draft);
  for (const control of [$("finish"), levels]) control?.toggleAttribute("hidden", !isOffered);
  const help = cause || (draft.stars ? text.finishRegions : text.finishCages);
  write($("finish-text"), finishing.busy ? text.thinking : isUnfinished && !finishing.failure && help);
  const failure = /** @type {Error | null} */ (finishing.failure);
  showFailure($("finish-failure"), finishing, redraw, failure && sentence(failure.message));
}

/**
 * The drawing stays on the shelf, so that it can be finished again in another way.
 * @param {Desk} desk
 */
export function finish(desk) {
  const question = { ...questionFor(desk.draft), level: levels.value };
  /** @type {Draft | undefined} */
  let finished;
  /** @param {Ask} ask */
  const work = async (ask) => {
    finished = (await ask("generate", question)).puzzle;
  };
  desk.finishing.run(work, () => (finished ? desk.start(finished) : desk.redraw()));
  desk.redraw();
}

/** @param {Draft} draft */
function questionFor({ kind, grid, stars, first_digit, givens = [] }) {
  const rows = grid.map((row) => row.map((label) => (label === BLOCKED ? "@" : label || ".")));
  const template = rows.map((row) => row.join(" ")).join("\n");
  const open = givens.filter(([row, column]) => grid[row][column] !== BLOCKED);
  return { kind, template, stars, first_digit, givens: open };
}

/**
 * The last answer stands until the next, so that the button doesn't flicker during a stroke.
 * @param {object | null} question
 * @param {() => void} redraw
 */
function seekObstacle(question, redraw) {
  const wanted = JSON.stringify([language, question]);
  if (wanted === sought) return;
  sought = wanted;
  seeking.cancel();
  if (!question) {
    obstacle = null;
    return;
  }
  /** @type {string | null} */
  let found = null;
  /** @param {Ask} ask */
  const work = async (ask) => {
    await rest();
    found = (await ask("obstacle", question)).obstacle;
  };
  seeking.run(work, () => {
    obstacle = found;
    if (!$("workshop")?.hidden) redraw();
  });
}
