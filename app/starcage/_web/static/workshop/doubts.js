// @ts-check
// The places of a draft that were hard to read in its picture, and what the visitor is asked.

import { $, write } from "../dom.js";
import { Grid } from "../grid.js";
import { listed, text } from "../language.js";
import { placeNames } from "../naming.js";
import { sidesOf } from "../variant.js";
import { isAt, marksOf } from "./marks.js";

/**
 * @typedef {[row: number, column: number]} Place
 * @typedef {[Place, Place]} Side
 *
 * @typedef {object} Picture What a draft keeps of the picture that it was read from.
 * @property {number[][]} position The player's marks.
 * @property {Place[]} doubtful_clues
 * @property {Side[]} doubtful_walls
 * @property {string[]} questions Until these are answered, the draft gets no verdict.
 * @property {{played: Place[], doubtful: Place[]}} [if_given] Of marks that are said to be given:
 *   those that are still a player's, by their colour, and those that were hard to read.
 *
 * @typedef {import("../variant.js").Outline & {picture?: Picture}} Draft
 * @typedef {(cell: number) => {marks: object}} Look
 */

const QUESTIONS = ["reading", "marks"];
const NO_CLUE = "?";
const NAMED_SIDES = 3;
const MENDED_SHARE = 0.2; // Of the sides. A board that differs in more is another board.

/** @type {(draft: Draft, place: Place) => string | undefined} */
const clueAt = ({ grid, clues }, [row, column]) => clues?.[grid[row][column] ?? ""];

/** @type {(draft: Draft, place: Place) => string} */
function writingAt(draft, place) {
  const given = draft.givens?.find((one) => isAt(one, place));
  return String([clueAt(draft, place), given?.[2]]);
}

/** @type {(draft: Draft, side: Side) => boolean} */
const isWall = ({ grid }, [one, other]) => grid[one[0]][one[1]] !== grid[other[0]][other[1]];

/** @param {Draft} draft */
export const openQuestion = (draft) =>
  draft.picture?.questions.find((question) => question !== "marks" || marksOf(draft).length);

/** @param {Draft} draft */
export const hasDoubts = ({ picture }) =>
  Boolean(picture?.doubtful_clues.length || picture?.doubtful_walls.length);

/**
 * Whether the picture of a draft from storage can be used. It may also throw.
 * @param {Draft} draft
 */
export function hasSoundPicture({ grid, picture }) {
  if (picture === undefined) return true;
  const { position, doubtful_clues: clues, doubtful_walls: walls, questions } = picture;
  const sides = walls.flatMap(([one, other]) => [one, other]);
  const places = [...position, ...clues, ...sides, ...Object.values(picture.if_given ?? {}).flat()];
  return (
    places.every(([row, column]) => grid[row][column] !== undefined) &&
    questions.every((question) => QUESTIONS.includes(question))
  );
}

/**
 * A changed draft keeps the picture of the one before, but for the doubts that the change mends.
 * @param {Draft} before
 * @param {Draft} after
 * @returns {Draft}
 */
export function withPictureOf(before, after) {
  if (!before.picture) return after;
  const { doubtful_clues: clues, doubtful_walls: walls } = before.picture;
  const picture = {
    ...before.picture,
    doubtful_clues: clues.filter((place) => writingAt(before, place) === writingAt(after, place)),
    doubtful_walls: walls.filter((side) => isWall(before, side) === isWall(after, side)),
  };
  const changed = { ...after, picture };
  return hasDoubts(before) && !hasDoubts(changed) ? answered(changed, "reading") : changed;
}

/**
 * Whether a typed board is this draft with a few corrections.
 * @param {Draft} draft
 * @param {Draft} typed
 */
