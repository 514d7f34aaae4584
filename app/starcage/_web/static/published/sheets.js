// @ts-check
/// <reference lib="es2024.collection" />
// A position, with the values that each cell can still take. Each kind adds its simplest rules.

import { Grid } from "starcage/grid.js";

/**
 * @typedef {import("../walkthrough.js").Place} Place
 * @typedef {import("../walkthrough.js").Mark} Mark
 * @typedef {import("../walkthrough.js").Marks} Marks
 * @typedef {import("./wording.js").Wording} Wording
 * @typedef {Record<string, {combinations: number[][], complete: boolean}>} Cages
 *
 * @typedef {object} Reasoning As `Deduction` in hints/steps.py.
 * @property {string} technique
 * @property {Place[]} cells
 * @property {Wording} [reason]
 * @property {Wording} [conclusion]
 * @property {Wording} [nudge]
 * @property {Deduction[]} [links]
 * @property {boolean} [impossible]
 * @property {boolean} [supposed]
 * @property {boolean} [isExplicit]
 * @property {boolean} [isExact] Whether its reason holds only while its cells are as they were.
 *
 * @typedef {Reasoning & Marks} Deduction
 */

export class Sheet {
  /** @type {number[][]} For each cell, those that must differ from it. A star has none. */
  rivals = [];

  /**
   * @param {import("./answers.js").StoredGame} game
   * @param {number[]} domain
   */
  constructor(game, domain) {
    this.game = game;
    this.grid = new Grid(game.puzzle.grid);
    /** @type {(number | null)[]} */
    this.values = this.grid.cells.map(() => null);
    /** @type {number[][]} A cell's list is replaced, never changed. */
    this.options = this.grid.cells.map(() => domain);
  }

  /** @returns {this} */
  copy() {
    const own = { values: [...this.values], options: [...this.options] };
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, own);
  }

  /** @type {(where: Place | Mark) => number} */
  at([row, column]) {
    return this.grid.at([row, column]);
  }

  /** @type {(cell: number) => Place} */
  placeOf(cell) {
    return this.grid.places[cell];
  }

  /** @type {(cells: number[], value: number) => Mark[]} */
  marks(cells, value) {
    return cells.map((cell) => [...this.placeOf(cell), value]);
  }

  /** @type {(cells: number[]) => Wording[]} */
  names(cells) {
    return cells.map((cell) => ({ cell: this.placeOf(cell) }));
  }

  /** @type {(cells: number[]) => number[]} */
  open(cells) {
    return cells.filter((cell) => this.values[cell] === null);
  }

  /** @param {Mark} mark */
  allows(mark) {
    return this.options[this.at(mark)].includes(mark[2]);
  }

  /** @param {Partial<Marks>} marks */
  apply({ place = [], remove = [] }) {
    for (const mark of remove) this.ruleOut(this.at(mark), mark[2]);
    for (const mark of place) this.fill(this.at(mark), mark[2]);
  }

  /** @type {(cell: number, value: number) => void} */
  fill(cell, value) {
    this.values[cell] = value;
    this.options[cell] = this.options[cell].filter((other) => other === value);
  }

  /** @type {(cell: number, value: number) => void} */
  ruleOut(cell, value) {
    this.options[cell] = this.options[cell].filter((other) => other !== value);
  }

  /** @type {(marks: Marks) => Marks} Those that are not on the sheet yet. */
  news({ place, remove }) {
    return {
      place: place.filter((mark) => this.values[this.at(mark)] !== mark[2]),
      remove: remove.filter((mark) => this.allows(mark)),
    };
  }

  /** @param {Marks} marks */
  clashesWith({ place, remove }) {
    const isPlaced = (/** @type {Mark} */ mark) => this.values[this.at(mark)] === mark[2];
    return remove.some(isPlaced) || !place.every((mark) => this.allows(mark));
  }

  /** @type {(other: Sheet, places: Place[]) => boolean} */
  agreesWith(other, places) {
    const cells = places.map((place) => this.at(place));
    return cells.every((cell) => String(this.options[cell]) === String(other.options[cell]));
  }

  /** @type {(reason: Wording, cells: number[], rest?: Partial<Deduction>) => Deduction} */
  deduction(reason, cells, rest = { impossible: true }) {
    const places = cells.map((cell) => this.placeOf(cell));
    return { technique: "contradiction", reason, cells: places, place: [], remove: [], ...rest };
  }

  /** @type {(placed: Mark[]) => Mark[]} What these rule out elsewhere, without saying so. */
  rivalsOf(placed) {
    const rivals = placed.flatMap((mark) => this.marks(this.rivals[this.at(mark)] ?? [], mark[2]));
    return rivals.filter((mark) => this.allows(mark));
  }

  /** @returns {Mark[]} What needs no telling is ruled out, and returned. */
  takeForGranted() {
    return [];
  }

  /** @returns {Deduction | undefined} A rule that is plainly broken. */
  contradiction() {
    return undefined;
  }

  /** @returns {Deduction | undefined} A cell that the simplest rules fill. */
  easiest() {
    return undefined;
  }
}
