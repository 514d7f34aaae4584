// @ts-check
// "Finish this drawing": the generator fills the undrawn cells, round the shapes that are there.

import { $, showFailure, write } from "../dom.js";
import { BLOCKED, UNDRAWN } from "../grid.js";
import { text } from "../language.js";
import { variantNames } from "../naming.js";
import { isRectangle } from "../variant.js";

/**
 * @typedef {import("../variant.js").Outline} Draft
 *
 * @typedef {object} Desk
 * @property {Draft} draft
 * @property {import("../api.js").Errand} finishing
 * @property {(draft: Draft) => void} start
 * @property {() => void} redraw
 */

const levels = /** @type {HTMLSelectElement} */ ($("finish-level"));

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
  for (const control of [$("finish"), levels]) {
    control?.toggleAttribute("hidden", !isUnfinished || isVariant);
  }
  const help = isVariant ? text.finishNoVariant : draft.stars ? text.finishRegions : text.finishCages;
  write($("finish-text"), finishing.busy ? text.thinking : isUnfinished && help);
  showFailure($("finish-failure"), finishing, redraw);
}

/**
 * The drawing stays on the shelf, so that it can be finished again in another way.
 * @param {Desk} desk
 */
export function finish(desk) {
  const { kind, grid, stars, first_digit } = desk.draft;
  const rows = grid.map((row) => row.map((label) => (label === BLOCKED ? "@" : label || ".")));
  const template = rows.map((row) => row.join(" ")).join("\n");
  /** @type {Draft | undefined} */
  let finished;
  /** @param {(route: string, question: object) => Promise<{puzzle: Draft}>} ask */
  const work = async (ask) => {
    const question = { kind, template, stars, first_digit, level: levels.value };
    finished = (await ask("generate", question)).puzzle;
  };
  desk.finishing.run(work, () => (finished ? desk.start(finished) : desk.redraw()));
  desk.redraw();
}
