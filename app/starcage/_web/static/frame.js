// @ts-check
// What stands round every view: the title, the choice of language, and the notice.

import { $, onChoice, showChoices, translateNotice, write } from "starcage/dom.js";
import { LANGUAGES, language, setLanguage } from "starcage/language.js";
import { changeSettings, loadSettings, settings } from "starcage/settings.js";
import "starcage/steady.js";

/**
 * @param {() => void} translate Shows the view again in another language.
 * @param {string | null} opening The language until the visitor chooses, else the browser's.
 */
export function startFrame(translate, opening = null) {
  onChoice($("languages"), (/** @type {string} */ chosen) => {
    changeSettings({ language: chosen });
    speak(chosen);
    translate();
  });
  $("notice-close")?.addEventListener("click", () => $("notice")?.toggleAttribute("hidden", true));
  speak(opening); // For any notice about the settings themselves.
  loadSettings();
  speak(settings.language ?? opening);
}

/**
 * @param {string} view
 * @param {string} site
 */
export function showTitle(view, site = "starcage") {
  document.title = `${view} · ${site}`;
  write($("heading"), view);
}

/** @param {string | null} wish */
function speak(wish) {
  setLanguage(wish);
  translateNotice();
  const choices = LANGUAGES.map((one) => [one, one.toUpperCase()]);
  showChoices($("languages"), choices, language);
}
