// Stepping through an explanation.

import { $, present, write } from "../dom.js";
import { digitsOf } from "../grid.js";
import { text } from "../language.js";

/** The slider holds the number of the step; one past the last is the ending. */
const current = () => $("step-slider").valueAsNumber;

export function onStep(redraw) {
  const go = (steps) => () => {
    $("step-slider").value = current() + steps;
    redraw();
  };
  $("step-back").onclick = go(-1);
  $("step-on").onclick = go(1);
  $("step-slider").oninput = redraw;
}

export function showSteps({ explanation, explaining, explainFailure }) {
  write($("explain-state"), explaining.busy ? text.thinking : explainFailure);
  const isAskedFor = $("steps").hidden && document.activeElement === $("explain");
  present($("steps"), explanation !== null);
  if (!explanation) {
    $("step-slider").value = 0;
    return;
  }
  if (isAskedFor) $("step-on").focus();
  const { steps } = explanation;
  $("step-slider").max = steps.length;
  const step = steps[current()];
  write($("step-title"), step ? text.stepOf(current() + 1, steps.length) : text.lastStep);
  write($("step-text"), (step ?? explanation).text);
  $("step-back").ariaDisabled = current() === 0;
  $("step-on").ariaDisabled = !step;
}

/** How each cell looks after the steps so far, with what the current one does picked out. */
export function stepLook({ draft, explanation: { steps } }, grid) {
  const taken = steps.slice(0, current() + 1);
  const step = steps[current()];
  const [placed, removed] = ["place", "remove"].map((key) =>
    grid.valuesByCell(taken.flatMap((one) => one[key])),
  );
  const [placing, removing] = [step?.place, step?.remove].map((marks) => grid.valuesByCell(marks));
  const lit = new Set(step?.cells.map((place) => grid.at(place)));
  return (cell) => {
    const isCrossed = draft.stars && removed[cell].length > 0;
    const offered = placing[cell].length > 0 || (isCrossed && removing[cell].length > 0);
    const look = {
      value: placed[cell][0] ?? (isCrossed ? 0 : null),
      marks: { lit: lit.has(cell), offered },
    };
    if (look.value !== null || !removed[cell].length) return look;
    const notes = digitsOf(draft).filter((digit) => !removed[cell].includes(digit));
    return { ...look, notes, struck: removing[cell] };
  };
}
