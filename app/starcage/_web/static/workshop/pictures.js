// @ts-check
// Pictures that are pasted, dropped or chosen, and the drafts that come of them.

import { $, onChoice, showChoices, write } from "../dom.js";
import { language, text } from "../language.js";
import { hasDoubts, openQuestion } from "./doubts.js";
import { isAt } from "./marks.js";

/**
 * @typedef {import("./doubts.js").Draft} Draft
 * @typedef {import("./doubts.js").Place} Place
 *
 * @typedef {object} PictureReading
 * @property {Draft} puzzle
 * @property {number[][]} position
 * @property {string[]} notes
 * @property {boolean} [lacks_stars]
 * @property {Place[]} doubtful_clues
 * @property {import("./doubts.js").Side[]} doubtful_walls
 * @property {string} [doubt]
 * @property {string} [cause]
 *
 * @typedef {{boards: PictureReading[], notes?: string[]}} Answer
 * @typedef {(route: string, file: File) => Promise<Answer>} Ask
 */

const MOST_BYTES = 20_000_000;

/**
 * @param {PictureReading} reading
 * @param {PictureReading} [asGiven] The same board, read with its marks as givens.
 * @returns {Draft}
 */
function draftOf({ puzzle, position, doubtful_clues, doubtful_walls, doubt }, asGiven) {
  const questions = doubt ? [doubt] : [];
  // Nobody knows yet whether the marks will change the verdict of the mended board.
  if (doubt === "reading" && position.length) questions.push("marks");
  const if_given = doubt === "marks" && asGiven ? marksLeftBy(asGiven) : undefined;
  return { ...puzzle, picture: { position, doubtful_clues, doubtful_walls, questions, if_given } };
}

/** @param {PictureReading} asGiven */
function marksLeftBy({ position, doubtful_clues, doubt }) {
  const doubtful = doubt ? doubtful_clues : [];
  const played = position.filter((mark) => !doubtful.some((place) => isAt(mark, place)));
  return { played: played.map(([row, column]) => /** @type {Place} */ ([row, column])), doubtful };
}

/** @type {(answer: Answer, number: number) => string[]} */
function notesOn({ boards, notes = [] }, number) {
  const { doubt, cause = "", notes: own } = boards[number];
  return [...(doubt === "reading" ? [cause] : []), ...own, ...notes];
}

export class Pictures {
  /** @type {File | null} */
  file = null;
  /** @type {{draft: Draft, slot?: object, pasted: object}[]} Each as the visitor last left it. */
  #boards = [];
  #chosen = 0;

  /** @param {import("./desk.js").Desk & {draft: Draft}} desk */
  constructor(desk) {
    this.desk = desk;
    const chooser = /** @type {HTMLInputElement} */ ($("picture-file"));
    for (const id of ["picture-choose", "picture-take"]) {
      $(id)?.addEventListener("click", () => {
        if (id === "picture-take") chooser.setAttribute("capture", "environment");
        else chooser.removeAttribute("capture");
        chooser.click();
      });
    }
    chooser.onchange = (event) => {
      this.#take(event, chooser.files);
      chooser.value = "";
    };
    addEventListener("paste", (event) => {
      // A spreadsheet offers its cells as a picture too, but the text is surer.
      const data = /** @type {ClipboardEvent} */ (event).clipboardData;
      if (!data?.getData("text/plain").includes("\t")) this.#take(event, data?.files);
    });
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer?.files));
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    onChoice($("picture-boards"), (/** @type {string} */ number) => this.#lay(Number(number)));
  }

  /**
   * @param {File} file
   * @param {number | null} stars
   */
  read(file, stars) {
    this.forget();
    this.file = file;
    const route = `picture?doubtful=true${stars ? `&stars=${stars}` : ""}`;
    /** @param {Ask} ask */
    const request = async (ask) => {
      if (file.size > MOST_BYTES) throw new Error(text.pictureTooLarge, { cause: file });
      const answer = await ask(route, file);
      // The draft must hold both readings, as the file is gone after a reload.
      const asks = answer.boards.some(({ doubt }) => doubt === "marks");
      return [answer, asks ? await ask(`${route}&marks=given`, file) : undefined];
    };
    this.desk.read(request, (/** @type {[Answer, Answer?]} */ [answer, asGiven]) => {
      this.#boards = answer.boards.map((board, number) => ({
        draft: draftOf(board, asGiven?.boards[number]),
        pasted: {
          notes: notesOn(answer, number),
          lacks_stars: board.lacks_stars,
          language,
          notesAgain: async (/** @type {Ask} */ ask) => notesOn(await ask(route, file), number),
        },
      }));
      this.#lay(0);
    });
  }

  forget() {
    this.file = null;
    this.#boards = [];
  }

  show() {
    const { draft, reading, shelf } = this.desk;
    const board = this.#boards.at(this.#chosen);
    const isShown = board && board.slot === shelf.current;
    if (isShown) board.draft = draft;
    const choices = this.#boards[1] ? this.#boards.map((_, number) => [number, number + 1]) : [];
    showChoices($("picture-boards"), choices, isShown ? this.#chosen : -1);
    $("picture-boards")?.toggleAttribute("hidden", !choices.length);
    const isReading = this.file && reading.busy;
    write($("picture-state"), isReading ? text.readingPicture : draft.picture && stateOf(draft));
  }

  /**
   * @param {Event} event
   * @param {FileList | null} [files]
   */
  #take(event, files) {
    const file = files?.[0];
    if (!file) return;
    event.preventDefault();
    /** @type {HTMLInputElement} */ ($("source-stars")).value = "";
    $("source")?.blur();
    if ($("workshop")?.hidden) {
      addEventListener("hashchange", () => this.read(file, null), { once: true });
      location.hash = "#workshop";
    } else this.read(file, null);
  }

  /** @param {number} number */
  #lay(number) {
    const [{ desk }, board] = [this, this.#boards[number]];
    this.#chosen = number;
    if (board.slot) desk.replace(board.draft);
    else desk.start(board.draft);
    board.slot = desk.shelf.current;
    desk.pasted = board.pasted;
    desk.translateNotes();
    desk.redraw();
  }
}

/** @param {Draft} draft */
function stateOf(draft) {
  if (hasDoubts(draft)) return text.pictureHasDoubts;
  return openQuestion(draft) === "marks" ? text.pictureHasMarks : text.pictureIsRead;
}
