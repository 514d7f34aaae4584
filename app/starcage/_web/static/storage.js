// Versioned records in the browser's storage. What can't be read is set aside, never dropped.

import { download, element, notify } from "starcage/dom.js";
import { text } from "starcage/language.js";

const VERSION = 1;
const PREFIX = "starcage.";

const unsaved = new Map(); // Records that the browser refused last until the page closes.
const untouchable = new Set(); // Unreadable records for which there was no room elsewhere.

/** The record, or null if there is none that `isSound`. */
export function load(name, isSound) {
  const stored = unsaved.get(name) ?? read(name);
  if (stored === null) return null;
  if (untouchable.has(name) && !unsaved.has(name)) return null;
  let newer = false;
  try {
    const { version, ...record } = JSON.parse(stored);
    if (version === VERSION && isSound(record)) return record;
    newer = version > VERSION;
  } catch {
    // Damaged, like a record that is not sound.
  }
  setAside(name, stored, newer);
  return null;
}

export function save(name, record) {
  const stored = JSON.stringify({ version: VERSION, ...record });
  if (!untouchable.has(name) && store(name, stored)) return unsaved.delete(name);
  if (!unsaved.size && !untouchable.size) notify(() => text.notSaved);
  unsaved.set(name, stored);
}

export const isStored = (name) => unsaved.has(name) || read(name) !== null;

export function storedNames(start) {
  const names = [...unsaved.keys()];
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    names.push(...own.map((key) => key.slice(PREFIX.length)));
  } catch {
    // Storage is blocked.
  }
  return [...new Set(names)].filter((name) => name.startsWith(start));
}

export function forget(name) {
  unsaved.delete(name);
  if (read(name) !== null) localStorage.removeItem(PREFIX + name);
}

/** Call `listener(name)` when another tab saves a record. */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue) listener(key.slice(PREFIX.length));
  });
}

function setAside(name, stored, newer) {
  if (store(`kept.${name}.${Date.now()}`, stored)) localStorage.removeItem(PREFIX + name);
  else untouchable.add(name);
  const click = () => download(`${PREFIX}${name}.json`, stored);
  const button = element("button", { click, "data-text": "download" }, text.download);
  notify(() => (newer ? text.savedByNewer : text.damaged), button);
}

function read(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function store(name, stored) {
  try {
    localStorage.setItem(PREFIX + name, stored);
    return true;
  } catch {
    return false;
  }
}
