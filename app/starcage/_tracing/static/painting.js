// @ts-check
// Paints a part of the tree: node by node where there is room, and else by how dense they are.

import { NONE } from "trace/tree.js";

/** @typedef {import("trace/tree.js").Tree} Tree */
/**
 * @typedef {object} Frame Lengths are in CSS pixels.
 * @property {number} width Of the canvas.
 * @property {number} height
 * @property {number} x Of column 0.
 * @property {number} y Of level 0.
 * @property {number} across From one column to the next.
 * @property {number} down From one level to the next.
 */

/** The room that a column needs for its nodes to be told apart. */
export const LEGIBLE = 5;
export const RULER = 28;

const style = getComputedStyle(document.documentElement);
/** @param {string} name */
const colour = (name) => style.getPropertyValue(`--${name}`);

export class Painter {
  /**
   * Clears the canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {Tree} tree
   * @param {Frame} frame
   */
  constructor(canvas, tree, frame) {
    canvas.width = frame.width * devicePixelRatio;
    canvas.height = frame.height * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = "11px system-ui, sans-serif";
    this.pen.textBaseline = "middle";
    this.tree = tree;
    this.frame = frame;
    this.radius = Math.max(1.5, Math.min(7, 0.3 * frame.across, 0.33 * frame.down));
    // The nodes in sight.
    this.first = tree.top(Math.floor(-frame.x / frame.across));
    this.end = tree.top(Math.ceil((frame.width - frame.x) / frame.across) + 1);
  }

  /** @param {number} node */
  x(node) {
    return this.frame.x + this.tree.columns[node] * this.frame.across;
  }

  /** @param {number} node */
  y(node) {
    return this.frame.y + this.tree.levels[node] * this.frame.down;
  }

  /** @param {number} chosen */
  paint(chosen) {
    const { tree, pen } = this;
    if (this.frame.across >= LEGIBLE) {
      this.#edges();
      this.#path(chosen);
      for (let node = this.first; node < this.end; node++) this.#node(node);
    } else {
      this.#density();
    }
    this.#landmarks(tree.restarts, (x) => this.#polygon("restart", x, 0, [-3, 0, 3, 0, 0, 6]));
    // A few solutions stand out, and a crowd of them must not hide the tree.
    const r = Math.max(tree.solutions.length > 50 ? 2.5 : 6, 1.4 * this.radius);
    const diamond = [-r, 0, 0, -r, r, 0, 0, r];
    this.#landmarks(tree.solutions, (x, y) => this.#polygon("solution", x, y, diamond));
    pen.strokeStyle = colour("ink");
    pen.lineWidth = 2;
    pen.beginPath();
    pen.arc(this.x(chosen), this.y(chosen), Math.max(7, this.radius + 5), 0, 2 * Math.PI);
    pen.stroke();
  }

  /** @param {string} label */
  cutOff(label) {
    const { pen, frame } = this;
    const x = this.x(this.tree.size - 1) + Math.max(3, frame.across / 2);
    pen.strokeStyle = pen.fillStyle = colour("failure");
    pen.lineWidth = 2;
    pen.setLineDash([5, 4]);
    pen.stroke(new Path2D(`M${x},0V${frame.height}`));
    pen.setLineDash([]);
    pen.save();
    pen.translate(x + 9, 6);
    pen.rotate(Math.PI / 2);
    pen.fillText(label, 0, 0);
    pen.restore();
  }

  /** Numbers the levels. */
  ruler() {
    const { pen, frame } = this;
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((n) => n * frame.down >= 18) ?? 500;
    pen.fillStyle = "#f3f5f8";
    pen.fillRect(0, 0, RULER, frame.height);
    pen.fillStyle = colour("muted");
    pen.textAlign = "right";
    for (let level = 0; level <= this.tree.depth; level += every) {
      pen.fillText(String(level), RULER - 4, frame.y + level * frame.down);
    }
  }

  /**
   * Frames these columns, and dims the rest.
   * @param {number} from
   * @param {number} to
   */
  window(from, to) {
    const { pen, frame } = this;
    const left = Math.max(0, frame.x + from * frame.across - 1);
    const right = Math.min(frame.width, frame.x + to * frame.across + 1);
    pen.fillStyle = "#1d243012";
    pen.fillRect(0, 0, left, frame.height);
    pen.fillRect(right, 0, frame.width, frame.height);
    pen.strokeStyle = colour("ink");
    pen.lineWidth = 1;
    pen.strokeRect(left, 0, right - left, frame.height);
  }

