// @ts-check
// Pictures that are pasted, dropped or chosen, and the places in them that were hard to read.

import { $, onChoice, showChoices, write } from "../dom.js";
import { text } from "../language.js";

/**
 * @typedef {[row: number, column: number]} Place
 *
 * @typedef {object} Draft
 * @property {(string | null)[][]} grid
 * @property {Record<string, string>} [clues]
 *
 * @typedef {object} PictureReading
 * @property {Draft} puzzle
 * @property {string[]} notes
 * @property {boolean} [lacks_stars]
 * @property {Place[]} doubtful_clues
 * @property {[Place, Place][]} doubtful_walls
 *
 * @typedef {{boards: PictureReading[], notes?: string[]}} Answer
 * @typedef {(cell: number) => {marks: object}} Look
 *
 * @typedef {object} Desk
 * @property {Draft} draft
 * @property {Draft[]} undo
 * @property {{notes?: string[], lacks_stars?: boolean}} pasted
 * @property {import("../api.js").Errand} reading
 * @property {(draft: Draft) => void} start
 * @property {() => void} redraw
 */

const MOST_BYTES = 20_000_000;

/** @type {(draft: Draft, place: Place) => string | undefined} */
const clueAt = ({ grid, clues }, [row, column]) => clues?.[grid[row][column] ?? ""];

/** @type {(draft: Draft, side: [Place, Place]) => boolean} */
const isWall = ({ grid }, [one, other]) => grid[one[0]][one[1]] !== grid[other[0]][other[1]];

export class Pictures {
  /** @type {File | null} */
  file = null;
  /** @type {Answer} */
  #answer = { boards: [] };
  #chosen = 0;

  /** @param {Desk} desk */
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
    const { desk } = this;
    this.forget();
    this.file = file;
    /** @param {(route: string, file: File) => Promise<Answer>} ask */
    const work = async (ask) => {
      if (file.size > MOST_BYTES) throw new Error(text.pictureTooLarge, { cause: file });
      this.#answer = await ask(stars ? `picture?stars=${stars}` : "picture", file);
    };
    desk.reading.run(work, () => {
      if (!desk.reading.failure) return this.#lay(0);
      desk.pasted = {};
      desk.redraw();
      $("source-failure")?.scrollIntoView({ block: "nearest" });
    });
    desk.redraw();
  }

  forget() {
    this.file = null;
    this.#answer = { boards: [] };
  }

  show() {
    const { boards } = this.#answer;
    const choices = boards.length > 1 ? boards.map((_, number) => [number, number + 1]) : [];
    showChoices($("picture-boards"), choices, this.#chosen);
    $("picture-boards")?.toggleAttribute("hidden", !choices.length);
    const isRead = this.#doubts().length ? text.pictureHasDoubts : text.pictureIsRead;
    const isReading = this.file && this.desk.reading.busy;
    write($("picture-state"), isReading ? text.readingPicture : this.#shownBoard() && isRead);
  }

  /** @type {(look: Look) => Look} */
  withDoubts(look) {
    const [doubts, size] = [this.#doubts(), this.desk.draft.grid[0].length];
    return (cell) => {
      const plain = look(cell);
      const here = doubts.filter(({ place }) => place[0] * size + place[1] === cell);
      const marks = Object.fromEntries(here.map(({ mark }) => [mark, true]));
      return { ...plain, marks: { ...plain.marks, ...marks } };
    };
  }

  /** The one that the draft stems from, if it does. */
  #shownBoard() {
    const { draft, undo } = this.desk;
    const found = this.#answer.boards.at(this.#chosen);
    if (found?.puzzle.grid.length !== draft.grid.length) return undefined;
    if (found.puzzle.grid[0].length !== draft.grid[0].length) return undefined;
    return [draft, ...undo].includes(found.puzzle) ? found : undefined;
  }

  /** Those that the visitor has not changed. */
  #doubts() {
    const [seen, { draft }] = [this.#shownBoard(), this.desk];
    if (!seen) return [];
    const clues = seen.doubtful_clues.filter((x) => clueAt(draft, x) === clueAt(seen.puzzle, x));
    const walls = seen.doubtful_walls.filter((x) => isWall(draft, x) === isWall(seen.puzzle, x));
    return [
      ...clues.map((place) => ({ place, mark: "doubtful" })),
      ...walls.map(([place, other]) => ({
        place,
        mark: place[0] === other[0] ? "doubtfulRight" : "doubtfulBelow",
      })),
    ];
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
    const { boards, notes = [] } = this.#answer;
    this.#chosen = number;
    const { puzzle, notes: own, lacks_stars } = boards[number];
    this.desk.start(puzzle);
    this.desk.pasted = { notes: [...own, ...notes], lacks_stars };
    this.desk.redraw();
  }
}
