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
import { answer } from "starcage/published/answers.js";

/** @type {{title: string, games: import("./answers.js").StoredGame[]}} */
const { title, games } = JSON.parse($("book")?.textContent ?? "");
const contents = /** @type {HTMLSelectElement} */ (element("select", { id: "contents" }));
let number = 0;

/** A game is saved under its puzzle, so it is found again when the file is made anew. */
const savedName = (/** @type {number} */ number) => `game.published.${games[number].key}`;

const savedGame = (/** @type {number} */ number) =>
  /** @type {any} */ (Game.load(savedName(number), games[number].puzzle.kind));

function follow() {
  const wanted = Number(location.hash.slice(1)) - 1;
  const last = games.findIndex(({ key }) => key === settings.published);
  number = games[wanted] ? wanted : Math.max(last, 0);
  const { key, puzzle, solutions } = games[number];
  changeSettings({ published: key });
  view.leave();
  const start = { puzzle, solution: solutions[0], unique: solutions.length === 1 };
  view.seat(savedGame(number) ?? Game.start(savedName(number), start));
  redraw();
}

function redraw() {
  const captions = games.map(({ name, level, puzzle }, place) => {
    const tick = savedGame(place)?.state === "won" ? " ✓" : "";
    const levelName = Object.hasOwn(text.levels, level) ? text.levels[level] : level;
    const caption = [name || puzzleName(puzzle), levelName].filter(Boolean).join(" · ");
    return `${place + 1}. ${caption}${tick}`;
  });
  contents.replaceChildren(...captions.map((caption) => new Option(caption)));
  contents.selectedIndex = number;
  contents.ariaLabel = text.views;
  write($("new-game"), text.restart);
  showTitle(games[number].name || puzzleName(games[number].puzzle), title || undefined);
}

answerLocally((/** @type {string} */ route, /** @type {any} */ question) =>
  answer(games[number], route, question),
);
$("play")?.removeAttribute("hidden");
$("play")?.prepend(element("div", { class: "bar" }, contents));
document.querySelector("header")?.prepend(element("span", { class: "book-title" }, title || "starcage"));
$("new-game")?.addEventListener("click", view.restart);
contents.onchange = () => (location.hash = String(contents.selectedIndex + 1));
contents.onfocus = redraw;
addEventListener("hashchange", follow);
startFrame(() => {
  view.translate();
  redraw();
});
follow();