  #edges() {
    const { tree, pen, frame } = this;
    /** @param {number} node */
    const from = (node) => {
      const [x, y, fork] = [this.x(node), this.y(node), this.y(node) + frame.down / 2];
      if (tree.sequels[node] !== NONE) this.#line(x, y, this.x(tree.sequels[node]), y);
      if (tree.lastGuesses[node] === NONE) return;
      this.#line(x, y, x, fork);
      this.#line(x, fork, this.x(tree.lastGuesses[node]), fork);
    };
    pen.beginPath();
    // Only the ancestors of the last node out of sight have edges that come into it.
    for (let node = this.first - 1; node !== NONE; node = tree.above[node]) from(node);
    for (let node = this.first; node < this.end; node++) {
      from(node);
      const [x, y] = [this.x(node), this.y(node)];
      if (tree.origin(node) === "guess") this.#line(x, y - frame.down / 2, x, y);
    }
    pen.strokeStyle = colour("line");
    pen.lineWidth = 1;
    pen.stroke();
  }

  /** @param {number} chosen */
  #path(chosen) {
    const { tree, pen, frame } = this;
    pen.beginPath();
    for (let node = chosen; node > 0 && node >= this.first; node = tree.parents[node]) {
      const parent = tree.parents[node];
      if (parent >= this.end) continue;
      const fork = this.y(parent) + (tree.origin(node) === "guess" ? frame.down / 2 : 0);
      this.#line(this.x(parent), this.y(parent), this.x(parent), fork);
      this.#line(this.x(parent), fork, this.x(node), fork);
      this.#line(this.x(node), fork, this.x(node), this.y(node));
    }
    pen.strokeStyle = colour("ink");
    pen.lineWidth = Math.min(2, this.radius / 2);
    pen.stroke();
  }

  /** @type {(x: number, y: number, toX: number, toY: number) => void} */
  #line(x, y, toX, toY) {
    // An edge can be millions of pixels long, which a canvas draws badly.
    this.pen.moveTo(Math.min(Math.max(x, -9), this.frame.width + 9), y);
    this.pen.lineTo(Math.min(Math.max(toX, -9), this.frame.width + 9), toY);
  }

  /** @param {number} node */
  #node(node) {
    const { tree, pen, radius } = this;
    const [x, y] = [this.x(node), this.y(node)];
    if (y < -radius || y > this.frame.height + radius || tree.solutionNumbers.has(node)) return;
    if (tree.failures[node]) {
      pen.fillStyle = colour("failure");
      return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    const origin = tree.origin(node);
    pen.beginPath();
    pen.arc(x, y, origin === "guess" ? radius : 0.85 * radius, 0, 2 * Math.PI);
    pen.fillStyle = origin === "guess" ? colour("guess") : "white";
    pen.fill();
    if (origin === "guess") return;
    pen.strokeStyle = colour(origin === "restart" ? "restart" : "forced");
    pen.lineWidth = Math.max(1, radius / 3);
    pen.stroke();
  }

  /** A patch is darker the more nodes it has, and redder the more of them failed. */
  #density() {
    const { tree, pen, frame } = this;
    const wide = Math.max(2, frame.across);
    const levelsInOne = Math.ceil(1.5 / frame.down);
    const columns = Math.ceil(frame.width / wide);
    const rows = Math.floor(tree.depth / levelsInOne) + 1;
    const [nodes, failed] = [new Uint32Array(columns * rows), new Uint32Array(columns * rows)];
    for (let node = this.first; node < this.end; node++) {
      const column = Math.floor(this.x(node) / wide);
      if (column < 0 || column >= columns) continue;
      const patch = Math.floor(tree.levels[node] / levelsInOne) * columns + column;
      nodes[patch]++;
      if (tree.failures[node]) failed[patch]++;
    }
    const fullest = Math.log(1 + nodes.reduce((most, count) => Math.max(most, count), 1));
    const image = new ImageData(columns, rows);
    nodes.forEach((count, patch) => {
      if (!count) return;
      const red = failed[patch] / count;
      const opacity = 50 + (205 * Math.log(1 + count)) / fullest;
      image.data.set([31 + 190 * red, 95 - 65 * red, 191 - 161 * red, opacity], 4 * patch);
    });
    const patches = new OffscreenCanvas(columns, rows);
    patches.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    const height = rows * levelsInOne * frame.down;
    pen.drawImage(patches, 0, frame.y - frame.down / 2, columns * wide, height);
  }

  /**
   * Marks that show at any scale. Of those that would hide each other, only the first is drawn.
   * @param {number[]} nodes
   * @param {(x: number, y: number) => void} mark
   */
  #landmarks(nodes, mark) {
    let taken = -Infinity;
    for (const node of nodes) {
      if (node < this.first || node >= this.end || this.x(node) < taken + 2) continue;
      mark((taken = this.x(node)), this.y(node));
    }
  }

  /** @type {(name: string, x: number, y: number, corners: number[]) => void} */
  #polygon(name, x, y, corners) {
    this.pen.fillStyle = colour(name);
    this.pen.fill(new Path2D(`M${corners.map((n, at) => n + (at % 2 ? y : x)).join(" ")}Z`));
  }
}
