// @ts-check
// A Calcudoku or square words in a published file: singles and small cages, and what more digits
// change in a stored reason.

import { digitsOf } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { digitName } from "starcage/naming.js";
import { boxAt } from "starcage/variant.js";
import { Sheet } from "starcage/published/sheets.js";
import { all, either, lookAt, message, series } from "starcage/published/wording.js";

/**
 * @typedef {import("./answers.js").StoredGame} StoredGame
 * @typedef {import("./sheets.js").Deduction} Deduction
 * @typedef {import("./sheets.js").Mark} Mark
 * @typedef {import("./wording.js").Wording} Wording
 * @typedef {{name: Wording, cells: number[]}} House
 */

/** The most open cells of a cage whose fillings are worked out, and the most digits to list. */
const [WORKED_OUT, TOLD] = [5, 16];
const IN_CAGE = "cage combinations";

/** @type {(code: string, values: Record<string, Wording>) => Wording} */
const said = (code, values) => message(`calcudoku_hints.${code}`, values);

class DigitSheet extends Sheet {
  /** @param {StoredGame} game */
  constructor(game) {
    super(game, digitsOf(game.puzzle));
  }

  /** @type {(cell: number, digit: number) => void} */
  fill(cell, digit) {
    super.fill(cell, digit);
    for (const rival of this.rivals[cell]) this.ruleOut(rival, digit);
  }

  /**
   * The marks and the conclusion by which cells keep only some digits.
   * @param {Map<number, number[]>} kept
   * @param {(cell: number, digits: number[], holds: boolean) => Wording} claimOf
   */
  narrowing(kept, claimOf) {
    const [place, remove] = /** @type {Mark[][]} */ ([[], []]);
    const claims = new Map(); // The cells of one letter make one claim.
    for (const cell of this.open([...kept.keys()])) {
      const stays = (/** @type {number} */ digit) => kept.get(cell)?.includes(digit);
      const left = this.options[cell].filter(stays);
      const lost = this.options[cell].filter((digit) => !stays(digit));
      if (left.length === 1) place.push(...this.marks([cell], left[0]));
      else if (!lost.length) continue;
      remove.push(...lost.flatMap((digit) => this.marks([cell], digit)));
      const holds = left.length === 1 || left.length < lost.length;
      const claim = claimOf(cell, holds ? left : lost, holds);
      claims.set(JSON.stringify(claim), claim);
    }
    return { place, remove, conclusion: claims.size && series([...claims.values()], "; ") };
  }
}

export class CageSheet extends DigitSheet {
  /** @param {StoredGame} game */
  constructor(game) {
    super(game);
    const { grid } = this;
    const { puzzle } = game;
    const boxes = Map.groupBy(puzzle.boxes ? grid.cells : [], (cell) =>
      boxAt(puzzle, this.placeOf(cell)),
    );
    /** @type {(House & {label: string})[]} */
    this.cages = [...grid.groups].map(([label, cells]) => {
      const name = said("cage", { clue: puzzle.clues[label], cell: this.names(cells)[0] });
      return { name, cells, label };
    });
    /** @type {House[]} */
    this.houses = [
      ...grid.rows.map((cells, at) => ({ name: text.rules.row({ label: at + 1 }), cells })),
      ...grid.columns.map((cells, at) => ({ name: text.rules.column({ label: at + 1 }), cells })),
      ...[...boxes].map(([label, cells]) => ({ name: text.rules.box({ label }), cells })),
      ...(puzzle.repeats === false ? this.cages : []),
    ];
    this.rivals = grid.cells.map((cell) => {
      const own = this.houses.filter((house) => house.cells.includes(cell));
      return own.flatMap((house) => house.cells).filter((other) => other !== cell);
    });
  }

  /** For each house that holds every digit, each digit and the cells that it fits in. */
  *places() {
    const digits = digitsOf(this.game.puzzle);
    for (const house of this.houses.filter(({ cells }) => cells.length === digits.length)) {
      for (const digit of digits) {
        const cells = house.cells.filter((cell) => this.options[cell].includes(digit));
        yield { house, digit, cells, values: { house: house.name, digit: digitName(digit) } };
      }
    }
  }

