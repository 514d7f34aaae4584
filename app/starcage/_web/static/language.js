// The page's language: the one chosen last, else the first of the browser's that we speak.

import { TEXTS } from "starcage/catalogue.js";

export const LANGUAGES = Object.keys(TEXTS);
export let language = "en";
export let text = TEXTS.en;

export function setLanguage(chosen) {
  const wishes = [chosen, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
  language = wishes.find((wish) => LANGUAGES.includes(wish)) ?? "en";
  text = TEXTS[language];
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = text[node.dataset.text];
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = text[node.dataset.label];
  }
}

export const listed = (items, type) => new Intl.ListFormat(language, { type }).format(items);
