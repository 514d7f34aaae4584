// A draft is a puzzle that may be unfinished: cells may be undrawn, and clues may be missing.
// Drafts never change; each edit gives a new one.

import { BLOCKED, Grid, UNDRAWN, range } from "../grid.js";
import { text } from "../language.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

const MORE_STARS_FROM = [10, 14, 17, 21, 25]; // The sizes of published boards with 2 to 6.

const usualStars = (size) => 1 + MORE_STARS_FROM.filter((from) => size >= from).length;

export function blankDraft(kind, size, stars = usualStars(size)) {
  const grid = range(size).map(() => Array(size).fill(UNDRAWN));
  return kind === "stardoku" ? { kind, grid, stars } : { kind, grid, clues: {} };
}

/** Labels that the draft does not use yet. */
export function freeLabels({ grid }) {
  const used = new Set(grid.flat());
  return [...LETTERS, ...range(grid.length ** 2, 1).map(String)].filter(
    (label) => !used.has(label),
  );
}

export function relabelled(draft, cells, label) {
  const size = draft.grid.length;
  const { text: _, ...rest } = draft;
  const labelAt = (row) => (old, column) => (cells.includes(row * size + column) ? label : old);
  return { ...rest, grid: draft.grid.map((labels, row) => labels.map(labelAt(row))) };
}

/** What is left to draw before the draft can be read as a puzzle, or "". */
export function whatIsMissing(draft) {
  const { labels, groups, rows } = new Grid(draft.grid);
  const undrawn = labels.filter((label) => label === UNDRAWN).length;
  const clueless = draft.clues
    ? [...groups.keys()].filter((label) => !draft.clues[label]).length
    : 0;
  if (undrawn) return text.undrawnCount({ cells: undrawn });
  if (clueless) return text.cluelessCount({ cages: clueless });
  return draft.stars && groups.size !== rows.length
    ? text.regionCount({ drawn: groups.size, needed: rows.length })
    : "";
}

/** Whether a typed text that reads as this puzzle may well be the start of a grid. */
export function mayBeFirstRow({ kind, grid }, draft) {
  if (kind !== "words") return grid.length === 1;
  return draft.kind !== "words" && (grid.length === 1 || grid.every((word) => word.length <= 2));
}

/** The label of the cage whose clue stands on this line of the draft's text. */
export function cageOnLine(draft, line) {
  const label = line > draft.grid.length && draftText(draft).split("\n")[line - 1]?.split(" ")[0];
  return draft.clues && draft.grid.flat().includes(label) ? label : undefined;
}

/** A finished draft in starcage's own text form, for the server to read. */
export function draftText({ text, grid, stars, clues, givens = [], first_digit: first }) {
  if (text) return text;
  const rows = grid.map((labels) =>
    labels.map((label) => (label === BLOCKED ? "@" : label)).join(" "),
  );
  const entries = givens
    .filter(([row, column]) => grid[row][column] !== BLOCKED)
    .map(([row, column, value]) => `r${row + 1}c${column + 1}=${stars ? "x*"[value] : value}`);
  const given = entries.length ? [`given ${entries.join(" ")}`] : [];
  if (stars) return [stars, ...rows, ...given].join("\n");
  return [
    ...rows,
    "",
    ...[...new Set(grid.flat())].map((label) => `${label} ${clues[label]}`),
    ...(first === 0 ? [`digits 0-${grid.length - 1}`] : []),
    ...given,
  ].join("\n");
}
