// The galaxy's glow, tinted by region, with the regions' borders and names.

import { SPOKES, bordersOf, medianOf, radiusAt, spokeOf } from "./bands.js";
import { COLUMNS, ROWS } from "./grid.js";
import { around, strokePaths } from "../../../web/static/map/lines.js";
import { TURN, ramp, scatter } from "../../../web/static/map/numbers.js";
import { blend, paintWash } from "../../../web/static/map/sky.js";

/** @import {Frame, Point} from "../../../web/static/map/types.js" */
/** @import {Type} from "../../../web/static/map/labels.js" */

/**
 * From the centre outwards. Light and dark take turns, so that neighbours differ in more than
 * hue.
 */
const NESTED = new Map([
  ["Deep Core", [255, 176, 150, 0.4]],
  ["Core", [226, 124, 190, 0.3]],
  ["Colonies", [150, 104, 255, 0.33]],
  ["Inner Rim", [92, 96, 255, 0.22]],
  ["Expansion Region", [64, 124, 255, 0.3]],
  ["Mid Rim", [36, 120, 235, 0.18]],
  ["Outer Rim", [40, 78, 215, 0.16]],
]);
const VOID = [40, 70, 200, 0];
const BULGE = [255, 226, 176, 0.62];
const ENCLAVE = [30, 190, 170, 0.17];
const BOX = { left: -3, top: -3, right: COLUMNS + 3, bottom: ROWS + 3 };
const PIXELS_A_SQUARE = 10;
const NAMED_FROM = 22;
const LEAST_WORLDS = 4;
const ENCLAVE_SPREAD = 2.2;
/** @type {Type} */
const TYPE = { size: 10, tone: "dim", weight: 600, spacing: 2.5, shy: true };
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

/** @param {Point[]} worlds @param {Point} from */
function nearestFirst(worlds, from) {
  const pairs = worlds.map((world) => ({
    world,
    away: Math.hypot(world.x - from.x, world.y - from.y),
  }));
  return pairs.sort((a, b) => a.away - b.away);
}

/**
 * A few misfiled worlds must not drag a border across the map.
 * @param {Point[]} worlds
 * @param {Point} centre
 */
function withoutStrays(worlds, centre) {
  const sorted = nearestFirst(worlds, centre);
  const most = sorted[sorted.length >> 1].away * 1.7;
  return sorted.filter(({ away }) => away <= most).map(({ world }) => world);
}

/**
 * A region outside the nest. It is tinted if its worlds keep together; if they are scattered, it
 * is only named, beside some that lie far out.
 * @param {string} name @param {Point[]} worlds @param {Point} centre of the galaxy
 */
function patchOf(name, worlds, centre) {
  const middle = medianOf(worlds);
  const compact =
    nearestFirst(worlds, middle)[Math.floor(worlds.length * 0.75)].away < ENCLAVE_SPREAD;
  const border = compact ? bordersOf(middle, [withoutStrays(worlds, middle)])[0] : null;
  const hosts = compact
    ? nearestFirst(worlds, middle)
    : nearestFirst(worlds, centre).slice(Math.floor(worlds.length * 0.6));
  const seats = hosts
    .slice(0, 8)
    .flatMap(({ world: { x, y } }) => [0.6, -0.6].map((down) => ({ x, y: y + down })));
  return { name, middle, border, seats: compact ? [middle, ...seats] : seats };
}

/** How settled each spot is, 0 to 1, so that the bands fade where no world vouches for them. */
function settlement(/** @type {Point[]} */ worlds) {
  const squares = new Map(worlds.map(({ x, y }) => [(x | 0) * 64 + (y | 0), { x, y }]));
  const [columns, rows] = [BOX.right - BOX.left + 2, BOX.bottom - BOX.top + 2];
  const corners = Float32Array.from({ length: columns * rows }, (_, i) => {
    const [x, y] = [BOX.left + (i % columns), BOX.top + Math.floor(i / columns)];
    let sum = 0;
    for (const world of squares.values())
      sum += Math.exp(-((world.x - x) ** 2 + (world.y - y) ** 2) / 5);
    return 1 - Math.exp(-sum / 1.5);
  });
  return (/** @type {number} */ x, /** @type {number} */ y) => {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const i = (row - BOX.top) * columns + column - BOX.left;
    const along = (/** @type {number} */ at) =>
      corners[at] + (corners[at + 1] - corners[at]) * (x - column);
    return along(i) + (along(i + columns) - along(i)) * (y - row);
  };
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
  const borders = bordersOf(
    centre,
    nested.map((worlds) => withoutStrays(worlds, centre)),
  );
  const settled = settlement(nested.flat());
  const tints = [...names.map((name) => NESTED.get(name) ?? VOID), VOID];
  const patches = [...regions]
    .filter(([name]) => !NESTED.has(name))
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, 8)
    .map(([name, worlds]) => patchOf(name, worlds, centre));
  const outlines = [
    ...borders.slice(0, -1).map((border) => outline(centre, border)),
    ...patches.flatMap(({ middle, border }) => (border ? [outline(middle, border)] : [])),
  ];

  /** @param {number} x @param {number} y */
  function colourAt(x, y) {
    const [radius, spoke] = [Math.hypot(x - centre.x, y - centre.y), spokeOf(centre, x, y)];
    let colour = tints[0];
    for (let i = 0; i < borders.length; i++) {
      const [past, soft] = [radius - radiusAt(borders[i], spoke), borders[i + 1] ? 0.22 : 2];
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
    colour = blend(colour, BULGE, Math.exp(-radius * radius * 0.55));
    const arms = Math.sin((spoke / SPOKES) * TURN * 3 + Math.log(radius + 1) * 7);
    const grain = clouds(x * 0.9, y * 0.9) * 0.25 + clouds(x * 2.7, y * 2.7) * 0.15;
    const light = 0.8 + grain + arms * 0.2 * ramp(radius, 1, 5);
    const edge = ramp(Math.min(x - BOX.left, y - BOX.top, BOX.right - x, BOX.bottom - y), 0, 2);
    return [colour[0], colour[1], colour[2], colour[3] * light * edge * settled(x, y)];
  }
  const [columns, rows] = [COLUMNS + 6, ROWS + 6].map((squares) => squares * PIXELS_A_SQUARE);
  const wash = paintWash(BOX, columns, rows, colourAt);

  return {
    wash,

    /** @param {Frame} frame */
    outline: (frame) => strokePaths(frame, outlines, { tone: "dim", width: 1, alpha: 0.14 }),

    /** @param {Frame} frame */
    name({ camera, labels }) {
      if (camera.scale < NAMED_FROM) return;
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
      for (const { name, seats } of patches) {
        seats.some((seat) => labels.centred(name.toUpperCase(), camera.toScreen(seat), TYPE));
      }
    },
  };
}
