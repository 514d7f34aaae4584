// @ts-check
// Nothing moves under a finger, and a second tap lands on nothing that has just slid there.

// If a card closes on a page that is scrolled to its end, the browser scrolls back. So the page
// always reaches to the bottom of the screen.
addEventListener("scroll", () => {
  document.body.style.minHeight = `${Math.floor(scrollY + innerHeight)}px`;
});

const DOUBLE_CLICK = { milliseconds: 500, pixels: 30 };

/** @type {{button: Element, top: number, click: MouseEvent} | null} */
let last = null;

/** @param {MouseEvent} event */
function isMeantForLastButton({ target, timeStamp, x, y }) {
  if (!last || last.button.contains(/** @type {Node} */ (target))) return false;
  const { button, top, click } = last;
  return (
    timeStamp - click.timeStamp < DOUBLE_CLICK.milliseconds &&
    Math.hypot(x - click.x, y - click.y) < DOUBLE_CLICK.pixels &&
    (!button.checkVisibility() || button.getBoundingClientRect().top !== top)
  );
}

/** @param {MouseEvent} click */
function onClick(click) {
  if (click.detail > 1 && isMeantForLastButton(click)) {
    click.preventDefault();
    return click.stopPropagation();
  }
  const button = /** @type {Element} */ (click.target).closest("button");
  last = button && { button, top: button.getBoundingClientRect().top, click };
}

addEventListener("click", onClick, true);
// A board does not wait for a click.
addEventListener("pointerdown", (press) => isMeantForLastButton(press) && press.stopPropagation(), true);