  /**
   * The fillings that fit, by their set of digits. Undefined if they can't be worked out.
   * @param {House & {label: string}} cage
   */
  fillings({ label, cells }) {
    const { combinations = [], complete = false } = this.game.cages?.[label] ?? {};
    if (!complete || this.open(cells).length > WORKED_OUT) return undefined;
    /** @type {(start: number[], rest: number[]) => number[][]} */
    const extended = (start, rest) => {
      if (!rest.length) return [start];
      const cell = cells[start.length];
      const taken = start.filter((_, at) => this.rivals[cell].includes(cells[at]));
      const digits = this.options[cell].filter((one) => rest.includes(one) && !taken.includes(one));
      return digits.flatMap((digit) =>
        extended([...start, digit], rest.toSpliced(rest.indexOf(digit), 1)),
      );
    };
    const sets = combinations.map((set) => ({ set, ways: extended([], set) }));
    return sets.filter(({ ways }) => ways.length);
  }

  contradiction() {
    for (const { name: house, cells } of this.houses) {
      const filled = cells.filter((cell) => this.values[cell] !== null);
      for (const [digit, same] of Map.groupBy(filled, (cell) => this.values[cell])) {
        const pair = same.slice(0, 2);
        const values = { house, digit: digitName(digit), cells: all(this.names(pair)) };
        if (same.length > 1) return this.deduction(said("twice", values), pair);
      }
    }
    const empty = this.options.findIndex((digits) => !digits.length);
    if (empty >= 0) {
      return this.deduction(said("no_digit", { cell: this.names([empty])[0] }), [empty]);
    }
    for (const { house, cells, values } of this.places()) {
      if (!cells.length) return this.deduction(said("no_place", values), house.cells);
    }
    const cage = this.cages.find((one) => this.fillings(one)?.length === 0);
    return cage && this.deduction(said("no_filling", { cage: cage.name }), cage.cells);
  }

  easiest() {
    const naked = this.open(this.grid.cells).find((cell) => this.options[cell].length === 1);
    if (naked !== undefined) {
      const [[cell], [digit]] = [this.names([naked]), this.options[naked]];
      const reason = said("naked_single", { cell, digit: digitName(digit) });
      return this.single("naked single", reason, { name: cell, cells: [naked] }, naked, digit);
    }
    for (const { house, digit, cells, values } of this.places()) {
      if (cells.length !== 1 || !this.open(cells).length) continue;
      const reason = said("hidden_single", { ...values, cell: this.names(cells)[0] });
      return this.single("hidden single", reason, house, cells[0], digit);
    }
    for (const cage of this.cages) {
      const found = this.inCage(cage, cage.cells);
      const filled = found?.place.map((mark) => this.at(mark));
      if (filled?.length) return this.inCage(cage, filled);
    }
    return undefined;
  }

  /** @type {(name: string, why: Wording, read: House, cell: number, digit: number) => Deduction} */
  single(technique, why, read, cell, digit) {
    const place = this.marks([cell], digit);
    const [nudge, conclusion] = [lookAt(read.name), this.claim(place[0], true)];
    const rest = { technique, place, nudge, conclusion, isExplicit: true };
    return this.deduction(why, read.cells, rest);
  }

  /**
   * What a cage says of some of its cells, if its sets are few enough to list.
   * @param {House & {label: string}} cage
   * @param {number[]} wanted
   */
  inCage(cage, wanted) {
    const { name, cells } = cage;
    const sets = this.open(wanted).length ? this.fillings(cage) : undefined;
    if (!sets || (sets.length > 1 && sets.length * cells.length > TOLD)) return undefined;
    const ways = sets.flatMap((one) => one.ways);
    const kept = new Map(wanted.map((cell) => [cell, ways.map((way) => way[cells.indexOf(cell)])]));
    const written = either(sets.map(({ set }) => `{${set.map(digitName).join(", ")}}`));
    const reason = said(cells[1] ? "combinations" : "one_cell_cage", { cage: name, sets: written });
    const marks = this.narrowing(kept, (cell, digits, holds) => this.claimOf(cell, digits, holds));
    return this.deduction(reason, cells, { technique: IN_CAGE, nudge: lookAt(name), ...marks });
  }

  /** @type {(mark: Mark, holds: boolean) => Wording} */
  claim(mark, holds) {
    return this.claimOf(this.at(mark), [mark[2]], holds);
  }

  /** @type {(cell: number, digits: number[], holds: boolean) => Wording} */
  claimOf(cell, digits, holds) {
    const values = { cells: all(this.names([cell])), digits: either(digits.map(digitName)) };
    return said(holds ? "is" : "is_not", values);
  }

