// What lies behind a chart: faint stars, and washes of colour.

import { scatter } from "./numbers.js";

/** @import {Box, Frame} from "./types.js" */
/** @typedef {{image: HTMLCanvasElement, box: Box}} Wash a small picture, stretched over a box */

const PIXELS_A_STAR = 1700;
const DRIFT = 0.12;
// A wash has no detail, so it is smoothed at low resolution and then enlarged in cheap blocks.
const COARSE = 2;
const scratch = document.createElement("canvas");

/** @type {(pixel: number, side: number) => number} */
const wrap = (pixel, side) => Math.floor(pixel - Math.floor(pixel / side) * side);

/** Clear the screen to a wash and stars. @param {Frame} frame @param {Wash} [wash] */
export function drawSky(frame, wash, alpha = 1) {
  const { ctx, camera, theme } = frame;
  const [width, height] = [camera.width, camera.height].map((side) => Math.ceil(side / COARSE));
  if (scratch.width !== width || scratch.height !== height)
    Object.assign(scratch, { width, height });
  const small = /** @type {CanvasRenderingContext2D} */ (
    scratch.getContext("2d", { alpha: false })
  );
  Object.assign(small, { globalAlpha: 1, fillStyle: theme.bg });
  small.fillRect(0, 0, width, height);
  if (wash) {
    const { left, top, right, bottom } = wash.box;
    const [{ x, y }, scale] = [camera.toScreen({ x: left, y: top }), camera.scale / COARSE];
    small.globalAlpha = alpha;
    small.drawImage(
      wash.image,
      x / COARSE,
      y / COARSE,
      (right - left) * scale,
      (bottom - top) * scale,
    );
  }
  Object.assign(ctx, { globalAlpha: 1, imageSmoothingEnabled: false });
  ctx.drawImage(scratch, 0, 0, width * COARSE, height * COARSE);
  drawStars(frame);
}

/** They are too faint and too slow to be taken for places. @param {Frame} frame */
function drawStars({ ctx, camera, theme }) {
  const { width, height } = camera;
  ctx.fillStyle = theme.dim;
  const count = (width * height) / PIXELS_A_STAR;
  for (let star = 0; star < count; star++) {
    const depth = scatter(star * 3);
    const x = scatter(star * 3 + 1) * width + camera.drift.x * DRIFT * depth;
    const y = scatter(star * 3 + 2) * height + camera.drift.y * DRIFT * depth;
    ctx.globalAlpha = 0.16 + depth ** 3 * 0.45;
    ctx.fillRect(wrap(x, width), wrap(y, height), 1, 1);
  }
}

/**
 * @param {Box} box @param {number} columns @param {number} rows
 * @param {(x: number, y: number, index: number) => number[] | null} colourAt RGB, and alpha to 1
 * @returns {Wash}
 */
export function paintWash(box, columns, rows, colourAt) {
  const pixels = new ImageData(columns, rows);
  for (let index = 0; index < columns * rows; index++) {
    const x = box.left + (((index % columns) + 0.5) / columns) * (box.right - box.left);
    const y = box.top + ((Math.floor(index / columns) + 0.5) / rows) * (box.bottom - box.top);
    const colour = colourAt(x, y, index);
    if (!colour) continue;
    for (let part = 0; part < 3; part++) pixels.data[index * 4 + part] = colour[part];
    pixels.data[index * 4 + 3] = colour[3] * 255;
  }
  const image = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return { image, box };
}

/** @type {(a: number[], b: number[], share: number) => number[]} */
export const blend = (a, b, share) => a.map((part, i) => part + (b[i] - part) * share);
