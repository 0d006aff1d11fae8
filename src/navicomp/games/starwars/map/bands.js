// Finds the borders of the galaxy's nested regions from the worlds that lie in them.

import { TURN } from "../../../web/static/map/numbers.js";

/** @import {Point} from "../../../web/static/map/types.js" */

export const SPOKES = 72;
const STEP = 0.1;
const STEPS = 200;
const LEAST_WIDTH = 0.3;

/** @param {Point[]} points @returns {Point} */
export function medianOf(points) {
  const middle = (/** @type {"x" | "y"} */ axis) =>
    Float64Array.from(points, (point) => point[axis]).sort()[points.length >> 1];
  return { x: middle("x"), y: middle("y") };
}

/** @param {Point} centre @param {number} x @param {number} y */
export const spokeOf = (centre, x, y) =>
  ((Math.atan2(y - centre.y, x - centre.x) / TURN + 1) * SPOKES) % SPOKES;

/** A border's radius between two spokes. @param {number[]} border @param {number} spoke */
export function radiusAt(border, spoke) {
  const [before, share] = [Math.floor(spoke), spoke % 1];
  return border[before % SPOKES] * (1 - share) + border[(before + 1) % SPOKES] * share;
}

/** @param {number[]} border */
function smoothed(border) {
  for (let pass = 0; pass < 10; pass++) {
    border = border.map((r, i, all) => (all[(i + 1) % SPOKES] + r * 2 + (all.at(i - 1) ?? r)) / 4);
  }
  return border;
}

/**
 * Each region's worlds by distance, as seen along each spoke. A spoke with no worlds of its own
 * borrows from those beside it.
 * @param {Point} centre @param {Point[]} worlds
 */
function profilesOf(centre, worlds) {
  const counts = new Float32Array(SPOKES * STEPS);
  for (const { x, y } of worlds) {
    const step = Math.min(STEPS - 1, Math.floor(Math.hypot(x - centre.x, y - centre.y) / STEP));
    counts[(Math.round(spokeOf(centre, x, y)) % SPOKES) * STEPS + step]++;
  }
  const profiles = Array.from({ length: SPOKES }, () => new Float32Array(STEPS));
  counts.forEach((count, index) => {
    if (!count) return;
    for (let spoke = 0; spoke < SPOKES; spoke++) {
      const turn = Math.abs(spoke - Math.floor(index / STEPS));
      const apart = Math.min(turn, SPOKES - turn) / 5;
      profiles[spoke][index % STEPS] += count / (1 + apart * apart) ** 3;
    }
  });
  return profiles;
}

/**
 * The distance within which this share of a profile lies.
 * @param {Float32Array} profile
 * @param {number} share
 */
function quantile(profile, share) {
  let left = profile.reduce((sum, weight) => sum + weight) * share;
  return (profile.findIndex((weight) => (left -= weight) <= 0) + 0.5) * STEP;
}

/**
 * The outer border of each region, as a radius on each spoke.
 * @param {Point} centre @param {Point[][]} regions the worlds of each, from the centre outwards
 */
export function bordersOf(centre, regions) {
  const profiles = regions.map((worlds) => profilesOf(centre, worlds));
  let inner = Array(SPOKES).fill(0);
  return profiles.map((own, i) => {
    const next = profiles[i + 1];
    const border = own.map((profile, spoke) =>
      next
        ? (quantile(profile, 0.85) + quantile(next[spoke], 0.15)) / 2
        : quantile(profile, 0.96) + LEAST_WIDTH,
    );
    return (inner = smoothed(border).map((r, spoke) => Math.max(r, inner[spoke] + LEAST_WIDTH)));
  });
}
