// Draws a voyage: the lines under the places, and the pins and names over them.

import { boxAt } from "./labels.js";
import { around, between, clip, segmentsOf, slope, strokePaths } from "./lines.js";
import { crosshair, hazardMark, hollow, ring, secretMark, solid, trace } from "./marks.js";
import { labelOf, shortened } from "./places.js";
import { drawShips } from "./ships.js";

/** @import {Box, Frame, KeyEntry, Place, Point, Stroke} from "./types.js" */
/** @import {Type} from "./labels.js" */
/** @import {Track, Voyage} from "./voyage.js" */

/** @type {Record<string, Stroke>} */
const STROKES = {
  glow: { tone: "accent", width: 10, alpha: 0.14 },
  chosen: { tone: "accent", width: 3.25 },
  other: { tone: "accent", width: 1.5, alpha: 0.9, dash: [7, 5] },
  route: { tone: "ink", width: 1.5, alpha: 0.75, dash: [9, 4] },
  trail: { tone: "ink", width: 2.5, dash: [2.5, 4.5] },
};
/** @type {Record<string, Type>} */
const TYPES = {
  end: { size: 14, tone: "accent", weight: 700, air: 2 },
  stop: { size: 12, tone: "accent", weight: 600, air: 2 },
  passed: { size: 11, tone: "ink", air: 4, shy: true },
  pin: { size: 11, tone: "bg", weight: 700, bare: true },
  longPin: { size: 8, tone: "bg", weight: 700, bare: true },
  tag: { size: 11, tone: "accent", weight: 600, bare: true },
  caption: { size: 11, tone: "accent", italic: true },
  ship: { size: 12, tone: "ink", weight: 600, italic: true },
};
const PIN = 9;
const ARROW_GAP = 84;

/** @param {Track | undefined} track */
const pathsOf = (track) => track?.legs.map((leg) => leg.path) ?? [];
/** @param {Point[]} segment */
const lengthOf = ([a, b]) => Math.hypot(b.x - a.x, b.y - a.y);

/** @param {Voyage} voyage @returns {KeyEntry[]} */
export function voyageKey({ points, others, ships, trail }) {
  if (!points.length) others = [];
  return [
    ...(points.length ? [{ text: "Course", line: STROKES.chosen }] : []),
    ...(others.length ? [{ text: "Alternative", line: STROKES.other }] : []),
    ...(ships.length ? [{ text: "Ship", mark: /** @type {const} */ ("ship") }] : []),
    ...(ships.some(({ route }) => route.length) ? [{ text: "In flight", line: STROKES.route }] : []),
    ...(trail.length ? [{ text: "Trail", line: STROKES.trail }] : []),
  ];
}

/**
 * Each alternative, less what it shares with earlier courses: dashes drawn twice look solid.
 * @param {Voyage} voyage
 */
function ownStretches({ chosen, others }) {
  const drawn = new Set();
  /** @param {Track | undefined} track */
  const claim = (track) =>
    pathsOf(track).flatMap((path) =>
      path.slice(1).flatMap((to, i) => {
        const key = [path[i].id, to.id].sort().join("|");
        return !drawn.has(key) && drawn.add(key) ? [[path[i], to]] : [];
      }),
    );
  claim(chosen);
  return others.map(claim);
}

/** @param {Frame} frame @param {Voyage} voyage */
export function drawCourses(frame, voyage) {
  for (const { route } of voyage.ships) strokePaths(frame, route, STROKES.route);
  const others = ownStretches(voyage).flat();
  // A lane would show through the gaps, and the dashes be lost.
  strokePaths(frame, others, { tone: "bg", width: 3, alpha: 0.75 });
  strokePaths(frame, others, STROKES.other);
  const paths = pathsOf(voyage.chosen);
  strokePaths(frame, paths, STROKES.glow);
  strokePaths(frame, paths, STROKES.chosen);
  // Over the course, so that the part of it that has been flown can be told from the rest.
  voyage.trail.forEach((path, i) => {
    const alpha = 0.3 + (0.65 * (i + 1)) / voyage.trail.length;
    strokePaths(frame, [path], { ...STROKES.trail, alpha });
  });
}

