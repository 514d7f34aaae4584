// @ts-check
// How to play this very board.

import { Grid, digitsOf } from "starcage/grid.js";
import { listed, text } from "starcage/language.js";
import { digitName } from "starcage/naming.js";
import { hasRegions, isRectangle, starCounts } from "starcage/variant.js";

/** @typedef {import("../variant.js").Outline} Outline */

/** @param {Outline} puzzle */
export function howToPlay(puzzle) {
  const about = puzzle.kind === "stardoku" ? aboutStars : aboutCages;
  const own = puzzle.kind === "words" ? [] : about(puzzle);
  const sentences = [...own, puzzle.rules?.length && text.how.added, text.howTo[puzzle.kind]];
  return (puzzle.kind === "words" ? sentences.reverse() : sentences).filter(Boolean).join(" ");
}

/** @param {Outline} puzzle */
function aboutStars(puzzle) {
  const { row, column, region } = starCounts(puzzle);
  if (!hasRegions(puzzle)) return [text.how.starsInLines({ row, column })];
  const counts = puzzle.column_stars
    ? [text.how.starsInLines({ row, column }), text.how.starsInRegions({ region })]
    : [text.how.stars];
  return [...counts, puzzle.second_grid && text.how.twoSets];
}

/** @param {Outline} puzzle */
function aboutCages(puzzle) {
  const { boxes, digits, repeats = true } = puzzle;
  const all = digitsOf(puzzle);
  const isOwn = digits || isRectangle(puzzle);
  return [
    isOwn ? text.how.ownDigits({ digits: listed(all.map(digitName)) }) : text.how.digits,
    boxes && text.how.boxes({ rows: boxes[0], columns: boxes[1] }),
    all[0] < 0 ? text.how.signedCages : text.how.cages,
    hidesOperators(puzzle) && text.how.hiddenOperators,
    !repeats ? text.how.noRepeats : boxes || puzzle.rules ? text.how.someRepeats : text.how.repeats,
    all.some((/** @type {number} */ digit) => digit < 0 || digit > 9) && text.how.longDigits,
  ];
}

/**
 * A cage of one cell needs no sign.
 * @param {Outline} puzzle
 */
function hidesOperators({ grid, clues = {} }) {
  const isBare = (/** @type {string} */ label) => /\d$/.test(clues[label]);
  return [...new Grid(grid).groups].some(([label, cells]) => cells.length > 1 && isBare(label));
}
