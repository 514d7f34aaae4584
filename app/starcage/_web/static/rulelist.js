// @ts-check
// The added rules, beside a board. Choosing or focusing one marks its cells.

import { addedRules, groupedByLabel } from "starcage/added.js";
import { element, write } from "starcage/dom.js";
import { language, text } from "starcage/language.js";
import { addedName, placeNames, sentence } from "starcage/naming.js";

/**
 * @typedef {import("./added.js").Placed} Rule
 * @typedef {import("./variant.js").Outline} Outline
 * @typedef {(cell: number) => {marks?: object}} Look
 *
 * @typedef {object} Item One rule, or the head of those that share a name.
 * @property {Rule | string} key The rule, or the name.
 * @property {Rule[]} rules
 * @property {boolean} [isUnfolded] Of a head.
 */

const FEW = 6; // More than these are folded up under their name, and can be filtered.
const LISTED_AT_MOST = 300;

export class RuleList {
  /** @type {Outline} */
  #puzzle = { kind: "", grid: [] };
  /** @type {Item[]} */
  #items = [];
  /** @type {Item["key"] | undefined} */
  #chosen;
  /** @type {Item["key"] | undefined} */
  #focused;
  /** @type {Set<string>} The names that the visitor has folded or unfolded. */
  #turned = new Set();
  #shown = "";

  #title = element("h3");
  #filter = element("input", { type: "checkbox" });
  #filterField = element("label", {}, this.#filter, element("span"));
  #list = element("div", { class: "rule-list", role: "toolbar", "aria-orientation": "vertical" });
  #rest = element("p", { class: "aside" });
  #rows = element("pre", { tabindex: 0, role: "group" });

