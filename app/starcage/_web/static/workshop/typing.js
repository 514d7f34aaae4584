// @ts-check
// What a change in the text field means: part of the puzzle that is there, or another puzzle.

/** @typedef {import("../variant.js").Outline} Draft */

const SLIP = 3; // Characters that can be taken back without giving up what was typed.
const ADDED_LINE = /^\s*((sum|different|table|given|digits|boxes|stars) |no repeats|regions\s)/;
const ONE_LINE_BOARD = /(?=\S*\d)\S{12}|^[[{]/; // An ID, an address or JSON.
const SEVERAL_WORDS = /\p{L}{2}\P{L}+\p{L}{2}/u;

/**
 * Whether a typed text that reads as this puzzle may well be the start of a grid.
 * @param {Draft} puzzle
 * @param {Draft} draft
 */
export function mayBeFirstRow({ kind, grid }, draft) {
  if (kind !== "words") return grid.length === 1;
  return draft.kind !== "words" && (grid.length === 1 || grid.every((word) => word.length <= 2));
}

/**
 * Whether a pasted text is a puzzle of its own, which must not land inside the one that is there.
 * @param {string} pasted
 * @param {HTMLTextAreaElement} field
 * @param {Draft} draft
 */
export function isAnotherPuzzle(pasted, { value, selectionStart }, draft) {
  if (ADDED_LINE.test(pasted)) return false;
  if (pasted.trim().includes("\n") || ONE_LINE_BOARD.test(pasted.trim())) return true;
  // A click beside a sentence leaves the caret against its last word, where no words belong.
  const isGluedOn = selectionStart === value.length && /\S\S/.test(value.slice(-1) + pasted[0]);
  return SEVERAL_WORDS.test(pasted) && (draft.kind !== "words" || isGluedOn);
}

/** A run of typing. It makes one draft, and is undone as one, until it wipes out what it made. */
export class Typing {
  /** @type {Draft | undefined} The last draft to which it added. */
  #fullest;

  /**
   * The draft that this change gives up, if any.
   * @param {Draft} before
   * @param {Draft} after
   */
  givenUp(before, after) {
    const lost = this.#fullest && missing(this.#fullest, after) > SLIP ? this.#fullest : undefined;
    if (lost) this.#fullest = undefined;
    if (missing(after, before)) this.#fullest = after;
    return lost;
  }
}

/**
 * The characters of one text that lie between the start and the end that it shares with the other.
 * @param {Draft} one
 * @param {Draft} other
 */
function missing({ text: one = "" }, { text: other = "" }) {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one.at(-1 - end) === other.at(-1 - end)) end++;
  return one.length - start - end;
}