export function isMendedAs(draft, typed) {
  if (draft.kind !== typed.kind || String(sidesOf(draft)) !== String(sidesOf(typed))) return false;
  const grid = new Grid(draft.grid);
  /** @type {Side[]} */
  const sides = grid.cells.flatMap((cell) =>
    grid.neighbours(cell).map((other) => [grid.places[cell], grid.places[other]]),
  );
  const changed = sides.filter((side) => isWall(draft, side) !== isWall(typed, side));
  return changed.length <= MENDED_SHARE * sides.length;
}

/**
 * @param {Draft} draft
 * @param {string} question
 * @param {Partial<Picture>} [change]
 * @returns {Draft}
 */
function answered(draft, question, change) {
  const picture = /** @type {Picture} */ (draft.picture);
  const questions = picture.questions.filter((one) => one !== question);
  return { ...draft, picture: { ...picture, ...change, questions } };
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
function withMarksGiven(draft) {
  const picture = /** @type {Picture} */ (draft.picture);
  const { played = [], doubtful = [] } = picture.if_given ?? {};
  const isPlayed = (/** @type {number[]} */ mark) => played.some((place) => isAt(mark, place));
  return {
    ...draft,
    text: undefined,
    givens: [...(draft.givens ?? []), ...marksOf(draft).filter((mark) => !isPlayed(mark))],
    picture: {
      position: picture.position.filter(isPlayed),
      doubtful_clues: [...picture.doubtful_clues, ...doubtful],
      doubtful_walls: picture.doubtful_walls,
      questions: doubtful.length ? ["reading"] : [],
    },
  };
}

/** @type {Record<string, (draft: Draft) => Draft>} What each button makes of the draft. */
export const ANSWERS = {
  "reading-right": (draft) => answered(draft, "reading", { doubtful_clues: [], doubtful_walls: [] }),
  "marks-player": (draft) => answered(draft, "marks"),
  "marks-given": withMarksGiven,
  "marks-remove": (draft) => answered(draft, "marks", { position: [] }),
};

/** @param {Draft} draft */
export function showQuestion(draft) {
  const question = openQuestion(draft);
  write($("doubt-text"), question && (question === "marks" ? text.whoseMarks : causeOf(draft)));
  $("reading-right")?.toggleAttribute("hidden", question !== "reading");
  for (const id of ["marks-given", "marks-player"]) {
    $(id)?.toggleAttribute("hidden", question !== "marks");
  }
  $("marks-remove")?.toggleAttribute("hidden", Boolean(question) || !marksOf(draft).length);
}

/** @param {Draft} draft */
function causeOf(draft) {
  const { doubtful_clues: clues, doubtful_walls: walls } = /** @type {Picture} */ (draft.picture);
  const illegible = clues.filter((place) => clueAt(draft, place) === NO_CLUE);
  const faint = clues.filter((place) => !illegible.includes(place));
  const sides = walls.slice(0, NAMED_SIDES).map((side) => text.sideOf({ cells: placeNames(draft, side) }));
  if (walls.length > sides.length) sides.push(text.more({ number: walls.length - sides.length }));
  const sentences = [
    illegible.length && text.illegibleClues({ cells: placeNames(draft, illegible) }),
    faint.length && text.faintClues({ cells: placeNames(draft, faint) }),
    walls.length && text.faintWalls({ sides: listed(sides) }),
    hasDoubts(draft) ? text.mendOrConfirm : text.compareAndConfirm,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(draft: Draft, look: Look) => Look} */
export function withDoubts({ grid, picture }, look) {
  const doubts = [
    ...(picture?.doubtful_clues ?? []).map((place) => ({ place, mark: "doubtful" })),
    ...(picture?.doubtful_walls ?? []).map(([place, other]) => ({
      place,
      mark: place[0] === other[0] ? "doubtfulRight" : "doubtfulBelow",
    })),
  ];
  return (cell) => {
    const plain = look(cell);
    const here = doubts.filter(({ place }) => place[0] * grid[0].length + place[1] === cell);
    const marks = Object.fromEntries(here.map(({ mark }) => [mark, true]));
    return { ...plain, marks: { ...plain.marks, ...marks } };
  };
}
