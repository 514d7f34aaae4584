// Playing with digits: Calcudoku, and a sentence of square words.

import { digitsOf } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { changeSettings, settings } from "starcage/settings.js";
import { showCombinations, usableDigits } from "starcage/play/combinations.js";

const PAUSE_BETWEEN_DIGITS = 1000; // Milliseconds within which 1 and 2 are typed as 12.

class DigitPlay {
  constructor(table) {
    this.table = table;
    this.game = table.game;
    this.grid = table.game.grid;
    this.digits = digitsOf(table.game.puzzle);
    this.keys = this.digits.map((digit) => [digit, String(digit)]);
  }

  /** Whether a digit goes into the notes. */
  get noting() {
    return settings.noting === true;
  }

  get isFull() {
    return this.game.position.length === this.grid.cells.length;
  }

  key(key, cell) {
    if (key.toLowerCase() === "n") changeSettings({ noting: !this.noting });
    else if (/^\d$/.test(key)) this.type(Number(key), cell);
    else return false;
    return true;
  }

  type(digit, cell) {
    if (this.digits.includes(digit)) this.choose(digit, cell);
  }

  choose(digit, cell) {
    if (this.game.given.has(cell)) return;
    const { value, notes } = this.game.cells[cell];
    if (!this.noting)
      return value === digit ? this.#set(cell, { value: null }) : this.place(cell, digit);
    const toggled = this.digits.filter((other) => notes.includes(other) !== (other === digit));
    if (value === null) this.#set(cell, { notes: toggled });
  }

  erase(cell) {
    this.#set(cell, { value: null, notes: [] });
  }

  /** A right digit clears itself from its rivals' notes. */
  async place(cell, digit, isAddition) {
    this.#set(cell, { value: digit, notes: [] }, isAddition);
    const isWrong = await this.table.judge(cell, digit);
    // With marking off, notes that stayed would give the mistake away.
    if ((isWrong && this.table.marking) || this.game.valueAt(cell) !== digit) return;
    const without = (other) => this.game.cells[other].notes.filter((note) => note !== digit);
    this.table.play(
      this.rivals(cell).map((other) => ({ cell: other, notes: without(other) })),
      true,
    );
  }

  applyStep({ place, remove }) {
    const struck = this.grid.valuesByCell(remove);
    const hasStruck = this.table.play(
      this.game.cells.map(({ notes }, cell) => ({
        cell,
        notes: notes.filter((note) => !struck[cell].includes(note)),
      })),
    );
    const fresh = place.filter((mark) => this.game.valueAt(this.grid.at(mark)) !== mark[2]);
    fresh.forEach((mark, number) =>
      this.place(this.grid.at(mark), mark[2], hasStruck || number > 0),
    );
  }

  /** Note in each empty cell the digits that no entry rules out. */
  async fillNotes() {
    const usable = await this.usableDigits();
    const empty = this.grid.cells.filter((cell) => this.game.valueAt(cell) === null);
    const notesOf = (cell) => {
      const taken = this.rivals(cell).map((other) => this.trustedValue(other));
      return usable(cell).filter((digit) => !taken.includes(digit));
    };
    this.table.play(empty.map((cell) => ({ cell, notes: notesOf(cell) })));
  }

  /** The entry, unless it is marked as a mistake. */
  trustedValue(cell) {
    return this.table.marking && this.game.isMisfit(cell) ? null : this.game.valueAt(cell);
  }

  marks(cell, selected) {
    const value = this.game.valueAt(cell);
    const isMarked = this.table.marking && value !== null;
    return {
      near: this.near(selected, cell),
      kin: this.grid.labels[cell] === this.grid.labels[selected],
      same: value !== null && value === this.game.valueAt(selected),
      wrong: isMarked && this.game.isMisfit(cell),
      conflict: isMarked && this.rivals(cell).some((other) => this.game.valueAt(other) === value),
    };
  }

  get score() {
    return this.table.marking ? text.mistakeCount({ number: this.game.mistakes }) : "";
  }

  #set(cell, content, isAddition) {
    this.table.play(
      this.twins(cell).map((twin) => ({ cell: twin, ...content })),
      isAddition,
    );
  }
}

export class CagePlay extends DigitPlay {
  /** A first digit, with its cell, while a second may follow. */
  awaited = null;

  /** Each as `[row, column, digit]`. */
  get pencilMarks() {
    return this.game.cells.flatMap(({ notes }, cell) =>
      notes.map((digit) => [...this.grid.places[cell], digit]),
    );
  }

  /** The cells that must differ from this one. */
  rivals(cell) {
    return this.grid.inLine(cell);
  }

  /** The cells that always hold the same. */
  twins(cell) {
    return [cell];
  }

  near(selected, cell) {
    return this.grid.places[cell].some((line, axis) => line === this.grid.places[selected][axis]);
  }

  /** On a large board, a 1 or a 2 waits a moment for a second digit. */
  type(digit, cell) {
    const first = this.awaited;
    if (first?.cell === cell && this.digits.includes(10 * first.digit + digit)) {
      this.awaited = null;
      return this.choose(10 * first.digit + digit, cell);
    }
    this.#settle(first);
    if (!digit || !this.digits.includes(10 * digit)) return super.type(digit, cell);
    setTimeout(
      (awaited) => this.#settle(awaited),
      PAUSE_BETWEEN_DIGITS,
      (this.awaited = { cell, digit }),
    );
  }

  /** Take back a first digit, and say whether there was one. */
  cancelTyping() {
    const wasTyping = this.awaited !== null;
    this.awaited = null;
    return wasTyping;
  }

  #settle(awaited) {
    if (!awaited || awaited !== this.awaited) return;
    this.awaited = null;
    this.choose(awaited.digit, awaited.cell);
    this.table.redraw();
  }

  usableDigits() {
    return usableDigits(this);
  }

  showAid(selected) {
    showCombinations(this, selected);
  }
}

export class WordPlay extends DigitPlay {
  rivals(cell) {
    return this.grid.cells.filter((other) => this.grid.labels[other] !== this.grid.labels[cell]);
  }

  twins(cell) {
    return this.grid.groupOf(cell);
  }

  near(selected, cell) {
    return this.grid.places[cell][0] === this.grid.places[selected][0];
  }

  usableDigits() {
    return () => this.digits;
  }
}
