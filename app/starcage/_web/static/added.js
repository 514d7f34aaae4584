// @ts-check
// The rules that were added to a puzzle, and whether the entries so far break one.

import { BLOCKED, Grid, digitsOf } from "starcage/grid.js";

/**
 * @typedef {object} Rule
 * @property {"sum" | "different" | "table"} type
 * @property {[row: number, column: number][]} cells
 * @property {string} line In the text form.
 * @property {Record<string, string>} words What it asks, by language.
 * @property {string} [name]
 * @property {number[]} [weights]
 * @property {number} [at_least]
 * @property {number} [at_most]
 * @property {number[][]} [rows]
 *
 * @typedef {Rule & {label: string, members: number[]}} Placed With its cells' numbers.
 * @typedef {(cell: number) => number | null} Entries
 * @typedef {import("./variant.js").Outline} Outline
 */

/** @type {WeakMap<Outline, AddedRules>} */
const made = new WeakMap();

/** @param {Outline} puzzle */
export function addedRules(puzzle) {
  const rules = made.get(puzzle) ?? new AddedRules(puzzle);
  made.set(puzzle, rules);
  return rules;
}

class AddedRules {
  /** @param {Outline} puzzle */
  constructor(puzzle) {
    const grid = (this.grid = new Grid(puzzle.grid));
    /** @type {number[]} */
    this.values = puzzle.kind === "stardoku" ? [0, 1] : digitsOf(puzzle);
    /** @type {Placed[]} A rule goes by its name, or else by its number. */
    this.all = (puzzle.rules ?? []).map((rule, number) => ({
      ...rule,
      label: rule.name ?? String(number + 1),
      members: rule.cells.map((place) => grid.at(place)),
    }));
    this.byLabel = groupedByLabel(this.all);
    /** @type {Placed[][]} */
    this.byCell = grid.cells.map(() => []);
    for (const rule of this.all) for (const cell of rule.members) this.byCell[cell].push(rule);
  }

  /**
   * Those that the entries break, whatever the empty cells get.
   * @param {Entries} entries
   */
  conflicts(entries) {
    const broken = this.all.filter((rule) => !this.#canBeKept(rule, entries));
    return broken.map(({ label, members }) => ({ rule: "rule", label, cells: members, fault: "broken" }));
  }

  /**
   * Whether this value would break a rule that the entries have not broken already.
   * @param {Entries} entries
   * @param {number} cell
   * @param {number} value
   * @param {Placed[]} rules
   */
  forbids(entries, cell, value, rules = this.byCell[cell]) {
    /** @type {Entries} */
    const tried = (other) => (other === cell ? value : entries(other));
    return rules.some((rule) => !this.#canBeKept(rule, tried) && this.#canBeKept(rule, entries));
  }

  /**
   * @param {Placed} rule
   * @param {Entries} entries
   */
  #canBeKept({ type, members, rows = [], weights = [], at_least: low, at_most: high }, entries) {
    const held = members.map((cell) => (this.grid.labels[cell] === BLOCKED ? 0 : entries(cell)));
    if (type === "table") return rows.some((row) => held.every((x, at) => (x ?? row[at]) === row[at]));
    if (type === "different") {
      const filled = held.filter((value) => value !== null);
      return new Set(filled).size === filled.length;
    }
    const ends = [this.values[0], this.values[this.values.length - 1]];
    let [least, most] = [0, 0];
    held.forEach((value, at) => {
      const terms = ends.map((end) => weights[at] * (value ?? end));
      least += Math.min(...terms);
      most += Math.max(...terms);
    });
    return least <= (high ?? Infinity) && most >= (low ?? -Infinity);
  }
}

/** @param {Placed[]} rules */
export function groupedByLabel(rules) {
  /** @type {Map<string, Placed[]>} */
  const groups = new Map(rules.map(({ label }) => [label, []]));
  for (const rule of rules) groups.get(rule.label)?.push(rule);
  return groups;
}
