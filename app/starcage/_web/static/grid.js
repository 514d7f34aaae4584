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
export function digitsOf({ kind, grid, first_digit: first = 1 }) {
  return kind === "words" ? range(10) : range(grid.length, first);
}

/** Whether something from storage can be drawn as a puzzle. It may also throw. */
export function isPuzzle({ kind, grid, stars, clues, properties, givens = [], first_digit = 1 }) {
  const isText = (value) => typeof value === "string";
  const isSquare = grid.every((row) => row.length === grid.length);
  const hasRules = {
    stardoku: () => isSquare && Number.isInteger(stars),
    calcudoku: () => isSquare && grid.flat().every((label) => !label || isText(clues[label])),
    words: () => properties.length === grid.length && properties.every(isText),
  };
  const isRow = (row) => row.length && row.every((label) => label === BLOCKED || isText(label));
  const isGiven = (given) =>
    given.length === 3 && given.every(Number.isInteger) && grid[given[0]][given[1]] !== undefined;
  const hasVariants = givens.every(isGiven) && [0, 1].includes(first_digit);
  return grid.length > 0 && grid.every(isRow) && hasVariants && hasRules[kind]() === true;
}
