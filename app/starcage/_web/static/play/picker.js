// @ts-check
// Picks the game to show: a saved one, a new one from the server, or the visitor's own.

import { Errand } from "../api.js";
import { $, isConfirmed, onChoice, present, showChoices, showFailure, write } from "../dom.js";
import { showTitle } from "../frame.js";
import { text } from "../language.js";
import { changeSettings, settings } from "../settings.js";
import { forget, isStored, onSavedElsewhere } from "../storage.js";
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
let reopenLink = () => {};
let givenUp = ""; // The progress that the player has agreed to lose.

/** @type {(kind: string, size: string) => string} */
const gameName = (kind, size) => `game.${kind}.${size}`;

/** Where a board of one's own waits for Back, once another has taken its place. */
const earlierName = (/** @type {Outline} */ puzzle) => `game.earlier.${puzzle.text}`;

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
  loading.cancel();
  [kind, size] = address;
  changeSettings({ sizes: { ...settings.sizes, [kind]: size } });
  const saved = Game.load(gameName(kind, size), kind);
  if (saved) view.seat(saved);
  else generate(level, () => open(address));
}

/**
 * @param {string} linked The text of a puzzle.
 * @param {boolean} isRevisit Whether Back or Forward leads to it.
 * @param {(kind: string, size: string) => void} arrive Opens the game, once it is saved.
 */
export function openLink(linked, isRevisit, arrive) {
  size = "";
  let linkedKind = "";
  /** @param {Ask} ask */
  const work = async (ask) => {
    const { puzzle } = await ask("read", { puzzle: linked });
    const solved = await ask("solve", { puzzle: puzzle.text });
    if (solved.verdict === "none") throw new Error(text.unplayable, { cause: solved });
    if (!solved.solutions.length) throw new Error(text.failures[503]);
    await saveAsOwn(puzzle, solved, isRevisit);
    linkedKind = puzzle.kind;
  };
  reopenLink = () => openLink(linked, isRevisit, arrive);
  loading.run(work, () => (loading.failure ? redraw() : arrive(linkedKind, OWN)));
  redraw();
}

/** The text of the board that this place in the history showed, if another has replaced it. */
export function replacedBoard() {
  const own = history.state?.own;
  const saved = own && Game.load(gameName(own.kind, OWN), own.kind);
  return own && saved?.puzzle.text !== own.text ? own.text : null;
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
  if (loading.failure && !size) reopenLink(); // Its refusal is in the server's words.
  redraw();
}

/**
 * Make this the visitor's own board, unless they keep another. A game of it is taken up again.
 * @param {Outline} puzzle
 * @param {Solved} solved
 * @param {boolean} [isRevisit] Then nothing is given up, as Forward or Back leads to it again.
 */
async function saveAsOwn(puzzle, { verdict, solutions }, isRevisit = false) {
  const name = gameName(puzzle.kind, OWN);
  const isSame = Game.load(name, puzzle.kind)?.puzzle.text === puzzle.text;
  if (!isSame && !isRevisit && !(await mayReplace(name, puzzle.kind, text.abandonOwn))) return false;
  const saved = Game.load(name, puzzle.kind);
  if (saved?.hasProgress || saved?.isOpen === false) saved.save(earlierName(saved.puzzle));
  const earlier = isSame ? saved : Game.load(earlierName(puzzle), puzzle.kind);
  const start = { puzzle, solution: solutions[0], unique: verdict === "unique" };
  (earlier && (earlier.isOpen || isRevisit) ? earlier : Game.start(name, start)).save(name);
  forget(earlierName(puzzle));
  givenUp = "";
  return true;
}

/**
 * The progress of a saved game, unless the player has given up just that.
 * @param {string} name
 * @param {string} kind
 */
function progressAtStake(name, kind) {
  const game = Game.load(name, kind);
  const progress = game?.hasProgress && JSON.stringify([game.puzzle.text, game.cells]);
  return progress !== givenUp && progress;
}

/**
 * Goes by what is saved, and asks again if another tab has played on in the meantime.
 * @param {string} name
 * @param {string} kind
 * @param {string} question
 * @returns {Promise<boolean>}
 */
async function mayReplace(name, kind, question) {
  const progress = progressAtStake(name, kind);
  if (!progress) return true;
  if (!(await isConfirmed(question, text.newGame))) return false;
  givenUp = progress;
  return mayReplace(name, kind, question);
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

/**
 * @param {string} wanted A level.
 * @param {() => void} retry What led here, as there may be a game to lose by the next try.
 */
function generate(wanted, retry) {
  const name = gameName(kind, size);
  const request = { kind, size: Number(size), level: wanted, stars: CHOICES[kind].stars?.[size] };
  const hadFocus = $("game")?.contains(document.activeElement);
  /** @param {Ask} ask */
  const work = async (ask) => {
    const { puzzle, solution } = await ask("generate", request);
    const start = /** @type {any} */ ({ puzzle, solution, unique: true, level: wanted });
    // Another tab may have played on in the meantime.
    if (!progressAtStake(name, kind)) Game.start(name, start).save();
    givenUp = "";
    view.seat(Game.load(name, kind));
  };
  loading.run(work, () => {
    if (loading.retry) Object.assign(loading, { retry });
    redraw();
    if (hadFocus && !loading.failure) view.focusBoard();
  });
  redraw();
}

async function newGame(wanted = level) {
  if (size === OWN) view.restart();
  else if (await mayReplace(gameName(kind, size), kind, text.abandon)) {
    generate(wanted, () => newGame(wanted));
  }
}

view.onGame((/** @type {any} */ game) => {
  level = game.level ?? level;
  // All boards of one's own have the same address.
  if (size === OWN) history.replaceState({ own: { kind, text: game.puzzle.text } }, "");
  redraw();
});
onSavedElsewhere((/** @type {string} */ name) => {
  if ($("play")?.hidden) return;
  if (name === gameName(kind, size) && $("game")?.hidden) open([kind, size]);
  else redraw();
});
$("new-game")?.addEventListener("click", () => newGame());
onChoice($("sizes"), (/** @type {string} */ chosen) => (location.hash = `${kind}/${chosen}`));
onChoice($("levels"), newGame);