/** @param {Frame} frame @param {Point[][]} segments */
function drawArrows(frame, segments) {
  let since = ARROW_GAP;
  for (const [a, b] of segments) {
    const length = lengthOf([a, b]);
    since += length;
    if (length < 26 || since < ARROW_GAP) continue;
    since = 0;
    const count = Math.max(1, Math.floor(length / ARROW_GAP));
    for (let i = 0; i < count; i++) {
      const heading = Math.atan2(b.y - a.y, b.x - a.x);
      trace(frame.ctx, "arrow", between(a, b, (i + 0.5) / count), 7, heading);
      solid(frame, "accent");
    }
  }
}

/**
 * A test for names that would not lie across the course.
 * @param {Frame} frame
 * @param {Voyage} voyage
 */
export function offCourse(frame, { chosen }) {
  const segments = pathsOf(chosen).flatMap((path) => segmentsOf(frame, path));
  return (/** @type {Box} */ box) => !segments.some(([a, b]) => clip(a, b, box));
}

/**
 * The ends, the numbered stops and the ships, with their names.
 * @param {Frame} frame
 * @param {Voyage} voyage
 */
export function drawPins(frame, voyage) {
  const { ctx, camera, labels } = frame;
  const { origin, destination, chosen } = voyage;
  const stops = pathsOf(chosen).flatMap((path, i) =>
    path.slice(-1).map((place) => ({ place, number: `${i + 1}` })),
  );
  const last = stops.pop();
  /** @type {{place: Place, radius: number, type: Type}[]} */
  const pinned = [];

  for (const path of pathsOf(chosen)) drawArrows(frame, segmentsOf(frame, path));

  /** @param {Place} place @param {string} number */
  function numbered(place, number) {
    const at = camera.toScreen(place);
    // A long run of stops in open space is numbered only now and then.
    const spaced = place.name || place.id === destination?.id || labels.isFree(boxAt(at, PIN * 3));
    if (!spaced || !labels.claim(boxAt(at, PIN))) return false;
    trace(ctx, "dot", at, PIN);
    solid(frame, "accent");
    labels.write(number, { x: at.x, y: at.y + 0.5 }, number.length > 2 ? TYPES.longPin : TYPES.pin);
    return true;
  }

  if (destination) {
    const at = camera.toScreen(destination);
    if (!(last && numbered(destination, last.number))) {
      trace(ctx, "dot", at, 4);
      solid(frame, "accent");
    }
    ring(frame, at, PIN + 4, "accent");
    crosshair(frame, at, "accent", PIN + 4, PIN + 8);
    labels.reserve(boxAt(at, PIN + 6));
    pinned.push({ place: destination, radius: PIN + 7, type: TYPES.end });
  }
  if (origin && labels.isFree(boxAt(camera.toScreen(origin), 0))) {
    const at = camera.toScreen(origin);
    trace(ctx, "dot", at, PIN - 1.5);
    hollow(frame, "accent", 2.5);
    trace(ctx, "dot", at, 2.5);
    solid(frame, "accent");
    labels.reserve(boxAt(at, PIN));
  }
  if (origin) pinned.push({ place: origin, radius: PIN + 1, type: TYPES.end });
  for (const { place, number } of stops) {
    if (numbered(place, number)) pinned.push({ place, radius: PIN + 1, type: TYPES.stop });
  }

  const drawn = drawShips(frame, voyage);
  for (const { place, radius } of pinned) {
    // A pin hides the place's own mark, so its warnings move to the shoulder.
    const at = camera.toScreen(place);
    if (place.hazard) hazardMark(frame, { x: at.x + radius, y: at.y - radius - 3 }, 6.5);
    if (place.secret) secretMark(frame, { x: at.x - radius, y: at.y - radius - 3 }, 5);
    if (place.hazard || place.secret) {
      labels.reserve(boxAt({ x: at.x, y: at.y - radius - 4 }, radius + 6, 6));
    }
  }
  for (const { place, radius, type } of pinned) name(frame, place, radius, type);
  for (const { ship, mark } of drawn) labels.beside(shortened(ship.name), mark, PIN + 1, TYPES.ship);
  for (const { ship } of drawn) name(frame, ship.at, 7, TYPES.passed);
  tagOthers(frame, voyage);
  captionLegs(frame, chosen);
}

