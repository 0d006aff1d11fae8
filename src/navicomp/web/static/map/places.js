// Draws and names the places in view, and finds the one under a pointer.

import { boxAt } from "./labels.js";
import { hazardHalo, hazardMark, secretMark, trace } from "./marks.js";

/** @import {Frame, Hazard, Place, Point, Scene} from "./types.js" */
/** @import {Labels, Type} from "./labels.js" */
/** @typedef {Point & {place: Place, radius: number}} Seen a place in view, in pixels */

// Past this many, the least notable would only fill in a solid blot.
const MOST_DRAWN = 6000;
const MOST_TRIED = 900;
const FEW = 400;
const LONGEST_NAME = 28;
const RADII = [3.2, 2.6, 2.1, 1.6];
const ALPHAS = [1, 0.95, 0.8, 0.62];
/** @type {Type[]} */
const TYPES = [
  { size: 12, tone: "ink", weight: 600, air: 5 },
  { size: 12, tone: "ink", air: 6, shy: true },
  { size: 11, tone: "dim", air: 10, shy: true },
  { size: 11, tone: "dim", air: 14, shy: true },
];

/** @param {string} name */
export const shortened = (name) =>
  name.length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;

/** @param {Frame} frame @param {Place} place */
export const labelOf = ({ reach }, place) =>
  [shortened(place.name), place.suffix, reach?.timeTo(place.id)].filter(Boolean).join(" · ");

/** Index places by id, and note their hazards. @param {Place[]} places @param {Hazard[]} hazards */
export function indexed(places, hazards) {
  const byId = new Map(places.map((place) => [place.id, place]));
  for (const { on, target, name, state, when, places: covered = on === "place" ? [target] : [] } of hazards) {
    const words = [name || "Hazard", when].filter(Boolean).join(", ");
    for (const place of covered.flatMap((id) => byId.get(id) ?? [])) {
      if (on !== "place") place.within = words;
      else if (!place.hazard || place.expected) {
        Object.assign(place, { hazard: words, expected: state === "expected" });
      }
    }
  }
  return byId;
}

/** @param {Frame} frame @param {Scene} scene @returns {Seen[]} */
export function placesInView({ camera }, scene) {
  const { scale, width, height } = camera;
  const size = scene.dotSize(scale);
  const seen = [];
  for (const place of scene.places) {
    const x = (place.x - camera.x) * scale + width / 2;
    const y = (place.y - camera.y) * scale + height / 2;
    if (x < -8 || y < -8 || x > width + 8 || y > height + 8) continue;
    const plain = RADII[place.tier] * size * (place.shape === "star" ? 1.6 : 1);
    const radius = place.hazard ? 10 : place.secret ? 7 : plain;
    if (seen.push({ place, x, y, radius }) === MOST_DRAWN) break;
  }
  return seen;
}

/** @param {Frame} frame @param {Seen[]} seen */
export function drawPlaces(frame, seen) {
  const { ctx, theme, reach } = frame;
  for (const one of seen) {
    if (one.place.hazard) hazardHalo(frame, one, 22, one.place.expected);
  }
  let [colour, alpha] = ["", 0];
  for (let i = seen.length - 1; i >= 0; i--) {
    const { place, x, y, radius } = seen[i];
    const band = reach?.bands[reach.bandOf(place.id)];
    const own = band?.colour ?? (place.shape === "dot" ? theme.ink : theme.cool);
    const strength = reach && !band ? 0.35 : ALPHAS[place.tier];
    if (own !== colour) ctx.fillStyle = colour = own;
    if (seen.length < FEW && (place.tier < 2 || band) && !place.secret) {
      ctx.globalAlpha = alpha = band ? 0.25 : 0.1;
      trace(ctx, "dot", seen[i], Math.min(radius * 2.3, radius + 6));
      ctx.fill();
    }
    if (strength !== alpha) ctx.globalAlpha = alpha = strength;
    // A square this small looks round, and is many times quicker to draw.
    if (radius < 1.5) {
      ctx.fillRect(x - radius * 0.85, y - radius * 0.85, radius * 1.7, radius * 1.7);
    } else if (!place.secret && !place.hazard) {
      trace(ctx, place.shape, seen[i], place.shape === "star" ? radius / 1.4 : radius);
      ctx.fill();
    }
  }
  for (const one of seen) {
    if (one.place.secret) secretMark(frame, one, one.place.hazard ? 14 : 6);
    if (one.place.hazard) hazardMark(frame, one, 10);
  }
}

/** Keep names off the marks that matter. @param {Frame} frame @param {Seen[]} seen */
export function keepClear({ labels }, seen, tiers = 4) {
  for (const one of seen.slice(0, FEW)) {
    if (one.place.tier < tiers) labels.reserve(boxAt(one, one.radius));
  }
}

/**
 * Name the places of these tiers, as far as the zoom and the room allow.
 * @param {Frame} frame @param {Scene} scene @param {Seen[]} seen @param {number[]} tiers
 */
export function namePlaces(frame, scene, seen, tiers) {
  const { labels, camera } = frame;
  // Where there is little in view, every name has room whatever the zoom.
  const sparse = seen.length * 9000 < camera.width * camera.height;
  for (const one of seen.slice(0, MOST_TRIED)) {
    const { place } = one;
    if (!tiers.includes(place.tier) || labels.named.has(place)) continue;
    if (!sparse && camera.scale < scene.namedFrom[place.tier]) continue;
    const box = labels.beside(labelOf(frame, place), one, one.radius, TYPES[place.tier]);
    if (box) labels.named.set(place, box);
  }
}

/**
 * The place at a pixel, by its mark or its name. In a crowd, a named place wins.
 * @param {Seen[]} seen @param {Labels} labels @param {Point} at @param {number} radius
 */
export function placeAt(seen, labels, at, radius) {
  let [best, least] = [/** @type {Place | null} */ (null), Infinity];
  for (const { place, x, y } of seen) {
    const away = Math.hypot(x - at.x, y - at.y);
    if (away > radius) continue;
    const score = labels.named.has(place) ? away / 3 : away;
    if (score < least) [best, least] = [place, score];
  }
  if (least < 2.5) return best;
  for (const [place, { left, top, right, bottom }] of labels.named) {
    const inside = at.x >= left && at.x <= right && at.y >= top && at.y <= bottom;
    if (inside && !place.id.startsWith("@")) return place;
  }
  return best;
}

/** @param {Place[]} places @param {Point} point in chart units */
export function nearestPlace(places, point) {
  let [best, least] = [/** @type {Place | null} */ (null), Infinity];
  for (const place of places) {
    const away = (place.x - point.x) ** 2 + (place.y - point.y) ** 2;
    if (away < least) [best, least] = [place, away];
  }
  return best;
}
