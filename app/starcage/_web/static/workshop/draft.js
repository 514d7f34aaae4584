// A draft is a puzzle that may be unfinished: cells may be undrawn, and clues may be missing.
// Drafts never change; each edit gives a new one.

import { BLOCKED, Grid, UNDRAWN, digitsOf, range } from "../grid.js";
import { text } from "../language.js";
import { NO_REGION, hasRegions, isRectangle, sidesOf, starCounts } from "../variant.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

const MORE_STARS_FROM = [10, 14, 17, 21, 25]; // The sizes of published boards with 2 to 6.

const usualStars = (size) => 1 + MORE_STARS_FROM.filter((from) => size >= from).length;

export function blankDraft(kind, height, width = height) {
  const grid = range(height).map(() => Array(width).fill(UNDRAWN));
  if (kind !== "stardoku") return { kind, grid, clues: {} };
  const stars = usualStars(width);
  if (height === width) return { kind, grid, stars };
  const column_stars = Math.max(1, Math.round((stars * height) / width));
  return { kind, grid, stars, column_stars, region_stars: stars };
}

/** A blank draft with these sides, and as much of this one's variant as still makes sense. */
export function blankLike(draft, height, width) {
  const blank = blankDraft(draft.kind, height, width);
  const { stars, column_stars, region_stars, rules, first_digit, digits, boxes, repeats } = draft;
  const isSameShape = String(sidesOf(draft)) === String([height, width]);
  const isOpen = draft.kind === "stardoku" && !hasRegions(draft);
  return {
    ...blank,
    ...(isSameShape && { stars, column_stars, region_stars, rules }),
    ...(isOpen && { grid: blank.grid.map((row) => row.map(() => NO_REGION)) }),
    ...(draft.second_grid && { second_grid: blank.grid }),
    ...(digits?.length === Math.max(height, width) && { digits }),
    ...(boxShapes(blank).some((sides) => String(sides) === String(boxes)) && { boxes }),
    first_digit,
    repeats,
  };
}

/** The rows and columns of each box that divides the board, and has a digit for each cell. */
export function boxShapes(draft) {
  const [height, width] = sidesOf(draft);
  const divisors = (side) => range(side, 1).filter((part) => side % part === 0);
  return divisors(height)
    .flatMap((rows) => divisors(width).map((columns) => [rows, columns]))
    .filter(([rows, columns]) => rows * columns <= Math.max(height, width));
}

/** How many regions hold all the stars. */
export function regionsNeeded(draft) {
  const { row, region } = starCounts(draft);
  return Math.ceil((draft.grid.length * row) / region);
}

/** Labels that the draft does not use yet. */
export function freeLabels({ grid }) {
  const used = new Set(grid.flat());
  return [...LETTERS, ...range(grid.flat().length, 1).map(String)].filter(
    (label) => !used.has(label),
  );
}

export function relabelled(draft, cells, label) {
  const size = draft.grid[0].length;
  const { text: _, ...rest } = draft;
  const labelAt = (row) => (old, column) => (cells.includes(row * size + column) ? label : old);
  const grid = draft.grid.map((labels, row) => labels.map(labelAt(row)));
  // A cell is blocked in both sets of regions, or in neither.
  const second_grid = draft.second_grid?.map((labels, row) =>
    labels.map((old, column) => (grid[row][column] === BLOCKED ? BLOCKED : (old ?? UNDRAWN))),
  );
  return { ...rest, grid, second_grid };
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
  // With counts of its own, a board may have any number of regions.
  if (hasRegions(draft) && !draft.column_stars && groups.size !== rows.length)
    return text.regionCount({ drawn: groups.size, needed: rows.length });
  const inSecond =
    draft.second_grid && whatIsMissing({ ...draft, grid: draft.second_grid, second_grid: null });
  return inSecond ? text.inSecondSet({ missing: inSecond }) : "";
}

/** The label of the cage whose clue stands on this line of the draft's text. */
export function cageOnLine(draft, line) {
  const label = line > draft.grid.length && draftText(draft).split("\n")[line - 1]?.split(" ")[0];
  return draft.clues && draft.grid.flat().includes(label) ? label : undefined;
}

/** A finished draft in starcage's own text form, for the server to read. */
export function draftText(draft) {
  const { text, grid, stars, givens = [], rules = [] } = draft;
  if (text) return text;
  const entries = givens
    .filter(([row, column]) => grid[row][column] !== BLOCKED)
    .map(([row, column, value]) => `r${row + 1}c${column + 1}=${stars ? "x*"[value] : value}`);
  return [
    ...(stars ? starLines(draft) : cageLines(draft)),
    ...(entries.length ? [`given ${entries.join(" ")}`] : []),
    ...rules.map(({ line }) => line),
  ].join("\n");
}

function gridLines(grid, blocked = "@") {
  return grid.map((labels) => labels.map((label) => label ?? blocked).join(" "));
}

function starLines(draft) {
  const { row, column, region } = starCounts(draft);
  const counts = `stars row=${row} column=${column}${hasRegions(draft) ? ` region=${region}` : ""}`;
  return [
    row > 3 && sidesOf(draft).includes(row) ? `${row} stars` : row, // Or it might be the size.
    ...gridLines(draft.grid, hasRegions(draft) ? "@" : "#"),
    ...(draft.column_stars ? [counts] : []),
    ...(draft.second_grid ? ["regions", ...gridLines(draft.second_grid)] : []),
  ];
}

function cageLines(draft) {
  const { grid, clues, digits, boxes, first_digit: first } = draft;
  const statesDigits = digits || first === 0 || isRectangle(draft);
  return [
    ...gridLines(grid),
    "",
    ...[...new Set(grid.flat())].map((label) => `${label} ${clues[label]}`),
    ...(statesDigits ? [`digits ${digitsOf(draft)}`] : []),
    ...(boxes ? [`boxes ${boxes.join("x")}`] : []),
    ...(draft.repeats === false ? ["no repeats"] : []),
  ];
}
