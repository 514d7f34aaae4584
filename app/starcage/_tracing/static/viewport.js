// @ts-check
// Which part of the tree is in sight, and how the pointer moves that and chooses nodes.

import { LEGIBLE, Painter, RULER } from "trace/painting.js";

const MARGIN = 24;
/** The most room that a column or a level gets. */
const ROOMY = 44;
/** What they get when the view closes in on a node. */
const CLOSE = 18;
/** A pointer that moves further is dragging. */
const TREMBLE = 5;

/** @type {(value: number, low: number, high: number) => number} */
const clamped = (value, low, high) => Math.max(low, Math.min(value, high));

export class Viewport {
  /**
   * @param {import("trace/tree.js").Tree} tree
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLCanvasElement} overview
   * @param {string} cutOffLabel
   * @param {(node: number) => void} choose
   */
  constructor(tree, canvas, overview, cutOffLabel, choose) {
    this.tree = tree;
    this.canvas = canvas;
    this.overview = overview;
    this.cutOffLabel = cutOffLabel;
    this.choose = choose;
    this.chosen = 0;
    this.isDue = false;
    /** The room for a column and for a level. Either gets more if all of them still fit. */
    this.scale = 0;
    /** @type {import("trace/painting.js").Frame} */
    this.frame = { width: 0, height: 0, x: 0, y: 0, across: 0, down: 1 };
    this.fit();
    new ResizeObserver(() => this.#settle()).observe(canvas);
    this.#listenToTree();
    this.#listenToOverview();
  }

  fit() {
    this.scale = 0;
    this.#settle();
  }

  /**
   * What is at the given point stays there: by default, the chosen node.
   * @param {number} factor
   * @param {{x: number, y: number}} [point]
   */
  zoom(factor, point) {
    const { frame } = this;
    const node = this.#point(this.chosen);
    const { x, y } = point ?? (this.#isInSight(node) ? node : this.#middle());
    const [column, level] = [(x - frame.x) / frame.across, (y - frame.y) / frame.down];
    this.scale *= factor;
    this.#settle();
    frame.x = x - column * frame.across;
    frame.y = y - level * frame.down;
    this.#settle();
  }

  /**
   * Marks the node, and brings it into sight, near enough to be told from its neighbours.
   * @param {number} node
   * @param {boolean} closely
   */
  show(node, closely) {
    this.chosen = node;
    if (closely && this.scale < LEGIBLE) this.zoom(CLOSE / this.scale);
    const [point, middle] = [this.#point(node), this.#middle()];
    if (!this.#isInSight({ ...middle, x: point.x })) this.frame.x += middle.x - point.x;
    if (!this.#isInSight({ ...middle, y: point.y })) this.frame.y += middle.y - point.y;
    this.#settle();
  }

  /** @param {number} node */
  #point(node) {
    const { frame, tree } = this;
    return {
      x: frame.x + tree.columns[node] * frame.across,
      y: frame.y + tree.levels[node] * frame.down,
    };
  }

  #middle() {
    return { x: (RULER + this.frame.width) / 2, y: this.frame.height / 2 };
  }

  /** @param {{x: number, y: number}} point */
  #isInSight({ x, y }) {
    return x > RULER + 8 && x < this.frame.width - 8 && y > 8 && y < this.frame.height - 8;
  }

  /** Keeps the tree on the canvas, and asks for a new picture. */
  #settle() {
    const { frame, tree, canvas } = this;
    frame.width = canvas.clientWidth;
    frame.height = canvas.clientHeight;
    const [left, right, bottom] = [RULER + MARGIN, frame.width - MARGIN, frame.height - 2 * MARGIN];
    const [last, depth] = [tree.tops.length - 1, tree.depth];
    const across = Math.min(ROOMY, (right - left) / Math.max(1, last));
    const down = Math.min(ROOMY, (bottom - MARGIN) / Math.max(1, depth));
    this.scale = clamped(this.scale, Math.min(across, down), ROOMY);
    frame.across = Math.max(across, this.scale);
    frame.down = Math.max(down, this.scale);
    frame.x = Math.min(left, Math.max(frame.x, right - last * frame.across));
    frame.y = Math.min(MARGIN, Math.max(frame.y, bottom - depth * frame.down));
    if (!this.isDue) requestAnimationFrame(() => this.#paint());
    this.isDue = true;
  }

  #overviewFrame() {
    const { clientWidth: width, clientHeight: height } = this.overview;
    const across = (width - 16) / this.tree.tops.length;
    const down = (height - 16) / (this.tree.depth + 1);
    return { width, height, across, down, x: 8 + across / 2, y: 8 + down / 2 };
  }

  #paint() {
    const { frame, tree } = this;
    this.isDue = false;
    const near = new Painter(this.canvas, tree, frame);
    const far = new Painter(this.overview, tree, this.#overviewFrame());
    near.paint(this.chosen);
    far.paint(this.chosen);
    if (tree.about.isCutOff) {
      near.cutOff(this.cutOffLabel);
      far.cutOff("");
    }
    near.ruler();
    far.window((RULER - frame.x) / frame.across, (frame.width - frame.x) / frame.across);
  }

  /**
   * The nearest node, if one is near. Where they crowd, solutions come first.
   * @param {number} x
   * @param {number} y
   */
  #pick(x, y) {
    const { frame, tree } = this;
    let [best, least] = [-1, MARGIN];
    const first = tree.top(Math.floor((x - least - frame.x) / frame.across));
    const end = tree.top(Math.ceil((x + least - frame.x) / frame.across) + 1);
    for (let node = first; node < end; node++) {
      const point = this.#point(node);
      const lead = frame.across < LEGIBLE && tree.solutionNumbers.has(node) ? 6 : 0;
      const distance = Math.hypot(point.x - x, point.y - y) - lead;
      if (distance < least) [best, least] = [node, distance];
    }
    if (best >= 0) this.choose(best);
  }

  #listenToTree() {
    const { canvas, frame } = this;
    /** @type {Map<number, {x: number, y: number}>} Those that are down. */
    const pointers = new Map();
    let travelled = 0;
    /** @param {MouseEvent} event */
    const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

    canvas.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pointOf(event));
      travelled = pointers.size > 1 ? Infinity : 0;
    });
    canvas.addEventListener("pointermove", (event) => {
      const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
      if (!before) return;
      const other = [...pointers.values()].find((point) => point !== before);
      pointers.set(event.pointerId, now);
      travelled += Math.hypot(now.x - before.x, now.y - before.y);
      if (other) {
        const [from, to] = [before, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y));
        return this.zoom((to + 1) / (from + 1), other);
      }
      frame.x += now.x - before.x;
      frame.y += now.y - before.y;
      this.#settle();
    });
    canvas.addEventListener("pointerup", (event) => {
      const wasDown = pointers.delete(event.pointerId);
      if (wasDown && travelled < TREMBLE) this.#pick(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      frame.x -= event.deltaX;
      this.zoom(Math.exp(-clamped(event.deltaY, -200, 200) / 250), pointOf(event));
    });
  }

  #listenToOverview() {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.buttons !== 1) return;
      const { frame } = this;
      const { x, across } = this.#overviewFrame();
      // With all of the tree in sight there would be nothing to move.
      if (frame.across < Math.min(LEGIBLE, 2 * across)) this.zoom(LEGIBLE / this.scale);
      frame.x = this.#middle().x - ((event.offsetX - x) / across) * frame.across;
      this.overview.setPointerCapture(event.pointerId);
      this.#settle();
    };
    this.overview.addEventListener("pointerdown", follow);
    this.overview.addEventListener("pointermove", follow);
  }
}
