// The workshop: paste or draw a puzzle, and see what the solver makes of it.

import { Board } from "../board.js";
import {
  $,
  element,
  historyKey,
  isShortcut,
  onChoice,
  onKey,
  showChoices,
  showFailure,
  write,
} from "../dom.js";
import { showTitle } from "../frame.js";
import { range } from "../grid.js";
import { text } from "../language.js";
import { puzzleName } from "../naming.js";
import { playOwn } from "../play/picker.js";
import { CageTools } from "./cages.js";
import { Desk } from "./desk.js";
import { blankDraft } from "./draft.js";
import { finish, showFinishing } from "./finishing.js";
import { Pictures } from "./pictures.js";
import { RegionTools } from "./regions.js";
import { copy, copyLink, showExport } from "./sharing.js";
import { onStep, showSteps, stepLook } from "./steps.js";
import { VariantTools } from "./variants.js";
import { HEAT_MAP, showVerdict, verdictLook } from "./verdict.js";

const SIZES = { stardoku: range(22, 4), calcudoku: range(23, 3) };
const EXAMPLE = "MERRY XMAS TO ALL";

const chosenSolutions = new WeakMap(); // By the drawing's slot on the shelf; -1 for none.
let typing = {}; // One spell of typing in the text field is undone as one.

const board = new Board($("draft-board"), {
  select() {
    tools()?.leave?.();
    redraw();
  },
  press: (cell, event) => tools()?.press(cell, event),
  drag: (cell) => tools()?.drag(cell),
  release() {},
});
const desk = new Desk(board, redraw);
const TOOLS = { stardoku: new RegionTools(desk), calcudoku: new CageTools(desk) };
const variants = new VariantTools(desk);
const pictures = new Pictures(desk);

/** There are none for a sentence, nor while the board shows an explanation. */
const tools = () => (desk.explanation ? undefined : TOOLS[desk.draft.kind]);

/** `linked` is the text of a puzzle from a link, if there is one. */
export function open(linked) {
  desk.open();
  if (!linked) return;
  pictures.forget();
  $("source").value = linked;
  desk.paste({ puzzle: linked }, (puzzle) => desk.start(puzzle, null, true));
}

export const close = () => desk.close();

export function translate() {
  if (desk.explanation) desk.explain();
  else desk.check();
  if (desk.reading.failure) readSource();
}

function redraw() {
  const { draft, puzzle, diagnosis } = desk;
  const count = diagnosis?.solutions.length ?? 0;
  const slot = desk.shelf.current;
  const usual = slot?.linked ? -1 : 0;
  const chosen = chosenSolutions.get(slot) ?? usual;
  const shownSolution = Math.min(chosen === HEAT_MAP && count < 2 ? usual : chosen, count - 1);
  board.show(draft);
  showSteps(desk);
  board.paint(
    desk.explanation
      ? stepLook(desk, board.grid)
      : pictures.withDoubts(verdictLook(desk, board.grid, shownSolution)),
    true,
  );
  showVerdict(desk);
  showFinishing(desk);
  showExport(desk);
  showShape(draft);
  showSource();
  pictures.show();
  desk.shelf.show();
  showTitle(`${text.workshop}: ${puzzleName(draft)}`);
  const solutions = range(count).map((number) => [
    number,
    count > 1 ? text.solutionNumber({ number: number + 1 }) : text.solution,
  ]);
  if (diagnosis?.heat) solutions.push([HEAT_MAP, text.heatMap]);
  showChoices($("solutions"), [[-1, text.noSolutionShown], ...solutions], shownSolution);
  const isHeatShown = shownSolution === HEAT_MAP && diagnosis?.heat && !desk.explanation;
  const heatIs = diagnosis?.heat_complete ? text.heatOfAll : text.heatOfRandom;
  write(
    $("heat-text"),
    isHeatShown && heatIs[draft.stars ? "star" : "digit"]({ solutions: diagnosis.heat_solutions }),
  );
  $("solutions").hidden = !count || Boolean(desk.explanation);
  $("draft-name").textContent = puzzleName(draft);
  $("region-tools").hidden = tools() !== TOOLS.stardoku;
  $("cage-tools").hidden = tools() !== TOOLS.calcudoku;
  tools()?.show();
  $("variant-tools").hidden = !tools();
  $("from-zero-field").hidden = tools() !== TOOLS.calcudoku;
  if (tools()) variants.show();
  $("draft-undo").ariaDisabled = !desk.undo.length;
  $("draft-redo").ariaDisabled = !desk.redo.length;
  $("play-draft").disabled = !count;
  $("explain").disabled = $("copy-link").disabled = !puzzle;
  if (!puzzle) $("link-result").hidden = true;
}

