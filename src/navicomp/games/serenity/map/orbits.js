// Lays out the 'Verse. The game gives a place only a zone and a value, so its angle is ours to choose.

import { TURN } from "../../../web/static/map/numbers.js";

/** @import {Point} from "../../../web/static/map/types.js" */
/** @typedef {{id: string, name: string, zone: string, value: number, quadrants: string[], secret: boolean, note: string}} Location */

/** The middle of each quadrant, with y running down. @type {Record<string, number>} */
export const BEARINGS = {
  SE: TURN / 8,
  SW: (TURN * 3) / 8,
  NW: (TURN * 5) / 8,
  NE: (TURN * 7) / 8,
};
// Below 1, to open out the crowded Core.
const POWER = 0.62;
const UNIT_VALUE = 1000;
const TRIES = 49;
const NEIGHBOURS = 60;
// How far along its orbit a moon is from its planet, or from the last moon on that side.
const MOON_GAP = 0.055;

/** @param {number} value */
export const radiusOf = (value) => (value / UNIT_VALUE) ** POWER;
/** @param {number} radius */
export const valueAt = (radius) => Math.round(radius ** (1 / POWER) * UNIT_VALUE);

/** The values at which the Core, the Border and the Rim end. @param {Location[]} places */
export function edgesOf(places) {
  const [core, border, rim] = [["Core"], ["Border"], Object.keys(BEARINGS)].map((zones) =>
    places.filter(({ zone }) => zones.includes(zone)).map(({ value }) => value),
  );
  /** @param {number[]} inner @param {number[]} outer @param {number} otherwise */
  const parting = (inner, outer, otherwise) =>
    inner.length && outer.length ? (Math.max(...inner) + Math.min(...outer)) / 2 : otherwise;
  const furthest = Math.max(100, ...places.map(({ value }) => value));
  const first = parting(core, border, Math.max(furthest * 0.08, ...core));
  const second = Math.max(first * 1.2, parting(border, rim, Math.max(furthest * 0.4, ...border)));
  return [first, second, Math.max(furthest * 1.08, second * 1.3)];
}

/** The middle and the width of the arc where a place may go. @param {Location} place */
function arcFor({ zone, quadrants }) {
  if (zone in BEARINGS) return [BEARINGS[zone], TURN * 0.2];
  if (!quadrants.length) return [TURN / 4 + 0.6, TURN];
  const sum = (/** @type {(angle: number) => number} */ part) =>
    quadrants.reduce((total, quadrant) => total + part(BEARINGS[quadrant]), 0);
  return [Math.atan2(sum(Math.sin), sum(Math.cos)), TURN * (quadrants.length > 1 ? 0.04 : 0.16)];
}

/**
 * The planet that each moon is drawn beside, by the moon's id. A moon that the players can see is
 * not placed by a planet that they cannot, nor is any placed by another moon.
 * @param {Location[]} places @param {Record<string, string>} planets
 */
export function planetsOf(places, planets) {
  const [byId, ids] = [new Map(places.map((p) => [p.id, p])), new Map(Object.entries(planets))];
  /** @type {Map<string, Location>} */
  const found = new Map();
  for (const moon of places) {
    const planet = byId.get(ids.get(moon.id) ?? "");
    if (planet && !ids.has(planet.id) && (moon.secret || !planet.secret)) found.set(moon.id, planet);
  }
  return found;
}

/** A planet's moons go to each side of it in turn. @param {Point} planet @param {number} value @param {number} before */
function besidePlanet(planet, value, before) {
  const radius = radiusOf(value);
  const along = MOON_GAP * (Math.floor(before / 2) + 1) * (before % 2 ? -1 : 1);
  const angle = Math.atan2(planet.y, planet.x) + along / Math.max(radius, MOON_GAP);
  return { x: Math.cos(angle) * radius, y: Math.sin(angle) * radius };
}

/**
 * Each place in turn takes the roomiest angle left, and a moon goes beside its planet.
 * @param {Location[]} places @param {Map<string, Location>} planets
 */
export function spread(places, planets) {
  /** @type {Map<string, Point>} */
  const points = new Map();
  /** @type {Point[][]} */
  const [stations, worlds] = [[], []];
  // Secrets go last, so that the players' chart is the GM's with only those missing.
  const turn = (/** @type {Location} */ p) => (p.secret ? 2 : p.quadrants.length ? 0 : 1);
  const inTurn = [...places].sort((a, b) => turn(a) - turn(b) || a.value - b.value);
  const moons = inTurn.filter(({ id }) => planets.has(id));
  for (const place of inTurn.filter(({ id }) => !planets.has(id))) {
    const [[middle, width], radius] = [arcFor(place), radiusOf(place.value)];
    const others = place.secret
      ? [...points.values()]
      : [...stations.slice(-NEIGHBOURS), ...worlds.slice(-NEIGHBOURS)];
    const enough = place.quadrants.length ? 0.07 : 0.22;
    let [best, most] = [{ x: 0, y: 0 }, -1];
    for (let i = 0; i < TRIES && most < enough; i++) {
      const angle = middle + (((i % 2 ? -i - 1 : i) / 2) * width) / TRIES;
      const [x, y] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
      // Names are wide, so room to the side counts for less.
      let room = Infinity;
      for (const other of others) room = Math.min(room, Math.hypot((other.x - x) / 2, other.y - y));
      if (room > most) [best, most] = [{ x, y }, room];
    }
    points.set(place.id, best);
    (place.quadrants.length ? stations : worlds).push(best);
    moons
      .filter(({ id }) => planets.get(id) === place)
      .forEach((moon, before) => {
        const point = besidePlanet(best, moon.value, before);
        points.set(moon.id, point);
        if (!moon.secret) worlds.push(point);
      });
  }
  return points;
}
