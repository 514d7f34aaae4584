// A game in progress: its entries, notes and history. docs/page.md describes the saved form.

import { Grid, digitsOf, isPuzzle, valuesOf } from "starcage/grid.js";
import { load, save } from "starcage/storage.js";

const HISTORY = 1000;
const STATES = ["playing", "won", "revealed"];

export const LEVELS = ["easy", "medium", "hard", "expert"];

export class Game {
  constructor(name, record) {
    Object.assign(this, record);
    this.name = name;
    this.grid = new Grid(record.puzzle.grid);
    this.given = this.grid.given(record.puzzle);
  }

  static start(name, { puzzle, solution, unique, level = null }) {
    const values = valuesOf(solution);
    const given = new Grid(puzzle.grid).given(puzzle);
    const cells = values.map((_, cell) => ({ value: given.get(cell) ?? null, notes: [] }));
    const progress = { undo: [], redo: [], misfits: [], mistakes: 0, hints: 0, seconds: 0 };
    return new Game(name, {
      puzzle,
      level,
      solution: values,
      unique,
      state: "playing",
      cells,
      ...progress,
    });
  }

  /** The game that is saved under this name, or null. */
  static load(name, kind) {
    const record = load(name, (record) => record.puzzle.kind === kind && isSound(record));
    return record && new Game(name, record);
  }

  save(name = this.name) {
    const { name: _, grid, given, ...record } = this;
    save(name, record);
  }

  get isOpen() {
    return this.state === "playing";
  }

  get hasProgress() {
    const own = this.cells.filter((_, cell) => !this.given.has(cell));
    return this.isOpen && own.some(({ value, notes }) => value !== null || notes.length);
  }

  valueAt(cell) {
    return this.cells[cell].value;
  }

  /** The filled cells, each as `[row, column, value]`. */
  get position() {
    const filled = this.grid.cells.filter((cell) => this.valueAt(cell) !== null);
    return filled.map((cell) => [...this.grid.places[cell], this.valueAt(cell)]);
  }

  /** Whether this is known to be in no solution. With several, the server has to say so first. */
  isMisfit(cell, value = this.valueAt(cell)) {
    if (value === null || value === this.solution[cell]) return false;
    return this.unique || this.misfits.some((misfit) => misfit[0] === cell && misfit[1] === value);
  }

  /**
   * Make a move, or add to the last one. Each change has a `cell`, and a new `value` or `notes`.
   * A move holds what its cells held before, so that playing it back undoes it.
   */
  play(changes, isAddition) {
    const move = this.#swap(changes);
    if (!move.length) return false;
    const begun = (isAddition && this.undo.pop()) || [];
    this.undo = [...this.undo, [...move, ...begun]].slice(-HISTORY);
    this.redo = [];
    return true;
  }

  /** Count a hint, unless one with the same outcome was given before. */
  countHint({ step, mistakes, clash = [] }) {
    const marks = step ? (step.place.length ? step.place : step.remove) : [...mistakes, ...clash];
    const outcome = marks.join(" ");
    if (!outcome || this.hinted?.includes(outcome)) return;
    this.hinted = [...(this.hinted ?? []), outcome];
    this.hints += 1;
  }

  /** Undo or redo one move, and return the cell where it began. */
  travel(direction) {
    const move = this[direction].pop();
    if (!move) return undefined;
    this[direction === "undo" ? "redo" : "undo"].push(this.#swap(move));
    return move.at(direction === "undo" ? -1 : 0).cell;
  }

  /** Returns the changes that lead back. */
  #swap(changes) {
    const back = [];
    for (const { cell, ...change } of changes) {
      if (this.given.has(cell)) continue;
      const [before, after] = [this.cells[cell], { ...this.cells[cell], ...change }];
      if (JSON.stringify(before) !== JSON.stringify(after)) back.unshift({ cell, ...before });
      this.cells[cell] = after;
    }
    return back;
  }
}

function isSound({ hinted = [], ...game }) {
  const { puzzle, solution, cells } = game;
  const count = puzzle.grid.flat().length;
  const values = puzzle.kind === "stardoku" ? [0, 1] : digitsOf(puzzle);
  const isValue = (value) => values.includes(value);
  const isCell = (cell) => Number.isInteger(cell) && cell >= 0 && cell < count;
  const every = (list, test) => Array.isArray(list) && list.every(test);
  const isContent = ({ value, notes }) =>
    (value === null || isValue(value)) && every(notes, isValue);
  const isMove = (move) => move.length && every(move, (one) => isCell(one.cell) && isContent(one));
  const keys = "cells hints level misfits mistakes puzzle redo seconds solution state undo unique";
  return (
    Object.keys(game).sort().join(" ") === keys &&
    every(hinted, (outcome) => typeof outcome === "string") &&
    isPuzzle(puzzle) &&
    typeof puzzle.text === "string" &&
    typeof game.unique === "boolean" &&
    STATES.includes(game.state) &&
    [null, ...LEVELS].includes(game.level) &&
    every([solution, cells], (list) => list.length === count) &&
    every(solution, isValue) &&
    every(cells, isContent) &&
    every([game.undo, game.redo], (moves) => every(moves, isMove)) &&
    every(game.misfits, ([cell, value]) => isCell(cell) && isValue(value)) &&
    every([game.mistakes, game.hints, game.seconds], (n) => Number.isInteger(n) && n >= 0)
  );
}
