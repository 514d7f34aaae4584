// Starts the page, and shows the view that the address names: `#calcudoku/6` or `#workshop`.

import { $, onChoice, showChoices } from "./dom.js";
import { LANGUAGES, language, setLanguage, text } from "./language.js";
import * as play from "./play/view.js";
import { changeSettings, loadSettings, settings } from "./settings.js";
import * as workshop from "./workshop/view.js";

let view = null;
let name = "calcudoku";

function follow() {
  const [path, query] = location.hash.slice(1).split(/\?(.*)/s);
  const [wanted, size] = (path || "calcudoku").split("/");
  $("question").close(); // It was about the view that is left.
  view?.close();
  name = wanted;
  view = name === "workshop" ? workshop : play;
  $("workshop").hidden = view !== workshop;
  $("play").hidden = view !== play;
  if (view === workshop) {
    // A reload must bring back the drawing as it is then, not the link's.
    history.replaceState(null, "", "#workshop");
    workshop.open(new URLSearchParams(query).get("puzzle"));
  } else if (!Object.hasOwn(play.OFFERS, name) || !play.open(name, size)) {
    history.replaceState(null, "", name === "stardoku" ? "#stardoku" : "#calcudoku");
    return follow();
  }
  showFrame();
}

function showFrame() {
  document.title = `${text[name]} · starcage`;
  $("heading").textContent = text[name];
  for (const link of $("views").children)
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  showChoices(
    $("languages"),
    LANGUAGES.map((one) => [one, one.toUpperCase()]),
    language,
  );
}

onChoice($("languages"), (chosen) => {
  changeSettings({ language: chosen });
  setLanguage(chosen);
  showFrame();
  view.translate();
});
$("notice-close").onclick = () => ($("notice").hidden = true);
addEventListener("hashchange", follow);

setLanguage(); // For any notice about the settings themselves.
loadSettings();
setLanguage(settings.language);
follow();
