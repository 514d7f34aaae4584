// Shows a table: the board, the score, the keys and the messages.

import { $, present, showChoices, write } from "../dom.js";
import { text } from "../language.js";
import { puzzleName, ruleNames } from "../naming.js";

export function showTable(table, board) {
  const { game, rules } = table;
  const { kind } = game.puzzle;
  const conflicts = game.isOpen ? (rules.conflicts ?? []) : [];
  showBoard(table, board, conflicts);
  showMessages(table, conflicts);
  showClock(game);
  $("game-name").textContent = puzzleName(game.puzzle);
  $("score").textContent = rules.score;
  showChoices($("keys"), rules.keys);
  $("keys").style.setProperty(
    "--count",
    rules.keys.length > 10 ? Math.min(Math.ceil(rules.keys.length / 2), 8) : rules.keys.length,
  );
  $("keys").classList.toggle("noting", Boolean(rules.noting));
  for (const key of $("keys").children) {
    key.ariaLabel = kind === "stardoku" ? [text.cross, text.star][key.value] : null;
  }
  $("notes").ariaPressed = Boolean(rules.noting);
  $("notes").hidden = $("fill-notes").hidden = !rules.fillNotes;
  $("marking").checked = table.marking;
  // Not `disabled`: a button that has the focus would lose it.
  $("undo").ariaDisabled = !game.undo.length;
  $("redo").ariaDisabled = !game.redo.length;
  $("controls").hidden = $("reveal").hidden = !game.isOpen;
  $("cage").hidden = !rules.showAid || !game.isOpen;
  if (!$("cage").hidden) rules.showAid(table.selected);
}

export function showClock({ seconds }) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  $("clock").textContent =
    `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

function showBoard({ game, rules, hint, violations, selected }, board, conflicts) {
  const { grid } = game;
  const cellsAt = (places = []) => new Set(places.map((place) => grid.at(place)));
  const broken = cellsAt(violations.flatMap(({ cells }) => cells));
  const inConflict = new Set(conflicts.flatMap(({ cells }) => cells));
  const lit = cellsAt(hint?.step?.cells ?? hint?.clash);
  const mistaken = cellsAt(hint?.mistakes);
  const [placed, removed] = [hint?.step?.place, hint?.step?.remove].map((marks) =>
    grid.valuesByCell(marks),
  );
  const isStardoku = game.puzzle.kind === "stardoku";

  const look = (cell) => {
    const { value, notes } = game.cells[cell];
    if (!game.isOpen) return { value: isStardoku ? value || null : value };
    const marks = rules.marks(cell, selected);
    const offered =
      value === null ? (placed[cell][0] ?? (isStardoku && removed[cell].length ? 0 : null)) : null;
    marks.wrong ||= mistaken.has(cell);
    marks.conflict ||= inConflict.has(cell) || broken.has(cell);
    Object.assign(
      marks,
      { lit: lit.has(cell), offered: offered !== null },
      hint && { near: false, kin: false },
    );
    return {
      value: value ?? offered,
      notes,
      struck: notes.filter((note) => removed[cell].includes(note)),
      marks,
    };
  };
  board.show(game.puzzle);
  board.selected = selected;
  board.paint(look, isStardoku && hint !== null);
  board.root.classList.toggle("finished", !game.isOpen);
}

function showMessages({ game, hint, violations, errand, failure }, conflicts) {
  const placed = conflicts.map(({ rule, cells }) => ({
    rule,
    cells: cells.map((cell) => game.grid.places[cell]),
  }));
  const broken = placed.length ? placed : violations;
  const trouble =
    broken.length &&
    (placed.length ? text.inConflict : text.fullButWrong)(ruleNames(game.puzzle, broken));
  write($("game-trouble"), failure || trouble);
  write($("game-wait"), errand.busy && text.thinking);
  write($("several"), !game.unique && game.isOpen && text.severalSolutions);
  present($("advice"), hint !== null);
  write($("advice-text"), hint?.text);
  write(
    $("advice-apply"),
    hint?.step ? text.applyHint : hint?.mistakes.length && text.eraseMistakes,
  );
  $("ending").hidden = game.isOpen;
  write($("ending-title"), text.endings[game.state]);
  const tally = [text.mistakeCount(game.mistakes), text.hintCount(game.hints)];
  write(
    $("ending-text"),
    game.state === "won" && tally.slice(game.puzzle.stars ? 1 : 0).join(" · "),
  );
}
