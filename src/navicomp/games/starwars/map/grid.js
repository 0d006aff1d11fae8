// The galaxy's lettered grid, with its letters and numbers pinned to the edges of the screen.

import { clamp, ramp } from "../../../web/static/map/numbers.js";

/** @import {Frame, Point} from "../../../web/static/map/types.js" */
/** @import {Type} from "../../../web/static/map/labels.js" */

export const COLUMNS = 26;
export const ROWS = 30;
const RULER = 20;
/** @type {Type} */
const TYPE = { size: 11, tone: "dim", weight: 600, bare: true };

/** @param {number} column */
const letter = (column) => String.fromCharCode(65 + column);

/** The middle of a square such as "R-16". @param {string} name @returns {Point | undefined} */
export function middleOf(name) {
  const match = /^([A-Z])-(\d+)$/.exec(name);
  return match ? { x: match[1].charCodeAt(0) - 64.5, y: Number(match[2]) - 0.5 } : undefined;
}

/** @param {Point} point */
export function squareAt({ x, y }) {
  if (x < 0 || y < 0 || x >= COLUMNS || y >= ROWS) return null;
  const inside = (/** @type {number} */ units) => Math.floor((units % 1) * 100) / 100;
  const grid = `${letter(Math.floor(x))}-${Math.floor(y) + 1}`;
  return { grid, across: inside(x), down: inside(y) };
}

/** @param {Frame} frame */
export function drawGrid({ ctx, camera, theme }) {
  const { scale, width, height } = camera;
  const corner = camera.toScreen({ x: 0, y: 0 });
  const [left, right] = [corner.x, corner.x + COLUMNS * scale].map((x) => clamp(x, 0, width));
  const [top, bottom] = [corner.y, corner.y + ROWS * scale].map((y) => clamp(y, 0, height));
  ctx.fillStyle = theme.cool;
  ctx.globalAlpha = 0.055 + 0.085 * ramp(scale, 20, 160);
  for (let column = 0; column <= COLUMNS; column++) {
    ctx.fillRect(Math.round(corner.x + column * scale), top, 1, bottom - top);
  }
  for (let row = 0; row <= ROWS; row++) {
    ctx.fillRect(left, Math.round(corner.y + row * scale), right - left, 1);
  }
}

/** @param {Frame} frame */
export function reserveRulers({ camera, labels }) {
  labels.reserve({ left: 0, top: 0, right: camera.width, bottom: RULER });
  labels.reserve({ left: 0, top: 0, right: RULER + 2, bottom: camera.height });
}

/** @param {Frame} frame */
export function drawRulers({ ctx, camera, theme, labels }) {
  const { scale, width, height } = camera;
  const corner = camera.toScreen({ x: 0, y: 0 });
  const side = RULER + 2;
  ctx.fillStyle = theme.bg;
  ctx.globalAlpha = 0.92;
  ctx.fillRect(0, 0, width, RULER);
  ctx.fillRect(0, RULER, side, height);
  ctx.fillStyle = theme.cool;
  ctx.globalAlpha = 0.25;
  ctx.fillRect(side, RULER, width, 1);
  ctx.fillRect(side, RULER, 1, height);

  const every = Math.ceil(16 / scale);
  /** The middle of what shows of a square, so that it keeps its name at any zoom. */
  const middle = (/** @type {number} */ start, /** @type {number} */ end) => {
    const [from, to] = [Math.max(start, side), Math.min(start + scale, end)];
    return to - from >= Math.min(scale - 0.01, 18) ? Math.min((from + to) / 2, end - 7) : null;
  };
  for (let column = 0; column < COLUMNS; column++) {
    const start = corner.x + column * scale;
    if (start > side) ctx.fillRect(Math.round(start), RULER - 4, 1, 4);
    const x = column % every ? null : middle(start, width);
    if (x) labels.write(letter(column), { x, y: RULER / 2 }, TYPE);
  }
  for (let row = 0; row < ROWS; row++) {
    const start = corner.y + row * scale;
    if (start > side) ctx.fillRect(side - 4, Math.round(start), 4, 1);
    const y = row % every ? null : middle(start, height);
    if (y) labels.write(`${row + 1}`, { x: side / 2 - 1, y }, TYPE);
  }
}
