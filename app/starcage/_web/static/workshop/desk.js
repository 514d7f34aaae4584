// The draft on the desk, its history, and what the server has found out about it.

import { Errand } from "../api.js";
import { blankDraft, draftText, mayBeFirstRow, whatIsMissing } from "./draft.js";
import { Shelf } from "./shelf.js";

const QUIET = 120; // Milliseconds without an edit before the server is asked.
const HISTORY = 200;
const STAGES = {
  unique: [{ droppable: true }],
  multiple: [{ repair: false }, { repair: false, heat: true }, {}],
  none: [{ conflict: false }, {}],
};

const rest = () => new Promise((resolve) => setTimeout(resolve, QUIET));

export class Desk {
  undo = [];
  redo = [];
  /** The draft as the server read it, once it has. */
  puzzle = null;
  /** The formats that can hold its kind. */
  formats = [];
  diagnosis = null;
  explanation = null;
  /** What came of the pasted text: the reader's `notes`, and a puzzle that is `heldBack`. */
  pasted = {};
  shelf = new Shelf((draft) => this.edit(draft));
  reading = new Errand();
  checking = new Errand();
  explaining = new Errand();
  finishing = new Errand();
  #merge = null;

  constructor(board, redraw) {
    this.board = board;
    this.redraw = redraw;
  }

  open() {
    this.draft ??= this.shelf.reopen() ?? blankDraft("stardoku", 6);
    this.closeExplanation();
    this.check();
  }

  close() {
    for (const errand of [this.reading, this.checking, this.explaining, this.finishing])
      errand.cancel();
  }

  /** Edits in a row that give the same `merge` object are undone as one. */
  edit(draft, merge) {
    if (!merge || merge !== this.#merge) this.undo = [...this.undo, this.draft].slice(-HISTORY);
    this.#merge = merge;
    this.redo = [];
    this.#lay(draft);
  }

  /** Begin another drawing. The one on the desk stays on the shelf. */
  start(draft, merge, isLinked) {
    if (!merge || merge !== this.#merge) this.shelf.begin(draft, isLinked);
    this.edit(draft, merge);
  }

  travel(direction) {
    if (!this[direction].length) return;
    this[direction === "undo" ? "redo" : "undo"].push(this.draft);
    this.#merge = null;
    this.#lay(this[direction].pop());
  }

  /** Read a text in any form, and `take` its puzzle. If it is no puzzle, the drawing stays. */
  paste(question, take = (puzzle) => this.start(puzzle)) {
    let answer = {};
    const work = async (ask) => {
      await rest();
      if (question.puzzle.trim()) answer = await ask("read", question);
    };
    this.pasted = {};
    this.reading.run(work, () => {
      if (answer.puzzle) take(answer.puzzle);
      this.pasted = { ...this.pasted, ...answer };
      this.redraw();
    });
    this.redraw();
  }

  /** As `paste`, for a text that the visitor may still be typing. */
  type(question, merge) {
    this.paste(question, (puzzle) => {
      if (puzzle.text === this.draft.text) return;
      if (mayBeFirstRow(puzzle, this.draft)) this.pasted = { heldBack: puzzle };
      else this.start(puzzle, merge);
    });
  }

  explain() {
    const work = async (ask) => {
      this.explanation = await ask("explain", { puzzle: this.puzzle.text });
    };
    this.explaining.run(work, this.redraw);
    this.redraw();
  }

  closeExplanation() {
    this.explaining.cancel();
    this.explanation = null;
  }

  /** First the verdict, which is quick; then the parts of the diagnosis, the slowest last. */
  check() {
    const { draft } = this;
    this.checking.cancel();
    Object.assign(this, { puzzle: null, diagnosis: null });
    const work = async (ask) => {
      await rest();
      const question = { puzzle: draftText(draft), kind: draft.kind };
      ({ puzzle: this.puzzle, formats: this.formats } = await ask("read", question));
      this.redraw();
      this.diagnosis = await ask("solve", { puzzle: this.puzzle.text });
      for (const parts of STAGES[this.diagnosis.verdict] ?? []) {
        this.redraw();
        const found = await ask("diagnose", { puzzle: this.puzzle.text, ...parts });
        this.diagnosis = { ...this.diagnosis, ...found };
      }
    };
    if (!whatIsMissing(draft)) this.checking.run(work, this.redraw);
    this.redraw();
  }

  #lay(draft) {
    this.close();
    this.closeExplanation();
    Object.assign(this, { draft, pasted: {} });
    this.shelf.keep(draft);
    this.check();
  }
}
