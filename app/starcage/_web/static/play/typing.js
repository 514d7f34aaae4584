// @ts-check
// A digit that takes several keys, such as 12 or -3.
//
// Each key acts at once: 1 enters 1, and a 2 right after it turns that same move into 12.
// In notes 1 2 are two notes, so there a sign keeps the keys together: +12.

/**
 * @typedef {import("./digits.js").CagePlay | import("./digits.js").WordPlay} Play
 *
 * @typedef {object} Start The keys so far of what may become a longer digit.
 * @property {number} cell
 * @property {string} typed
 * @property {number} [digit] What they are by themselves. A bare sign is no digit.
 * @property {boolean} hasMoved Whether the game's last move is theirs.
 */

const PAUSE = 1000; // Milliseconds after which a 1 no longer grows into 12.

export class Typing {
  /** @type {Start | null} */
  start = null;

  /** @param {Play} play */
  constructor(play) {
    this.play = play;
  }

  /** The keys that are no digit yet, if there are any. */
  get unfinished() {
    return this.start?.digit === undefined ? this.start : null;
  }

  /**
   * Says whether the key can be part of a digit.
   * @param {string} key
   * @param {number} cell
   */
  type(key, cell) {
    const { table, game } = this.play;
    const isFigure = /^\d$/.test(key);
    if (!isFigure && !(/^[+-]$/.test(key) && this.#startingWith(key).length)) return false;
    if (game.given.has(cell)) return true;
    const earlier = isFigure && this.#isExtendedBy(key) ? this.start : null;
    if (earlier) this.start = null;
    else this.end();
    if (earlier?.hasMoved) table.travel("undo");

    const typed = (earlier?.typed ?? "") + key;
    const digit = this.#startingWith(typed).find((one) => one === Number(typed));
    const mayGrow = this.#startingWith(typed).some((one) => one !== digit);
    const lastMove = game.undo.at(-1);
    if (digit !== undefined) this.play.choose(digit, cell, mayGrow);
    if (!mayGrow) return true;
    const start = (this.start = { cell, typed, digit, hasMoved: game.undo.at(-1) !== lastMove });
    if (digit !== undefined) setTimeout(() => this.start === start && this.end(), PAUSE);
    return true;
  }

  /** No more keys belong to this digit. Only now can it count as a mistake. */
  end() {
    if (!this.start) return;
    const { table, game } = this.play;
    const { cell, digit, hasMoved } = this.start;
    this.start = null;
    if (hasMoved && game.valueAt(cell) === digit) table.judge(cell, digit);
    table.redraw();
  }

  /** @param {string} figure */
  #isExtendedBy(figure) {
    if (!this.start) return false;
    // After a minus sign, a key that fits no digit must not enter a positive one.
    if (this.unfinished) return true;
    const { typed } = this.start;
    const { noting, digits } = this.play;
    if (noting && /^\d/.test(typed) && digits.includes(Number(figure))) return false;
    return this.#startingWith(typed + figure).length > 0;
  }

  /** @type {(typed: string) => number[]} */
  #startingWith(typed) {
    return this.play.digits.filter((/** @type {number} */ digit) =>
      [`${digit}`, digit > 9 ? `+${digit}` : ""].some((keys) => keys.startsWith(typed)),
    );
  }
}
