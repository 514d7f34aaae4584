// The playing view: which game is on the table, and what each control does.

import { Errand } from "../api.js";
import { Board } from "../board.js";
import {
  $,
  historyKey,
  isConfirmed,
  isShortcut,
  onChoice,
  onKey,
  showChoices,
  write,
} from "../dom.js";
import { text } from "../language.js";
import { changeSettings, settings } from "../settings.js";
import { isStored, onSavedElsewhere } from "../storage.js";
import { showClock, showTable } from "./display.js";
import { Game, LEVELS } from "./game.js";
import { Table } from "./table.js";

const OWN = "own"; // In place of a size: the board that came from the workshop.

export const OFFERS = {
  calcudoku: { sizes: [4, 5, 6, 7, 8, 9], opening: 6 },
  stardoku: { sizes: [5, 6, 8, 10, 12, 14], opening: 8, stars: { 10: 2, 12: 2, 14: 3 } },
  words: { sizes: [], opening: OWN },
};

const dealing = new Errand();
let [kind, size, level] = ["calcudoku", 6, "medium"];
let table = null;
let dealFailure = "";

const gameName = (kind, size) => `game.${kind}.${size}`;
const isPlaying = () => table?.game.isOpen && !dealing.busy;

const board = new Board($("game-board"), {
  select() {
    table.selected = board.selected;
    redraw();
  },
  press: (cell, event) => table.rules.press?.(cell, event),
  drag: (cell) => table.rules.drag?.(cell),
  release: (completed) => table.rules.release?.(completed),
});

/** Take up the saved game of this size, or deal one. Returns false if there is no such size. */
export function open(wantedKind, wantedSize = OFFERS[wantedKind].opening) {
  if (wantedSize !== OWN && !OFFERS[wantedKind].sizes.includes(Number(wantedSize))) return false;
  close();
  [kind, size] = [wantedKind, wantedSize === OWN ? OWN : Number(wantedSize)];
  const saved = Game.load(gameName(kind, size), kind);
  if (saved) seat(saved);
  else if (size === OWN) return false;
  else deal(level);
  return true;
}

export function close() {
  dealing.cancel();
  table?.game.save();
  table?.clear();
  [table, dealFailure] = [null, ""];
}

/** Go and play a board from the workshop. A game of the same board is taken up again. */
export async function playOwn(puzzle, { verdict, solutions }) {
  const name = gameName(puzzle.kind, OWN);
  const saved = Game.load(name, puzzle.kind);
  if (!saved?.isOpen || saved.puzzle.text !== puzzle.text) {
    if (saved?.hasProgress && !(await isConfirmed(text.abandonOwn, text.newGame))) return;
    Game.start(name, { puzzle, solution: solutions[0], unique: verdict === "unique" }).save();
  }
  location.hash = `${puzzle.kind}/${OWN}`;
}

export function redraw() {
  const sizes = OFFERS[kind].sizes.map((one) => [one, `${one}×${one}`]);
  if (isStored(gameName(kind, OWN))) sizes.push([OWN, text.ownBoard]);
  showChoices($("sizes"), sizes, size);
  showChoices(
    $("levels"),
    LEVELS.map((one) => [one, text.levels[one]]),
    level,
  );
  $("levels").hidden = size === OWN;
  $("new-game").textContent = size === OWN ? text.restart : text.newGame;
  $("rules-text").textContent = text.howTo[kind];
  $("keys-text").textContent = text.keysFor[kind];
  $("play").ariaBusy = dealing.busy;
  $("game").hidden = !table;
  $("game").inert = dealing.busy;
  write($("dealing"), dealing.busy && text.dealing);
  write($("deal-failure"), dealFailure);
  if (table) showTable(table, board);
}

/** After a change of language. */
export function translate() {
  if (table?.hint) table.askHint();
  redraw();
}

function seat(game) {
  table?.clear();
  table = new Table(game, redraw);
  level = game.level ?? level;
  table.checkIfFull();
  redraw();
}

function deal(wanted) {
  const request = {
    kind,
    size,
    level: wanted,
    stars: kind === "stardoku" ? (OFFERS[kind].stars[size] ?? 1) : null,
  };
  const hadFocus = $("game").contains(document.activeElement);
  const work = async (ask) => {
    const { puzzle, solution } = await ask("generate", request);
    seat(Game.start(gameName(kind, size), { puzzle, solution, unique: true, level: wanted }));
    table.game.save();
  };
  dealFailure = "";
  dealing.run(work, (failure) => {
    dealFailure = failure;
    redraw();
    if (hadFocus && table) board.select(table.selected);
  });
  redraw();
}

async function startAnew(wanted = level) {
  if (table?.game.hasProgress && !(await isConfirmed(text.abandon, $("new-game").textContent)))
    return;
  if (size !== OWN) return deal(wanted);
  const { name, puzzle, solution, unique } = table.game;
  seat(Game.start(name, { puzzle, solution: [solution], unique }));
  table.game.save();
}

function keepFocus(action) {
  const hadFocus = $("game").contains(document.activeElement);
  action();
  if (hadFocus && !document.activeElement.checkVisibility()) board.select(table.selected);
}

const ACTIONS = {
  undo: () => table.travel("undo"),
  redo: () => table.travel("redo"),
  erase: () => table.rules.erase(table.selected),
  notes: () => table.rules.key("n") && redraw(),
  "fill-notes": () => table.fillNotes(),
  hint: () => table.askHint(),
  "advice-apply": () => table.applyHint(),
  "advice-close": () => table.dropHint(),
  reveal: async () => (await isConfirmed(text.revealQuestion, text.reveal)) && table?.reveal(),
};
for (const [id, action] of Object.entries(ACTIONS)) $(id).onclick = () => keepFocus(action);
$("new-game").onclick = () => startAnew();
$("marking").onchange = ({ target }) => {
  changeSettings({ marking: { ...settings.marking, [kind]: target.checked } });
  redraw();
};
onChoice($("sizes"), (chosen) => (location.hash = `${kind}/${chosen}`));
onChoice($("levels"), startAnew);
onChoice($("keys"), (value) => table.rules.choose(Number(value), table.selected));

onKey($("play"), (event) => {
  const { key, target } = event;
  if (!table || dealing.busy) return false;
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
  if (action) keepFocus(ACTIONS[action]);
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
  const saved = name === table?.game.name && Game.load(name, kind);
  if (saved) seat(saved);
});
