// A board on the page: labelled cells, the selection, arrow keys and dragging.

import { element } from "starcage/dom.js";
import { BLOCKED, Grid, digitsOf } from "starcage/grid.js";
import { text } from "starcage/language.js";
import { cellName, digitName, puzzleName } from "starcage/naming.js";
import { NO_REGION, hasRegions } from "starcage/variant.js";
import { drawWalls, regionTints } from "starcage/walls.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LARGE_FROM = { calcudoku: 10, stardoku: 17 };
const TAP_SLOP = 10; // Pixels that a finger may slide, even into the next cell, in a tap.

export class Board {
  selected = 0;
  #nodes = [];
  #drawn = null;
  #dragged = null;
  #tapped = null;

  /** `on` has `select()`, and for a stroke `press(cell, event)`, `drag(cell)` and `release()`. */
  constructor(root, on) {
    this.root = root;
    this.on = on;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("pointerup", () => this.#release(true));
    root.addEventListener("pointercancel", () => this.#release(false));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    root.addEventListener("focusin", ({ target }) => {
      const cell = this.#nodes.indexOf(target);
      if (cell >= 0 && cell !== this.selected) this.select(cell);
    });
  }

  select(cell, preventScroll = false) {
    this.selected = cell;
    this.#nodes[cell].focus({ preventScroll });
    this.on.select();
  }

  /** Move the selection if the key is an arrow, and say whether it was. */
  followArrow(key) {
    if (key in ARROWS) this.select(this.grid.beside(this.selected, ARROWS[key]) ?? this.selected);
    return key in ARROWS;
  }

  /** Lay out a puzzle, unless it is there already. `grid` and `selected` then belong to it. */
  show(puzzle) {
    if (puzzle === this.#drawn) return;
    const shape = `${puzzle.kind} ${puzzle.grid.map((row) => row.length)}`;
    const grid = (this.grid = new Grid(puzzle.grid));
    this.#drawn = puzzle;
    if (shape !== this.shape) this.#build(puzzle);
    this.shape = shape;
    this.root.querySelector("svg")?.remove();
    if (puzzle.kind !== "words") this.root.append(drawWalls(puzzle));
    this.tints = hasRegions(puzzle) ? regionTints(grid) : new Map();
    this.split = splitCells(grid);
    this.second = new Grid(puzzle.second_grid ?? []);
    this.secondSplit = splitCells(this.second);
    const figures = Math.max(...digitsOf(puzzle).map((digit) => String(digit).length));
    this.root.style.setProperty("--note-columns", noteColumns(puzzle));
    this.root.style.setProperty("--figures", figures);
  }

  /**
   * Fill the cells. `look(cell)` gives any of `value`, `notes`, `struck` (notes to strike out),
   * `share` (for a heat map) and `marks`, such as `{wrong: true}`. With `named`, each region or
   * cage shows its label.
   */
  paint(look, named) {
    const puzzle = this.#drawn;
    this.root.firstChild.ariaLabel = puzzleName(puzzle);
    puzzle.properties?.forEach((property, row) => {
      this.root.firstChild.children[row].dataset.property = text.properties[property];
    });
    const given = this.grid.given(puzzle);
    this.#nodes.forEach((node, cell) => {
      const { value: entry, notes = [], struck = [], share, marks: own } = look(cell);
      const value = given.get(cell) ?? entry ?? null;
      const marks = { ...own, given: given.has(cell) };
      const label = this.grid.labels[cell];
      const group = this.grid.groupOf(cell);
      const first = group[0] === cell;
      const states = Object.keys(marks).filter((mark) => marks[mark]);
      const clue = first && puzzle.clues ? puzzle.clues[label] || "?" : "";
      const isTagged = named && cell === group.at(puzzle.clues ? -1 : 0);
      const needsTag = puzzle.kind === "words" || this.split.has(cell) || isTagged;
      const tag = needsTag && label !== NO_REGION ? label : "";
      const isSecondTagged = named && cell === this.second.groupOf(cell).at(-1);
      const second = isSecondTagged || this.secondSplit.has(cell) ? this.second.labels[cell] : "";
      if (clue) node.style.setProperty("--letter-room", this.#runFrom(cell) / clue.length);
      const spoken = [
        cellName(puzzle, this.grid, cell),
        value === null ? label && text.emptyCell : valueName(puzzle, value),
        share !== undefined && `${percent(share)}%`,
        notes.length && text.notesAre({ notes: notes.map(digitName).join(" ") }),
        ...states.map((state) => text.marks[state]),
      ];
      node.ariaLabel = spoken.filter(Boolean).join(", ");
      node.ariaSelected = cell === this.selected;
      node.tabIndex = cell === this.selected ? 0 : -1;
      node.className = ["cell", ...states, ...(label === BLOCKED ? ["blocked"] : [])].join(" ");
      node.dataset.tint = this.tints.get(label) ?? "";
      fill(node, puzzle, { clue, tag, second, value, notes, struck, share });
    });
  }

