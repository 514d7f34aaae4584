// One game on the table: its moves, its hints and its end. The kind's own rules sit in `rules`.

import { addedRules } from "starcage/added.js";
import { Errand, ask } from "starcage/api.js";
import { valuesOf } from "starcage/grid.js";
import { settings } from "starcage/settings.js";
import { Walkthrough } from "starcage/walkthrough.js";
import { CagePlay, WordPlay } from "starcage/play/digits.js";
import { StarPlay } from "starcage/play/stars.js";

const RULES = { calcudoku: CagePlay, stardoku: StarPlay, words: WordPlay };

export class Table {
  selected = 0;
  /** The hint on show, as the server gave it. */
  hint = null;
  walkthrough = null;
  /** If the board is full and wrong, the rules that it breaks, as far as they are known. */
  violations = null;
  errand = new Errand();

  /** `redraw` is called after every change. */
  constructor(game, redraw) {
    this.game = game;
    this.redraw = redraw;
    this.rules = new RULES[game.puzzle.kind](this);
  }

  get marking() {
    return settings.marking[this.game.puzzle.kind];
  }

  /** Make a move, or add to the last one. Says whether that changed anything. */
  play(changes, isAddition = false) {
    const hasChanged = this.game.isOpen && this.game.play(changes, isAddition);
    if (!isAddition) this.rules.typing?.end();
    if (hasChanged) this.#moved();
    return hasChanged;
  }

  travel(direction) {
    if (!this.game.isOpen) return;
    const { typing } = this.rules;
    if (direction === "undo" && typing?.unfinished) return typing.end();
    this.selected = this.game.travel(direction) ?? this.selected;
    typing?.end();
    this.#moved();
  }

  erase() {
    if (this.rules.typing?.unfinished) this.rules.typing.end();
    else this.rules.erase(this.selected);
  }

  select(cell) {
    const isOther = cell !== this.selected;
    this.selected = cell;
    if (isOther) this.rules.typing?.end();
    this.redraw();
  }

  /** Whether an entry is a mistake, which is then counted. One that fits any solution is not. */
  async judge(cell, value, counts = true) {
    const { game } = this;
    if (!game.isOpen || value === game.solution[cell]) return false;
    if (!game.isMisfit(cell, value)) {
      const position = [[...game.grid.places[cell], value]];
      const answer = await ask("check", { puzzle: game.puzzle.text, position }).catch(() => null);
      if (!answer?.mistakes.length) return false;
      game.misfits.push([cell, value]);
    }
    if (counts) game.mistakes += 1;
    this.#changed();
    return true;
  }

  askHint() {
    this.rules.typing?.end();
    const marks = this.rules.pencilMarks;
    this.#run(async (ask) => {
      const page = this.walkthrough?.number ?? 0;
      this.hint = await ask("hint", { ...this.#question, pencil_marks: marks });
      this.walkthrough = new Walkthrough(this.hint);
      this.walkthrough.turn(page); // It may be the same hint in another language.
      this.game.countHint(this.hint);
    });
  }

  turnHint(pages) {
    this.walkthrough.turn(pages);
    this.redraw();
  }

  /** Play the hint's step, or take back the mistakes that it names. */
  applyHint() {
    const { step, mistakes } = this.hint;
    if (step) this.rules.applyStep(step);
    else this.play(mistakes.map((at) => ({ cell: this.game.grid.at(at), value: null, notes: [] })));
  }

  dropHint() {
    this.errand.cancel();
    this.hint = this.walkthrough = null;
    this.redraw();
  }

  fillNotes() {
    this.#run(() => this.rules.fillNotes());
  }

  /** Fill the board; of several solutions, with one that keeps the player's entries if any does. */
  async reveal() {
    const { game } = this;
    const answer = game.unique ? null : await ask("check", this.#question).catch(() => null);
    if (!game.isOpen) return; // It was won in the meantime.
    this.#finish("revealed", answer?.solution ? valuesOf(answer.solution) : game.solution);
  }

  /** End the game if the board is full and right; if it is full and wrong, find what it breaks. */
  checkIfFull() {
    const { game } = this;
    if (!game.isOpen || !this.rules.isFull) return;
    const values = game.cells.map(({ value }) => value ?? 0); // Where no star is, none belongs.
    if (String(values) === String(game.solution)) return this.#finish("won", values);
    const position = game.grid.places.map((place, cell) => [...place, values[cell]]);
    // The server's violations don't say which added rule they are of.
    const broken = () =>
      addedRules(game.puzzle)
        .conflicts((cell) => values[cell])
        .map((one) => ({ ...one, cells: one.cells.map((cell) => game.grid.places[cell]) }));
    this.#run(async (ask) => {
      const { solution, violations } = await ask("check", { puzzle: game.puzzle.text, position });
      if (solution) this.#finish("won", values);
      else this.violations = [...violations.filter(({ rule }) => rule !== "rule"), ...broken()];
    });
  }

  get #question() {
    return { puzzle: this.game.puzzle.text, position: this.game.position };
  }

  #finish(state, solution) {
    this.errand.cancel();
    Object.assign(this, { hint: null, walkthrough: null, violations: null });
    Object.assign(this.game, {
      state,
      solution,
      cells: solution.map((value) => ({ value, notes: [] })),
    });
    this.#changed();
  }

  #run(work) {
    this.errand.run(work, () => this.#changed());
    this.redraw();
  }

  #moved() {
    this.errand.cancel();
    Object.assign(this, { hint: null, walkthrough: null, violations: null });
    this.checkIfFull();
    this.#changed();
  }

  #changed() {
    if (this.isCleared) return;
    this.game.save();
    this.redraw();
  }

  /** Leave the game. An answer that comes late must not save it over the next one. */
  clear() {
    this.errand.cancel();
    this.isCleared = true;
  }
}
