// Puzzles, cells and rules, named in the page's language.

import { addedRules } from "starcage/added.js";
import { BLOCKED, digitsOf } from "starcage/grid.js";
import { listed, text } from "starcage/language.js";
import { NO_REGION, boxAt, hasRegions, isRectangle, starCounts } from "starcage/variant.js";

const NAMED_AT_MOST = 12;

export const sentence = (words) => words[0].toUpperCase() + words.slice(1);

export const digitName = (digit) => String(digit).replace("-", "−");

export const puzzleName = (puzzle) => [heading(puzzle), ...variantNames(puzzle)].join(", ");

/** The start of its name, which is short enough to stand above the board. */
export function heading(puzzle) {
  const { kind, grid, stars, first_digit: first } = puzzle;
  if (kind === "words") return text.words;
  const name = `${text[kind]} ${grid.length}×${grid[0].length}`;
  if (first === 0 && !isRectangle(puzzle)) return `${name}, ${digitsName(puzzle)}`;
  return stars && !hasOwnCounts(puzzle) ? `${name}, ${text.starCount({ stars })}` : name;
}

/** The rest of its name: a few words for each way in which it is no plain puzzle. */
export function variantNames(puzzle) {
  const { kind, boxes, rules } = puzzle;
  const { row, column, region } = starCounts(puzzle);
  return [
    hasOwnCounts(puzzle) && text.variants.starsInLines({ row, column }),
    hasOwnCounts(puzzle) && hasRegions(puzzle) && text.variants.starsInRegions({ region }),
    kind === "stardoku" && !hasRegions(puzzle) && text.variants.noRegions,
    puzzle.second_grid && text.variants.twoSets,
    kind === "calcudoku" && (puzzle.digits || isRectangle(puzzle)) && digitsName(puzzle),
    boxes && text.variants.boxes({ rows: boxes[0], columns: boxes[1] }),
    puzzle.repeats === false && text.variants.noRepeats,
    rules?.length && text.addedRules({ rules: rules.length }),
  ].filter(Boolean);
}

function hasOwnCounts(puzzle) {
  const { row, column, region } = starCounts(puzzle);
  return column !== row || (region !== row && hasRegions(puzzle));
}

function digitsName(puzzle) {
  const digits = digitsOf(puzzle);
  const names = digits.map(digitName);
  if (digits.at(-1) - digits[0] < digits.length)
    return text.variants.digitRange({ low: names[0], high: names.at(-1) });
  return text.variants.digitList({ digits: names.join(", ") });
}

/** An added rule's label is its name, or else its number. */
export function addedName(label) {
  return /^\d+$/.test(label) ? text.numberedRule({ label }) : text.namedRule({ label });
}

/** Where a cell is and what it belongs to, for a screen reader. */
export function cellName(puzzle, grid, cell) {
  const [row, column] = grid.places[cell];
  const label = grid.labels[cell];
  const second = puzzle.second_grid?.[row][column];
  const rules = addedRules(puzzle).byCell[cell].map((rule) => addedName(rule.label));
  const own =
    puzzle.kind === "words"
      ? [text.letterAt({ word: row + 1, place: column + 1, letter: label })]
      : [text.cellAt({ row: row + 1, column: column + 1 }), groupName(puzzle, label)];
  return [
    ...own,
    second && text.rules.region({ label: second + "'" }),
    puzzle.boxes && text.rules.box({ label: boxAt(puzzle, [row, column]) }),
    rules.length && shortList(rules),
  ]
    .filter(Boolean)
    .join(", ");
}

function groupName({ clues }, label) {
  if (!label) return label === BLOCKED ? text.blockedCell : text.undrawnCell;
  if (clues) return text.rules.cage({ label, clue: clues[label] || text.withoutClue });
  return label !== NO_REGION && text.rules.region({ label });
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

function ruleName(puzzle, unit) {
  const { rule, cells } = unit;
  if (rule === "rule") return oneAddedName(puzzle, unit);
  const [row, column] = cells[0];
  const label = puzzle.grid[row][column];
  const details = {
    row: { label: row + 1 },
    column: { label: column + 1 },
    region: { label: isSecondRegion(puzzle, unit) ? `${puzzle.second_grid[row][column]}'` : label },
    box: { label: boxAt(puzzle, cells[0]) },
    cage: { label, clue: puzzle.clues?.[label] || text.withoutClue },
    word: { word: puzzle.grid[row].join("") },
  };
  return text.rules[rule](details[rule] ?? { places: placeNames(puzzle, cells) });
}

/** Of several rules with one name, its cells tell which is meant. */
function oneAddedName(puzzle, { label, cells }) {
  const namesakes = addedRules(puzzle).byLabel.get(label) ?? [];
  if (namesakes.length < 2) return addedName(label);
  return text.ruleAt({ rule: addedName(label), places: placeNames(puzzle, cells) });
}

function isSecondRegion({ grid, second_grid: second }, { label, cells }) {
  if (!second || label) return Boolean(second) && label.endsWith("'");
  const labels = cells.map(([row, column]) => grid[row][column]);
  const size = grid.flat().filter((one) => one === labels[0]).length;
  return size !== cells.length || new Set(labels).size > 1;
}

function shortList(names) {
  const distinct = [...new Set(names)];
  const rest = distinct.splice(NAMED_AT_MOST);
  return listed(rest.length ? [...distinct, text.more({ number: rest.length })] : distinct);
}
