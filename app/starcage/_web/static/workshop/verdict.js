// Shows a diagnosis: in words beside the board, and as shading on it.

import { $, element, showFailure, write } from "../dom.js";
import { valuesOf } from "../grid.js";
import { listed, text } from "../language.js";
import { placeNames, ruleNames, sentence } from "../naming.js";
import { openQuestion } from "./doubts.js";
import { cageOnLine, whatIsMissing } from "./draft.js";
import { marksByCell } from "./marks.js";

const CLUE = /^(−?\d+([+−×÷^|]|mod)?|\?)$/;
const SUSPECTS_AT_MOST = 5;
export const HEAT_MAP = -2;

export function showVerdict({ draft, diagnosis, checking, redraw }) {
  const { failure } = checking;
  const missing = whatIsMissing(draft);
  const pending = failure ? "failed" : openQuestion(draft) ? "doubtful" : "checking";
  const state = missing ? "unfinished" : (diagnosis?.verdict ?? pending);
  const canBeRepaired = state === "multiple" || state === "none";
  $("verdict").dataset.state = state;
  $("verdict").ariaBusy = checking.busy;
  $("draft-name").dataset.verdict = text.verdicts[state];
  write($("verdict-title"), text.verdicts[state]);
  write($("verdict-text"), missing || (diagnosis && details(draft, diagnosis)));
  showFailure($("verdict-failure"), checking, redraw, failure && failureText(draft, failure));
  showSuspects(draft, diagnosis?.suspects ?? []);
  $("repair").hidden = !diagnosis?.repair;
  write($("repair-text"), canBeRepaired && !failure && repairText(diagnosis, checking.busy));
}

/** The visitor has drawn the board, and has never seen the lines of its text. */
function failureText(draft, { message, cause: refusal }) {
  if (!refusal?.line) return message;
  const label = cageOnLine(draft, refusal.line);
  if (!label) return refusal.cause;
  const clue = draft.clues[label];
  const cause = CLUE.test(clue) ? refusal.cause : text.noClue;
  return sentence(`${text.rules.cage({ label, clue: clue || text.withoutClue })}: ${cause}`);
}

function showSuspects(draft, suspects) {
  const lines = suspects.slice(0, SUSPECTS_AT_MOST).map(({ cells, clues }) => {
    const others = listed(clues.slice(0, 3), "disjunction");
    const cage = ruleNames(draft, [{ rule: "cage", cells }]);
    return sentence(text.suspect({ cage, clues: others }));
  });
  if (suspects[SUSPECTS_AT_MOST])
    lines.push(sentence(text.more({ number: suspects.length - lines.length })));
  $("suspects").hidden = !lines.length;
  $("suspect-list").replaceChildren(...lines.map((line) => element("li", {}, line)));
}

/** How each cell looks. `shown` is the number of the solution to fill in, or `HEAT_MAP`. */
export function verdictLook({ draft, diagnosis, checking }, grid, shown) {
  const cellsAt = (places = []) => new Set(places.map((place) => grid.at(place)));
  const open = cellsAt(diagnosis?.open_cells);
  const conflict = cellsAt(diagnosis?.conflict?.flatMap(({ cells }) => cells));
  const suspects = cellsAt(diagnosis?.suspects?.map(({ cells }) => cells[0]));
  const atFault = cageOnLine(draft, checking.failure?.cause?.line);
  const solution = diagnosis?.solutions[shown];
  const values = solution ? valuesOf(solution) : [];
  const shares = (shown === HEAT_MAP && diagnosis?.heat?.flat()) || [];
  const fixed = shares.length ? valuesOf(diagnosis.solutions[0]) : [];
  const valueAt = (cell) => values[cell] ?? (open.has(cell) ? undefined : fixed[cell]);
  const marks = solution || shares.length ? new Map() : marksByCell(draft);
  return (cell) => ({
    value: marks.get(cell) ?? (draft.stars ? valueAt(cell) || null : valueAt(cell)),
    share: open.has(cell) ? shares[cell] : undefined,
    marks: {
      open: open.has(cell) && !shares.length,
      conflict: conflict.has(cell) || grid.labels[cell] === atFault,
      suspected: suspects.has(cell),
    },
  });
}

function details(draft, diagnosis) {
  const { verdict, grade, open_cells: open, conflict, droppable, unsettled = [] } = diagnosis;
  const isCut = unsettled.includes("open_cells") || unsettled.includes("conflict");
  const sentences = [
    grade && text.gradeIs({ grade, name: text.grades[grade] }),
    open?.length &&
      (draft.properties
        ? text.openLetters({ letters: placeNames(draft, open) })
        : text.openCells({ cells: open.length })),
    conflict?.length && text.conflictIs({ rules: ruleNames(draft, conflict) }),
    droppable?.length && text.droppableAre({ names: ruleNames(draft, droppable) }),
    verdict === "none" && diagnosis.notes?.length && text.tryFromZero,
    (isCut || verdict === "solved" || verdict === "unknown") && text.cutShort,
  ];
  return sentences.filter(Boolean).join(" ");
}

function repairText({ repair, changes }, isBusy) {
  if (!repair) return isBusy ? text.seekingRepair : text.noRepair;
  return text.repairIs({ changes: changes.map(({ message }) => message).join(" ") });
}
