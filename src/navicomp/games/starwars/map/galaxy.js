// The Star Wars galaxy. One chart unit is one grid square.

import { boxAround } from "../../../web/static/map/camera.js";
import { COLUMNS, ROWS, drawGrid, drawRulers, middleOf, reserveRulers, squareAt } from "./grid.js";
import {
  drawDangers,
  markDangers,
  markSecretLanes,
  onLane,
  onPlaces,
  onSquares,
  warningKey,
} from "../../../web/static/map/hazards.js";
import { drawLanes, laneKey, nameLanes } from "./lanes.js";
import { clamp, ramp, scatter } from "../../../web/static/map/numbers.js";
import { indexed } from "../../../web/static/map/places.js";
import { regionsOf } from "./regions.js";
import { drawSky } from "../../../web/static/map/sky.js";

/** @import {Hazard, Place, Scene} from "../../../web/static/map/types.js" */

/**
 * @typedef {object} GalaxyChart
 * @property {Record<"id" | "name" | "grid" | "region" | "starport", string[]> & Record<"x" | "y", number[]>} worlds
 * @property {{id: string, name: string, class: string, paths: number[][], secret: boolean}[]} lanes
 * @property {string[]} [secret]
 * @property {Hazard[]} [hazards]
 */

/** In pixels to a square. */
const ZOOM = { galaxy: 0, region: 30, sector: 62, square: 120 };
/** @type {Record<string, number>} */
const PORT_WEIGHT = { imperial: 6, stellar: 4, standard: 3, limited: 2.5, field: 2.5, none: 2.5 };
/** @type {Record<string, number>} */
const LANE_WEIGHT = { major: 2, common: 1.5 };
const TIER_WEIGHTS = [6.5, 3.5, 1];

/**
 * How notable each world is, by its starport and the lanes that meet there.
 * @param {GalaxyChart} chart
 */
function weigh({ worlds, lanes }) {
  const weights = worlds.starport.map((port) => PORT_WEIGHT[port] ?? 0);
  for (const lane of lanes) {
    for (const stop of new Set(lane.paths.flat())) weights[stop] += LANE_WEIGHT[lane.class] ?? 1;
  }
  return weights;
}

/** @param {GalaxyChart} chart @returns {Scene} */
export function sceneOf(chart) {
  const { worlds, hazards = [] } = chart;
  const [weights, secret] = [weigh(chart), new Set(chart.secret)];
  /** @type {Map<string, Place[]>} */
  const byRegion = new Map();
  /** @type {Place[]} */
  const listed = worlds.id.map((id, i) => {
    const [region, port] = [worlds.region[i], worlds.starport[i]];
    const starport = port && (port === "none" ? "no starport" : `${port} starport`);
    /** @type {Place} */
    const place = {
      id,
      name: worlds.name[i],
      x: worlds.x[i],
      y: worlds.y[i],
      tier: TIER_WEIGHTS.filter((least) => weights[i] < least).length,
      shape: "dot",
      detail: [worlds.grid[i], region, starport].filter(Boolean).join(" · "),
      secret: secret.has(id),
    };
    if (!byRegion.get(region)?.push(place)) byRegion.set(region, [place]);
    return place;
  });
  const byId = indexed(listed, hazards);
  listed.forEach((place, i) => {
    // Ties are shuffled, or thinning would favour the start of the alphabet.
    weights[i] += scatter(i) / 4;
    if (!place.secret && !place.hazard) return;
    place.tier = Math.min(place.tier, 1);
    weights[i] = Math.max(weights[i], TIER_WEIGHTS[0]);
  });
  const places = [...listed.keys()].sort((a, b) => weights[b] - weights[a]).map((i) => listed[i]);
  const lanes = chart.lanes.map((lane) => ({
    ...lane,
    paths: lane.paths.map((path) => path.map((stop) => listed[stop])),
  }));
  const secretPaths = lanes.flatMap((lane) => (lane.secret ? lane.paths : []));
  const dangers = hazards.flatMap((hazard) => {
    const { on, target, squares = on === "square" ? [target] : [], places: covered = [] } = hazard;
    if (on === "place") return onPlaces([hazard], byId);
    if (on === "lane") return onLane(hazard, lanes.find(({ id }) => id === target)?.paths ?? []);
    const middles = squares.flatMap((square) => middleOf(square) || []);
    const worldsIn = covered.flatMap((id) => byId.get(id) ?? []);
    return onSquares(hazard, middles, worldsIn);
  });
  const regions = regionsOf(byRegion);
  const grid = { left: 0, top: 0, right: COLUMNS, bottom: ROWS };
  const box = places.length ? boxAround(places) : grid;
  // Below 1 in a dense galaxy, where marks are smaller and lesser names wait for a closer zoom.
  const roominess = clamp((600 / (places.length || 1)) ** 0.2, 0.6, 1);

  return {
    title: "Map of the galaxy",
    advice: "Click anywhere to add a world there.",
    places,
    limits: { widest: 48, narrowest: 0.25, within: grid },
    namedFrom: [ZOOM.galaxy, ZOOM.region, ZOOM.sector / roominess, ZOOM.square / roominess ** 2],
    key: [...laneKey(lanes), ...warningKey([...places, ...lanes], hazards)],
    extent: () => [
      { x: box.left, y: box.top },
      { x: box.right, y: box.bottom },
    ],
    leastSpan: () => 3,
    dotSize: (scale) => clamp(((scale * roominess ** 2) / 90) ** 0.36, 0.42, 1.3),
    spotAt: squareAt,
    squareAt: (point) => squareAt(point)?.grid,
    locate(id) {
      const middle = id.startsWith("@") && middleOf(id.slice(1));
      if (!middle) return byId.get(id);
      return { id, name: id.slice(1), ...middle, tier: 3, shape: "dot", detail: "" };
    },
    ground(frame) {
      // Up close the tint is only a backdrop, and would cost the names their contrast.
      const strength = 1 - 0.6 * ramp(frame.camera.scale, 30, 110);
      if (frame.reach) drawSky(frame, frame.reach.washOver(places), strength);
      else drawSky(frame, regions.wash, strength);
      regions.outline(frame);
      drawGrid(frame);
      drawDangers(frame, dangers);
      drawLanes(frame, lanes);
    },
    rulers: reserveRulers,
    warnings(frame) {
      markDangers(frame, dangers);
      markSecretLanes(frame, secretPaths);
    },
    captions(frame) {
      nameLanes(frame, lanes, true);
      regions.name(frame);
    },
    finish(frame) {
      nameLanes(frame, lanes, false);
      drawRulers(frame);
    },
  };
}
