// The playing view: the game on the table, and what each control does.

import { Board } from "starcage/board.js";
import { $, historyKey, isConfirmed, isShortcut, onChoice, onKey } from "starcage/dom.js";
import { text } from "starcage/language.js";
import { RuleList } from "starcage/rulelist.js";
import { changeSettings, settings } from "starcage/settings.js";
import { onSavedElsewhere } from "starcage/storage.js";
import { onArrows } from "starcage/walkthrough.js";
import { showClock, showTable } from "starcage/play/display.js";
import { Game } from "starcage/play/game.js";
import { Table } from "starcage/play/table.js";

let table = null;
let shown = {};
let onShown = () => {};

const isSeated = () => table && !$("game").inert;
const isPlaying = () => isSeated() && table.game.isOpen;

// A finger or the focus may still be on the board when its game has been left.
const board = new Board($("game-board"), {
  select: () => table?.select(board.selected),
  press: (cell) => table?.rules.press?.(cell),
  rightClick: (cell) => table?.rules.rightClick?.(cell),
  drag: (cell) => table?.rules.drag?.(cell),
  release: (completed) => table?.rules.release?.(completed),
});

const ruleList = new RuleList($("game-rules"), redraw);

/** Call `listener(game)` when a game is shown, and when it ends. */
export function onGame(listener) {
  onShown = listener;
}

export function seat(game) {
  const isSameBoard = table?.game.puzzle.text === game.puzzle.text;
  if (table && !isSameBoard) $("question").close(); // It was about the other game.
  table?.clear();
  table = new Table(game, redraw);
  if (isSameBoard) table.selected = board.selected;
  table.checkIfFull();
  redraw();
}

export function leave() {
  $("question").close(); // It was about this game.
  table?.game.save();
  table?.clear();
  table = null;
  redraw();
}

/** After a change of language. */
export function translate() {
  if (table?.hint) table.askHint();
  redraw();
}

export async function restart() {
  if (table.game.hasProgress && !(await isConfirmed(text.abandon, text.restart))) return;
  const { name, puzzle, solution, unique } = table.game;
  const game = Game.start(name, { puzzle, solution: [solution], unique });
  game.save();
  seat(game);
}

export const focusBoard = () => table && board.select(table.selected);

function redraw() {
  const focused = document.activeElement;
  $("game").hidden = !table;
  if (!table) return;
  showTable(table, board, ruleList);
  // The focus must not get lost with a card that closes.
  if ($("game").contains(focused) && !focused.checkVisibility()) board.select(table.selected, true);
  const { game } = table;
  if (game === shown.game && game.state === shown.state) return;
  shown = { game, state: game.state };
  onShown(game);
}

const ACTIONS = {
  undo: () => table.travel("undo"),
  redo: () => table.travel("redo"),
  erase: () => table.erase(),
  notes: () => table.rules.key("n") && redraw(),
  "fill-notes": () => table.fillNotes(),
  hint: () => table.askHint(),
  "advice-back": () => table.turnHint(-1),
  "advice-on": () => table.turnHint(1),
  "advice-apply": () => table.applyHint(),
  "advice-close": () => table.dropHint(),
  reveal: async () => (await isConfirmed(text.revealQuestion, text.reveal)) && table?.reveal(),
};
for (const [id, action] of Object.entries(ACTIONS)) $(id).onclick = action;
onArrows($("advice"), (pages) => table.turnHint(pages));
$("marking").onchange = ({ target }) => {
  changeSettings({ marking: { ...settings.marking, [table.game.puzzle.kind]: target.checked } });
  redraw();
};
onChoice($("keys"), (value) => table.rules.choose(Number(value), table.selected));

onKey($("play"), (event) => {
  const { key, target } = event;
  if (!isSeated()) return false;
  if (!isShortcut(event) && board.followArrow(key)) return true;
  const pressesControl =
    [" ", "Enter"].includes(key) && target.matches("button, a, input, summary");
  if (!isPlaying() || pressesControl) return false;
  const hintAction = table.hint?.step || table.hint?.mistakes.length ? "advice-apply" : "hint";
  const plain = {
    Backspace: "erase",
    Delete: "erase",
    Escape: "advice-close",
    h: hintAction,
    H: hintAction,
  };
  const action = isShortcut(event) ? historyKey(event) : plain[key];
  // Most keys undo themselves when they are pressed again, so holding one must not repeat it.
  if (event.repeat && !isShortcut(event)) return key.length === 1;
  if (action) ACTIONS[action]();
  else if (isShortcut(event) || !table.rules.key(key, table.selected)) return false;
  if (board.root.contains(target)) board.select(table.selected);
  else redraw();
  return true;
});

setInterval(() => {
  if (!isPlaying() || document.hidden) return;
  table.game.seconds += 1;
  showClock(table.game);
}, 1000);

// Moves are saved as they are made; this is for the clock.
document.addEventListener("visibilitychange", () => document.hidden && table?.game.save());

onSavedElsewhere((name) => {
  const saved = name === table?.game.name && Game.load(name, table.game.puzzle.kind);
  if (saved) seat(saved);
  else if (name === "settings") redraw();
});