  #build({ kind }) {
    const { cells, rows, columns } = this.grid;
    const hadFocus = this.root.contains(document.activeElement);
    this.#dragged = null;
    this.#nodes = cells.map(() => element("div", { role: "gridcell", tabindex: -1 }));
    const lines = rows.map((row) =>
      element("div", { role: "row" }, ...row.map((cell) => this.#nodes[cell])),
    );
    this.root.className = `board ${kind}`;
    const side = Math.max(rows.length, columns.length);
    this.root.classList.toggle("large", side >= (LARGE_FROM[kind] ?? Infinity));
    this.root.style.setProperty("--size", columns.length);
    this.root.style.setProperty("--narrowing", columns.length / side);
    this.root.replaceChildren(element("div", { role: "grid" }, ...lines));
    if (kind !== "words") this.root.append(ruler("top", columns), ruler("side", rows));
    this.selected = 0;
    if (hadFocus) this.#nodes[0].focus();
  }

  /** How many cells of its cage lie in a row from this one: a long clue runs on over those. */
  #runFrom(cell) {
    const next = this.grid.beside(cell, [0, 1]);
    return this.grid.labels[next] === this.grid.labels[cell] ? 1 + this.#runFrom(next) : 1;
  }

  #cellAt({ clientX, clientY }) {
    return this.#nodes.indexOf(document.elementFromPoint(clientX, clientY)?.closest(".cell"));
  }

  #press(event) {
    const cell = this.#cellAt(event);
    if (!event.isPrimary) return this.#release(false); // A second finger zooms.
    if (cell < 0) return;
    if (event.button === 0) {
      this.root.setPointerCapture(event.pointerId);
      [this.#dragged, this.#tapped] = [cell, event];
      this.on.press(cell, event);
    } else if (event.button === 2) this.on.rightClick?.(cell);
    this.select(cell, true);
  }

  #drag(event) {
    const tap = this.#tapped;
    if (tap && Math.hypot(event.x - tap.x, event.y - tap.y) < TAP_SLOP) return;
    this.#tapped = null;
    const target = this.#dragged === null ? -1 : this.#cellAt(event);
    if (target < 0 || this.#drawn.kind === "words") return;
    // A quick pointer skips cells: walk to it, so that the stroke has no gaps.
    while (this.#dragged !== target) {
      const [from, to] = [this.grid.places[this.#dragged], this.grid.places[target]];
      const [down, right] = [to[0] - from[0], to[1] - from[1]];
      const step = Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)];
      this.#dragged = this.grid.beside(this.#dragged, step);
      this.on.drag(this.#dragged);
    }
  }

  #release(completed) {
    if (this.#dragged === null) return;
    this.#dragged = null;
    this.on.release(completed);
  }
}

function splitCells(grid) {
  return new Set([...grid.groups.values()].filter((g) => grid.pieces(g).length > 1).flat());
}

function valueName({ kind }, value) {
  return kind === "stardoku" ? [text.crossCell, text.starCell][value] : digitName(value);
}

// The cell is known not to be fixed, so it never shows 0 or 100.
const percent = (share) => Math.min(Math.max(Math.round(100 * share), 1), 99);

function noteColumns(puzzle) {
  const count = digitsOf(puzzle).length;
  return count <= 4 ? 2 : count <= 9 ? 3 : count <= 12 ? 4 : 6;
}

function ruler(side, rows) {
  const numbers = rows.map((_, number) => element("span", {}, number + 1));
  return element("div", { class: `ruler ${side}`, "aria-hidden": true }, ...numbers);
}

function fill(node, puzzle, content) {
  if (node.content === JSON.stringify(content)) return;
  node.content = JSON.stringify(content);
  const { clue, tag, second, value, notes, struck, share } = content;
  const parts = [];
  if (clue) parts.push(element("span", { class: "clue", title: clue }, clue));
  if (tag) parts.push(element("span", { class: "tag" }, tag));
  if (second) parts.push(element("span", { class: "tag second" }, `${second}'`));
  if (value !== null) {
    const isMark = puzzle.kind === "stardoku";
    const written = isMark ? "" : digitName(value);
    parts.push(
      element("span", { class: isMark ? ["cross", "star"][value] : "digit" }, written),
    );
  } else if (share !== undefined) {
    const spot = element("span", { class: "heat" }, percent(share));
    spot.style.setProperty("--share", share);
    parts.push(spot);
  } else if (notes.length || struck.length) {
    // Every digit has a place of its own, whether it is noted or not.
    const note = (digit) =>
      struck.includes(digit)
        ? element("s", {}, digitName(digit))
        : element("span", {}, notes.includes(digit) ? digitName(digit) : "");
    parts.push(element("span", { class: "notes" }, ...digitsOf(puzzle).map(note)));
  }
  node.replaceChildren(...parts);
}
