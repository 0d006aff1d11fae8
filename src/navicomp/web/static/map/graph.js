// Graph paper and a scale bar, for charts whose places have plain coordinates.

import { boxAround } from "./camera.js";
import { roundStep } from "./numbers.js";

/** @import {Frame, Point} from "./types.js" */

const SQUARE_PIXELS = 140;
/** @type {import("./labels.js").Type} */
const SCALE_TYPE = { size: 11, tone: "dim", weight: 600 };

/** @param {Frame} frame */
export function drawGraph({ ctx, camera, theme }) {
  const step = roundStep(SQUARE_PIXELS / camera.scale);
  const corner = camera.toChart({ x: 0, y: 0 });
  const [column, row] = [Math.ceil(corner.x / step), Math.ceil(corner.y / step)];
  ctx.fillStyle = theme.cool;
  for (let i = 0; i <= Math.max(camera.width, camera.height) / (step * camera.scale); i++) {
    const { x, y } = camera.toScreen({ x: (column + i) * step, y: (row + i) * step });
    ctx.globalAlpha = column + i ? 0.07 : 0.22;
    ctx.fillRect(Math.round(x), 0, 1, camera.height);
    ctx.globalAlpha = row + i ? 0.07 : 0.22;
    ctx.fillRect(0, Math.round(y), camera.width, 1);
  }
}

/**
 * Draw a bar as long as one square of the graph.
 * @param {Frame} frame @param {(distance: number) => string} inWords
 */
export function drawScale({ ctx, camera, theme, labels }, inWords) {
  const distance = roundStep(SQUARE_PIXELS / camera.scale);
  const length = Math.round(distance * camera.scale);
  Object.assign(ctx, { fillStyle: theme.dim, globalAlpha: 1 });
  ctx.fillRect(14, 32, length, 1.5);
  for (const x of [14, 13 + length]) ctx.fillRect(x, 27, 1.5, 6);
  const text = inWords(distance);
  const width = Math.max(length, labels.measure(text, SCALE_TYPE));
  labels.write(text, { x: 14 + width / 2, y: 19 }, SCALE_TYPE);
  labels.reserve({ left: 0, top: 0, right: 22 + width, bottom: 38 });
}

/**
 * A point's coordinates with y running up, to no more figures than a pixel can tell apart.
 * @param {Point} point @param {number} scale
 */
export function coordinatesAt({ x, y }, scale) {
  const step = Math.max(0.001, 10 ** Math.floor(Math.log10(1 / scale)));
  const round = (/** @type {number} */ units) => +(Math.round(units / step) * step).toFixed(3) + 0;
  return { x: round(x), y: round(-y) };
}

/** Whether all the points are at one spot, and so give a view no scale. @param {Point[]} points */
export function atOneSpot(points) {
  const { left, top, right, bottom } = boxAround(points);
  return !Math.max(right - left, bottom - top);
}
