// Shows a table: the board, the score, the keys and the messages.

import { $, present, showChoices, showFailure, write } from "starcage/dom.js";
import { text } from "starcage/language.js";
import { faultNames, heading, ruleNames, variantNames } from "starcage/naming.js";
import { howToPlay } from "starcage/play/instructions.js";

const KEYS_IN_A_ROW = 6; // As many as a finger can tell apart on the narrowest phone.

export function showTable(table, board, ruleList) {
  const { game, rules } = table;
  const { kind } = game.puzzle;
  const conflicts = game.isOpen ? rules.conflicts : [];
  ruleList.show(game.puzzle, table.selected);
  showBoard(table, board, conflicts, ruleList);
  showMessages(table, conflicts);
  showHint(table, board);
  showClock(game);
  $("game-name").textContent = heading(game.puzzle);
  write($("game-variant"), variantNames(game.puzzle).join(" · "));
  $("score").textContent = rules.score;
  showChoices($("keys"), rules.keys);
  const rows = Math.ceil(rules.keys.length / KEYS_IN_A_ROW);
  $("keys").style.setProperty("--count", Math.ceil(rules.keys.length / rows));
  $("keys").classList.toggle("long", rules.keys.some(([, caption]) => caption.length > 2));
  $("keys").classList.toggle("noting", Boolean(rules.noting));
  for (const key of $("keys").children) {
    key.ariaLabel = kind === "stardoku" ? [text.cross, text.star][key.value] : null;
  }
  $("notes").ariaPressed = Boolean(rules.noting);
  $("notes").hidden = $("fill-notes").hidden = !rules.fillNotes;
  $("rules-text").textContent = howToPlay(game.puzzle);
  const longNotes = rules.digits?.some((digit) => digit > 9) ? ` ${text.longNotes}` : "";
  $("keys-text").textContent = text.keysFor[kind] + longNotes;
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

function showBoard(table, board, conflicts, ruleList) {
  const { game, rules, hint, walkthrough, violations, selected } = table;
  const { grid } = game;
  const cellsAt = (places = []) => new Set(places.map((place) => grid.at(place)));
  const broken = cellsAt(violations?.flatMap(({ cells }) => cells));
  const inConflict = new Set(conflicts.flatMap(({ cells }) => cells));
  const [clash, mistaken] = [hint?.clash, hint?.mistakes].map(cellsAt);
  const hinted = walkthrough?.looks(grid);
  const isStardoku = game.puzzle.kind === "stardoku";

  const look = (cell) => {
    const { value, notes } = game.cells[cell];
    if (!game.isOpen) return { value: isStardoku ? value || null : value };
    const marks = rules.marks(cell, selected);
    marks.wrong ||= mistaken.has(cell);
    marks.conflict ||= inConflict.has(cell) || broken.has(cell);
    const unfinished = rules.typing?.unfinished;
    if (unfinished?.cell === cell)
      return { value: unfinished.typed, marks: { ...marks, faded: true } };
    if (!hinted) return { value, notes, marks };
    const { placed, removed, isSupposed, isAssumed, isLit } = hinted(cell);
    const offered = value === null ? (placed ?? (isStardoku && removed.length ? 0 : null)) : null;
    const struck = notes.filter((note) => removed.includes(note));
    Object.assign(marks, {
      near: false,
      kin: false,
      lit: isLit || clash.has(cell),
      offered: offered !== null && !isSupposed && !isAssumed,
      supposed: isSupposed && (offered !== null || struck.length > 0),
      assumed: isAssumed,
    });
    return { value: value ?? offered, notes, struck, marks };
  };
  const namesGroup = [...conflicts, ...(violations ?? [])].some(({ rule }) =>
    ["region", "cage"].includes(rule),
  );
  board.show(game.puzzle);
  board.selected = selected;
  board.paint(ruleList.withMarks(look), namesGroup || (isStardoku && hint !== null));
  board.root.classList.toggle("finished", !game.isOpen);
}

function showMessages({ game, hint, violations, errand, redraw }, conflicts) {
  const placed = conflicts.map((conflict) => ({
    ...conflict,
    cells: conflict.cells.map((cell) => game.grid.places[cell]),
  }));
  const trouble = placed.length
    ? text.inConflict({ rules: faultNames(game.puzzle, placed) })
    : violations?.length
      ? text.fullButBreaking({ rules: ruleNames(game.puzzle, violations) })
      : violations && text.fullButWrong;
  if (errand.failure) present($("game-trouble"), true);
  showFailure($("game-trouble"), errand, redraw, errand.failure?.message ?? (!hint && trouble));
  write($("game-wait"), errand.busy && text.thinking);
  write($("several"), !game.unique && game.isOpen && text.severalSolutions);
  $("ending").hidden = game.isOpen;
  write($("ending-title"), text.endings[game.state]);
  const tally = [text.mistakeCount({ number: game.mistakes }), text.hintCount({ number: game.hints })];
  write(
    $("ending-text"),
    game.state === "won" && tally.slice(game.puzzle.stars ? 1 : 0).join(" · "),
  );
}

function showHint({ hint, walkthrough }, board) {
  const appears = hint && $("advice").hidden;
  present($("advice"), hint !== null, board.root);
  if (!hint) return;
  const { number, pages, isAtEnd } = walkthrough;
  const title = pages[1] ? text.hintPage({ number: number + 1, total: pages.length }) : text.hint;
  write($("advice-title"), title);
  write($("advice-apply"), hint.step ? text.applyHint : hint.mistakes.length && text.eraseMistakes);
  $("advice-apply").classList.toggle("primary", isAtEnd);
  $("advice-on").classList.toggle("primary", !isAtEnd);
  $("advice-back").hidden = $("advice-on").hidden = !pages[1];
  $("advice-back").ariaDisabled = !number;
  $("advice-on").ariaDisabled = isAtEnd;
  walkthrough.show($("advice-text"));
  if (appears) $(pages[1] ? "advice-on" : "advice-text").focus({ preventScroll: true });
}
