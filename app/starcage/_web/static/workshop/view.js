// The workshop: paste or draw a puzzle, and see what the solver makes of it.

import { addedRules } from "../added.js";
import { Board } from "../board.js";
import {
  $,
  historyKey,
  isShortcut,
  notify,
  onChoice,
  onKey,
  present,
  showChoices,
  showFailure,
  showOptions,
  write,
} from "../dom.js";
import { showTitle } from "../frame.js";
import { range } from "../grid.js";
import { language, listed, text } from "../language.js";
import { heading, puzzleName, variantNames } from "../naming.js";
import { RuleList } from "../rulelist.js";
import { sidesOf } from "../variant.js";
import { CageTools } from "./cages.js";
import { Desk } from "./desk.js";
import { ANSWERS, openQuestion, showQuestion, withDoubts } from "./doubts.js";
import { blankDraft, blankLike } from "./draft.js";
import { finish, showFinishing } from "./finishing.js";
import { marksOf, playFromMarks } from "./marks.js";
import { Pictures } from "./pictures.js";
import { RegionTools } from "./regions.js";
import { copy, copyLink, showExport, showLink } from "./sharing.js";
import { onStep, showSteps, stepLook } from "./steps.js";
import { Typing, isAnotherPuzzle } from "./typing.js";
import { VariantTools } from "./variants.js";
import { HEAT_MAP, showVerdict, verdictLook } from "./verdict.js";

const SIZES = { stardoku: range(22, 4), calcudoku: range(23, 3) };
const EXAMPLE = "MERRY XMAS TO ALL";

const chosenSolutions = new WeakMap(); // By the drawing's slot on the shelf; -1 for none.
let typing = new Typing();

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
const ruleList = new RuleList($("draft-rules"), redraw);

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

export const translate = () => desk.translate();

function redraw() {
  const { draft, puzzle, diagnosis } = desk;
  const count = diagnosis?.solutions.length ?? 0;
  const slot = desk.shelf.current;
  const hasMarks = marksOf(draft).length > 0;
  const usual = slot?.linked || hasMarks ? -1 : 0;
  const chosen = chosenSolutions.get(slot) ?? usual;
  const shownSolution = Math.min(chosen === HEAT_MAP && count < 2 ? usual : chosen, count - 1);
  board.show(draft);
  showSteps(desk);
  ruleList.show(draft, board.selected);
  const removable = draft.kind === "words" ? 0 : ruleList.chosen.length;
  write($("remove-rules"), removable && text.removeRules({ rules: removable }));
  board.paint(
    ruleList.withMarks(
      desk.explanation
        ? stepLook(desk, board.grid)
        : withDoubts(draft, verdictLook(desk, board.grid, shownSolution)),
    ),
    true,
  );
  showVerdict(desk);
  showQuestion(draft);
  showFinishing(desk);
  showExport(desk);
  showLink(desk);
  showShape(draft);
  showSource();
  pictures.show();
  desk.shelf.show();
  showTitle(`${text.workshop}: ${puzzleName(draft)}`);
  const solutions = range(count).map((number) => [
    number,
    count > 1 ? text.solutionNumber({ number: number + 1 }) : text.solution,
  ]);
  // The heat map has its button before it arrives, or that would push the others aside.
  if (count > 1) solutions.push([HEAT_MAP, text.heatMap]);
  const unsolved = [-1, hasMarks ? text.yourMarks : text.noSolutionShown];
  showChoices($("solutions"), [unsolved, ...solutions], shownSolution);
  if (count > 1) $("solutions").lastChild.disabled = !diagnosis.heat;
  const isHeatShown = shownSolution === HEAT_MAP && diagnosis?.heat && !desk.explanation;
  const heatIs = diagnosis?.heat_complete ? text.heatOfAll : text.heatOfRandom;
  write(
    $("heat-text"),
    isHeatShown && heatIs[draft.stars ? "star" : "digit"]({ solutions: diagnosis.heat_solutions }),
  );
  $("solutions").hidden = !count || Boolean(desk.explanation);
  $("draft-name").textContent = heading(draft);
  write($("draft-variant"), variantNames(draft).join(" · "));
  $("region-tools").hidden = tools() !== TOOLS.stardoku;
  $("cage-tools").hidden = tools() !== TOOLS.calcudoku;
  tools()?.show();
  $("variant-tools").hidden = !tools();
  if (tools()) variants.show();
  $("draft-undo").ariaDisabled = !desk.undo.length;
  $("draft-redo").ariaDisabled = !desk.redo.length;
  $("play-draft").disabled = !count;
  $("explain").disabled = $("copy-link").disabled = !puzzle || Boolean(openQuestion(draft));
  $("explain").textContent = hasMarks ? text.hint : text.explain;
}

