// @ts-check
// The drafts that the browser keeps. Each drawing has a record of its own, so none replaces another.

import { $, element, isConfirmed } from "../dom.js";
import { UNDRAWN, isPuzzle } from "../grid.js";
import { language, text } from "../language.js";
import { puzzleName, variantNames } from "../naming.js";
import { forget, load, onSavedElsewhere, save, storedNames } from "../storage.js";
import { drawWalls } from "../walls.js";
import { hasSoundPicture } from "./doubts.js";

/**
 * @typedef {import("./doubts.js").Draft} Draft
 * @typedef {{draft: Draft, time?: number, linked?: boolean}} Kept
 *
 * @typedef {object} Slot Where a drawing is kept, through all its edits.
 * @property {string} name
 * @property {boolean} linked Whether it came from a link, whose reader may want to solve it.
 * @property {string} [seen] The draft that this tab last found or left there.
 */

const PREFIX = "draft";

const freshName = () => `${PREFIX}.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;

/** @param {Draft} draft */
const isBlank = ({ grid, second_grid: second = [], rules, givens }) =>
  !rules?.length && !givens?.length && [...grid, ...second].flat().every((label) => label === UNDRAWN);

/** @param {Draft} draft */
const contents = ({ text, picture }) => JSON.stringify([text, picture?.position ?? []]);

/** @type {(name: string) => Kept | null} */
const kept = (name) => load(name, (/** @type {any} */ { draft }) => isPuzzle(draft) && hasSoundPicture(draft));

/** The newest first. */
function allKept() {
  return /** @type {string[]} */ (storedNames(PREFIX))
    .flatMap((name) => {
      const record = kept(name);
      return record ? [{ name, ...record }] : [];
    })
    .sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
}

export class Shelf {
  /** @type {WeakMap<Draft, Slot>} */
  #slots = new WeakMap();
  /** @type {Slot | undefined} */
  current;
  #shown = "";

  /** @param {(draft: Draft) => void} onChosen */
  constructor(onChosen) {
    this.onChosen = onChosen;
    onSavedElsewhere((/** @type {string} */ name) => name.startsWith(PREFIX) && this.#list());
  }

  /** The draft that this tab had before a reload, or else the newest. */
  reopen() {
    const all = allKept();
    const record = all.find(({ name }) => name === history.state?.draft) ?? all.at(0);
    return record && this.#take(record);
  }

  /**
   * Give a new drawing a slot: one that holds the same puzzle or nothing, or else a new one.
   * @param {Draft} draft
   */
  begin(draft, linked = false) {
    const all = allKept();
    const free =
      all.find((one) => draft.text && contents(one.draft) === contents(draft)) ??
      all.find((one) => one.name === this.current?.name && isBlank(one.draft));
    const seen = JSON.stringify(free?.draft);
    this.#slots.set(draft, { name: free?.name ?? freshName(), linked, seen });
  }

  /**
   * Save the draft on the desk. One that has no slot yet is an edit of the one before.
   * @param {Draft} draft
   */
  keep(draft) {
    const slot = this.#slots.get(draft) ?? this.current ?? { name: PREFIX, linked: false };
    const there = kept(slot.name);
    // Another tab has drawn on: from here they are two drawings.
    if (there && JSON.stringify(there.draft) !== slot.seen) slot.name = freshName();
    slot.seen = JSON.stringify(draft);
    this.#slots.set(draft, slot);
    this.current = slot;
    save(slot.name, { draft, time: Date.now(), linked: slot.linked });
  }

  show() {
    const name = this.current?.name;
    if (history.state?.draft !== name) history.replaceState({ draft: name }, "");
    if (this.#shown !== `${language} ${name}`) this.#list();
  }

  /** @param {Kept & {name: string}} record */
  #take({ name, draft, linked = false }) {
    const slot = { name, linked, seen: JSON.stringify(draft) };
    this.#slots.set(draft, slot);
    this.current ??= slot;
    return draft;
  }

  #list() {
    this.#shown = `${language} ${this.current?.name}`;
    const others = allKept().filter((one) => one.name !== this.current?.name && !isBlank(one.draft));
    $("shelf")?.toggleAttribute("hidden", !others.length);
    $("drafts")?.replaceChildren(...others.map((record) => this.#item(record)));
  }

  /** @param {Kept & {name: string}} record */
  #item(record) {
    const { name, draft, time } = record;
    const isSentence = draft.kind === "words";
    const caption = isSentence ? [draft.text?.split("\n")[0], ...variantNames(draft)].join(", ") : puzzleName(draft);
    const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      if (await isConfirmed(text.removeQuestion({ draft: caption }), text.remove)) forget(name);
      this.#list();
    };
    return element(
      "li",
      {},
      element(
        "button",
        { class: "draft", click: () => this.onChosen(this.#take(record)) },
        isSentence ? "" : drawWalls(draft),
        element("span", {}, caption, " ", element("small", {}, time ? when.format(time) : "")),
      ),
      element("button", { click: remove, "aria-label": `${text.remove}: ${caption}` }, "×"),
    );
  }
}
