// @ts-check
// Starts a published file, and shows the puzzle that the address numbers: `#1` is the first.

import { answerLocally } from "starcage/api.js";
import { $, element, write } from "starcage/dom.js";
import { showTitle, startFrame } from "starcage/frame.js";
import { text } from "starcage/language.js";
import { puzzleName } from "starcage/naming.js";
import { Game } from "starcage/play/game.js";
import * as view from "starcage/play/view.js";
import { changeSettings, settings } from "starcage/settings.js";
import { onSavedElsewhere } from "starcage/storage.js";
import { answer } from "starcage/published/answers.js";

/** @type {{title: string, language: string | null, games: import("./answers.js").StoredGame[]}} */
const { title, language, games } = JSON.parse($("book")?.textContent ?? "");
const contents = /** @type {HTMLSelectElement} */ (element("select", { id: "contents" }));
const next = element("button", { id: "next-puzzle", class: "primary" });
let number = 0;

/** A game is saved under its puzzle, so it is found again when the file is made anew. */
const savedName = (/** @type {number} */ number) => `game.published.${games[number].key}`;

const savedGame = (/** @type {number} */ number) =>
  /** @type {any} */ (Game.load(savedName(number), games[number].puzzle.kind));

function follow() {
  const wanted = Number(location.hash.slice(1)) - 1;
  const last = games.findIndex(({ key }) => key === settings.published);
  number = games[wanted] ? wanted : Math.max(last, 0);
  // Without a number, Back would lead to the puzzle that was played last.
  history.replaceState(null, "", `#${number + 1}`);
  const { key, puzzle, solutions } = games[number];
  changeSettings({ published: key });
  view.leave();
  const start = { puzzle, solution: solutions[0], unique: solutions.length === 1 };
  view.seat(savedGame(number) ?? Game.start(savedName(number), start));
}

function redraw() {
  const isWon = games.map((_, place) => savedGame(place)?.state === "won");
  const captions = games.map(({ name, level, puzzle }, place) => {
    const tick = isWon[place] ? " ✓" : "";
    const levelName = Object.hasOwn(text.levels, level) ? text.levels[level] : level;
    const caption = [name || puzzleName(puzzle), levelName].filter(Boolean).join(" · ");
    return `${place + 1}. ${caption}${tick}`;
  });
  contents.replaceChildren(...captions.map((caption) => new Option(caption)));
  contents.selectedIndex = number;
  contents.ariaLabel = text.views;
  const unsolved = [...games.keys()].filter((place) => !isWon[place] && place !== number);
  const following = unsolved.find((place) => place > number) ?? unsolved.at(0);
  write(next, following !== undefined && text.nextPuzzle);
  next.onclick = () => {
    location.hash = String(Number(following) + 1);
    view.focusBoard();
  };
  write($("new-game"), text.restart);
  showTitle(games[number].name || puzzleName(games[number].puzzle), title || undefined);
}

answerLocally((/** @type {string} */ route, /** @type {any} */ question) =>
  answer(games[number], route, question),
);
$("play")?.removeAttribute("hidden");
$("play")?.prepend(element("div", { class: "bar" }, contents));
document.querySelector("header")?.prepend(element("span", { class: "book-title" }, title || "starcage"));
$("ending")?.append(next);
$("new-game")?.addEventListener("click", view.restart);
contents.onchange = () => (location.hash = String(contents.selectedIndex + 1));
view.onGame(redraw);
onSavedElsewhere(redraw);
addEventListener("popstate", follow);
startFrame(() => {
  view.translate();
  redraw();
}, language);
follow();
