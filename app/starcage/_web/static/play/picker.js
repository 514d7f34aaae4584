// @ts-check
// Picks the game to show: a saved one, a new one from the server, or the visitor's own.

import { Errand } from "../api.js";
import { $, isConfirmed, onChoice, present, showChoices, showFailure, write } from "../dom.js";
import { showTitle } from "../frame.js";
import { text } from "../language.js";
import { changeSettings, settings } from "../settings.js";
import { isStored } from "../storage.js";
import { Game, LEVELS } from "./game.js";
import * as view from "./view.js";

/**
 * @typedef {{kind: string, text: string}} Outline
 * @typedef {{verdict: string, solutions: unknown[]}} Solved
 * @typedef {(route: string, question: object) => Promise<any>} Ask
 */

const OWN = "own"; // In place of a size: the board that came from the workshop, or from a link.

/** @type {Record<string, {sizes: string[], defaultSize: string, stars?: Record<string, number>}>} */
const CHOICES = {
  calcudoku: { sizes: ["4", "5", "6", "7", "8", "9"], defaultSize: "6" },
  stardoku: {
    sizes: ["5", "6", "8", "10", "12", "14"],
    defaultSize: "8",
    stars: { 5: 1, 6: 1, 8: 1, 10: 2, 12: 2, 14: 3 },
  },
  words: { sizes: [], defaultSize: OWN },
};

const loading = new Errand();
let [kind, size, level] = ["calcudoku", "6", "medium"];

/** @type {(kind: string, size: string) => string} */
const gameName = (kind, size) => `game.${kind}.${size}`;

/**
 * The address of this game; if there is no such game, that of the one played last.
 * @param {string} wantedKind
 * @param {string} [wantedSize]
 * @returns {[kind: string, size: string]}
 */
export function nearestGame(wantedKind, wantedSize) {
  if (!Object.hasOwn(CHOICES, wantedKind)) return nearestGame("calcudoku");
  const { sizes, defaultSize } = CHOICES[wantedKind];
  /** @param {string} [one] */
  const isOffered = (one = "") =>
    one === OWN ? Game.load(gameName(wantedKind, OWN), wantedKind) : sizes.includes(one);
  const last = /** @type {Record<string, string>} */ (settings.sizes)?.[wantedKind];
  const found = [wantedSize, last, defaultSize].find(isOffered);
  return found ? [wantedKind, found] : nearestGame("calcudoku");
}

/**
 * Take up the saved game of this size, or generate one.
 * @param {[kind: string, size: string]} address
 */
export function open(address) {
  [kind, size] = address;
  changeSettings({ sizes: { ...settings.sizes, [kind]: size } });
  const saved = Game.load(gameName(kind, size), kind);
  if (saved) show(saved);
  else generate(level);
}

/** @param {string} linked The text of a puzzle. */
export function openLink(linked) {
  size = "";
  run(async (ask) => {
    const { puzzle } = await ask("read", { puzzle: linked });
    const solved = await ask("solve", { puzzle: puzzle.text });
    if (solved.verdict === "none") throw new Error(text.unplayable, { cause: solved });
    if (!solved.solutions.length) throw new Error(text.failures[503]);
    await saveAsOwn(puzzle, solved);
    if (location.hash.startsWith("#play")) location.replace(`#${puzzle.kind}/${OWN}`);
  });
}

/**
 * @param {Outline} puzzle
 * @param {Solved} solved
 */
export async function playOwn(puzzle, solved) {
  if (await saveAsOwn(puzzle, solved)) location.hash = `${puzzle.kind}/${OWN}`;
}

export function close() {
  loading.cancel();
  view.leave();
}

export function translate() {
  view.translate();
  redraw();
}

/**
 * Make this the visitor's own board, unless they keep another. A game of it is taken up again.
 * @param {Outline} puzzle
 * @param {Solved} solved
 */
async function saveAsOwn(puzzle, { verdict, solutions }) {
  const name = gameName(puzzle.kind, OWN);
  const saved = Game.load(name, puzzle.kind);
  if (saved?.isOpen && saved.puzzle.text === puzzle.text) return true;
  if (saved?.hasProgress && !(await isConfirmed(text.abandonOwn, text.newGame))) return false;
  Game.start(name, { puzzle, solution: solutions[0], unique: verdict === "unique" }).save();
  return true;
}

function redraw() {
  const sizes = CHOICES[kind].sizes.map((one) => [one, `${one}×${one}`]);
  if (isStored(gameName(kind, OWN))) sizes.push([OWN, text.ownBoard]);
  showChoices($("sizes"), sizes, size);
  const levels = LEVELS.map((one) => [one, text.levels[one]]);
  showChoices($("levels"), levels, level);
  $("levels")?.toggleAttribute("hidden", !Number(size));
  write($("new-game"), size === OWN ? text.restart : text.newGame);
  $("play")?.setAttribute("aria-busy", String(loading.busy));
  $("game")?.toggleAttribute("inert", loading.busy);
  write($("loading"), loading.busy && text.loading);
  present($("load-failure"), Boolean(loading.failure), null);
  showFailure($("load-failure"), loading, redraw);
  const caption = sizes.find(([one]) => one === size)?.[1];
  showTitle(caption ? `${text[kind]}${size === OWN ? ":" : ""} ${caption}` : text.play);
}

/** @param {any} game */
function show(game) {
  level = game.level ?? level;
  view.seat(game);
  redraw();
}

/** @param {string} wanted A level. */
function generate(wanted) {
  const request = { kind, size: Number(size), level: wanted, stars: CHOICES[kind].stars?.[size] };
  run(async (ask) => {
    const { puzzle, solution } = await ask("generate", request);
    const start = /** @type {any} */ ({ puzzle, solution, unique: true, level: wanted });
    const game = Game.start(gameName(kind, size), start);
    game.save();
    show(game);
  });
}

/** @param {(ask: Ask) => Promise<void>} work */
function run(work) {
  const hadFocus = $("game")?.contains(document.activeElement);
  loading.run(work, () => {
    redraw();
    if (hadFocus && !loading.failure && !$("game")?.hidden) view.focusBoard();
  });
  redraw();
}

async function newGame(wanted = level) {
  if (size === OWN) view.restart();
  else if (await view.mayAbandon()) generate(wanted);
}

$("new-game")?.addEventListener("click", () => newGame());
onChoice($("sizes"), (/** @type {string} */ chosen) => (location.hash = `${kind}/${chosen}`));
onChoice($("levels"), newGame);