  /** @type {(stored: Deduction, isAsStored: boolean) => Deduction | undefined} */
  again(stored, isAsStored) {
    if (isAsStored || stored.technique !== IN_CAGE || stored.impossible) return undefined;
    const cage = this.cages.find(({ cells }) => cells.includes(this.at(stored.cells[0])));
    const changed = [...stored.place, ...stored.remove].map((mark) => this.at(mark));
    return cage && this.inCage(cage, cage.cells.filter((cell) => changed.includes(cell)));
  }

  /** @type {(stored: Wording) => Wording | undefined} Undefined for a claim that is no news. */
  revised({ code, values }) {
    if (!["calcudoku_hints.is", "calcudoku_hints.is_not"].includes(code)) return { code, values };
    const isOpen = (/** @type {Wording} */ { cell }) => this.values[this.at(cell)] === null;
    const open = values.cells.items.filter(isOpen);
    return open.length ? { code, values: { ...values, cells: all(open) } } : undefined;
  }
}

export class LetterSheet extends DigitSheet {
  /** @param {StoredGame} game */
  constructor(game) {
    super(game);
    const { cells, labels } = this.grid;
    this.rivals = cells.map((cell) => cells.filter((other) => labels[other] !== labels[cell]));
  }

  /** @type {(letter: string) => number[]} */
  cellsOf(letter) {
    return this.grid.groups.get(letter) ?? [];
  }

  contradiction() {
    const { cells, labels } = this.grid;
    for (const cell of cells.filter((one) => this.values[one] !== null)) {
      const digit = this.values[cell];
      const rival = this.rivals[cell].find((other) => this.values[other] === digit);
      if (rival === undefined) continue;
      const letters = [labels[cell], labels[rival]];
      const reason = message("words_hints.two_letters", { letters: all(letters), digit });
      return this.deduction(reason, letters.flatMap((letter) => this.cellsOf(letter)));
    }
    return undefined;
  }

  /** @type {(mark: Mark, holds: boolean) => Wording} */
  claim(mark, holds) {
    return this.claimOf(this.at(mark), [mark[2]], holds);
  }

  /** @type {(cell: number, digits: number[], holds: boolean) => Wording} */
  claimOf(cell, digits, holds) {
    const values = { letter: this.grid.labels[cell], digits: either(digits) };
    return message(`words_hints.${holds ? "is" : "is_not"}`, values);
  }

  /** @type {(word: string, number: string) => boolean} With the letters that are filled in. */
  fits(word, number) {
    return [...word].every((letter, at) => {
      const own = this.values[this.cellsOf(letter)[0]];
      return own === null ? !this.values.includes(Number(number[at])) : own === Number(number[at]);
    });
  }

  /** @type {(stored: Deduction) => Deduction | undefined} */
  again(stored) {
    if (stored.technique !== "candidates") return undefined;
    const { word, numbers } = stored.reason.items.at(-1).values;
    /** @type {string[]} */
    const left = numbers.items.filter((/** @type {string} */ number) => this.fits(word, number));
    const kept = new Map();
    [...word].forEach((letter, at) => {
      for (const cell of this.cellsOf(letter)) kept.set(cell, left.map((one) => Number(one[at])));
    });
    const marks = this.narrowing(kept, (cell, digits, holds) => this.claimOf(cell, digits, holds));
    return { ...stored, ...marks };
  }

  /** @type {(stored: Wording) => Wording | undefined} Undefined for a case that is ruled out. */
  revised({ code, values }) {
    const { letter, word, numbers, supposed, follows } = values;
    if (letter && !this.open(this.cellsOf(letter)).length) return undefined;
    if (numbers) {
      const left = numbers.items.filter((/** @type {string} */ number) => this.fits(word, number));
      if (left.length || code !== "words_hints.must_be") {
        return { code, values: { ...values, numbers: either(left) } };
      }
      return message("words_hints.case_fails", values);
    }
    if (!supposed) return { code, values };
    if (!supposed.items.every((/** @type {Wording} */ x) => x.values.numbers.items.length)) {
      return undefined;
    }
    const end = follows.items.findIndex((/** @type {Wording} */ x) => x.code.endsWith("fails"));
    return message(code, { supposed, follows: all(follows.items.slice(0, end + 1 || undefined)) });
  }
}
