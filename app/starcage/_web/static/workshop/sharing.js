// Taking a puzzle away: in another format, or as a link to this page.

import { Errand } from "../api.js";
import { $, download, element, showFailure, write } from "../dom.js";
import { language, text } from "../language.js";
import { sentence } from "../naming.js";

const ENDINGS = { json: "json", svg: "svg" };
const NAMES = { json: "JSON", puzzlink: "puzz.link", sbn: "SBN", keen: "Keen" };

const converting = new Errand();
let exported = null;
let isLinkCopied = false;

/** Keeps the export in step with the puzzle, while its panel is open. */
export function showExport({ puzzle, formats, checking }) {
  if (puzzle) offer([...formats, "svg"]);
  const to = $("format").value;
  const wanted = puzzle && $("export").open ? `${language} ${to} ${puzzle.text}` : null;
  $("export").hidden = !puzzle && !checking.busy;
  if (wanted === exported) return;
  exported = wanted;
  converting.cancel();
  show();
  let converted;
  const work = async (ask) => (converted = await ask("convert", { puzzle: puzzle.text, to }));
  if (wanted) converting.run(work, () => show(converted));
  $("export-save").onclick = () => download(`${puzzle.kind}.${ENDINGS[to] ?? "txt"}`, converted.text);
}

function offer(formats) {
  const names = { text: text.plainText, svg: text.picture, ...NAMES };
  const options = formats.map((value) => element("option", { value }, names[value] ?? value));
  if ($("format").textContent === options.map((option) => option.text).join("")) return;
  const chosen = $("format").value;
  $("format").replaceChildren(...options);
  if (formats.includes(chosen)) $("format").value = chosen;
}

function show({ text: converted = "", notes = [] } = {}) {
  $("export-text").value = converted;
  $("export-result").hidden = !converted;
  write($("export-notes"), notes.map(sentence).join(" "));
  showFailure($("export-failure"), converting, show);
}

export function showLink({ puzzle }) {
  if (!puzzle) $("link-result").hidden = true;
  $("link-state").textContent = isLinkCopied ? text.copied : text.copyYourself;
}

export async function copyLink(puzzle) {
  const link = new URL(`#play?${new URLSearchParams({ puzzle: puzzle.text })}`, location.href);
  $("link").value = link;
  $("link-result").hidden = false;
  isLinkCopied = await copy($("link"));
  showLink({ puzzle });
}

/** Select a field's text and copy it. Browsers lend their clipboard to secure addresses only. */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}
