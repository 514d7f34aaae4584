// @ts-check
// A step of reasoning, told a page at a time: where to look, each part, and what follows.

import { element } from "starcage/dom.js";

/**
 * @typedef {[row: number, column: number]} Place
 * @typedef {[row: number, column: number, value: number]} Mark
 * @typedef {{place: Mark[], remove: Mark[]}} Marks
 * @typedef {Marks & {text: string, cells: Place[], supposed?: boolean}} Part
 * @typedef {Marks & {nudge: string, conclusion: string, parts: Part[]}} Step
 * @typedef {Part & {conclusion?: string}} Page
 * @typedef {import("./grid.js").Grid} Grid
 */

const LINE = 40; // Pixels that an arrow key scrolls.

/** @type {Page} */
const BLANK = { text: "", cells: [], place: [], remove: [] };

export class Walkthrough {
  number = 0;

  /**
   * Without a step, the pages are the parts that tell of a mistake, or else just the text.
   * @param {{step?: Step | null, parts?: Part[], assumed?: Mark[], text: string}} told
   */
  constructor({ step, parts = [], assumed = [], text }) {
    /** @type {Page[]} */
    this.pages = step ? pagesOf(step) : parts.length ? parts : [{ ...BLANK, text }];
    this.assumed = assumed;
  }

  get isAtEnd() {
    return this.number === this.pages.length - 1;
  }

  /** @param {number} pages How far to turn, forwards or back. */
  turn(pages) {
    this.number = Math.max(0, Math.min(this.number + pages, this.pages.length - 1));
  }

  /**
   * What the pages so far put in each cell. A supposition's marks go when it ends.
   * The crosses that the reasoning takes for granted are there from the start.
   * @param {Grid} grid
   */
  looks(grid) {
    const told = this.pages.slice(0, this.number + 1);
    const lastSure = told.findLastIndex((page) => !page.supposed);
    const sure = marksByCell(grid, told.slice(0, lastSure + 1).filter((page) => !page.supposed));
    const supposed = marksByCell(grid, told.slice(lastSure + 1));
    const assumed = grid.valuesByCell(this.assumed);
    const lit = new Set(this.pages[this.number].cells.map((place) => grid.at(place)));
    return (/** @type {number} */ cell) => {
      const placed = [...sure.place[cell], ...supposed.place[cell]];
      const isSupposed = supposed.place[cell].length + supposed.remove[cell].length > 0;
      return {
        placed: placed.at(0) ?? null,
        removed: [...assumed[cell], ...sure.remove[cell], ...supposed.remove[cell]],
        isSupposed: isSupposed && !sure.place[cell].length,
        isAssumed: assumed[cell].length > 0,
        isLit: lit.has(cell),
      };
    };
  }

  /**
   * Write the pages so far in a box, and scroll it to the current one.
   * @param {HTMLElement} box
   */
  show(box) {
    const told = this.pages.slice(0, this.number + 1);
    const key = JSON.stringify(told.map(({ text, conclusion }) => [text, conclusion]));
    if (box.dataset.told === key) return;
    box.dataset.told = key;
    const paragraphs = told.map(({ text, conclusion }) =>
      element("p", {}, text, ...(conclusion ? [" ", element("strong", {}, conclusion)] : [])),
    );
    // Those that stay are kept, so that a screen reader reads only the new one.
    const changed = paragraphs.findIndex((one, number) => !one.isEqualNode(box.children[number]));
    const kept = changed < 0 ? paragraphs.length : changed;
    for (const stale of [...box.children].slice(kept)) stale.remove();
    box.append(...paragraphs.slice(kept));
    box.scrollTop = /** @type {HTMLElement} */ (box.lastElementChild).offsetTop;
  }
}

/**
 * While the focus is in a card, up and down scroll its box, and left and right turn the pages.
 * @param {HTMLElement} card
 * @param {(pages: number) => void} turn
 */
export function onArrows(card, turn) {
  card.addEventListener("keydown", (event) => {
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!(down ?? right) || event.altKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (down) card.querySelector(".reasoning")?.scrollBy(0, down * LINE);
    else if (right) turn(right);
  });
}

/** @type {(step: Step) => Page[]} */
function pagesOf({ nudge, parts, conclusion, place, remove }) {
  const [first, last] = [parts[0] ?? BLANK, parts.at(-1)];
  // The cell of a supposition is the answer, which a nudge must not give away.
  const opening = { ...BLANK, text: nudge, cells: first.supposed ? [] : first.cells };
  const ending = { conclusion, place, remove };
  if (last && !last.supposed) return [opening, ...parts.slice(0, -1), { ...last, ...ending }];
  const cells = (place.length ? place : remove).map(([r, c]) => /** @type {Place} */ ([r, c]));
  return [opening, ...parts, { text: "", cells, ...ending }];
}

/** @type {(grid: Grid, pages: Page[]) => {place: number[][], remove: number[][]}} */
function marksByCell(grid, pages) {
  return {
    place: grid.valuesByCell(pages.flatMap((page) => page.place)),
    remove: grid.valuesByCell(pages.flatMap((page) => page.remove)),
  };
}
