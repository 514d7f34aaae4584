// Playing with digits: Calcudoku, and a sentence of square words.

import { addedRules } from "starcage/added.js";
import { digitsOf } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { digitName } from "starcage/naming.js";
import { changeSettings, settings } from "starcage/settings.js";
import { boxAt } from "starcage/variant.js";
import { showCombinations, usableDigits } from "starcage/play/combinations.js";
import { Typing } from "starcage/play/typing.js";

class DigitPlay {
  constructor(table) {
    this.table = table;
    this.game = table.game;
    this.grid = table.game.grid;
    this.digits = digitsOf(table.game.puzzle);
    this.keys = this.digits.map((digit) => [digit, digitName(digit)]);
    this.added = addedRules(table.game.puzzle);
    this.typing = new Typing(this);
  }

  /** Whether a digit goes into the notes. */
  get noting() {
    return settings.noting === true;
  }

  get isFull() {
    return this.game.position.length === this.grid.cells.length;
  }

  key(key, cell) {
    if (key.toLowerCase() !== "n") return this.typing.type(key, cell);
    this.typing.end();
    changeSettings({ noting: !this.noting });
    return true;
  }

  press() {
    this.typing.end();
  }

  choose(digit, cell, mayGrow) {
    if (this.game.given.has(cell)) return;
    const { value, notes } = this.game.cells[cell];
    if (!this.noting)
      return value === digit ? this.#set(cell, { value: null }) : this.place(cell, digit, { mayGrow });
    const toggled = this.digits.filter((other) => notes.includes(other) !== (other === digit));
    if (value === null) this.#set(cell, { notes: toggled });
  }

  erase(cell) {
    this.#set(cell, { value: null, notes: [] });
  }

  /** A right digit clears itself from its rivals' notes, and what its added rules now forbid. */
  async place(cell, digit, { isAddition, mayGrow }) {
    this.#set(cell, { value: digit, notes: [] }, isAddition);
    const isWrong = await this.table.judge(cell, digit, !mayGrow);
    // With marking off, notes that stayed would give the mistake away.
    if ((isWrong && this.table.marking) || this.game.valueAt(cell) !== digit) return;
    const rivals = this.rivals(cell);
    const without = (other) => {
      const shared = this.added.byCell[other].filter(({ members }) =>
        members.some((member) => this.twins(cell).includes(member)),
      );
      const isGone = (note) =>
        (note === digit && rivals.includes(other)) || this.#isForbidden(other, note, shared);
      return this.game.cells[other].notes.filter((note) => !isGone(note));
    };
    this.table.play(
      this.grid.cells.map((other) => ({ cell: other, notes: without(other) })),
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
      this.place(this.grid.at(mark), mark[2], { isAddition: hasStruck || number > 0 }),
    );
  }

  /** Note in each empty cell the digits that no entry rules out. */
  async fillNotes() {
    const usable = await this.usableDigits();
    const empty = this.grid.cells.filter((cell) => this.game.valueAt(cell) === null);
    const notesOf = (cell) => {
      const taken = this.rivals(cell).map((other) => this.trustedValue(other));
      return usable(cell).filter((digit) => !taken.includes(digit) && !this.#isForbidden(cell, digit));
    };
    this.table.play(empty.map((cell) => ({ cell, notes: notesOf(cell) })));
  }

  /** The entry, unless it is marked as a mistake. */
  trustedValue(cell) {
    return this.table.marking && this.game.isMisfit(cell) ? null : this.game.valueAt(cell);
  }

  marks(cell, selected) {
    const value = this.#typedValue(cell);
    const isMarked = this.table.marking && value !== null;
    return {
      near: this.near(selected, cell),
      kin: this.grid.labels[cell] === this.grid.labels[selected],
      same: value !== null && value === this.#typedValue(selected),
      wrong: isMarked && this.game.isMisfit(cell),
      conflict: isMarked && this.rivals(cell).some((other) => this.#typedValue(other) === value),
    };
  }

  /** The added rules that are broken. Like a repeat, they show only while mistakes are marked. */
  get conflicts() {
    return this.table.marking ? this.added.conflicts((cell) => this.#typedValue(cell)) : [];
  }

  /** The entry, unless it may still grow: the 1 of 12 must not flash red. */
  #typedValue(cell) {
    return cell === this.typing.start?.cell ? null : this.game.valueAt(cell);
  }

  #isForbidden(cell, digit, rules) {
    const entries = (other) => this.trustedValue(other);
    return this.twins(cell).some((twin) => this.added.forbids(entries, twin, digit, rules));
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
  #boxes = Map.groupBy(this.grid.cells, (cell) => boxAt(this.game.puzzle, this.grid.places[cell]));

  /** Each as `[row, column, digit]`. */
  get pencilMarks() {
    return this.game.cells.flatMap(({ notes }, cell) =>
      notes.map((digit) => [...this.grid.places[cell], digit]),
    );
  }

  /** The cells that must differ from this one. */
  rivals(cell) {
    const { puzzle } = this.game;
    const cage = puzzle.repeats === false ? this.grid.groupOf(cell) : [];
    const box = puzzle.boxes ? this.#boxes.get(boxAt(puzzle, this.grid.places[cell])) : [];
    const different = this.added.byCell[cell].filter(({ type }) => type === "different");
    const others = [...cage, ...box, ...different.flatMap(({ members }) => members)];
    return [...this.grid.inLine(cell), ...others.filter((other) => other !== cell)];
  }

  /** The cells that always hold the same. */
  twins(cell) {
    return [cell];
  }

  near(selected, cell) {
    return this.grid.places[cell].some((line, axis) => line === this.grid.places[selected][axis]);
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