/**
 * Name the places that the course passes without stopping.
 * @param {Frame} frame
 * @param {Voyage} voyage
 */
export function namePassed(frame, voyage) {
  for (const place of pathsOf(voyage.chosen).flat()) {
    if (!place.id.startsWith("@")) name(frame, place, 6, TYPES.passed, true);
  }
}

/**
 * @param {Frame} frame @param {Place} place @param {number} radius @param {Type} type
 */
function name(frame, place, radius, type, optional = false) {
  const { labels, camera } = frame;
  const at = camera.toScreen(place);
  if (!place.name || labels.named.has(place) || !camera.shows(at)) return;
  const text = labelOf(frame, place);
  const box =
    labels.beside(text, at, radius, type) ??
    (optional ? null : labels.beside(text, at, radius + 14, type));
  if (box) labels.named.set(place, box);
}

/**
 * Number each alternative where it runs alone. Those that never do share one tag, on the course.
 * @param {Frame} frame @param {Voyage} voyage
 */
function tagOthers(frame, voyage) {
  /** @param {Point[][]} paths */
  const spotsOn = (paths) =>
    paths
      .flatMap((path) => segmentsOf(frame, path))
      .sort((a, b) => lengthOf(b) - lengthOf(a))
      .flatMap(([a, b]) => [0.5, 0.35, 0.65, 0.2, 0.8].map((share) => between(a, b, share)));
  /** @type {Track[]} */
  const hidden = [];
  ownStretches(voyage).forEach((own, i) => {
    const [track, spots] = [voyage.others[i], spotsOn(own)];
    const alone = spots.filter((spot) => frame.labels.offCourse(boxAt(spot, 2)));
    if (alone.length) tag(frame, `#${track.number}`, alone);
    else if (spots.length || !own.length) hidden.push(track);
  });
  if (!hidden.length) return;
  const numbers = hidden.map(({ number }) => `#${number}`);
  const spots = spotsOn(pathsOf(hidden[0]));
  const above = spots.map(({ x, y }) => ({ x, y: y - PIN * 2.5 }));
  tag(frame, `also ${numbers.join(" ")}`, [...spots, ...above]);
}

/** @param {Frame} frame @param {string} text @param {Point[]} spots the first free one is taken */
function tag(frame, text, spots) {
  const { ctx, labels } = frame;
  const half = labels.measure(text, TYPES.tag) / 2 + 5;
  const at = spots.find((spot) => labels.claim(boxAt(spot, half + 1, 9)));
  if (!at) return;
  ctx.beginPath();
  ctx.roundRect(at.x - half, at.y - 8, half * 2, 16, 3);
  hollow(frame, "accent", 1);
  labels.write(text, at, TYPES.tag);
}

/** @param {Frame} frame @param {Track | undefined} track */
function captionLegs(frame, track) {
  for (const { path, caption } of track?.legs ?? []) {
    const [segment] = segmentsOf(frame, path);
    if (!caption || !segment) continue;
    if (lengthOf(segment) < frame.labels.measure(caption, TYPES.caption) + 30) continue;
    const angle = slope(segment[0], segment[1]);
    const at = around(between(segment[0], segment[1], 0.5), 15, angle + Math.PI / 2);
    frame.labels.centred(caption, at, TYPES.caption, angle);
  }
}
