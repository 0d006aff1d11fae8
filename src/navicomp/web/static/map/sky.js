// What lies behind a chart: faint stars, and washes of colour.

import { scatter } from "./numbers.js";

/** @import {Box, Frame} from "./types.js" */
/** @typedef {{image: HTMLCanvasElement, box: Box}} Wash a small picture, stretched over a box */

const PIXELS_A_STAR = 2600;
const DRIFT = 0.12;

/** Stars are too faint and too slow to be taken for places. @param {Frame} frame */
export function drawSky({ ctx, camera, theme }) {
  const { width, height } = camera;
  ctx.globalAlpha = 1;
  ctx.fillStyle = theme.bg;
  ctx.fillRect(0, 0, width, height);
  ctx.fillStyle = theme.dim;
  const count = (width * height) / PIXELS_A_STAR;
  for (let star = 0; star < count; star++) {
    const depth = scatter(star * 3);
    const x = scatter(star * 3 + 1) * width + camera.drift.x * DRIFT * depth;
    const y = scatter(star * 3 + 2) * height + camera.drift.y * DRIFT * depth;
    ctx.globalAlpha = 0.12 + depth ** 3 * 0.4;
    ctx.fillRect(x - Math.floor(x / width) * width, y - Math.floor(y / height) * height, 1, 1);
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

/** @param {Frame} frame @param {Wash} wash */
export function drawWash({ ctx, camera }, { image, box }, alpha = 1) {
  const { x, y } = camera.toScreen({ x: box.left, y: box.top });
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  ctx.globalAlpha = alpha;
  ctx.drawImage(image, x, y, width * camera.scale, height * camera.scale);
}

/** @type {(a: number[], b: number[], share: number) => number[]} */
export const blend = (a, b, share) => a.map((part, i) => part + (b[i] - part) * share);
