// A double-click counts as one click. Its first half may put another button under the pointer.

// Keypads, steppers and the map are meant to be clicked quickly.
const REPEATS = "[data-digit], [data-symbol], [data-step], #map";
const ACTS = "button, a, [role=option]";

let firstActed = false;

/** @param {MouseEvent} event */
function ignoreSecondHalf(event) {
  const { target, detail, type } = event;
  const acts = Boolean(target.closest?.(ACTS) && !target.closest(REPEATS));
  if (detail < 2) {
    if (type === "mousedown") firstActed = acts;
  } else if (acts || firstActed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

for (const type of ["mousedown", "click"]) addEventListener(type, ignoreSecondHalf, true);
