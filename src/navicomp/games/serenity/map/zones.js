// The shape of a hazard that covers a zone of the 'Verse.

import { centremost } from "../../../web/static/map/hazards.js";
import { around } from "../../../web/static/map/lines.js";
import { TURN } from "../../../web/static/map/numbers.js";
import { BEARINGS } from "./orbits.js";

/** @import {Danger} from "../../../web/static/map/hazards.js" */
/** @import {Hazard, Point} from "../../../web/static/map/types.js" */

const CENTRE = { x: 0, y: 0 };
const RINGS = ["Core", "Border", "Rim"];
const STEPS = 120;

/**
 * A ring or a quadrant is tinted. A zone with no shape of its own has each of its places ringed.
 * @param {Hazard} hazard
 * @param {number[]} radii where the Core, the Border and the Rim end
 * @param {Map<string, Point>} byId
 * @returns {Danger[]}
 */
export function onZone(hazard, radii, byId) {
  const isQuadrant = hazard.target in BEARINGS;
  const ring = RINGS.indexOf(isQuadrant ? "Rim" : hazard.target);
  if (ring < 0) {
    const spots = (hazard.places ?? []).flatMap((id) => byId.get(id) ?? []);
    return spots.length ? [{ hazard, at: centremost(spots), spots }] : [];
  }
  const [middle, width] = isQuadrant ? [BEARINGS[hazard.target], TURN / 4] : [-TURN / 4, TURN];
  const [inner, outer] = [radii[ring - 1] ?? 0, radii[ring]];
  const arc = (/** @type {number} */ radius) =>
    Array.from({ length: STEPS + 1 }, (_, i) =>
      around(CENTRE, radius, middle + width * (i / STEPS - 0.5)),
    );
  const outline = [...arc(outer), ...arc(inner).reverse()];
  const edges = isQuadrant ? [[...outline, outline[0]]] : [arc(outer), arc(inner)];
  const at = around(CENTRE, inner + (outer - inner) * 0.8, middle);
  return [{ hazard, at, fills: [outline], edges }];
}
