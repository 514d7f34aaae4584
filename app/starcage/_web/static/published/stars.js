// @ts-check
// A Stardoku in a published file: rung 1, and what more marks change in a stored reason.

import { BLOCKED, Grid } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { hasRegions, starCounts } from "starcage/variant.js";
import { Sheet } from "starcage/published/sheets.js";
import { all, lookAt, message } from "starcage/published/wording.js";

/**
 * @typedef {import("./sheets.js").Deduction} Deduction
 * @typedef {import("./sheets.js").Mark} Mark
 * @typedef {import("./sheets.js").Place} Place
 * @typedef {import("./wording.js").Wording} Wording
 * @typedef {{name: string, cells: number[], quota: number}} Unit
 */

const [CROSS, STAR] = [0, 1];
/** @type {[number, number][]} */
const AROUND = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
/** More cells than this are summed up. */
const LISTED = 6;
/** The techniques that read one unit, and fail only if its stars have no room. */
const OF_ONE_UNIT = ["placements", "packing", "crowding"];

/** @type {(code: string, values: Record<string, Wording>) => Wording} */
const said = (code, values) => message(`stardoku_hints.${code}`, values);

export class StarSheet extends Sheet {
  /** @param {import("./answers.js").StoredGame} game */
  constructor(game) {
    super(game, [CROSS, STAR]);
    const { grid } = this;
    const counts = starCounts(game.puzzle);
    /** @type {(rule: keyof counts, label: unknown, cells: number[]) => Unit} */
    const unit = (rule, label, cells) => ({
      name: text.rules[rule]({ label }),
      cells,
      quota: counts[rule],
    });
    /** @type {(labels: unknown[][], prime: string) => Unit[]} */
    const regions = (labels, prime) =>
      [...new Grid(labels).groups].map(([label, cells]) => unit("region", label + prime, cells));
    this.units = [
      ...regions(hasRegions(game.puzzle) ? game.puzzle.grid : [], ""),
      ...regions(game.puzzle.second_grid ?? [], "'"),
      ...grid.rows.map((cells, number) => unit("row", number + 1, cells)),
      ...grid.columns.map((cells, number) => unit("column", number + 1, cells)),
    ];
    /** @type {number[][]} */
    this.around = grid.cells.map((cell) => AROUND.flatMap((side) => grid.beside(cell, side) ?? []));
    for (const cell of grid.cells) if (grid.labels[cell] === BLOCKED) this.fill(cell, CROSS);
  }

  /** @param {number} cell */
  ruleOut(cell) {
    this.fill(cell, CROSS);
  }

  /** @param {number[]} cells */
  stars(cells) {
    return cells.filter((cell) => this.values[cell] === STAR);
  }

  /** @param {Unit} unit */
  need({ cells, quota }) {
    return quota - this.stars(cells).length;
  }

  takeForGranted() {
    const full = this.units.filter((unit) => !this.need(unit)).flatMap((unit) => unit.cells);
    const touched = this.stars(this.grid.cells).flatMap((star) => this.around[star]);
    const remove = this.marks(this.open([...new Set([...touched, ...full])]), STAR);
    this.apply({ remove });
    return remove;
  }

  contradiction() {
    for (const star of this.stars(this.grid.cells)) {
      const pair = [star, ...this.stars(this.around[star])].slice(0, 2);
      if (pair[1]) return this.deduction(said("touching", { cells: all(this.names(pair)) }), pair);
    }
    for (const unit of this.units) {
      const [stars, open, need] = [this.stars(unit.cells), this.open(unit.cells), this.need(unit)];
      if (need < 0) {
        return this.deduction(said("overfull", { unit: unit.name, stars: stars.length }), stars);
      }
      if (need <= open.length) continue;
      const values = { unit: unit.name, stars: need, cells: all(this.names(open)) };
      return this.deduction(said(open.length ? "too_few_cells" : "no_cell", values), unit.cells);
    }
    return undefined;
  }

