// The draft on the desk, its history, and what the server has found out about it.

import { Errand } from "../api.js";
import { language } from "../language.js";
import { isMendedAs, openQuestion, withPictureOf } from "./doubts.js";
import { blankDraft, draftText, whatIsMissing } from "./draft.js";
import { marksOf } from "./marks.js";
import { Shelf } from "./shelf.js";
import { mayBeFirstRow } from "./typing.js";

const QUIET = 120; // Milliseconds without an edit before the server is asked.
const HISTORY = 200;
const STAGES = {
  unique: [{ droppable: true }],
  multiple: [{ repair: false }, { repair: false, heat: true }, {}],
  none: [{ conflict: false }, {}],
};

export const rest = () => new Promise((resolve) => setTimeout(resolve, QUIET));

export class Desk {
  undo = [];
  redo = [];
  /** The draft as the server read it, once it has. */
  puzzle = null;
  /** The formats that can hold its kind. */
  formats = [];
  diagnosis = null;
  explanation = null;
  /**
   * What came of the pasted text or picture: a puzzle that is `heldBack`; and the reader's `notes`,
   * with their `language` and a way to get them in another, `notesAgain(ask)`.
   */
  pasted = {};
  shelf = new Shelf((draft) => this.replace(draft));
  reading = new Errand();
  rewording = new Errand();
  checking = new Errand();
  explaining = new Errand();
  finishing = new Errand();
  #merge = null;
  #readAgain = null;

  constructor(board, redraw) {
    this.board = board;
    this.redraw = redraw;
  }

  open() {
    this.draft ??= this.shelf.reopen() ?? blankDraft("stardoku", 6);
    this.closeExplanation();
    this.translate();
  }

  close() {
    const { reading, rewording, checking, explaining, finishing } = this;
    for (const errand of [reading, rewording, checking, explaining, finishing]) errand.cancel();
  }

  /** Ask again for all that is in the server's words. */
  translate() {
    const { reading, explaining, finishing } = this;
    if (reading.busy || reading.failure) this.#readAgain();
    if (explaining.busy || explaining.failure || this.explanation) this.explain();
    if (finishing.failure) finishing.cancel();
    this.translateNotes();
    this.#check();
  }

  translateNotes() {
    const { pasted } = this;
    const work = async (ask) => Object.assign(pasted, { notes: await pasted.notesAgain(ask), language });
    this.rewording.cancel();
    if (pasted.notes?.length && pasted.language !== language) this.rewording.run(work, this.redraw);
  }

  /** Edits in a row that give the same `merge` object are undone as one. */
  edit(draft, merge) {
    this.replace(withPictureOf(this.draft, draft), merge);
  }

  /** As `edit`, for a draft that takes nothing from the one on the desk. */
  replace(draft, merge) {
    if (!merge || merge !== this.#merge) this.undo = [...this.undo, this.draft].slice(-HISTORY);
    this.#merge = merge;
    this.redo = [];
    this.#lay(draft);
  }

  /** Begin another drawing. The one on the desk stays on the shelf. */
  start(draft, merge, isLinked) {
    if (!merge || merge !== this.#merge) this.shelf.begin(draft, isLinked);
    this.replace(draft, merge);
  }

  travel(direction) {
    if (!this[direction].length) return;
    this[direction === "undo" ? "redo" : "undo"].push(this.draft);
    this.#merge = null;
    this.#lay(this[direction].pop());
  }

  /** `take` the answer that `request(ask)` gives. If it fails, the drawing stays. */
  read(request, take) {
    let answer;
    this.#readAgain = () => this.read(request, take);
    this.pasted = {};
    this.reading.run(
      async (ask) => (answer = await request(ask)),
      () => {
        if (answer) take(answer);
        this.redraw();
      },
    );
    this.redraw();
  }

  /** Read a text in any form, and `take` its puzzle. */
  paste(question, take = (puzzle) => this.start(puzzle)) {
    const request = async (ask) => {
      await rest();
      return question.puzzle.trim() && ask("read", question);
    };
    const notesAgain = async (ask) => (await ask("read", question)).notes;
    this.read(request, (answer) => {
      take(answer.puzzle);
      this.pasted = { ...this.pasted, ...answer, language, notesAgain };
    });
  }

  /** As `paste`, for a text that the visitor may still be `typing`. */
  type(question, typing) {
    this.paste(question, (puzzle) => {
      const { draft } = this;
      if (puzzle.text === (this.puzzle ?? draft).text) return;
      if (mayBeFirstRow(puzzle, draft)) return (this.pasted = { heldBack: puzzle });
      const typed = isMendedAs(draft, puzzle) ? withPictureOf(draft, puzzle) : puzzle;
      const givenUp = typing.givenUp(draft, typed);
      if (givenUp && typing === this.#merge) {
        this.shelf.keep(givenUp);
        this.#merge = null;
      }
      this.start(typed, typing);
    });
  }

  /** The whole way from an empty board; or from a player's marks, only the next step. */
  explain() {
    const [puzzle, position] = [this.puzzle.text, marksOf(this.draft)];
    const work = async (ask) => {
      if (!position.length) return (this.explanation = await ask("explain", { puzzle }));
      const hint = await ask("hint", { puzzle, position });
      this.explanation = { ...hint, steps: hint.step ? [hint.step] : [], isHint: true };
    };
    this.explaining.run(work, this.redraw);
    this.redraw();
  }

  closeExplanation() {
    this.explaining.cancel();
    this.explanation = null;
  }

  /** First the verdict, which is quick; then the parts of the diagnosis, the slowest last. */
  #check() {
    const { draft } = this;
    this.checking.cancel();
    const work = async (ask) => {
      await rest();
      const question = { puzzle: draftText(draft), kind: draft.kind };
      ({ puzzle: this.puzzle, formats: this.formats } = await ask("read", question));
      if (openQuestion(draft)) return;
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
    Object.assign(this, { draft, pasted: {}, puzzle: null, diagnosis: null });
    this.shelf.keep(draft);
    this.#check();
  }
}
