// The galaxy's glow, tinted by region, with the regions' borders and names.

import { SPOKES, bordersOf, medianOf, radiusAt, spokeOf } from "./bands.js";
import { COLUMNS, ROWS } from "./grid.js";
import { around, strokePaths } from "./lines.js";
import { TURN, ramp, scatter } from "./numbers.js";
import { blend, drawWash, paintWash } from "./sky.js";

/** @import {Frame, Point} from "./types.js" */
/** @import {Type} from "./labels.js" */

/** From the centre outwards. Light and dark take turns, so that neighbours differ in more than hue. */
const NESTED = new Map([
  ["Deep Core", [255, 226, 180, 0.3]],
  ["Core", [238, 180, 140, 0.21]],
  ["Colonies", [176, 130, 220, 0.24]],
  ["Inner Rim", [110, 120, 235, 0.17]],
  ["Expansion Region", [80, 140, 240, 0.22]],
  ["Mid Rim", [50, 150, 205, 0.14]],
  ["Outer Rim", [48, 92, 200, 0.15]],
]);
const VOID = [40, 70, 170, 0];
const ENCLAVE = [90, 200, 130, 0.17];
const BOX = { left: -3, top: -3, right: COLUMNS + 3, bottom: ROWS + 3 };
const PIXELS_A_SQUARE = 10;
const LEAST_WORLDS = 4;
const ENCLAVE_SPREAD = 2.2;
/** @type {Type} */
const TYPE = { size: 10, tone: "dim", weight: 600, spacing: 2.5 };
// Spokes to try for a name: the foot of a band first, where it is widest and text lies level.
const NAME_SPOKES = Array.from({ length: SPOKES }, (_, i) => (i % 2 ? -i - 1 : i) / 2 + 90);

/** Smooth noise, 0 to 1. @param {number} x @param {number} y */
function clouds(x, y) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [across, down] = [ramp(x - column, 0, 1), ramp(y - row, 0, 1)];
  const along = (/** @type {number} */ seed) =>
    scatter(seed) * (1 - across) + scatter(seed + 1) * across;
  return along(row * 997 + column) * (1 - down) + along((row + 1) * 997 + column) * down;
}

/** A region outside the nest, which is tinted only if its worlds keep together. */
function patchOf(/** @type {string} */ name, /** @type {Point[]} */ worlds) {
  const middle = medianOf(worlds);
  const away = (/** @type {Point} */ world) => Math.hypot(world.x - middle.x, world.y - middle.y);
  const sorted = [...worlds].sort((a, b) => away(a) - away(b));
  const compact = away(sorted[Math.floor(sorted.length * 0.75)]) < ENCLAVE_SPREAD;
  const border = compact ? bordersOf(middle, [sorted.slice(0, Math.ceil(sorted.length * 0.9))])[0] : null;
  const seats = sorted.slice(0, 8).flatMap(({ x, y }) => [{ x, y: y + 0.6 }, { x, y: y - 0.6 }]);
  return { name, middle, border, seats: compact ? [middle, ...seats] : seats };
}

/** @param {Point} centre @param {number[]} border */
const outline = (centre, border) =>
  Array.from({ length: SPOKES * 2 + 1 }, (_, i) =>
    around(centre, radiusAt(border, i / 2), (i / 2 / SPOKES) * TURN),
  );

/** @param {Map<string, Point[]>} worldsByRegion */
export function regionsOf(worldsByRegion) {
  const regions = new Map(
    [...worldsByRegion].filter(([name, worlds]) => name && worlds.length >= LEAST_WORLDS),
  );
  const names = [...NESTED.keys()].filter((name) => regions.has(name));
  const nested = names.map((name) => regions.get(name) ?? []);
  const centre = names.length ? medianOf(nested[0]) : { x: COLUMNS / 2, y: ROWS / 2 };
  const borders = bordersOf(centre, nested);
  const tints = [...names.map((name) => NESTED.get(name) ?? VOID), VOID];
  const patches = [...regions]
    .filter(([name]) => !NESTED.has(name))
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, 8)
    .map(([name, worlds]) => patchOf(name, worlds));
  const outlines = [
    ...borders.map((border) => outline(centre, border)),
    ...patches.flatMap(({ middle, border }) => (border ? [outline(middle, border)] : [])),
  ];

  /** @param {number} x @param {number} y */
  function colourAt(x, y) {
    const [radius, spoke] = [Math.hypot(x - centre.x, y - centre.y), spokeOf(centre, x, y)];
    let colour = tints[0];
    for (let i = 0; i < borders.length; i++) {
      const [past, soft] = [radius - radiusAt(borders[i], spoke), borders[i + 1] ? 0.16 : 1.5];
      if (past > soft) colour = tints[i + 1];
      else if (past > -soft) colour = blend(colour, tints[i + 1], ramp(past, -soft, soft));
    }
    for (const { middle, border } of patches) {
      const away = Math.hypot(x - middle.x, y - middle.y);
      if (!border || away > ENCLAVE_SPREAD * 2) continue;
      const past = away - radiusAt(border, spokeOf(middle, x, y));
      colour = blend(ENCLAVE, colour, ramp(past, -0.3, 0.3));
    }
    if (!colour[3]) return null;
    const arms = Math.sin((spoke / SPOKES) * TURN * 3 + Math.log(radius + 1) * 7);
    const grain = clouds(x * 0.9, y * 0.9) * 0.25 + clouds(x * 2.7, y * 2.7) * 0.15;
    const light = 0.8 + grain + arms * 0.2 * ramp(radius, 1, 5);
    const edge = ramp(Math.min(x - BOX.left, y - BOX.top, BOX.right - x, BOX.bottom - y), 0, 2);
    return [colour[0], colour[1], colour[2], colour[3] * light * edge];
  }
  const [columns, rows] = [COLUMNS + 6, ROWS + 6].map((squares) => squares * PIXELS_A_SQUARE);
  const wash = paintWash(BOX, columns, rows, colourAt);

  return {
    /** @param {Frame} frame @param {boolean} tinted */
    draw(frame, tinted) {
      // Up close the tint is only a backdrop, and would cost the names their contrast.
      if (tinted) drawWash(frame, wash, 1 - 0.5 * ramp(frame.camera.scale, 50, 220));
      strokePaths(frame, outlines, { tone: "dim", width: 1, alpha: 0.16 });
    },

    /** @param {Frame} frame */
    name({ camera, labels }) {
      for (let i = names.length - 1; i >= 0; i--) {
        const text = names[i].toUpperCase();
        const width = labels.measure(text, TYPE);
        /** @param {number} spoke */
        const middle = (spoke) => {
          const inner = i ? radiusAt(borders[i - 1], spoke) : 0;
          const outer = radiusAt(borders[i], spoke);
          const at = camera.toScreen(around(centre, (inner + outer) / 2, (spoke / SPOKES) * TURN));
          return { ...at, thick: (outer - inner) * camera.scale, girth: outer * camera.scale };
        };
        NAME_SPOKES.some((spoke) => {
          const [before, at, after] = [middle(spoke - 2), middle(spoke), middle(spoke + 2)];
          if (at.thick < 15 || at.girth < width * 0.6 || !camera.shows(at)) return false;
          const angle = Math.atan((after.y - before.y) / (after.x - before.x));
          return labels.centred(text, at, TYPE, at.thick > width * 0.9 ? 0 : angle);
        });
      }
      if (camera.scale < 20) return;
      for (const { name, seats } of patches) {
        seats.some((seat) => labels.centred(name.toUpperCase(), camera.toScreen(seat), TYPE));
      }
    },
  };
}
