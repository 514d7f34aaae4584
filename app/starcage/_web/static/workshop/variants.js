// @ts-check
// The workshop's controls for given cells, and for digits from 0.

import { digitsOf } from "../grid.js";

/**
 * @typedef {object} Draft
 * @property {string} kind
 * @property {(string | null)[][]} grid
 * @property {string} [text]
 * @property {number[][]} [givens] Each is a row, a column and a value.
 * @property {number} [first_digit]
 *
 * @typedef {object} Desk
 * @property {Draft} draft
 * @property {{selected: number, grid: {places: number[][]}}} board
 * @property {(draft: Draft) => void} edit
 */

const STAR_OPTIONS = [new Option("★", "1"), new Option("×", "0")];

export class VariantTools {
  #given = /** @type {HTMLSelectElement} */ (document.getElementById("given"));
  #fromZero = /** @type {HTMLInputElement} */ (document.getElementById("from-zero"));
  #offered = "";

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.#given.onchange = () => this.#give(this.#given.value);
    this.#fromZero.onchange = () => this.#startAt(this.#fromZero.checked ? 0 : 1);
  }

  show() {
    const { draft } = this.desk;
    const digits = draft.kind === "stardoku" ? null : digitsOf(draft);
    if (this.#offered !== String(digits)) {
      const options = digits?.map((digit) => new Option(String(digit))) ?? STAR_OPTIONS;
      this.#given.replaceChildren(new Option("–", ""), ...options);
      this.#offered = String(digits);
    }
    this.#given.value = String(draft.givens?.find((given) => this.#isSelected(given))?.[2] ?? "");
    this.#fromZero.checked = draft.first_digit === 0;
  }

  /** @param {number[]} given */
  #isSelected([row, column]) {
    const { grid, selected } = this.desk.board;
    return grid.places[selected][0] === row && grid.places[selected][1] === column;
  }

  /** @param {string} value Empty for none. */
  #give(value) {
    const { draft, board } = this.desk;
    const givens = (draft.givens ?? []).filter((given) => !this.#isSelected(given));
    if (value) givens.push([...board.grid.places[board.selected], Number(value)]);
    this.desk.edit({ ...draft, text: undefined, givens });
  }

  /** @param {number} first */
  #startAt(first) {
    this.desk.edit({ ...this.desk.draft, text: undefined, first_digit: first });
  }
}