  easiest() {
    const star = this.stars(this.grid.cells).find((cell) => this.open(this.around[cell]).length);
    if (star !== undefined) {
      const values = { star: this.names([star])[0] };
      const [reason, summary] = [said("neighbours", values), said("around_is_empty", values)];
      return this.emptying("neighbours", reason, summary, [star], this.around[star]);
    }
    const undone = this.units.filter((unit) => this.open(unit.cells).length);
    const unit = undone.find((one) => [0, this.open(one.cells).length].includes(this.need(one)));
    if (!unit) return undefined;
    if (!this.need(unit)) return this.full(unit);
    const open = this.open(unit.cells);
    const placed = all(this.names(open));
    const reason = said("last_cells", { unit: unit.name, stars: open.length, placed });
    return this.deduction(reason, unit.cells, {
      technique: "last cells",
      place: this.marks(open, STAR),
      nudge: lookAt(unit.name),
      conclusion: said("is_star", { cells: placed }),
      isExplicit: true,
    });
  }

  /** @param {Unit} unit */
  full({ name: unit, cells, quota: stars }) {
    const [reason, summary] = [said("full", { unit, stars }), said("rest_is_empty", { unit })];
    return this.emptying("full unit", reason, summary, this.stars(cells), cells);
  }

  /**
   * @param {string} technique
   * @param {Wording} why
   * @param {Wording} summary The conclusion, if the cells are too many to list.
   * @param {number[]} read
   * @param {number[]} cells Those that are open become empty.
   */
  emptying(technique, why, summary, read, cells) {
    const open = this.open(cells);
    const listed = said("is_empty", { cells: all(this.names(open)) });
    return this.deduction(why, read, {
      technique,
      remove: this.marks(open, STAR),
      nudge: lookAt(summary.values.unit ?? summary.values.star),
      conclusion: open.length > LISTED ? summary : listed,
      isExplicit: true,
    });
  }

  /** @type {(mark: Mark, holds: boolean) => Wording} */
  claim([row, column], holds) {
    return said(holds ? "is_star" : "is_empty", { cells: all([{ cell: [row, column] }]) });
  }

  /**
   * What the rule of a stored deduction says now, where that is more than a change of numbers.
   * @param {Deduction} stored
   */
  again(stored) {
    if (this.clashesWith(stored)) {
      if (!OF_ONE_UNIT.includes(stored.technique)) return undefined;
      const { unit, stars } = stored.reason.items[0].values;
      const cells = stored.cells.map((place) => this.at(place));
      return this.deduction(said("no_room", { unit, stars }), cells);
    }
    const emptied = this.news(stored).remove.map((mark) => this.at(mark));
    const onlyEmpties = emptied.length && !stored.place.length;
    if (!onlyEmpties || stored.technique === "full unit") return undefined;
    const full = this.units.find(
      (unit) => !this.need(unit) && emptied.every((cell) => unit.cells.includes(cell)),
    );
    return full && this.full(full);
  }

  /**
   * A stored message as it is now, or null if it no longer makes sense.
   * @type {(stored: Wording) => Wording | null}
   */
  revised({ code, values: stored }) {
    const values = { ...stored };
    for (const [name, { stars, within, items }] of Object.entries(stored)) {
      if (within) {
        const put = this.stars(within.map((/** @type {Place} */ place) => this.at(place)));
        values[name] = stars - put.length;
        if (code.endsWith(".at_most") && !values[name]) return said("none", {});
        if (values[name] < 1) return null;
      } else if (items?.[0]?.cell && code !== "stardoku_hints.would_touch") {
        const isOpen = (/** @type {Wording} */ { cell }) => this.values[this.at(cell)] === null;
        values[name] = { ...stored[name], items: items.filter(isOpen) };
        if (!values[name].items.length) return null;
      }
    }
    return { code, values };
  }
}
