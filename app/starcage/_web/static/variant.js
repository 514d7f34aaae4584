// @ts-check
// What a variant changes on a board. docs/server.md lists the keys of an outline.

import { Grid } from "starcage/grid.js";

/**
 * @typedef {(string | null)[][]} Labels
 *
 * @typedef {object} Outline
 * @property {string} kind
 * @property {Labels} grid
 * @property {string} [text]
 * @property {number[][]} [givens] Each is a row, a column and a value.
 * @property {number} [stars] In a row; and in the other units, unless they have a count.
 * @property {number} [column_stars]
 * @property {number} [region_stars]
 * @property {Labels} [second_grid]
 * @property {Record<string, string>} [clues]
 * @property {number} [first_digit]
 * @property {number[]} [digits]
 * @property {number[]} [boxes] The rows and the columns of one.
 * @property {boolean} [repeats]
 * @property {import("./added.js").Rule[]} [rules]
 */

/** The label of each open cell of a board without regions. */
export const NO_REGION = ".";

/** @param {Outline} puzzle */
export const sidesOf = ({ grid }) => [grid.length, grid[0].length];

/** @param {Outline} puzzle */
export const isRectangle = ({ kind, grid }) => kind !== "words" && grid.length !== grid[0].length;

/** @param {Outline} puzzle */
export const hasRegions = ({ kind, grid }) =>
  kind === "stardoku" && !grid.some((row) => row.includes(NO_REGION));

/** @param {Outline} puzzle */
export function starCounts({ stars: row = 0, column_stars: column, region_stars: region }) {
  return { row, column: column ?? row, region: region ?? row };
}

/**
 * The number of the box that holds this cell, in reading order from 1.
 * @param {Outline} puzzle
 * @param {number[]} place
 */
export function boxAt({ grid, boxes: [rows, columns] = [1, 1] }, [row, column]) {
  return Math.floor(row / rows) * (grid[0].length / columns) + Math.floor(column / columns) + 1;
}

/**
 * The cells of each region, of both sets.
 * @param {Outline} puzzle
 * @returns {number[][]}
 */
export function regionsOf(puzzle) {
  const sets = hasRegions(puzzle) ? [puzzle.grid, puzzle.second_grid ?? []] : [];
  return sets.flatMap((labels) => [...new Grid(labels).groups.values()]);
}
