// The galaxy's lanes: a width and dash for each class, and names along their length.

import { around, between, slope, strokePaths, tape } from "../../../web/static/map/lines.js";
import { ramp } from "../../../web/static/map/numbers.js";
import { shortened } from "../../../web/static/map/places.js";

/** @import {Frame, KeyEntry, Point, Stroke} from "../../../web/static/map/types.js" */
/** @import {Type} from "../../../web/static/map/labels.js" */
/** @typedef {{id: string, name: string, class: string, secret: boolean, paths: Point[][]}} Lane */

/**
 * The busiest first. `namedFrom` is in pixels to a square.
 * @type {Record<string, Stroke & {namedFrom: number}>}
 */
const CLASSES = {
  major: { tone: "cool", width: 2.25, alpha: 0.85, namedFrom: 20 },
  common: { tone: "cool", width: 1, alpha: 0.7, namedFrom: 90 },
  light: { tone: "cool", width: 1, alpha: 0.55, dash: [7, 3], namedFrom: 150 },
  infrequent: { tone: "cool", width: 1, alpha: 0.55, dash: [3, 4], namedFrom: 150 },
  disused: { tone: "dim", width: 1, alpha: 0.7, dash: [1.5, 4], namedFrom: 150 },
  never: { tone: "dim", width: 1, alpha: 0.7, dash: [8, 4, 1.5, 4], namedFrom: 150 },
};
/** @type {Type} */
const MAJOR_TYPE = { size: 11, tone: "cool", weight: 600, italic: true, spacing: 0.6, shy: true };
/** @type {Type} */
const MINOR_TYPE = { size: 10, tone: "cool", italic: true, spacing: 0.3, shy: true };
const REPEAT_PIXELS = 520;

/** @param {Lane[]} lanes @returns {KeyEntry[]} */
export const laneKey = (lanes) =>
  Object.entries(CLASSES)
    .filter(([name]) => lanes.some((lane) => lane.class === name))
    .map(([name, line], i) => ({
      text: name[0].toUpperCase() + name.slice(1) + (i ? "" : " lane"),
      line,
    }));

/** @param {Frame} frame @param {Lane[]} lanes */
export function drawLanes(frame, lanes) {
  const near = ramp(frame.camera.scale, 10, 90);
  for (const [name, stroke] of Object.entries(CLASSES).reverse()) {
    const paths = lanes.flatMap((lane) => (lane.class === name ? lane.paths : []));
    // From afar the lesser lanes recede, and leave the major routes to give the shape.
    const width = Math.max(1, stroke.width * (0.65 + 0.35 * near));
    const alpha = (stroke.alpha ?? 1) * (name === "major" ? 1 : 0.5 + 0.5 * near);
    strokePaths(frame, paths, { ...stroke, width, alpha });
  }
}

/** @param {Frame} frame @param {Lane[]} lanes @param {boolean} major */
export function nameLanes(frame, lanes, major) {
  for (const lane of lanes) {
    if ((lane.class === "major") !== major || !lane.name) continue;
    if (!(frame.camera.scale >= CLASSES[lane.class]?.namedFrom)) continue;
    const text = shortened(lane.name) + (lane.secret ? " (secret)" : "");
    /** @type {Point[]} */
    const named = [];
    for (const path of lane.paths) {
      if (path.length > 1) nameAlong(frame, path, text, major ? MAJOR_TYPE : MINOR_TYPE, named);
    }
  }
}

/**
 * @param {Frame} frame
 * @param {Point[]} path
 * @param {string} text
 * @param {Type} type
 * @param {Point[]} named
 */
function nameAlong({ camera, labels }, path, text, type, named) {
  const { length, at } = tape(path);
  const half = labels.measure(text, type) / 2 / camera.scale;
  // A power of two, so that a name keeps its spot through most of a zoom.
  const step = 2 ** Math.ceil(Math.log2(14 / camera.scale));
  const spots = [];
  for (let along = Math.ceil(half / step) * step; along < length - half; along += step) {
    if (!camera.shows(camera.toScreen(at(along)))) continue;
    const run = [-1, -0.5, 0, 0.5, 1].map((share) => camera.toScreen(at(along + half * share)));
    const [middle, angle] = [between(run[0], run[4], 0.5), slope(run[0], run[4])];
    const offsets = run.map(
      ({ x, y }) => (y - middle.y) * Math.cos(angle) - (x - middle.x) * Math.sin(angle),
    );
    const [above, below] = [Math.min(...offsets), Math.max(...offsets)];
    const chord = Math.hypot(run[4].x - run[0].x, run[4].y - run[0].y);
    if (below - above > 14 || chord < half * camera.scale * 1.5) continue;
    spots.push({ middle, angle, above, below, bend: Math.round((below - above) / 4) });
  }
  for (const { middle, angle, above, below } of spots.sort((a, b) => a.bend - b.bend)) {
    if (named.some(({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < REPEAT_PIXELS)) continue;
    const sides = [above - 12, below + 12].map((by) => around(middle, by, angle + Math.PI / 2));
    if (sides.some((side) => labels.centred(text, side, type, angle))) named.push(middle);
  }
}
