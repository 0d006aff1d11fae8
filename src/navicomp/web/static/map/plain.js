// The map of a game that has no script of its own: its places as dots on graph paper.

import { atOneSpot, coordinatesAt, drawGraph, drawScale } from "./graph.js";
import { markDangers, onPlaces, warningKey } from "./hazards.js";
import { brief, figure } from "./numbers.js";
import { indexed } from "./places.js";
import { drawSky } from "./sky.js";

/** @import {Hazard, Place, Scene} from "./types.js" */

/**
 * @typedef {object} PlainChart
 * @property {{id: string, name: string, x: number, y: number, secret: boolean}[]} places
 * @property {Hazard[]} [hazards]
 */

const EMPTY_SPAN = 100;

/** @param {PlainChart} chart @returns {Scene} */
export function sceneOf(chart) {
  const { hazards = [] } = chart;
  /** @type {Place[]} */
  const places = chart.places.map(({ id, name, x, y, secret }) => ({
    id,
    name,
    secret,
    x,
    y: -y,
    tier: 0,
    shape: "dot",
    detail: [x, y].map(figure).join("; "),
  }));
  const byId = indexed(places, hazards);
  return {
    title: "Map",
    places,
    locate: (id) => byId.get(id),
    limits: { widest: 1e7, narrowest: 0.1 },
    roomy: true,
    namedFrom: [0, 0, 0, 0],
    key: warningKey(places, hazards),
    dotSize: () => 1.4,
    extent: () => (places.length ? places : [{ x: 0, y: 0 }]),
    leastSpan: (points) => (atOneSpot(points) ? EMPTY_SPAN : 0.1),
    spotAt: coordinatesAt,
    ground(frame) {
      drawSky(frame);
      drawGraph(frame);
    },
    warnings: (frame) => markDangers(frame, onPlaces(hazards, byId)),
    rulers: (frame) => drawScale(frame, brief),
  };
}
