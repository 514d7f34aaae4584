// The draft on the desk, its history, and what the server has found out about it.

import { Errand } from "../api.js";
import { isPuzzle } from "../grid.js";
import { language } from "../language.js";
import { load, save } from "../storage.js";
import { blankDraft, draftText, whatIsMissing } from "./draft.js";

const QUIET = 120; // Milliseconds without an edit before the server is asked.
const HISTORY = 200;

const rest = () => new Promise((resolve) => setTimeout(resolve, QUIET));

export class Desk {
  undo = [];
  redo = [];
  /** The draft as the server read it, once it has. */
  puzzle = null;
  diagnosis = null;
  explanation = null;
  failure = "";
  /** Why the pasted text is no puzzle, and why there is no explanation. */
  pasteFailure = "";
  pasteNotes = [];
  explainFailure = "";
  reading = new Errand();
  checking = new Errand();
  explaining = new Errand();
  #merge = null;

  constructor(board, redraw) {
    this.board = board;
    this.redraw = redraw;
  }

  open() {
    this.draft ??=
      load("draft", ({ draft }) => isPuzzle(draft))?.draft ?? blankDraft("stardoku", 6, 1);
    this.#check();
  }

  close() {
    for (const errand of [this.reading, this.checking, this.explaining]) errand.cancel();
  }

  /** Edits in a row that give the same `merge` object are undone as one. */
  edit(draft, merge) {
    if (!merge || merge !== this.#merge) this.undo = [...this.undo, this.draft].slice(-HISTORY);
    this.#merge = merge;
    this.redo = [];
    this.#lay(draft);
  }

  travel(direction) {
    if (!this[direction].length) return;
    this[direction === "undo" ? "redo" : "undo"].push(this.draft);
    this.#merge = null;
    this.#lay(this[direction].pop());
  }

  /** Put a text in any form on the desk. If it is no puzzle, the drawing stays. */
  paste(question, merge) {
    let puzzle = null;
    let notes;
    const work = async (ask) => {
      await rest();
      if (question.puzzle.trim()) ({ puzzle, notes } = await ask("read", question));
    };
    this.reading.run(work, (failure) => {
      if (puzzle && puzzle.text !== this.draft.text) this.edit(puzzle, merge);
      this.pasteFailure = failure;
      this.pasteNotes = notes ?? [];
      this.redraw();
    });
    this.redraw();
  }

  explain() {
    const work = async (ask) => {
      this.explanation = await ask("explain", { puzzle: this.puzzle.text, language });
    };
    this.explaining.run(work, (failure) => {
      this.explainFailure = failure;
      this.redraw();
    });
    this.redraw();
  }

  closeExplanation() {
    this.explaining.cancel();
    Object.assign(this, { explanation: null, explainFailure: "" });
  }

  #lay(draft) {
    this.reading.cancel();
    Object.assign(this, { draft, pasteFailure: "", pasteNotes: [] });
    save("draft", { draft });
    this.#check();
  }

  /** First the verdict, which is quick; then the repair or the grade, which may not be. */
  #check() {
    const { draft } = this;
    this.checking.cancel();
    this.closeExplanation();
    Object.assign(this, { puzzle: null, diagnosis: null, failure: "" });
    const work = async (ask) => {
      await rest();
      this.puzzle = (await ask("read", { puzzle: draftText(draft), kind: draft.kind })).puzzle;
      for (const [route, options] of [
        ["solve"],
        ["diagnose", { grade: false }],
        ["diagnose", { droppable: true }],
      ]) {
        this.redraw();
        if (options?.grade === false) {
          if (this.diagnosis.verdict === "unique") continue;
          options[this.diagnosis.verdict === "none" ? "conflict" : "repair"] = false;
        }
        this.diagnosis = await ask(route, { puzzle: this.puzzle.text, ...options });
        if (["solved", "unknown"].includes(this.diagnosis.verdict)) break;
      }
    };
    const after = (failure) => {
      this.failure = failure;
      this.redraw();
    };
    if (!whatIsMissing(draft)) this.checking.run(work, after);
    this.redraw();
  }
}
