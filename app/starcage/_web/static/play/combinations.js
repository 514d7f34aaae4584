// The ways to fill each cage, which the server lists once for a game.

import { ask } from "starcage/api.js";
import { $, element, write } from "starcage/dom.js";
import { text } from "starcage/language.js";
import { digitName } from "starcage/naming.js";

const lists = new WeakMap();

/** For each cage's label: its `combinations`, and whether that list is `complete`. */
function cagesOf(game) {
  if (!lists.has(game)) {
    const asked = ask("combinations", { puzzle: game.puzzle.text });
    lists.set(
      game,
      asked.then(({ cages }) => cages),
    );
    lists.get(game).catch(() => lists.delete(game));
  }
  return lists.get(game);
}

/** The digits that a combination still has to place, or null if it lacks one of the entries. */
function remainder(play, cell, combination) {
  const rest = [...combination];
  for (const value of play.grid.groupOf(cell).map((member) => play.trustedValue(member))) {
    if (value === null) continue;
    if (!rest.includes(value)) return null;
    rest.splice(rest.indexOf(value), 1);
  }
  return rest;
}

/** A function from a cell to the digits that its cage can still use. */
export async function usableDigits(play) {
  const cages = await cagesOf(play.game);
  return (cell) => {
    const { combinations, complete } = cages[play.grid.labels[cell]];
    const usable = combinations.flatMap((combination) => remainder(play, cell, combination) ?? []);
    return play.digits.filter((digit) => !complete || usable.includes(digit));
  };
}

export async function showCombinations(play, cell) {
  const label = play.grid.labels[cell];
  const clue = play.game.puzzle.clues[label];
  $("cage-title").textContent = text.cageOf({ clue, cells: play.grid.groupOf(cell).length });
  const cages = await cagesOf(play.game).catch(() => null);
  if (play.table.rules !== play || play.table.selected !== cell) return;
  const { combinations, complete } = cages?.[label] ?? { combinations: [], complete: false };
  const items = combinations.map((combination) => {
    const fits = remainder(play, cell, combination) !== null;
    return element("li", {}, element(fits ? "span" : "s", {}, combination.map(digitName).join(" ")));
  });
  $("combinations").replaceChildren(...items);
  write($("combinations-cut"), !complete && text.listCut);
}
