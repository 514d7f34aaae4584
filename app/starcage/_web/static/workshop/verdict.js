// Shows a diagnosis: in words beside the board, and as shading on it.

import { $, write } from "../dom.js";
import { valuesOf } from "../grid.js";
import { text } from "../language.js";
import { placeNames, ruleNames } from "../naming.js";
import { whatIsMissing } from "./draft.js";

export function showVerdict({ draft, diagnosis, checking, failure }) {
  const missing = whatIsMissing(draft);
  const state = missing ? "unfinished" : (diagnosis?.verdict ?? (failure ? "failed" : "checking"));
  const canBeRepaired = state === "multiple" || state === "none";
  $("verdict").dataset.state = state;
  $("verdict").ariaBusy = checking.busy;
  write($("verdict-title"), text.verdicts[state]);
  write($("verdict-text"), missing || (diagnosis && details(draft, diagnosis)));
  write($("verdict-failure"), failure);
  $("repair").hidden = !diagnosis?.repair;
  write($("repair-text"), canBeRepaired && !failure && repairText(draft, diagnosis, checking.busy));
}

/** How each cell looks. `shown` is the number of the solution to fill in, or null. */
export function verdictLook({ draft, diagnosis }, grid, shown) {
  const cellsAt = (places = []) => new Set(places.map((place) => grid.at(place)));
  const open = cellsAt(diagnosis?.open_cells);
  const conflict = cellsAt(diagnosis?.conflict?.flatMap(({ cells }) => cells));
  const solution = diagnosis?.solutions[shown];
  const values = solution ? valuesOf(solution) : [];
  return (cell) => ({
    value: draft.stars ? values[cell] || null : values[cell],
    marks: { open: open.has(cell), conflict: conflict.has(cell) },
  });
}

function details(draft, diagnosis) {
  const { verdict, grade, open_cells: open, conflict, droppable, unsettled = [] } = diagnosis;
  const isCut = unsettled.includes("open_cells") || unsettled.includes("conflict");
  const sentences = [
    grade && text.gradeIs(grade, text.grades[grade - 1]),
    open?.length &&
      (draft.properties ? text.openLetters(placeNames(draft, open)) : text.openCells(open.length)),
    conflict?.length && text.conflictIs(ruleNames(draft, conflict)),
    diagnosis.suspects?.length > 1 &&
      text.suspectsAre(placeNames(draft, diagnosis.suspects.map(({ cells }) => cells[0]))),
    droppable?.length && text.droppableAre(ruleNames(draft, droppable)),
    verdict === "none" && diagnosis.notes?.length && text.tryFromZero,
    (isCut || verdict === "solved" || verdict === "unknown") && text.cutShort,
  ];
  return sentences.filter(Boolean).join(" ");
}

function repairText(draft, { repair, changes }, isBusy) {
  if (!repair) return isBusy ? text.seekingRepair : text.noRepair;
  return draft.properties
    ? text.repairIs(repair)
    : text.repairAt(
        placeNames(
          draft,
          changes.flatMap(({ cells }) => cells),
        ),
      );
}
