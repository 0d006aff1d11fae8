// Spelljammer's anchor points from above. One chart unit is one mile, and the game's y runs up.

import { boxAround } from "./camera.js";
import { warningKey } from "./hazards.js";
import { arcOf, around, fillDisc, strokePaths, tangent } from "./lines.js";
import { TURN, brief, figure, roundStep } from "./numbers.js";
import { indexed } from "./places.js";
import { drawSky } from "./sky.js";

/** @import {Frame, Hazard, KeyEntry, Place, Point, Ranges, Scene, Stroke} from "./types.js" */
/** @import {Type} from "./labels.js" */

/**
 * @typedef {object} AnchorChart
 * @property {{id: string, name: string, x: number, y: number, z: number, anchor: boolean, secret: boolean, note: string}[]} places
 * @property {Hazard[]} [hazards]
 */

const CENTRE = { x: 0, y: 0 };
const NAME_BEARINGS = [18, 6, 20, 16, 4, 8, 22, 14, 2, 10].map((hour) => (hour * TURN) / 24);
const EMPTY_SPAN = 1_000_000;
/** @type {{text: string, field: "safe_miles" | "risky_miles" | "sight_miles", line: Stroke, type: Type}[]} */
const RINGS = [
  {
    text: "Safe",
    field: "safe_miles",
    line: { tone: "cool", width: 1.75 },
    type: { size: 12, tone: "cool", weight: 600 },
  },
  {
    text: "Risky",
    field: "risky_miles",
    line: { tone: "danger", width: 1.5, dash: [8, 5] },
    type: { size: 12, tone: "danger", weight: 600 },
  },
  {
    text: "Sight",
    field: "sight_miles",
    line: { tone: "ink", width: 1.5, alpha: 0.8, dash: [2, 5] },
    type: { size: 12, tone: "ink", weight: 600 },
  },
];
/** @type {Type} */
const SCALE_TYPE = { size: 11, tone: "dim", weight: 600 };

/** @param {number} miles */
const inMiles = (miles) => `${brief(miles)} mi`;
/** @param {number} z */
const height = (z) => (z ? `z ${z > 0 ? "+" : "−"}${brief(Math.abs(z))}` : "");

/** A point such as "@5/2,-3,0". @param {string} id @returns {Place | undefined} */
function openSpace(id) {
  const parts = id
    .slice(1)
    .split(",")
    .map((part) => {
      const [over, under = 1] = part.split("/").map(Number);
      return over / under;
    });
  if (parts.length !== 3 || !parts.every(Number.isFinite)) return undefined;
  return { id, name: "", x: parts[0], y: -parts[1], tier: 3, shape: "dot", detail: "" };
}

/** @param {Frame} frame */
function drawGraph({ ctx, camera, theme }) {
  const step = roundStep(140 / camera.scale);
  const corner = camera.toChart(CENTRE);
  const [column, row] = [Math.ceil(corner.x / step), Math.ceil(corner.y / step)];
  ctx.fillStyle = theme.cool;
  for (let i = 0; i <= Math.max(camera.width, camera.height) / (step * camera.scale); i++) {
    const { x, y } = camera.toScreen({ x: (column + i) * step, y: (row + i) * step });
    ctx.globalAlpha = column + i ? 0.07 : 0.22;
    ctx.fillRect(Math.round(x), 0, 1, camera.height);
    ctx.globalAlpha = row + i ? 0.07 : 0.22;
    ctx.fillRect(0, Math.round(y), camera.width, 1);
  }
}

/** The bar is one square of the graph. @param {Frame} frame */
function drawScale({ ctx, camera, theme, labels }) {
  const miles = roundStep(140 / camera.scale);
  const length = Math.round(miles * camera.scale);
  Object.assign(ctx, { fillStyle: theme.dim, globalAlpha: 1 });
  ctx.fillRect(14, 32, length, 1.5);
  for (const x of [14, 13 + length]) ctx.fillRect(x, 27, 1.5, 6);
  const text = inMiles(miles);
  const width = Math.max(length, labels.measure(text, SCALE_TYPE));
  labels.write(text, { x: 14 + width / 2, y: 19 }, SCALE_TYPE);
  labels.reserve({ left: 0, top: 0, right: 22 + width, bottom: 38 });
}

