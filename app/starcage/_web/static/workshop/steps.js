// Stepping through an explanation, or through a hint, which has one step at most.

import { $, present, write } from "../dom.js";
import { digitsOf } from "../grid.js";
import { text } from "../language.js";
import { Walkthrough, onArrows } from "../walkthrough.js";
import { marksByCell } from "./marks.js";

/** The slider holds the number of the step; one past the last is the ending. */
const current = () => $("step-slider").valueAsNumber;

let told = null;
let walkthrough = null;

/** The walkthrough of the current step, which starts anew when that is another. */
function follow(explanation) {
  const step = explanation.steps[current()];
  if (told !== (step ?? explanation)) walkthrough = new Walkthrough({ ...explanation, step });
  told = step ?? explanation;
  return walkthrough;
}

export function onStep(desk) {
  const leap = (steps) => {
    $("step-slider").value = current() + steps;
    return follow(desk.explanation);
  };
  const turn = (pages) => {
    if (pages > 0 && walkthrough.isAtEnd) leap(1);
    else if (pages < 0 && !walkthrough.number && current()) leap(-1).turn(Infinity);
    else walkthrough.turn(pages);
    desk.redraw();
  };
  $("step-back").onclick = () => turn(-1);
  $("step-on").onclick = () => turn(1);
  onArrows($("steps"), turn);
  // Whoever leaps from step to step wants to see what each one does.
  $("step-skip").onclick = () => {
    leap(walkthrough.isAtEnd ? 1 : 0).turn(Infinity);
    desk.redraw();
  };
  $("step-slider").oninput = () => {
    leap(0).turn(Infinity);
    desk.redraw();
  };
}

export function showSteps({ explanation, explaining, board }) {
  write($("explain-state"), explaining.busy ? text.thinking : explaining.failure?.message);
  const isAskedFor = $("steps").hidden && document.activeElement === $("explain");
  present($("steps"), explanation !== null, board.root);
  if (!explanation) {
    $("step-slider").value = 0;
    return;
  }
  if (isAskedFor) $("step-on").focus({ preventScroll: true });
  const { steps, isHint = false } = explanation;
  $("step-slider").max = isHint ? 0 : steps.length;
  $("step-slider").hidden = isHint;
  const step = steps[current()];
  const title = step ? text.stepOf({ number: current() + 1, total: steps.length }) : text.lastStep;
  write($("step-title"), isHint ? text.hint : title);
  follow(explanation).show($("step-text"));
  $("step-back").ariaDisabled = !current() && !walkthrough.number;
  $("step-on").ariaDisabled = $("step-skip").ariaDisabled = isHint ? walkthrough.isAtEnd : !step;
}

/** How each cell looks after the earlier steps, with the current one as far as it is told. */
export function stepLook({ draft, explanation }, grid) {
  const { steps, isHint, mistakes = [], clash = [] } = explanation;
  const played = marksByCell(draft);
  const [wrong, clashing] = [mistakes, clash].map((places) => places.map((place) => grid.at(place)));
  const [placedBefore, removedBefore] = ["place", "remove"].map((key) =>
    grid.valuesByCell(steps.slice(0, current()).flatMap((one) => one[key])),
  );
  const looks = walkthrough.looks(grid);
  return (cell) => {
    const { placed, removed, isSupposed, isAssumed, isLit } = looks(cell);
    const gone = [...removedBefore[cell], ...removed];
    const crossed = draft.stars && removedBefore[cell].length ? 0 : null;
    const before = played.get(cell) ?? placedBefore[cell][0] ?? crossed;
    const value = before ?? placed ?? (draft.stars && removed.length ? 0 : null);
    const marks = {
      lit: isLit || clashing.includes(cell),
      wrong: wrong.includes(cell),
      offered: value !== before && !isSupposed && !isAssumed,
      supposed: before === null && isSupposed,
    };
    if (value !== null || !gone.length) return { value, marks };
    // A hint says what goes, and not all that is left.
    const notes = isHint ? [] : digitsOf(draft).filter((digit) => !gone.includes(digit));
    return { value, marks, notes, struck: removed };
  };
}
