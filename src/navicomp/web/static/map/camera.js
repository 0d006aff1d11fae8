// Which part of the chart is on screen, and the ease from one view to another.

import { clamp } from "./numbers.js";

/** @import {Box, Point, Scene} from "./types.js" */
/** @typedef {{x: number, y: number, scale: number}} View the centre, and pixels to a unit */

const EASE_MS = 320;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point[]} points @returns {Box} */
export function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  /** The pixels panned in all, which the stars follow. */
  drift = { x: 0, y: 0 };
  /** @type {Scene["limits"]} */
  limits = { widest: 1e6, narrowest: 1e-6 };
  /** @type {{from: View, to: View, began: number} | null} */
  #ease = null;

  /** Where the view is, or will be when its ease ends. @returns {View} */
  get goal() {
    return this.#ease?.to ?? { x: this.x, y: this.y, scale: this.scale };
  }

  get moving() {
    return this.#ease !== null;
  }

  /** @param {Point} point @returns {Point} */
  toScreen({ x, y }) {
    return {
      x: (x - this.x) * this.scale + this.width / 2,
      y: (y - this.y) * this.scale + this.height / 2,
    };
  }

  /** @param {Point} point @returns {Point} */
  toChart({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.x,
      y: (y - this.height / 2) / this.scale + this.y,
    };
  }

  /** @param {Point} pixel @param {number} [margin] */
  shows({ x, y }, margin = 0) {
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }

  /** @param {View} view @param {boolean} [ease] */
  go(view, ease = false) {
    const to = { x: view.x, y: view.y, scale: this.#allowed(view.scale) };
    const { within } = this.limits;
    if (within) {
      to.x = clamp(to.x, within.left, within.right);
      to.y = clamp(to.y, within.top, within.bottom);
    }
    if (ease && !STILL.matches) {
      const from = { x: this.x, y: this.y, scale: this.scale };
      this.#ease = { from, to, began: performance.now() };
    } else {
      this.#ease = null;
      Object.assign(this, to);
    }
  }

  /** Slide the chart by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy, ease = false) {
    const { x, y, scale } = ease ? this.goal : this;
    if (!ease && !STILL.matches) this.drift = { x: this.drift.x + dx, y: this.drift.y + dy };
    this.go({ x: x - dx / scale, y: y - dy / scale, scale }, ease);
  }

  /** Zoom, keeping one pixel still. @param {number} factor @param {Point} [about] */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }, ease = false) {
    const from = ease ? this.goal : this;
    const scale = this.#allowed(from.scale * factor);
    const shift = 1 / from.scale - 1 / scale;
    const x = from.x + (about.x - this.width / 2) * shift;
    const y = from.y + (about.y - this.height / 2) * shift;
    this.go({ x, y, scale }, ease);
  }

  /**
   * The view that holds these points inside a part of the screen.
   * @param {Point[]} points @param {number} leastSpan @param {Box} room @returns {View}
   */
  framing(points, leastSpan, room) {
    const box = boxAround(points);
    const across = Math.max(room.right - room.left, 40) / Math.max(box.right - box.left, leastSpan);
    const down = Math.max(room.bottom - room.top, 40) / Math.max(box.bottom - box.top, leastSpan);
    const scale = this.#allowed(Math.min(across, down));
    return {
      x: (box.left + box.right - (room.left + room.right - this.width) / scale) / 2,
      y: (box.top + box.bottom - (room.top + room.bottom - this.height) / scale) / 2,
      scale,
    };
  }

  /** Move along the ease, if there is one. */
  advance() {
    if (!this.#ease) return;
    const { from, to, began } = this.#ease;
    const time = (performance.now() - began) / EASE_MS;
    if (time >= 1) return this.go(to);
    const t = 1 - (1 - time) ** 3;
    // Easing the span, not the scale, keeps the pixel that a zoom is about still.
    this.scale = 1 / ((1 - t) / from.scale + t / to.scale);
    this.x = from.x + (to.x - from.x) * t;
    this.y = from.y + (to.y - from.y) * t;
  }

  /** @param {number} scale */
  #allowed(scale) {
    const side = Math.max(Math.min(this.width, this.height), 1);
    return clamp(scale, side / this.limits.widest, side / this.limits.narrowest);
  }
}
