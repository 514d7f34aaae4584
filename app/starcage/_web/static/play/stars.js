// Playing Stardoku: stars, crosses, and the rules that they visibly break.

import { addedRules } from "starcage/added.js";
import { BLOCKED } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { regionsOf, starCounts } from "starcage/variant.js";

const [CROSS, STAR] = [0, 1];
const KEYS = { s: STAR, "*": STAR, 1: STAR, x: CROSS, 0: CROSS };
const LATER_NEIGHBOURS = [
  [0, 1],
  [1, -1],
  [1, 0],
  [1, 1],
];

export class StarPlay {
  keys = [
    [STAR, "★"],
    [CROSS, "×"],
  ];
  #stroke = null;

  constructor(table) {
    this.table = table;
    this.game = table.game;
    this.grid = table.game.grid;
    this.needed = this.game.puzzle.stars * this.grid.rows.length;
  }

  get isFull() {
    return this.#holding(STAR).length === this.needed;
  }

  get score() {
    return text.starsPlaced({ placed: this.#holding(STAR).length, needed: this.needed });
  }

  key(key, cell) {
    if (key === " " || key === "Enter") this.#cycle(cell);
    else if (key.toLowerCase() in KEYS) this.choose(KEYS[key.toLowerCase()], cell);
    else return false;
    return true;
  }

  choose(value, cell) {
    this.#set([cell], this.game.valueAt(cell) === value ? null : value);
  }

  erase(cell) {
    this.#set([cell], null);
  }

  applyStep({ place, remove }) {
    const entry = (value) => (mark) => ({ cell: this.grid.at(mark), value });
    this.table.play([...remove.map(entry(CROSS)), ...place.map(entry(STAR))]);
  }

  press(cell) {
    // A stroke crosses out empty cells; one that starts on a cross rubs crosses out.
    const [from, to] = this.game.valueAt(cell) === CROSS ? [CROSS, null] : [null, CROSS];
    this.#stroke = { start: cell, from, to, isDrag: false, hasChanged: false };
  }

  drag(cell) {
    if (!this.#stroke) return; // It began on another game.
    const { start, from, to, hasChanged } = this.#stroke;
    const cells = [start, cell].filter((one) => this.game.valueAt(one) === from);
    this.#stroke.isDrag = true;
    this.#stroke.hasChanged = this.#set(cells, to, hasChanged) || hasChanged;
  }

  release(completed) {
    if (completed && this.#stroke?.isDrag === false) this.#cycle(this.#stroke.start);
  }

  rightClick(cell) {
    this.choose(STAR, cell);
  }

  marks(cell) {
    return {
      wrong: this.table.marking && this.game.valueAt(cell) === STAR && this.game.isMisfit(cell),
    };
  }

  /** Stars that touch, units with too many stars or too many crosses, and broken added rules. */
  get conflicts() {
    const { grid, game } = this;
    const units = { row: grid.rows, column: grid.columns, region: regionsOf(game.puzzle) };
    const counts = starCounts(game.puzzle);
    const conflicts = [];
    for (const [rule, groups] of Object.entries(units)) {
      for (const cells of groups) {
        const room = cells.filter(
          (cell) => grid.labels[cell] !== BLOCKED && game.valueAt(cell) !== CROSS,
        );
        const stars = this.#holding(STAR, cells);
        if (stars.length > counts[rule]) conflicts.push({ rule, cells, fault: "overfull" });
        if (room.length < counts[rule]) conflicts.push({ rule, cells, fault: "cramped" });
      }
    }
    for (const star of this.#holding(STAR)) {
      const around = LATER_NEIGHBOURS.map((side) => grid.beside(star, side) ?? []).flat();
      for (const other of this.#holding(STAR, around))
        conflicts.push({ rule: "touching", cells: [star, other], fault: "touching" });
    }
    return [...conflicts, ...addedRules(game.puzzle).conflicts((cell) => game.valueAt(cell))];
  }

  #holding(value, cells = this.grid.cells) {
    return cells.filter((cell) => this.game.valueAt(cell) === value);
  }

  #cycle(cell) {
    const order = [null, CROSS, STAR, null];
    this.#set([cell], order[order.indexOf(this.game.valueAt(cell)) + 1]);
  }

  #set(cells, value, isAddition) {
    const free = cells.filter((cell) => this.grid.labels[cell] !== BLOCKED);
    const hasChanged = this.table.play(
      free.map((cell) => ({ cell, value })),
      isAddition,
    );
    if (hasChanged && value === STAR) this.table.judge(free[0], STAR);
    return hasChanged;
  }
}
