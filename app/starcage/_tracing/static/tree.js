// @ts-check
// The search tree, from what page.py has stored.
//
// A node stands at its level, and in a column. A run of guesses goes straight down one column,
// and every other node starts the next. So time runs from left to right.

/** @typedef {[string, number[]]} Note A sentence, and the places that it is about. */
/**
 * @typedef {object} About
 * @property {Note[]} notes
 * @property {string[]} origins
 * @property {boolean} isCutOff
 * @property {import("trace/board.js").Layout} board
 */

export const NONE = -1;

/** @param {string} packed */
function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {Record<string, string>} stored */
export async function readTree({ about, ...columns }) {
  /** @type {Record<string, ArrayBuffer>} */
  const buffers = {};
  for (const [name, packed] of Object.entries(columns)) {
    buffers[name] = await unpacked(packed).arrayBuffer();
  }
  return new Tree(await unpacked(about).json(), buffers);
}

export class Tree {
  /**
   * @param {About} about
   * @param {Record<string, ArrayBuffer>} buffers
   */
  constructor(about, buffers) {
    this.about = about;
    this.levels = new Uint32Array(buffers.levels);
    this.origins = new Uint8Array(buffers.origins);
    this.steps = new Uint32Array(buffers.steps);
    this.failures = new Uint32Array(buffers.failures);
    this.gaps = new Uint16Array(buffers.gaps);
    this.masks = new Uint32Array(buffers.masks);
    this.size = this.levels.length;
    this.depth = this.levels.reduce((most, level) => Math.max(most, level), 0);
    this.solutions = [...new Uint32Array(buffers.solutions)];
    this.failed = [...this.levels.keys()].filter((node) => this.failures[node]);
    this.restarts = [...this.levels.keys()].filter((node) => this.origin(node) === "restart");
    this.solutionNumbers = new Map(this.solutions.map((node, index) => [node, index + 1]));

    /** Where each node's changes start. */
    this.starts = new Uint32Array(this.size + 1);
    new Uint16Array(buffers.sizes).forEach((size, node) => {
      this.starts[node + 1] = this.starts[node] + size;
    });

    const links = () => new Int32Array(this.size).fill(NONE);
    this.parents = links();
    this.earlierSiblings = links();
    this.laterSiblings = links();
    /** The last guess that hangs from a node. */
    this.lastGuesses = links();
    /** The child that goes on at the node's own level. It comes after the guesses. */
    this.sequels = links();
    /** The nearest ancestor on the level above. */
    this.above = links();
    this.columns = links();
    /** @type {number[]} The first node of each column. */
    this.tops = [];
    this.#link();
  }

  #link() {
    /** @type {number[]} By level. */
    const latest = [];
    this.levels.forEach((level, node) => {
      const isGuess = this.origin(node) === "guess";
      const parent = latest[isGuess ? level - 1 : level] ?? NONE;
      if (!isGuess || parent !== node - 1) this.tops.push(node);
      this.columns[node] = this.tops.length - 1;
      this.parents[node] = parent;
      this.above[node] = latest[level - 1] ?? NONE;
      latest[level] = node;
      if (parent === NONE) return;
      const sibling = (this.earlierSiblings[node] = this.lastGuesses[parent]);
      if (sibling !== NONE) this.laterSiblings[sibling] = node;
      (isGuess ? this.lastGuesses : this.sequels)[parent] = node;
    });
  }

  /** @param {number} node */
  origin(node) {
    return this.about.origins[this.origins[node]];
  }

  /** @param {number} node */
  firstChild(node) {
    return this.parents[node + 1] === node ? node + 1 : NONE;
  }

  /**
   * The first node of a column, also of one past either end.
   * @param {number} column
   */
  top(column) {
    return this.tops[Math.max(0, column)] ?? this.size;
  }

  /**
   * A mask for each cell. For `NONE`, every cell has every value.
   * @param {number} node
   */
  candidates(node) {
    const { unknowns, symbols } = this.about.board;
    const masks = new Uint32Array(unknowns.length).fill(2 ** symbols.length - 1);
    const path = [];
    for (let at = node; at !== NONE; at = this.parents[at]) path.push(at);
    for (const at of path.reverse()) {
      for (let change = this.starts[at], place = 0; change < this.starts[at + 1]; change++) {
        masks[(place += this.gaps[change])] = this.masks[change];
      }
    }
    return masks.map((_, place) => masks[unknowns[place]]);
  }
}
