// The cells of a puzzle, numbered in reading order, and how they lie to one another.
//
// A puzzle's `grid` has a label for each cell: its region, its cage or its letter.

export const BLOCKED = null;
export const UNDRAWN = "";

const SIDES = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

export const range = (length, first = 0) => Array.from({ length }, (_, step) => first + step);

export class Grid {
  constructor(rows) {
    this.labels = rows.flat();
    this.places = rows.flatMap((labels, row) => labels.map((_, column) => [row, column]));
    this.cells = range(this.labels.length);
    this.rows = [...Map.groupBy(this.cells, (cell) => this.places[cell][0]).values()];
    this.columns = [...Map.groupBy(this.cells, (cell) => this.places[cell][1]).values()];
    const labelled = this.cells.filter((cell) => this.labels[cell]);
    this.groups = Map.groupBy(labelled, (cell) => this.labels[cell]);
  }

  /** The cell at `[row, column]`, or undefined. */
  at([row, column]) {
    return this.rows[row]?.[column];
  }

  beside(cell, [down, right]) {
    const [row, column] = this.places[cell];
    return this.at([row + down, column + right]);
  }

  neighbours(cell) {
    return SIDES.map((side) => this.beside(cell, side)).filter((other) => other !== undefined);
  }

  /** The other cells in this cell's row and column. */
  inLine(cell) {
    const [row, column] = this.places[cell];
    return [...this.rows[row], ...this.columns[column]].filter((other) => other !== cell);
  }

  groupOf(cell) {
    return this.groups.get(this.labels[cell]) ?? [];
  }

  /** These cells, divided into the pieces that hang together by their sides. */
  pieces(cells) {
    const unreached = new Set(cells);
    const pieces = [];
    for (const start of unreached) {
      const piece = [start];
      unreached.delete(start);
      for (const cell of piece) {
        piece.push(...this.neighbours(cell).filter((other) => unreached.delete(other)));
      }
      pieces.push(piece);
    }
    return pieces;
  }

  /** The values that are given, by cell. */
  given({ givens = [] }) {
    return new Map(givens.map((given) => [this.at(given), given[2]]));
  }

  /** The value that a step's `place` or `remove` gives each cell, as lists. */
  valuesByCell(triples = []) {
    const values = this.cells.map(() => []);
    for (const triple of triples) values[this.at(triple)].push(triple[2]);
    return values;
  }
}

/** A solution as the server writes it, as one number for each cell. */
export function valuesOf(solution) {
  const rows = typeof solution === "string" ? solution.split(" ") : solution;
  return rows.flatMap((row) => [...row]).map((mark) => ({ ".": 0, "*": 1 })[mark] ?? Number(mark));
}

/** The digits that a cell can hold. */
export function digitsOf(puzzle) {
  const { kind, grid, digits, first_digit: first = 1 } = puzzle;
  if (kind === "words") return range(10);
  return digits ?? range(Math.max(grid.length, grid[0].length), first);
}

/** Whether something from storage can be drawn as a puzzle. It may also throw. */
export function isPuzzle(puzzle) {
  const { kind, grid, stars, clues, properties, givens = [], first_digit = 1 } = puzzle;
  const { column_stars = 1, region_stars = 1, second_grid = grid } = puzzle;
  const { digits = [1], boxes = [1, 1], repeats = true, rules = [] } = puzzle;
  const isText = (value) => typeof value === "string";
  const areWhole = (numbers) => numbers.length > 0 && numbers.every(Number.isInteger);
  const isRow = (row) => row.length && row.every((label) => label === BLOCKED || isText(label));
  const isBoard = (rows) =>
    rows.length === grid.length && rows.every((row) => isRow(row) && row.length === grid[0].length);
  const hasRules = {
    stardoku: () => [grid, second_grid].every(isBoard) && areWhole([stars, column_stars, region_stars]),
    calcudoku: () => isBoard(grid) && grid.flat().every((label) => !label || isText(clues[label])),
    words: () => properties.length === grid.length && properties.every(isText),
  };
  const isPlace = (place) => areWhole(place) && grid[place[0]][place[1]] !== undefined;
  const isGiven = (given) => given.length === 3 && isPlace(given);
  const isRule = ({ type, cells, line, words, name = "", weights, rows }) => {
    const fits = (numbers) => areWhole(numbers) && numbers.length === cells.length;
    const hasParts = { sum: () => fits(weights), table: () => rows.every(fits), different: () => true };
    return cells.every(isPlace) && [line, name, words.en].every(isText) && hasParts[type]() === true;
  };
  const hasVariants =
    givens.every(isGiven) &&
    [0, 1].includes(first_digit) &&
    areWhole(digits) &&
    areWhole(boxes) &&
    boxes.length === 2 &&
    boxes.every((side) => side > 0) &&
    typeof repeats === "boolean" &&
    rules.every(isRule);
  return grid.length > 0 && grid.every(isRow) && hasVariants && hasRules[kind]() === true;
}
