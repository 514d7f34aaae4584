// @ts-check
// What a player had filled in on a board that was read from a picture.

import { BLOCKED, digitsOf } from "../grid.js";
import { Game } from "../play/game.js";
import { open, playOwn } from "../play/picker.js";

/** @typedef {import("./doubts.js").Draft} Draft */

/** @type {(mark: number[], place: number[]) => boolean} */
export const isAt = ([row, column], place) => row === place[0] && column === place[1];

/**
 * Those that still have a place after the draft's edits.
 * @param {Draft} draft
 */
export function marksOf(draft) {
  const { grid, stars, givens = [], picture } = draft;
  const values = stars ? [0, 1] : digitsOf(draft);
  return (picture?.position ?? []).filter(
    ([row, column, value]) =>
      grid[row][column] !== BLOCKED &&
      values.includes(value) &&
      !givens.some((given) => isAt(given, [row, column])),
  );
}

/**
 * @param {Draft} draft
 * @returns {Map<number, number>}
 */
export function marksByCell(draft) {
  const width = draft.grid[0].length;
  return new Map(marksOf(draft).map(([row, column, value]) => [row * width + column, value]));
}

/**
 * Play from the marks. They come as one move, so Undo brings back an earlier game of this board.
 * @param {{draft: Draft, puzzle: any, diagnosis: any}} desk
 */
export async function playFromMarks({ draft, puzzle, diagnosis }) {
  await playOwn(puzzle, diagnosis);
  const marks = marksByCell(draft);
  const game = /** @type {any} */ (Game.load(`game.${puzzle.kind}.own`, puzzle.kind));
  if (game?.puzzle.text !== puzzle.text) return;
  const isFurther = [...marks].every(([cell, value]) => game.valueAt(cell) === value);
  if (isFurther) return;
  /** @type {number[]} */
  const cells = game.grid.cells;
  game.play(cells.map((cell) => ({ cell, value: marks.get(cell) ?? null, notes: [] })));
  game.save();
  open([puzzle.kind, "own"]);
}
