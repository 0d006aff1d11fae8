// Hazards on squares and lanes. Those on places are drawn with the places.

import { boxAt } from "./labels.js";
import { strokePaths, tape } from "./lines.js";
import { hazardMark, secretMark } from "./marks.js";
import { shortened } from "./places.js";

/** @import {Frame, KeyEntry, Point} from "./types.js" */
/** @import {Type} from "./labels.js" */
/** @typedef {{name: string, at: Point, lines: Point[][], hatch?: Point[][]}} Danger */

/** @type {Type} */
const TYPE = { size: 11, tone: "danger", weight: 600 };

/** @param {Point[]} path */
function halfway(path) {
  const { at, length } = tape(path);
  return at(length / 2);
}

/** @param {string} name @param {Point[][]} paths @returns {Danger[]} */
export const onLane = (name, paths) =>
  paths[0]?.length ? [{ name, at: halfway(paths[0]), lines: paths }] : [];

/** @param {string} name @param {Point} middle @returns {Danger} */
export function onSquare(name, middle) {
  const point = (/** @type {number[]} */ [x, y]) => ({
    x: middle.x + x - 0.5,
    y: middle.y + y - 0.5,
  });
  const hatch = Array.from({ length: 11 }, (_, i) => {
    const [low, high] = [Math.max(0, (i + 1) / 6 - 1), Math.min(1, (i + 1) / 6)];
    return [point([low, high]), point([high, low])];
  });
  const edge = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
    [0, 0],
  ].map(point);
  return { name, at: middle, lines: [edge], hatch };
}

/** @param {Frame} frame @param {Danger[]} dangers */
export function drawDangers(frame, dangers) {
  for (const { lines, hatch } of dangers) {
    if (hatch) strokePaths(frame, hatch, { tone: "danger", width: 1, alpha: 0.35 });
    const ticks = hatch ? { width: 1 } : { width: 7, dash: [1.5, 6] };
    strokePaths(frame, lines, { tone: "danger", alpha: 0.8, ...ticks });
  }
}

/** @param {Frame} frame @param {Danger[]} dangers @param {boolean} named */
export function markDangers(frame, dangers, named) {
  for (const danger of dangers) {
    const at = frame.camera.toScreen(danger.at);
    if (!frame.labels.claim(boxAt(at, 7))) continue;
    hazardMark(frame, at);
    if (named && danger.name) frame.labels.beside(shortened(danger.name), at, 8, TYPE);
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
