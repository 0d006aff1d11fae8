// Lines and circles, cut to the screen first: a dashed line a million pixels long stalls a canvas.

import { TURN } from "./numbers.js";

/** @import {Box, Frame, Point, Stroke} from "./types.js" */

const MARGIN = 12;

/** @param {Pick<Frame, "ctx" | "theme">} frame @param {Stroke} stroke */
export function pen({ ctx, theme }, { tone, width, alpha = 1, dash = [] }) {
  ctx.strokeStyle = theme[tone];
  ctx.lineWidth = width;
  ctx.globalAlpha = alpha;
  ctx.lineCap = "butt";
  ctx.lineJoin = "round";
  ctx.setLineDash(dash);
}

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/**
 * The slope of a line, turned so that text along it is upright.
 * @param {Point} a
 * @param {Point} b
 */
export const slope = (a, b) => Math.atan((b.y - a.y) / (b.x - a.x)) || 0;

/** The slope of upright text that follows a circle. @param {number} bearing from its centre */
export const tangent = (bearing) => Math.round(Math.atan(-1 / Math.tan(bearing)) * 100) / 100;

/** The part of a segment inside a box. @param {Point} a @param {Point} b @param {Box} box */
export function clip(a, b, box) {
  const [dx, dy] = [b.x - a.x || 1e-9, b.y - a.y || 1e-9];
  const [left, right] = [(box.left - a.x) / dx, (box.right - a.x) / dx];
  const [top, bottom] = [(box.top - a.y) / dy, (box.bottom - a.y) / dy];
  const from = Math.max(0, Math.min(left, right), Math.min(top, bottom));
  const to = Math.min(1, Math.max(left, right), Math.max(top, bottom));
  return from > to ? null : [from ? between(a, b, from) : a, to < 1 ? between(a, b, to) : b];
}

/** The parts of a path that are on screen, in pixels. @param {Frame} frame @param {Point[]} path */
export function segmentsOf({ camera }, path) {
  const [right, bottom] = [camera.width + MARGIN, camera.height + MARGIN];
  const screen = { left: -MARGIN, top: -MARGIN, right, bottom };
  const pixels = path.map((point) => camera.toScreen(point));
  const segments = [];
  for (let i = 1; i < pixels.length; i++) {
    const segment = clip(pixels[i - 1], pixels[i], screen);
    if (segment) segments.push(segment);
  }
  return segments;
}

/** @param {Frame} frame @param {Point[][]} paths in chart units @param {Stroke} stroke */
export function strokePaths(frame, paths, stroke) {
  const { ctx } = frame;
  pen(frame, stroke);
  for (const path of paths) {
    let last = null;
    ctx.beginPath();
    for (const [a, b] of segmentsOf(frame, path)) {
      if (a !== last) ctx.moveTo(a.x, a.y);
      ctx.lineTo(b.x, b.y);
      last = b;
    }
    if (last) ctx.stroke();
  }
}

/** @type {(centre: Point, radius: number, angle: number) => Point} */
export const around = (centre, radius, angle) => ({
  x: centre.x + Math.cos(angle) * radius,
  y: centre.y + Math.sin(angle) * radius,
});

/**
 * As much of a circle as could be on screen, as a path in chart units.
 * @param {Frame} frame @param {Point} centre @param {number} radius
 */
export function arcOf({ camera }, centre, radius) {
  const sight = Math.hypot(camera.width, camera.height) / 2 / camera.scale;
  const away = Math.hypot(camera.x - centre.x, camera.y - centre.y);
  if (Math.abs(away - radius) > sight) return [];
  const whole = away < sight * 2;
  const sweep = whole ? TURN : 2 * Math.asin(sight / away);
  const start = whole ? 0 : Math.atan2(camera.y - centre.y, camera.x - centre.x) - sweep / 2;
  const steps = whole ? 144 : 48;
  return Array.from({ length: steps + 1 }, (_, i) =>
    around(centre, radius, start + (sweep * i) / steps),
  );
}

/**
 * Tint a disc with the fill style already set.
 * @param {Frame} frame @param {Point} centre @param {number} radius
 */
export function fillDisc({ ctx, camera }, centre, radius) {
  const { x, y } = camera.toScreen(centre);
  const pixels = radius * camera.scale;
  const far = Math.hypot(Math.max(x, camera.width - x), Math.max(y, camera.height - y));
  if (pixels > far) return ctx.fillRect(0, 0, camera.width, camera.height);
  // A canvas works in single precision, and misplaces the edge of anything larger.
  if (pixels > 1e5) return;
  ctx.beginPath();
  ctx.arc(x, y, pixels, 0, TURN);
  ctx.fill();
}

/** Measures a path, to find the point at any distance along it. @param {Point[]} path */
export function tape(path) {
  const marks = [0];
  for (let i = 1; i < path.length; i++) {
    marks.push(marks[i - 1] + Math.hypot(path[i].x - path[i - 1].x, path[i].y - path[i - 1].y));
  }
  return {
    length: marks[marks.length - 1],
    /** @param {number} distance */
    at(distance) {
      const i = marks.findIndex((mark) => mark > distance);
      if (i < 1) return path[i ? path.length - 1 : 0];
      return between(path[i - 1], path[i], (distance - marks[i - 1]) / (marks[i] - marks[i - 1]));
    },
  };
}
