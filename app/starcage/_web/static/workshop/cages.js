// Drawing a Calcudoku's cages, and typing their clues.

import { $, onChoice, showChoices } from "../dom.js";
import { Grid, UNDRAWN, digitsOf } from "../grid.js";
import { freeLabels, relabelled } from "./draft.js";

const SIGNS = { "+": "+", "-": "−", "*": "×", x: "×", "/": "÷", ":": "÷", "%": "mod" };
const printed = (clue) => clue.replace(/[-*x/:%]/gi, (sign) => SIGNS[sign.toLowerCase()]);

export class CageTools {
  #stroke = null;
  #typing = null;

  /** `desk` has the `draft`, the `board`, and `edit(draft, merge)`. */
  constructor(desk) {
    this.desk = desk;
    showChoices(
      $("operators"),
      [..."+−×÷", "mod", ..."^|?"].map((sign) => [sign, sign]),
    );
    onChoice($("operators"), (sign) => this.#setOperator(sign));
    $("clue").oninput = ({ target }) => this.#setClue(printed(target.value.trim()));
    $("clue").onfocus = ({ target }) => target.value === "?" && target.select();
    $("clue").onkeydown = ({ key }) => {
      if (key === "Enter") desk.board.select(desk.board.selected);
    };
    $("uncage").onclick = () => this.key("Delete", desk.board.selected);
  }

  show() {
    if (document.activeElement !== $("clue")) $("clue").value = this.#clue;
  }

  press(cell, { shiftKey }) {
    this.#stroke = { before: this.desk.draft, cells: [cell] };
    if (shiftKey) this.extend(this.desk.board.selected, cell);
  }

  /** The cells of a stroke become a new cage. */
  drag(cell) {
    const { before, cells } = this.#stroke;
    cells.push(cell);
    this.desk.edit(withCage(before, cells, freeLabels(before)[0]), this.#stroke);
  }

  /** Shift and an arrow or a click: the cage of one cell takes in another. */
  extend(from, to) {
    const { draft, board } = this.desk;
    const label = board.grid.labels[from] || freeLabels(draft)[0];
    this.desk.edit(withCage(draft, [from, to], label));
  }

  key(key, cell) {
    // The first digit replaces the clue; more digits add to it, until an operator ends it.
    const isTyping = this.#typing && /^−?\d*$/.test(this.#clue);
    const hasFigures = isTyping && /\d/.test(this.#clue);
    if (/^\d$/.test(key)) this.#setClue((isTyping ? this.#clue : "") + key);
    else if (key === "-" && !hasFigures && digitsOf(this.desk.draft)[0] < 0) this.#setClue("−");
    else if (/^([+−×÷^|?]|mod)$/.test(printed(key))) this.#setOperator(printed(key));
    else if (key === "Backspace") this.#setClue(this.#clue.replace(/mod$|.$/, ""));
    else if (key === "Delete") this.desk.edit(withCage(this.desk.draft, [cell], UNDRAWN));
    else return false;
    return true;
  }

  /** The selection has moved, so the next digit starts a new clue. */
  leave() {
    this.#typing = null;
  }

  get #clue() {
    const { draft, board } = this.desk;
    return draft.clues[board.grid.labels[board.selected]] ?? "";
  }

  #setOperator(sign) {
    const target = this.#clue.replace(/(?!^−)\D/g, "");
    if (sign === "?") this.#setClue(sign);
    else if (/\d/.test(target)) this.#setClue(target + sign);
    else if (sign === "−" && digitsOf(this.desk.draft)[0] < 0) this.#setClue(sign);
  }

  #setClue(clue) {
    const { draft, board } = this.desk;
    const cell = board.selected;
    if (!clue && !board.grid.labels[cell]) return;
    const label = board.grid.labels[cell] || freeLabels(draft)[0];
    this.#typing ??= {};
    this.desk.edit(
      { ...relabelled(draft, [cell], label), clues: { ...draft.clues, [label]: clue } },
      this.#typing,
    );
  }
}

/** The draft with these cells under this label. A cage that is cut in two becomes two cages. */
function withCage(draft, cells, label) {
  const before = new Grid(draft.grid);
  let after = relabelled(draft, cells, label);
  for (const [other, members] of before.groups) {
    const rest = members.filter((cell) => !cells.includes(cell));
    if (other === label || rest.length === members.length) continue;
    for (const piece of before.pieces(rest).slice(1)) {
      after = relabelled(
        after,
        piece,
        freeLabels(after).find((free) => !before.groups.has(free)),
      );
    }
  }
  const labels = after.grid.flat().filter(Boolean);
  return {
    ...after,
    clues: Object.fromEntries(
      labels.map((one) => [one, before.groups.has(one) ? draft.clues[one] : ""]),
    ),
  };
}