function showShape({ kind, grid, stars }) {
  showChoices(
    $("kinds"),
    ["stardoku", "calcudoku", "words"].map((one) => [one, text[one]]),
    kind,
  );
  $("size-field").hidden = $("clear").hidden = !SIZES[kind];
  $("stars-field").hidden = !stars;
  const sizes = SIZES[kind] ?? [];
  const square = (size) => `${size}×${size}`;
  const shape = `${grid.length}×${grid[0].length}`;
  const isSquare = grid.length === grid[0].length;
  const caption = (size) => (size === shape ? shape : square(size));
  showOptions($("size"), sizes, isSquare ? grid.length : shape, caption);
  showOptions($("width"), sizes, grid[0].length, String);
  showOptions($("stars"), range(6, 1), stars ?? 1, String);
}

/** The text field follows the drawing, unless it holds something of the visitor's own. */
function showSource() {
  const { reading, pasted } = desk;
  const isTheirs = document.activeElement === $("source") || isUnread();
  if (!isTheirs) $("source").value = desk.puzzle?.text ?? desk.draft.text ?? "";
  $("source").ariaInvalid = Boolean(reading.failure);
  if (pictures.file) present($("source-failure"), Boolean(reading.failure));
  showFailure($("source-failure"), reading, redraw);
  write($("source-notes"), pasted.language === language && pasted.notes?.join("\n"));
  $("source-held").hidden = !pasted.heldBack;
  const lacksStars = (reading.failure?.cause ?? pasted).lacks_stars;
  const isFollowing = $("source-stars").value && document.activeElement !== $("source-stars");
  if (isFollowing && !isUnread()) $("source-stars").value = desk.draft.stars ?? "";
  const isInUse = $("source-stars").value || document.activeElement === $("source-stars");
  $("source-stars-field").hidden = !lacksStars && !isInUse;
}

/** Whether what was pasted has given no draft yet. */
const isUnread = () => desk.reading.busy || desk.reading.failure || desk.pasted.heldBack;

const setStars = (stars) => desk.edit({ ...desk.draft, text: undefined, stars });

function startBlank(kind) {
  pictures.forget();
  if (kind === "words") return desk.paste({ puzzle: EXAMPLE });
  desk.start(blankDraft(kind, 6));
}

function startAgain(height, width) {
  const [{ kind, first_digit }, sides] = [desk.draft, sidesOf(desk.draft)];
  const blank = blankLike(desk.draft, height, width);
  // A rectangle's name lists even the usual digits, which are no loss.
  const isUsual = (name) => variantNames({ ...blankDraft(kind, ...sides), first_digit }).includes(name);
  const before = desk.draft;
  const lost = () => variantNames(before).filter((name) => !variantNames(blank).includes(name) && !isUsual(name));
  pictures.forget();
  desk.start(blank);
  if (lost().length) notify(() => text.notKept({ parts: listed(lost()) }));
}

$("source").oninput = ({ target }) => {
  $("source-stars").value = "";
  pictures.forget();
  desk.type({ puzzle: target.value }, typing);
};
$("source").onpaste = ({ target, clipboardData }) => {
  const isUnfinished = desk.reading.failure || desk.pasted.heldBack;
  const isAnother = isAnotherPuzzle(clipboardData?.getData("text") ?? "", target, desk.draft);
  if (isAnother && !isUnfinished && target.selectionStart === target.selectionEnd) target.select();
  if (isAnother) typing = new Typing();
};
$("source-take").onclick = () => desk.start(desk.pasted.heldBack);
$("source").onfocus = () => (typing = new Typing());
$("source-stars").oninput = ({ target }) => {
  const stars = target.validity.valid && Number(target.value);
  if (!stars) return;
  // To read it again would undo the visitor's corrections.
  if (!isUnread()) setStars(stars);
  else if (pictures.file) pictures.read(pictures.file, stars);
  else desk.type({ puzzle: $("source").value, stars }, typing);
};
$("size").onchange = ({ target }) => startAgain(Number(target.value), Number(target.value));
$("width").onchange = ({ target }) => startAgain(desk.draft.grid.length, Number(target.value));
$("stars").onchange = ({ target }) => setStars(Number(target.value));
$("clear").onclick = () => startAgain(...sidesOf(desk.draft));
$("remove-rules").onclick = () => {
  const [{ all }, gone] = [addedRules(desk.draft), new Set(ruleList.chosen)];
  const rules = desk.draft.rules.filter((_, number) => !gone.has(all[number]));
  desk.edit({ ...desk.draft, text: undefined, rules: rules.length ? rules : undefined });
  board.select(board.selected, true);
};
$("draft-undo").onclick = () => desk.travel("undo");
$("draft-redo").onclick = () => desk.travel("redo");
$("repair").onclick = () => {
  desk.paste({ puzzle: desk.diagnosis.repair, kind: desk.draft.kind }, (one) => desk.edit(one));
  board.select(board.selected);
};
$("finish").onclick = () => finish(desk);
$("play-draft").onclick = () => playFromMarks(desk);
for (const [id, answer] of Object.entries(ANSWERS)) {
  $(id).onclick = () => {
    desk.replace(answer(desk.draft));
    board.select(board.selected, true);
  };
}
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
onChoice($("kinds"), (kind) => kind !== desk.draft.kind && startBlank(kind));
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
