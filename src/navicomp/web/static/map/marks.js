// The small symbols. Each meaning has its own shape, so that none rests on colour.

import { pen } from "./lines.js";
import { TURN } from "./numbers.js";

/** @import {Frame, Point} from "./types.js" */
/** @import {Tone} from "./theme.js" */
/** @typedef {Pick<Frame, "ctx" | "theme">} Surface */

const OUTLINES = {
  square: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  star: [
    [0, -1.6],
    [0.5, -0.5],
    [1.6, 0],
    [0.5, 0.5],
    [0, 1.6],
    [-0.5, 0.5],
    [-1.6, 0],
    [-0.5, -0.5],
  ],
  secret: [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ],
  hazard: [
    [0, -1.1],
    [1, 0.7],
    [-1, 0.7],
  ],
  ship: [
    [1.1, 0],
    [-0.8, 0.8],
    [-0.35, 0],
    [-0.8, -0.8],
  ],
  arrow: [
    [1, 0],
    [-0.8, 0.85],
    [-0.4, 0],
    [-0.8, -0.85],
  ],
};

/**
 * Begin a path in the shape of a mark.
 * @param {CanvasRenderingContext2D} ctx @param {keyof OUTLINES | "dot"} shape
 * @param {Point} at @param {number} radius
 */
export function trace(ctx, shape, at, radius, angle = 0) {
  ctx.beginPath();
  if (shape === "dot") return ctx.arc(at.x, at.y, radius, 0, TURN);
  const [cos, sin] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
  for (const [x, y] of OUTLINES[shape]) {
    ctx.lineTo(at.x + x * cos - y * sin, at.y + x * sin + y * cos);
  }
  ctx.closePath();
}

/**
 * Fill the traced shape, with a dark edge to part it from lines.
 * @param {Surface} surface
 * @param {Tone} tone
 */
export function solid(surface, tone) {
  pen(surface, { tone: "bg", width: 3 });
  surface.ctx.stroke();
  surface.ctx.fillStyle = surface.theme[tone];
  surface.ctx.fill();
}

/** Outline the traced shape, over a dark fill. @param {Surface} surface @param {Tone} tone */
export function hollow(surface, tone, width = 1.5) {
  pen(surface, { tone, width });
  surface.ctx.fillStyle = surface.theme.bg;
  surface.ctx.fill();
  surface.ctx.stroke();
}

/** @param {Surface} surface @param {Point} at @param {number} radius @param {Tone} tone */
export function ring(surface, at, radius, tone, width = 1.5, alpha = 1) {
  pen(surface, { tone, width, alpha });
  trace(surface.ctx, "dot", at, radius);
  surface.ctx.stroke();
}

/** @param {Surface} surface @param {Point} at */
export function secretMark(surface, at, radius = 6) {
  trace(surface.ctx, "secret", at, radius);
  hollow(surface, "ink", 1.25);
  surface.ctx.fillStyle = surface.theme.ink;
  surface.ctx.fillRect(at.x - 1, at.y - 1, 2, 2);
}

/** @param {Surface} surface @param {Point} at */
export function hazardMark(surface, at, radius = 7) {
  const { ctx, theme } = surface;
  trace(ctx, "hazard", at, radius);
  solid(surface, "danger");
  ctx.fillStyle = theme.bg;
  const unit = radius / 7;
  ctx.fillRect(at.x - 0.75 * unit, at.y - 3.5 * unit, 1.5 * unit, 4.5 * unit);
  ctx.fillRect(at.x - 0.75 * unit, at.y + 2 * unit, 1.5 * unit, 1.5 * unit);
}

/**
 * A tinted disc that shows at any zoom. Its edge is dashed until the hazard begins.
 * @param {Surface} surface @param {Point} at @param {number} radius
 */
export function hazardHalo({ ctx, theme }, at, radius, expected = false) {
  ctx.save();
  trace(ctx, "dot", at, radius);
  ctx.fillStyle = ctx.strokeStyle = theme.danger;
  ctx.globalAlpha = expected ? 0.1 : 0.24;
  ctx.fill();
  ctx.globalAlpha = 0.9;
  ctx.lineWidth = 1.5;
  ctx.setLineDash(expected ? [4, 4] : []);
  ctx.stroke();
  ctx.restore();
}

/** @param {Surface} surface @param {Point} at @param {number} heading */
export function shipMark(surface, at, heading, radius = 9) {
  trace(surface.ctx, "ship", at, radius, heading);
  solid(surface, "ink");
}

/** @param {Surface} surface @param {Point} at @param {number} heading */
export function otherShipMark(surface, at, heading) {
  trace(surface.ctx, "ship", at, 8, heading);
  hollow(surface, "ink");
}

/** Four ticks about a point. @param {Surface} surface @param {Point} at @param {Tone} tone */
export function crosshair(surface, at, tone, inner = 5, outer = 12) {
  const { ctx } = surface;
  pen(surface, { tone, width: 1.5 });
  ctx.beginPath();
  for (const [x, y] of OUTLINES.secret) {
    ctx.moveTo(at.x + x * inner, at.y + y * inner);
    ctx.lineTo(at.x + x * outer, at.y + y * outer);
  }
  ctx.stroke();
}