  /**
   * @param {HTMLElement} card
   * @param {() => void} redraw
   */
  constructor(card, redraw) {
    this.card = card;
    this.redraw = redraw;
    card.prepend(this.#title, this.#filterField, this.#list, this.#rest, this.#rows);
    this.#filter.onchange = redraw;
    // Its arrows scroll, and don't move the board's selection.
    this.#rows.onkeydown = (/** @type {KeyboardEvent} */ event) =>
      event.key.startsWith("Arrow") && event.stopPropagation();
    this.#list.onkeydown = (/** @type {KeyboardEvent} */ event) => this.#followArrow(event);
  }

  /** The rules that the visitor has chosen. */
  get chosen() {
    return this.#rulesOf(this.#chosen);
  }

  /**
   * @param {Outline} puzzle
   * @param {number} selected The cell.
   */
  show(puzzle, selected) {
    if (puzzle !== this.#puzzle) {
      this.#puzzle = puzzle;
      this.#chosen = this.#focused = undefined;
      this.#shown = "";
    }
    const { all, byCell } = addedRules(puzzle);
    this.card.hidden = !all.length;
    this.#filterField.hidden = all.length <= FEW;
    const isFiltered = this.#filter.checked && !this.#filterField.hidden;
    const shown = JSON.stringify([language, isFiltered && selected, [...this.#turned]]);
    if (shown !== this.#shown) this.#fill(isFiltered ? byCell[selected] : all);
    this.#shown = shown;
    this.#items.forEach(({ key }, number) => {
      this.#list.children[number].ariaPressed = String(key === this.#chosen);
    });
    const [rule, another] = this.chosen;
    write(this.#rows, rule?.rows && !another && tableText(puzzle, rule));
  }

  /** @type {(look: Look) => Look} */
  withMarks(look) {
    const rules = this.#rulesOf(this.#focused ?? this.#chosen);
    const cells = new Set(rules.flatMap(({ members }) => members));
    return (cell) => {
      const plain = look(cell);
      return { ...plain, marks: { ...plain.marks, ruled: cells.has(cell) } };
    };
  }

  /** @param {Item["key"] | undefined} key */
  #rulesOf(key) {
    return this.#items.find((item) => item.key === key)?.rules ?? [];
  }

  /** @param {Rule[]} listed */
  #fill(listed) {
    /** @type {Item[]} */
    const items = [...groupedByLabel(listed)].flatMap(([label, rules]) => {
      const members = rules.map((rule) => ({ key: rule, rules: [rule] }));
      if (rules.length === 1) return members;
      const isUnfolded = rules.length <= FEW !== this.#turned.has(label);
      return [{ key: label, rules, isUnfolded }, ...(isUnfolded ? members : [])];
    });
    // The heads all stay, so that a long group hides no other.
    let room = LISTED_AT_MOST;
    const { byLabel } = addedRules(this.#puzzle);
    const focus = [...this.#list.children].indexOf(document.activeElement);
    const focusedKey = this.#items[focus]?.key;
    this.#items = items.filter(({ key, rules }) => {
      const isAlone = rules[0].name && byLabel.get(rules[0].label)?.length === 1;
      return typeof key === "string" || isAlone || room-- > 0;
    });
    const buttons = this.#items.map((item) => this.#button(item));
    const stop = Math.max(this.#items.findIndex(({ key }) => key === focusedKey), 0);
    this.#list.replaceChildren(...buttons);
    buttons[stop]?.setAttribute("tabindex", "0");
    if (focus >= 0) buttons[stop]?.focus({ preventScroll: true });
    const title = text.addedRules({ rules: this.#puzzle.rules?.length ?? 0 });
    this.#list.ariaLabel = this.#title.textContent = title;
    this.#filterField.lastChild.textContent = text.ofThisCell;
    this.#rows.ariaLabel = text.tableRows;
    const rest = items.length - this.#items.length;
    write(this.#rest, rest ? text.unlistedRules({ rules: rest }) : !items.length && text.noRuleHere);
  }

  /** @param {Item} item */
  #button({ key, rules, isUnfolded }) {
    const [{ label, words }] = rules;
    const isHead = typeof key === "string";
    const said = words[language] ?? words.en;
    const several = isUnfolded
      ? text.ruleCount({ rules: rules.length })
      : text.rulesSuchAs({ rules: rules.length, first: said });
    const button = element(
      "button",
      { tabindex: -1, class: !isHead && this.#rulesOf(label).length ? "member" : "" },
      element("b", {}, `${sentence(addedName(label))}: `),
      isHead ? several : said,
    );
    if (isHead) button.ariaExpanded = String(isUnfolded);
    button.onclick = () => {
      if (isHead && !this.#turned.delete(key)) this.#turned.add(key);
      this.#chosen = key === this.#chosen ? undefined : key;
      this.#preview(undefined);
    };
    // A click gives the focus too, but must be able to take the marks away.
    button.onfocus = () => button.matches(":focus-visible") && this.#preview(key);
    button.onblur = () => this.#focused && this.#preview(undefined);
    return button;
  }

  /**
   * The focus also moves while the list is being filled, so the redrawing waits.
   * @param {Item["key"] | undefined} key
   */
  #preview(key) {
    this.#focused = key;
    queueMicrotask(this.redraw);
  }

  /**
   * The list is one stop for the Tab key, however long it is.
   * @param {KeyboardEvent} event
   */
  #followArrow(event) {
    const buttons = [...this.#list.children];
    const from = buttons.indexOf(event.target);
    const last = buttons.length - 1;
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: last }[event.key];
    if (to === undefined || from < 0) return;
    event.preventDefault();
    if (!buttons[to]) return;
    buttons[from].tabIndex = -1;
    buttons[to].tabIndex = 0;
    buttons[to].focus();
  }
}

/**
 * A table's rows below the names of its cells, as its description has no room for many.
 * @param {Outline} puzzle
 * @param {Rule} rule
 */
function tableText(puzzle, { cells, rows = [] }) {
  const names = cells.map((place) => placeNames(puzzle, [place]));
  /** @type {(value: number) => string | number} */
  const shown = (value) => (puzzle.kind === "stardoku" ? "·★"[value] : value);
  return [names, ...rows.map((row) => row.map(shown))]
    .map((row) => row.map((one, at) => String(one).padStart(names[at].length)).join(" "))
    .join("\n");
}
