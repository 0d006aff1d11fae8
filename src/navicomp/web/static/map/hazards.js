// Hazards on squares, lanes and areas, and every hazard's name. A place draws its own mark.

import { boxAt } from "./labels.js";
import { strokePaths, tape } from "./lines.js";
import { hazardHalo, hazardMark, secretMark } from "./marks.js";
import { shortened } from "./places.js";

/** @import {Frame, Hazard, KeyEntry, Point} from "./types.js" */
/** @import {Type} from "./labels.js" */
/**
 * @typedef {object} Danger
 * @property {Hazard} hazard
 * @property {Point} at where it is marked and named
 * @property {Point[][]} [lanes]
 * @property {Point[][]} [fills] polygons to tint
 * @property {Point[][]} [edges] their outline
 * @property {Point[]} [spots] places that it covers outside those polygons
 */

const MARK = 10;
/** @type {Type} */
const TYPE = { size: 12, tone: "danger", weight: 600 };

/** @param {Point[]} path */
function halfway(path) {
  const { at, length } = tape(path);
  return at(length / 2);
}

/** @param {Hazard} hazard @param {Point[][]} paths @returns {Danger[]} */
export const onLane = (hazard, paths) =>
  paths[0]?.length ? [{ hazard, at: halfway(paths[0]), lanes: paths }] : [];

/** @param {Hazard[]} hazards @param {Map<string, Point>} byId @returns {Danger[]} */
export const onPlaces = (hazards, byId) =>
  hazards.flatMap((hazard) => {
    const at = hazard.on === "place" && byId.get(hazard.target);
    return at ? [{ hazard, at }] : [];
  });

/**
 * A hazard that covers some squares, and any of its places that lie outside them.
 * @param {Hazard} hazard @param {Point[]} middles @param {Point[]} places @returns {Danger[]}
 */
export function onSquares(hazard, middles, places) {
  const keyOf = (/** @type {Point} */ { x, y }) => `${Math.floor(x)},${Math.floor(y)}`;
  const covered = new Set(middles.map(keyOf));
  const corners = [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ];
  const fills = middles.map(({ x, y }) => corners.map(([dx, dy]) => ({ x: x + dx, y: y + dy })));
  const edges = fills.flatMap((square, at) =>
    square.flatMap((a, side) => {
      const b = square[(side + 1) % 4];
      const beyond = { x: a.x + b.x - middles[at].x, y: a.y + b.y - middles[at].y };
      return covered.has(keyOf(beyond)) ? [] : [[a, b]];
    }),
  );
  const spots = places.filter((place) => !covered.has(keyOf(place)));
  const at = centremost(middles.length ? middles : spots);
  return at ? [{ hazard, at, fills, edges, spots }] : [];
}

/** The one of some points that is nearest their mean. @param {Point[]} points */
export function centremost(points) {
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length;
  const y = points.reduce((sum, point) => sum + point.y, 0) / points.length;
  const off = (/** @type {Point} */ point) => Math.hypot(point.x - x, point.y - y);
  return [...points].sort((a, b) => off(a) - off(b))[0];
}

/** A hazard that has yet to begin is fainter, and dashed. @param {Frame} frame @param {Danger[]} dangers */
export function drawDangers(frame, dangers) {
  const { ctx, camera, theme } = frame;
  for (const { hazard, lanes = [], fills = [], edges = [], spots = [] } of dangers) {
    const expected = hazard.state === "expected";
    const [tint, dash] = expected ? [0.1, [5, 5]] : [0.24, []];
    ctx.beginPath();
    for (const polygon of fills) {
      polygon.forEach((point, i) => {
        const { x, y } = camera.toScreen(point);
        if (i) ctx.lineTo(x, y);
        else ctx.moveTo(x, y);
      });
      ctx.closePath();
    }
    Object.assign(ctx, { fillStyle: theme.danger, globalAlpha: tint });
    ctx.fill();
    strokePaths(frame, edges, { tone: "danger", width: 2, alpha: 0.9, dash });
    strokePaths(frame, lanes, { tone: "danger", width: 14, alpha: tint * 1.4 });
    strokePaths(frame, lanes, { tone: "danger", width: 14, alpha: 0.8, dash: [2, expected ? 22 : 8] });
    for (const spot of spots) hazardHalo(frame, camera.toScreen(spot), 8, expected);
  }
}

/** @param {Frame} frame @param {Danger[]} dangers */
export function markDangers(frame, dangers) {
  for (const danger of dangers) {
    const at = frame.camera.toScreen(danger.at);
    const onPlace = danger.hazard.on === "place";
    if (!onPlace && frame.labels.claim(boxAt(at, MARK))) hazardMark(frame, at, MARK);
    const name = shortened(danger.hazard.name);
    if (!name) continue;
    // A place's own name has the positions nearest to it.
    [onPlace ? 24 : MARK + 2, 34].some((gap) => frame.labels.beside(name, at, gap, TYPE));
  }
}

/** @param {Frame} frame @param {Point[][]} paths of the lanes that are secret */
export function markSecretLanes(frame, paths) {
  for (const path of paths.filter((path) => path.length > 1)) {
    const at = frame.camera.toScreen(halfway(path.slice(0, 2)));
    if (frame.labels.claim(boxAt(at, 5))) secretMark(frame, at, 5);
  }
}

/** @param {{secret?: boolean}[]} things @param {unknown[]} hazards @returns {KeyEntry[]} */
export function warningKey(things, hazards) {
  /** @type {KeyEntry[]} */
  const key = [];
  if (things.some((thing) => thing.secret)) key.push({ text: "Secret", mark: "secret" });
  if (hazards.length) key.push({ text: "Hazard", mark: "hazard" });
  return key;
}
