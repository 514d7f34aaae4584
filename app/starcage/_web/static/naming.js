// Puzzles, cells and rules, named in the page's language.

import { BLOCKED } from "starcage/grid.js";
import { listed, text } from "starcage/language.js";

const NAMED_AT_MOST = 12;

export function puzzleName({ kind, grid, stars, first_digit: first }) {
  if (kind === "words") return text.words;
  const name = `${text[kind]} ${grid.length}×${grid.length}`;
  if (first === 0) return `${name}, ${text.digitsUpTo({ last: grid.length - 1 })}`;
  return stars ? `${name}, ${text.starCount({ stars })}` : name;
}

/** Where a cell is and what it belongs to, for a screen reader. */
export function cellName(puzzle, grid, cell) {
  const [row, column] = grid.places[cell];
  const label = grid.labels[cell];
  if (puzzle.kind === "words")
    return text.letterAt({ word: row + 1, place: column + 1, letter: label });
  const place = text.cellAt({ row: row + 1, column: column + 1 });
  if (!label) return `${place}, ${label === BLOCKED ? text.blockedCell : text.undrawnCell}`;
  const group = puzzle.clues
    ? text.rules.cage({ label, clue: puzzle.clues[label] || text.withoutClue })
    : text.rules.region({ label });
  return `${place}, ${group}`;
}

/** Rules that are broken or in conflict, each given by its `rule` and `cells`, as one phrase. */
export function ruleNames(puzzle, rules) {
  return shortList(rules.map((rule) => ruleName(puzzle, rule)));
}

/** What is wrong with each of these, which have a `fault` too. */
export function faultNames(puzzle, conflicts) {
  return shortList(conflicts.map((one) => text.faults[one.fault]({ unit: ruleName(puzzle, one) })));
}

/** Cells as `[row, column]`; in a sentence, their letters. */
export function placeNames(puzzle, places) {
  const name = ([row, column]) =>
    puzzle.kind === "words"
      ? puzzle.grid[row][column]
      : text.cellCode({ row: row + 1, column: column + 1 });
  return shortList(places.map(name));
}

function ruleName(puzzle, { rule, cells }) {
  const [row, column] = cells[0];
  const label = puzzle.grid[row][column];
  const details = {
    row: { label: row + 1 },
    column: { label: column + 1 },
    region: { label },
    cage: { label, clue: puzzle.clues?.[label] || text.withoutClue },
    word: { word: puzzle.grid[row].join("") },
  };
  return text.rules[rule](details[rule] ?? { places: placeNames(puzzle, cells) });
}

function shortList(names) {
  const distinct = [...new Set(names)];
  const rest = distinct.splice(NAMED_AT_MOST);
  return listed(rest.length ? [...distinct, text.more({ number: rest.length })] : distinct);
}
