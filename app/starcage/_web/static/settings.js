// What the visitor has chosen: the language, and for each kind whether mistakes are marked.

import { load, onSavedElsewhere, save } from "starcage/storage.js";

export const settings = {
  language: null,
  marking: { calcudoku: true, stardoku: false, words: true },
  noting: false,
  /** The size of each kind, and the puzzle of a published file, that were played last. */
  sizes: {},
  published: "",
};

export function loadSettings() {
  const isSound = ({ marking }) => Object.values(marking).every((on) => typeof on === "boolean");
  Object.assign(settings, load("settings", isSound));
}

onSavedElsewhere((name) => name === "settings" && loadSettings());

export function changeSettings(changes) {
  loadSettings(); // Another tab may have changed others.
  save("settings", Object.assign(settings, changes));
}