/** @param {AnchorChart} chart @returns {Scene} */
export function anchorScene(chart) {
  const { hazards = [] } = chart;
  /** @type {Place[]} */
  const places = chart.places.map(({ id, name, x, y, z, anchor, secret, note }) => ({
    id,
    name,
    secret,
    note,
    x,
    y: -y,
    tier: anchor ? 0 : 1,
    shape: anchor ? "anchor" : "dot",
    suffix: height(z),
    detail: `${[x, y, z].map(figure).join("; ")} mi${anchor ? "" : " · no anchor"}`,
  }));
  places.sort((a, b) => a.tier - b.tier);
  const byId = indexed(places, hazards);
  const locate = (/** @type {string} */ id) => (id.startsWith("@") ? openSpace(id) : byId.get(id));

  /** @param {Ranges | null} ranges */
  function ringsOf(ranges) {
    /** @type {Point} */
    const centre = (ranges?.from && locate(ranges.from)) || CENTRE;
    return RINGS.flatMap((ring) => {
      const miles = ranges?.[ring.field];
      return miles ? [{ ...ring, miles, centre }] : [];
    });
  }

  /** @param {Frame} frame */
  function nameRings(frame) {
    const { camera, labels, ranges } = frame;
    // The ranges differ by powers of ten, so one is often too small or too large to see.
    const list = (/** @type {string} */ text, /** @type {Type} */ type) => {
      const x = 14 + labels.measure(text, type) / 2;
      [52, 70, 88, 106, 124].some((y) => labels.centred(text, { x, y }, type));
    };
    if (ranges?.safe_miles === null) list("Safe at any distance", RINGS[0].type);
    for (const { text, miles, centre, type } of ringsOf(ranges).sort((a, b) => a.miles - b.miles)) {
      const label = `${text} ${inMiles(miles)}`;
      const facing = Math.atan2(camera.y - centre.y, camera.x - centre.x);
      const onRing = (/** @type {number} */ bearing) => {
        const at = camera.toScreen(around(centre, miles + 12 / camera.scale, bearing));
        return labels.centred(label, at, type, tangent(bearing));
      };
      if (miles * camera.scale < 24) list(`${label} (zoom in)`, type);
      else if (![...NAME_BEARINGS, facing].some(onRing)) list(label, type);
    }
  }

  return {
    title: "Map of the anchor points",
    advice: "Click to add an anchor point, or just give a distance in miles to plot a trip.",
    places,
    locate,
    limits: { widest: 1e16, narrowest: 1 },
    namedFrom: [0, 0, 0, 0],
    key: /** @type {KeyEntry[]} */ ([
      ...(places.some(({ tier }) => !tier) ? [{ text: "Anchor", mark: "anchor" }] : []),
      ...(places.some(({ tier }) => tier) ? [{ text: "Other place", mark: "dot" }] : []),
      ...warningKey(places, hazards),
    ]),
    dotSize: () => 1.4,
    extent(ranges) {
      if (places.length > 1) return places;
      const corners = ringsOf(ranges).flatMap(({ centre, miles }) =>
        [1, 5].map((eighth) => around(centre, miles * 1.5, (eighth * TURN) / 8)),
      );
      return [...(places.length ? places : [CENTRE]), ...corners];
    },
    leastSpan(points) {
      const { left, top, right, bottom } = boxAround(points);
      return Math.max(right - left, bottom - top) ? 1 : EMPTY_SPAN;
    },
    spotAt({ x, y }, scale) {
      // No more figures than a pixel can tell apart.
      const step = Math.max(0.001, 10 ** Math.floor(Math.log10(1 / scale)));
      const round = (/** @type {number} */ miles) =>
        +(Math.round(miles / step) * step).toFixed(3) + 0;
      return { x: round(x), y: round(-y), z: 0 };
    },
    ground(frame) {
      drawSky(frame);
      drawGraph(frame);
      for (const { centre, miles, line } of ringsOf(frame.ranges)) {
        Object.assign(frame.ctx, { fillStyle: frame.theme[line.tone], globalAlpha: 0.035 });
        fillDisc(frame, centre, miles);
        strokePaths(frame, [arcOf(frame, centre, miles)], line);
      }
    },
    rulers: drawScale,
    captions: nameRings,
  };
}
