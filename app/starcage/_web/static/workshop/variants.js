// @ts-check
// The workshop's controls for given cells, and for what makes a board a variant.

import { $, showOptions } from "../dom.js";
import { BLOCKED, UNDRAWN, digitsOf, range } from "../grid.js";
import { text } from "../language.js";
import { digitName } from "../naming.js";
import { NO_REGION, hasRegions, isRectangle, sidesOf, starCounts } from "../variant.js";
import { boxShapes } from "./draft.js";

/**
 * @typedef {import("../variant.js").Outline} Draft
 *
 * @typedef {object} Desk
 * @property {Draft} draft
 * @property {{selected: number, grid: {places: number[][]}}} board
 * @property {(draft: Draft) => void} edit
 */

const LARGEST_DIGIT = 999;

/** Typed as an input, which has all that is used here of the other controls too. */
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ ($(id));

export class VariantTools {
  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    /** @type {Record<string, (field: HTMLInputElement) => Partial<Draft> | null>} */
    const changes = {
      given: ({ value }) => this.#withGiven(value),
      "from-zero": ({ checked }) => ({ first_digit: checked ? 0 : 1 }),
      digits: (input) => typedDigits(desk.draft, input),
      boxes: ({ value }) => ({ boxes: value ? value.split("×").map(Number) : undefined }),
      "no-repeats": ({ checked }) => ({ repeats: checked ? false : undefined }),
      "column-stars": ({ value }) => counted(desk.draft, { column: Number(value) }),
      "region-stars": ({ value }) => counted(desk.draft, { region: Number(value) }),
      "region-sets": ({ value }) => withSets(desk.draft, Number(value)),
    };
    for (const [id, change] of Object.entries(changes)) {
      field(id).onchange = () => this.#edit(change(field(id)));
    }
    field("swap-sets").onclick = () =>
      this.#edit({ grid: desk.draft.second_grid, second_grid: desk.draft.grid });
  }

  show() {
    const { draft } = this.desk;
    const isStardoku = draft.kind === "stardoku";
    const given = draft.givens?.find((one) => this.#isSelected(one))?.[2] ?? "";
    /** @type {(value: number | "") => string} */
    const caption = (value) => (value === "" ? "–" : isStardoku ? "×★"[value] : digitName(value));
    showOptions($("given"), ["", ...(isStardoku ? [1, 0] : digitsOf(draft))], given, caption);
    field("from-zero").checked = draft.first_digit === 0;
    field("from-zero-field").hidden = isStardoku || Boolean(draft.digits);
    field("cage-variants").hidden = isStardoku;
    field("star-variants").hidden = !isStardoku;
    field("swap-sets").hidden = !draft.second_grid;
    if (isStardoku) showStarVariants(draft);
    else showCageVariants(draft);
  }

  /** @param {Partial<Draft> | null} change */
  #edit(change) {
    if (change) this.desk.edit({ ...this.desk.draft, text: undefined, ...change });
  }

  /** @param {number[]} given */
  #isSelected([row, column]) {
    const { grid, selected } = this.desk.board;
    return grid.places[selected][0] === row && grid.places[selected][1] === column;
  }

  /** @param {string} value Empty for none. */
  #withGiven(value) {
    const { draft, board } = this.desk;
    const givens = (draft.givens ?? []).filter((given) => !this.#isSelected(given));
    if (value) givens.push([...board.grid.places[board.selected], Number(value)]);
    return { givens };
  }
}

/** @param {Draft} draft */
function showStarVariants(draft) {
  const { column, region } = starCounts(draft);
  const sets = Number(hasRegions(draft)) + Number(Boolean(draft.second_grid));
  showOptions($("column-stars"), range(6, 1), column, String);
  showOptions($("region-stars"), range(6, 1), region, String);
  showOptions($("region-sets"), range(3), sets, (/** @type {number} */ one) => text.sets[one]);
  field("region-stars").disabled = !sets;
}

/** @param {Draft} draft */
function showCageVariants(draft) {
  const shapes = boxShapes(draft).filter((sides) => !sides.includes(1));
  const values = ["", ...shapes.map((sides) => sides.join("×"))];
  showOptions($("boxes"), values, draft.boxes?.join("×") ?? "", (one = "") => one || "–");
  field("no-repeats").checked = draft.repeats === false;
  if (document.activeElement === $("digits")) return;
  field("digits").value = digitsOf(draft).join(", ");
  field("digits").setCustomValidity("");
}

/**
 * Takes a list or a range, such as `-2..2`. If it is neither, the field says so.
 * @param {Draft} draft
 * @param {HTMLInputElement} input
 */
function typedDigits(draft, input) {
  const typed = input.value.replaceAll("−", "-").trim();
  const count = Math.max(...sidesOf(draft));
  const [low, high] = /^(-?\d+)\s*(?:\.\.|-)\s*(-?\d+)$/.exec(typed)?.slice(1).map(Number) ?? [];
  const listed = typed.split(/[\s,]+/).map((word) => (/^-?\d+$/.test(word) ? Number(word) : NaN));
  const digits = high - low + 1 === count ? range(count, low) : listed.sort((a, b) => a - b);
  const isSound =
    digits.length === count &&
    new Set(digits).size === count &&
    digits.every((digit) => Math.abs(digit) <= LARGEST_DIGIT);
  input.setCustomValidity(isSound ? "" : text.badDigits({ count, most: LARGEST_DIGIT }));
  if (!input.reportValidity()) return null;
  const isUsual = [0, 1].includes(digits[0]) && digits[count - 1] - digits[0] < count;
  return isUsual ? { first_digit: digits[0], digits: undefined } : { first_digit: 1, digits };
}

/**
 * @param {Draft} draft
 * @param {{column?: number, region?: number}} change
 */
function counted(draft, change) {
  const { row, column, region } = { ...starCounts(draft), ...change };
  const isUsual = !isRectangle(draft) && column === row && (region === row || !hasRegions(draft));
  return { column_stars: isUsual ? undefined : column, region_stars: isUsual ? undefined : region };
}

/**
 * @param {Draft} draft
 * @param {number} sets Of regions.
 */
function withSets(draft, sets) {
  /** @param {string} label */
  const all = (label) => draft.grid.map((row) => row.map((old) => (old === BLOCKED ? old : label)));
  const grid = !sets ? all(NO_REGION) : hasRegions(draft) ? draft.grid : all(UNDRAWN);
  return { grid, second_grid: sets === 2 ? all(UNDRAWN) : undefined };
}
