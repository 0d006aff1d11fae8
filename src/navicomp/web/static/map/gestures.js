// Turns pointers, the wheel and keys into moves of the map.

import { clamp } from "./numbers.js";

/** @import {Point} from "./types.js" */

/**
 * @typedef {object} Moves
 * @property {(dx: number, dy: number, ease?: boolean) => void} pan
 * @property {(factor: number, about?: Point, ease?: boolean) => void} zoom
 * @property {(at: Point, radius: number) => () => void} aim gives the pick, to be made later
 * @property {(at: Point | null) => void} hover
 * @property {() => void} fit
 * @property {() => void} fitChart
 * @property {(spot: boolean) => void} pickCentre
 */

export const ZOOM_STEP = 1.7;
export const MOUSE_RADIUS = 11;
const FINGER_RADIUS = 20;
const DRAG_PIXELS = 5;
const DOUBLE_MS = 250;
const KEY_PIXELS = 60;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {HTMLElement} canvas @param {Moves} moves @param {AbortSignal} signal */
export function watchPointers(canvas, moves, signal) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let dragged = false;
  /** @type {{at: Point, pick: () => void, timer: number} | null} */
  let waiting = null;

  /** @param {MouseEvent} event */
  function pixel(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  // A pick waits a moment, or a double-click to zoom would also change the plot.
  /** @param {Point} at @param {number} radius */
  function tap(at, radius) {
    const last = waiting;
    clearTimeout(last?.timer);
    waiting = null;
    if (last && apart(last.at, at) < radius / 2) return moves.zoom(ZOOM_STEP ** 1.5, at, true);
    const pick = moves.aim(at, radius);
    last?.pick();
    const timer = setTimeout(() => {
      waiting = null;
      pick();
    }, DOUBLE_MS);
    waiting = { at, pick, timer };
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pixel(event));
    dragged = down.size > 1;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const [was, now] = [down.get(event.pointerId), pixel(event)];
    if (!was) return moves.hover(now);
    if (!dragged && apart(was, now) < DRAG_PIXELS) return;
    dragged = true;
    canvas.classList.add("is-dragged");
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, now);
    if (!other) return moves.pan(now.x - was.x, now.y - was.y);
    moves.pan((now.x - was.x) / 2, (now.y - was.y) / 2);
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    moves.zoom(Math.max(apart(now, other), 1) / Math.max(apart(was, other), 1), middle);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (!down.delete(event.pointerId)) return;
    canvas.classList.remove("is-dragged");
    if (dragged || event.type !== "pointerup") return;
    tap(pixel(event), event.pointerType === "touch" ? FINGER_RADIUS : MOUSE_RADIUS);
  }

  /** @param {WheelEvent} event */
  function wheel(event) {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 32 : 1) * (event.ctrlKey ? 5 : 1);
    moves.zoom(Math.exp(-clamp(pixels, -240, 240) / 400), pixel(event));
  }

  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", release, { signal });
  canvas.addEventListener("pointercancel", release, { signal });
  canvas.addEventListener("pointerleave", (e) => e.pointerType === "touch" || moves.hover(null), {
    signal,
  });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
  signal.addEventListener("abort", () => clearTimeout(waiting?.timer));
}

/** @param {HTMLElement} canvas @param {Moves} moves @param {AbortSignal} signal */
export function watchKeys(canvas, moves, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const step = shiftKey ? KEY_PIXELS / 6 : KEY_PIXELS;
    if (key in ARROWS) moves.pan(ARROWS[key][0] * step, ARROWS[key][1] * step, true);
    else if (key === "+" || key === "=") moves.zoom(ZOOM_STEP, undefined, true);
    else if (key === "-" || key === "_") moves.zoom(1 / ZOOM_STEP, undefined, true);
    else if (key === "0") moves.fit();
    else if (key === "Home") moves.fitChart();
    else if (key === "Enter") moves.pickCentre(shiftKey);
    else return;
    event.preventDefault();
  }
  canvas.addEventListener("keydown", press, { signal });
}
