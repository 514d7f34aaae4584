// @ts-check
// The chosen node: how it is chosen, and what the page says of it.

import { TEXTS } from "starcage/catalogue.js";
import { Board, isSettled } from "trace/board.js";
import { NONE, readTree } from "trace/tree.js";
import { Viewport } from "trace/viewport.js";

/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "parent",
  ArrowDown: "child",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "first",
  End: "last",
  p: "previous",
  n: "next",
  f: "failure",
  s: "solution",
  r: "restart",
  "+": "in",
  "=": "in",
  "-": "out",
  0: "fit",
};

const language = document.documentElement.lang;
const text = TEXTS[language];
/** @param {number} number */
const written = (number) => number.toLocaleString(language);
/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const canvas = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

const tree = await readTree(JSON.parse(byId("stored").textContent ?? ""));
const drawing = /** @type {SVGSVGElement} */ (byId("board").children[0]);
const board = new Board(drawing, tree.about.board);
const numberField = /** @type {HTMLInputElement} */ (byId("number"));
const buttons = [...document.querySelectorAll("button")];
let chosen = 0;

/**
 * The nearest of these nodes in one direction. Past the end it starts again.
 * @param {number[]} nodes
 * @param {boolean} backwards
 */
function nearest(nodes, backwards) {
  const found = backwards
    ? (nodes.findLast((node) => node < chosen) ?? nodes.at(-1))
    : (nodes.find((node) => node > chosen) ?? nodes[0]);
  return found ?? NONE;
}

/** @type {Record<string, (backwards: boolean) => number>} Where each move leads. */
const MOVES = {
  parent: () => tree.parents[chosen],
  child: () => tree.firstChild(chosen),
  left: () => tree.earlierSiblings[chosen],
  right: () => tree.laterSiblings[chosen],
  first: () => 0,
  last: () => tree.size - 1,
  previous: () => chosen - 1,
  next: () => chosen + 1,
  failure: (backwards) => nearest(tree.failed, backwards),
  solution: (backwards) => nearest(tree.solutions, backwards),
  restart: (backwards) => nearest(tree.restarts, backwards),
};

/** @param {number} node */
const exists = (node) => Number.isInteger(node) && node >= 0 && node < tree.size;

/**
 * @param {Uint32Array} before
 * @param {Uint32Array} after
 */
function changesSaid(before, after) {
  const changed = [...new Set(tree.about.board.unknowns)].filter(
    (place) => before[place] !== after[place] && !board.printed.has(place),
  );
  if (!changed.length) return text.noChanges;
  /** @param {(mask: number) => boolean} test */
  const count = (test) => written(changed.filter((place) => test(after[place])).length);
  if (!tree.about.board.star) {
    const sentence = tree.about.board.hasLetters ? text.changedLetters : text.changedCells;
    return sentence({ narrowed: written(changed.length), settled: count(isSettled) });
  }
  return text.changedStars({ stars: count((x) => x === 2), empty: count((x) => x === 1) });
}

/** @param {Uint32Array} masks */
function solutionSaid(masks) {
  const number = tree.solutionNumbers.get(chosen);
  if (number) return text.solution({ number: written(number) });
  const isLeaf = tree.firstChild(chosen) === NONE && !tree.failures[chosen];
  if (!isLeaf || !masks.every(isSettled)) return "";
  const same = tree.solutions.findIndex(
    (node) => node < chosen && tree.candidates(node).every((mask, at) => mask === masks[at]),
  );
  return same < 0 ? "" : text.solutionAgain({ number: written(same + 1) });
}

function describe() {
  const [before, after] = [tree.candidates(tree.parents[chosen]), tree.candidates(chosen)];
  const [step, decided] = tree.about.notes[tree.steps[chosen]];
  const [failure, failed] = tree.about.notes[tree.failures[chosen]];
  const sentences = {
    heading: text.heading({ node: chosen, level: tree.levels[chosen] }),
    step,
    changes: changesSaid(before, after),
    failure,
    solution: solutionSaid(after),
    last: tree.about.isCutOff && chosen === tree.size - 1 ? text.lastNode : "",
  };
  for (const [id, sentence] of Object.entries(sentences)) byId(id).textContent = sentence;
  board.show(before, after, decided, failed);
  numberField.value = String(chosen);
  for (const button of buttons) {
    const move = MOVES[button.dataset.action ?? ""];
    if (move) button.setAttribute("aria-disabled", String(!exists(move(false))));
  }
}

function start() {
  const viewport = new Viewport(tree, canvas("tree"), canvas("overview"), text.cutOff, choose);
  /** @type {Record<string, () => void>} */
  const zooms = {
    in: () => viewport.zoom(2),
    out: () => viewport.zoom(1 / 2),
    fit: () => viewport.fit(),
  };
  let addressTimer = 0;

  /** @param {number} node */
  function choose(node, closely = true) {
    if (!exists(node)) return;
    chosen = node;
    describe();
    viewport.show(node, closely);
    // Browsers refuse to change the address as often as a held key repeats.
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${node}`), 150);
  }

  /** @type {(action: string, backwards: boolean) => void} */
  const act = (action, backwards) =>
    action in zooms ? zooms[action]() : choose(MOVES[action](backwards));

  function followAddress() {
    const node = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : NONE;
    choose(exists(node) ? node : chosen, node > 0 && exists(node));
  }

  for (const button of buttons) {
    button.addEventListener("click", (event) => act(button.dataset.action ?? "", event.shiftKey));
  }
  addEventListener("keydown", (event) => {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const isForOthers = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isForOthers || event.target === numberField) return;
    event.preventDefault();
    act(action, event.shiftKey);
  });
  numberField.max = String(tree.size - 1);
  numberField.addEventListener("change", () => choose(numberField.valueAsNumber));
  numberField.addEventListener("keydown", (event) => {
    // The keys then move through the tree again.
    if (event.key === "Enter" && numberField.reportValidity()) numberField.blur();
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}

if (tree.size) {
  start();
} else {
  byId("search").remove();
  byId("heading").textContent = text.noNodes;
}