function showShape({ kind, grid, stars }) {
  showChoices(
    $("kinds"),
    ["stardoku", "calcudoku", "words"].map((one) => [one, text[one]]),
    kind,
  );
  $("size-field").hidden = $("clear").hidden = !SIZES[kind];
  $("stars-field").hidden = !stars;
  showOptions($("size"), SIZES[kind] ?? [], grid.length, (size) => `${size}×${size}`);
  showOptions($("stars"), range(6, 1), stars ?? 1, String);
}

function showOptions(select, usual, chosen, caption) {
  const values = [...new Set([...usual, chosen])];
  if (String(values) !== String([...select.options].map(({ value }) => value))) {
    select.replaceChildren(...values.map((value) => element("option", { value }, caption(value))));
  }
  select.value = chosen;
}

/** The text field follows the drawing, unless it holds something of the visitor's own. */
function showSource() {
  const { reading, pasted } = desk;
  const isTheirs =
    document.activeElement === $("source") || reading.busy || reading.failure || pasted.heldBack;
  if (!isTheirs) $("source").value = desk.puzzle?.text ?? desk.draft.text ?? "";
  $("source").ariaInvalid = Boolean(reading.failure);
  showFailure($("source-failure"), reading, redraw);
  write($("source-notes"), pasted.notes?.join("\n"));
  $("source-held").hidden = !pasted.heldBack;
  const lacksStars = (reading.failure?.cause ?? pasted).lacks_stars;
  $("source-stars-field").hidden = !lacksStars && !$("source-stars").value;
}

function readSource() {
  const stars = Number($("source-stars").value) || null;
  if (pictures.file) pictures.read(pictures.file, stars);
  else desk.type({ puzzle: $("source").value, stars }, typing);
}

function startBlank(kind, size, stars) {
  pictures.forget();
  if (kind === "words") return desk.paste({ puzzle: EXAMPLE });
  desk.start(blankDraft(kind, size, stars));
}

$("source").oninput = () => {
  $("source-stars").value = "";
  pictures.forget();
  readSource();
};
$("source").onpaste = ({ target }) => {
  // With nothing selected, a pasted puzzle would land in the middle of the one that is there.
  const isUnfinished = desk.reading.failure || desk.pasted.heldBack;
  if (!isUnfinished && target.selectionStart === target.selectionEnd) target.select();
  typing = {};
};
$("source-take").onclick = () => desk.start(desk.pasted.heldBack);
$("source").onfocus = () => (typing = {});
$("source-stars").oninput = readSource;
$("size").onchange = ({ target }) => startBlank(desk.draft.kind, Number(target.value));
$("stars").onchange = ({ target }) =>
  desk.edit({ ...desk.draft, text: undefined, stars: Number(target.value) });
$("clear").onclick = () => startBlank(desk.draft.kind, desk.draft.grid.length, desk.draft.stars);
$("draft-undo").onclick = () => desk.travel("undo");
$("draft-redo").onclick = () => desk.travel("redo");
$("repair").onclick = () => {
  desk.paste({ puzzle: desk.diagnosis.repair, kind: desk.draft.kind }, (one) => desk.edit(one));
  board.select(board.selected);
};
$("finish").onclick = () => finish(desk);
$("play-draft").onclick = () => playOwn(desk.puzzle, desk.diagnosis);
$("explain").onclick = () => desk.explain();
$("steps-close").onclick = () => {
  desk.closeExplanation();
  redraw();
  $("explain").focus();
};
$("copy-link").onclick = () => copyLink(desk.puzzle);
$("export-copy").onclick = () => copy($("export-text"));
$("export").ontoggle = $("format").onchange = () => showExport(desk);
onStep(desk);
onChoice($("kinds"), (kind) => kind !== desk.draft.kind && startBlank(kind, 6));
onChoice($("solutions"), (number) => {
  chosenSolutions.set(desk.shelf.current, Number(number));
  redraw();
});

onKey($("workshop"), (event) => {
  const { key, shiftKey, target } = event;
  const cell = board.selected;
  if (historyKey(event)) desk.travel(historyKey(event));
  else if (isShortcut(event) || !board.root.contains(target)) return false;
  else if (!board.followArrow(key)) return tools()?.key(key, cell);
  else if (shiftKey && board.selected !== cell) tools()?.extend(cell, board.selected);
  return true;
});
