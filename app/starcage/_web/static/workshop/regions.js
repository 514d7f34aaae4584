// Drawing a Stardoku's regions.

import { $, onChoice, showChoices } from "../dom.js";
import { BLOCKED, UNDRAWN } from "../grid.js";
import { text } from "../language.js";
import { NO_REGION, hasRegions } from "../variant.js";
import { tintOf } from "../walls.js";
import { freeLabels, regionsNeeded, relabelled } from "./draft.js";

const [SPREAD, BLOCK] = ["-", "@"]; // The brushes that are not regions.

export class RegionTools {
  #brush = SPREAD;
  #stroke = null;

  /** `desk` has the `draft`, the `board`, and `edit(draft, merge)`. */
  constructor(desk) {
    this.desk = desk;
    onChoice($("brushes"), (brush) => {
      this.#brush = brush;
      this.show();
    });
  }

  show() {
    const labels = this.#palette;
    const isOpen = !hasRegions(this.desk.draft);
    $("region-help").textContent = isOpen ? text.blockHelp : text.regionHelp;
    if (![SPREAD, BLOCK, ...labels].includes(this.#brush)) this.#brush = SPREAD;
    const brushes = [
      [SPREAD, isOpen ? text.unblock : text.spread],
      ...labels.map((label) => [label, label]),
      [BLOCK, text.block],
    ];
    showChoices($("brushes"), brushes, this.#brush);
    for (const button of [...$("brushes").children].slice(1, -1)) {
      button.dataset.tint = this.desk.board.tints.get(button.value) ?? tintOf(button.value);
    }
  }

  press(cell) {
    this.#stroke = { label: this.#labelFor(cell), merge: {} };
    this.drag(cell);
  }

  drag(cell) {
    const { label, merge } = this.#stroke;
    if (label !== undefined) this.#paint([cell], label, merge);
  }

  /** Shift and an arrow: the region of one cell takes in the next. */
  extend(from, to) {
    const label = this.#regionAt(from);
    if (label !== undefined) this.#paint([from, to], label);
  }

  key(key, cell) {
    const typed = [key, key.toUpperCase()].find((label) => this.#palette.includes(label));
    if (key === " " || key === "Enter") this.press(cell);
    else if (key === "Delete" || key === "Backspace") this.#paint([cell], this.#cleared);
    else if (key === BLOCK) this.#paint([cell], BLOCKED);
    else if (typed) this.#paint([cell], typed);
    else return false;
    return true;
  }

  get #cleared() {
    return hasRegions(this.desk.draft) ? UNDRAWN : NO_REGION;
  }

  /** The regions that are there, and as many new ones as the board still needs. */
  get #palette() {
    const { draft } = this.desk;
    if (!hasRegions(draft)) return [];
    const used = new Set(draft.grid.flat().filter(Boolean));
    const labels = [...used, ...freeLabels(draft)].slice(0, Math.max(regionsNeeded(draft), used.size));
    return labels.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  }

  #labelFor(cell) {
    if (this.#brush === SPREAD) return hasRegions(this.desk.draft) ? this.#regionAt(cell) : NO_REGION;
    return this.#brush === BLOCK ? BLOCKED : this.#brush;
  }

  /** The cell's region; for an undrawn cell a new one, or when all are there, a neighbour's. */
  #regionAt(cell) {
    const { grid } = this.desk.board;
    if (grid.labels[cell] !== UNDRAWN) return grid.labels[cell];
    const unused = this.#palette.find((label) => !grid.groups.has(label));
    return (
      unused ??
      grid
        .neighbours(cell)
        .map((other) => grid.labels[other])
        .find(Boolean)
    );
  }

  #paint(cells, label, merge) {
    if (cells.every((cell) => this.desk.board.grid.labels[cell] === label)) return;
    this.desk.edit(relabelled(this.desk.draft, cells, label), merge);
  }
}
