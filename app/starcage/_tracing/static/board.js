// @ts-check
// Writes a node's candidates on the drawing of the puzzle, and lights the cells that it is about.

/**
 * @typedef {object} Layout
 * @property {number[][]} boxes Each cell's left, top, width and height.
 * @property {number[]} unknowns For each cell, the first that always has the same value.
 * @property {number[]} printed Givens and blocked cells, which the drawing has filled in.
 * @property {string[]} symbols By rank.
 * @property {number[][] | null} star Its corners in a cell of size 1, if the values are stars.
 * @property {boolean} hasClues
 * @property {boolean} hasLetters
 */

/** @param {number} mask */
export const isSettled = (mask) => mask !== 0 && (mask & (mask - 1)) === 0;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

export class Board {
  /**
   * @param {SVGSVGElement} drawing
   * @param {Layout} layout
   */
  constructor(drawing, layout) {
    this.layout = layout;
    this.printed = new Set(layout.printed);
    // With this the style sheet fits the board on the screen, whatever is written below it.
    const [, top, , height] = layout.boxes[layout.boxes.length - 1];
    drawing.style.setProperty("--aspect", `${drawing.viewBox.baseVal.width / (top + height)}`);
    const marks = drawing.appendChild(shape("g", { id: "marks" }));
    this.cells = layout.boxes.map(() => marks.appendChild(shape("g", {})));
    /** What each cell shows, so that only those that change are drawn again. */
    this.shown = layout.boxes.map(() => "");
  }

  /**
   * @param {Uint32Array} before The candidates at the node's parent.
   * @param {Uint32Array} after
   * @param {number[]} decided
   * @param {number[]} failed
   */
  show(before, after, decided, failed) {
    const { unknowns } = this.layout;
    const decidedUnknowns = new Set(decided.map((place) => unknowns[place]));
    const failedPlaces = new Set(failed);
    this.cells.forEach((cell, place) => {
      const lights = [
        before[place] !== after[place] && !this.printed.has(place) ? "changed" : "",
        failedPlaces.has(place) ? "failed" : "",
        decidedUnknowns.has(unknowns[place]) ? "decided" : "",
      ].filter(Boolean);
      const state = `${before[place]} ${after[place]} ${lights}`;
      if (state === this.shown[place]) return;
      this.shown[place] = state;
      const entries = this.#entries(place, before[place], after[place]);
      cell.replaceChildren(...this.#lights(place, lights), ...entries);
    });
  }

  /**
   * @param {number} place
   * @param {string[]} lights
   */
  #lights(place, lights) {
    if (!lights.length) return [];
    const [x, y, width, height] = this.layout.boxes[place];
    const ground = shape("rect", { x, y, width, height, class: lights.join(" ") });
    const strongest = lights[lights.length - 1];
    if (strongest === "changed") return [ground];
    const inset = width / 14;
    const frame = shape("rect", {
      x: x + inset,
      y: y + inset,
      width: width - 2 * inset,
      height: height - 2 * inset,
      class: `${strongest} frame`,
      "stroke-width": strongest === "decided" ? width / 10 : width / 30,
    });
    return [ground, frame];
  }

  /**
   * @param {number} place
   * @param {number} before
   * @param {number} after
   */
  #entries(place, before, after) {
    if (this.printed.has(place)) return [];
    const { boxes, symbols, star, hasClues } = this.layout;
    const [left, top, width, whole] = boxes[place];
    const height = whole * (hasClues ? 0.68 : 1);
    const [x, y] = [left + width / 2, top + whole - height / 2];
    const longest = Math.max(1.6, ...symbols.map((symbol) => symbol.length));
    if (star) {
      if (!after) return [shape("text", { x, y, class: "none", "font-size": 0.8 * width }, "!")];
      if (after === 1) return [shape("circle", { cx: x, cy: y, r: width / 11, class: "empty" })];
      const points = star.map(([dx, dy]) => `${x + dx * width},${y + dy * width}`).join(" ");
      return after === 2 ? [shape("polygon", { points, class: "value" })] : [];
    }
    if (isSettled(after)) {
      const size = Math.min(0.75 * height, (0.9 * width) / longest);
      const symbol = symbols[31 - Math.clz32(after)];
      return [shape("text", { x, y, class: "value", "font-size": size }, symbol)];
    }
    // Each candidate has its own spot in the cell, clear of a cage's label on the right.
    const room = width * (hasClues ? 0.66 : 0.86);
    const columns = Math.round(Math.sqrt((1.6 * symbols.length * room) / height / longest)) || 1;
    const rows = Math.ceil(symbols.length / columns);
    const [across, down] = [room / columns, (0.86 * height) / rows];
    const size = Math.min(1.1 * down, (1.6 * across) / longest, width / 3.5);
    return symbols.flatMap((symbol, rank) => {
      if (!(((before | after) >>> rank) & 1)) return [];
      const attributes = {
        x: left + 0.07 * width + ((rank % columns) + 0.5) * across,
        y: y + (Math.floor(rank / columns) - (rows - 1) / 2) * down,
        class: (after >>> rank) & 1 ? "candidate" : "struck",
        "font-size": size,
      };
      return [shape("text", attributes, symbol)];
    });
  }
}
