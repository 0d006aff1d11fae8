// Shading by travel time: bands that run from light to dark, so that hue is not needed.

import { boxAround } from "./camera.js";
import { duration, ramp } from "./numbers.js";
import { blend, paintWash } from "./sky.js";

/** @import {Place} from "./types.js" */

const COLOURS = [
  [255, 236, 130],
  [110, 232, 150],
  [40, 190, 220],
  [84, 128, 250],
  [150, 84, 220],
];
const ROUND_HOURS = [0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 18, 24, 36, 48, 72, 96, 120, 168, 240, 336];
const WASH_PIXELS_A_UNIT = 8;
const WASH_MARGIN = 2;
const WASH_SPREAD = WASH_MARGIN * WASH_PIXELS_A_UNIT - 1;
/** By the square of the distance: steep, so that the nearest worlds decide a spot's band. */
const FALLOFF = Float32Array.from(
  { length: 2 * WASH_SPREAD ** 2 + 1 },
  (_, squared) => Math.max(0, 1 - Math.sqrt(squared) / WASH_SPREAD) ** 4,
);

/** @param {number} hours */
function roundUp(hours) {
  const step = 10 ** Math.floor(Math.log10(hours)) / 2;
  return ROUND_HOURS.find((round) => round >= hours) ?? Math.ceil(hours / step) * step;
}

export class Reach {
  /** @type {import("./sky.js").Wash | undefined} */
  #wash;

  /** @param {{id: string, hours: number | null}[]} rows */
  constructor(rows) {
    this.hours = new Map(rows.map(({ id, hours }) => [id, hours]));
    const times = Float64Array.from(rows.flatMap(({ hours }) => hours ?? [])).sort();
    // The near bands are narrower, since those are the trips that a table weighs up.
    const cuts = [0.06, 0.2, 0.45, 0.75].map((share) => times[Math.floor(times.length * share)]);
    const longest = times[times.length - 1];
    this.limits = times.length ? [...new Set(cuts.map(roundUp))].filter((h) => h < longest) : [];
    const last = this.limits.length;
    const texts = this.limits.map((hours) => `≤ ${duration(hours)}`);
    if (last) texts.push(`> ${duration(this.limits[last - 1])}`);
    else texts.push(times.length ? `≤ ${duration(longest)}` : "In reach");
    this.bands = texts.map((text, band) => {
      const rgb = COLOURS[last && Math.round((band * (COLOURS.length - 1)) / last)];
      return { text, rgb, colour: `rgb(${rgb.join()})` };
    });
  }

  /** -1 for a place out of reach. @param {string} id */
  bandOf(id) {
    const hours = this.hours.get(id);
    if (hours === undefined) return -1;
    const band = this.limits.findIndex((limit) => (hours ?? 0) <= limit);
    return band < 0 ? this.limits.length : band;
  }

  /** @param {string} id */
  timeTo(id) {
    const hours = this.hours.get(id);
    return hours ? duration(hours) : "";
  }

  /** The bands spread over the space between worlds. @param {Place[]} worlds */
  washOver(worlds) {
    if (this.#wash) return this.#wash;
    const far = boxAround([{ x: 0, y: 0 }, ...worlds]);
    const [right, bottom] = [far.right, far.bottom].map((units) => Math.ceil(units) + WASH_MARGIN);
    const box = { left: -WASH_MARGIN, top: -WASH_MARGIN, right, bottom };
    const pixel = (/** @type {number} */ units) =>
      Math.floor((units + WASH_MARGIN) * WASH_PIXELS_A_UNIT);
    const [columns, rows] = [pixel(right), pixel(bottom)];
    const [sums, weights] = [new Float32Array(columns * rows), new Float32Array(columns * rows)];
    for (const { id, x, y } of worlds) {
      const band = this.bandOf(id);
      if (band < 0) continue;
      const [column, row] = [pixel(x), pixel(y)];
      for (let down = -WASH_SPREAD; down <= WASH_SPREAD; down++) {
        for (let across = -WASH_SPREAD; across <= WASH_SPREAD; across++) {
          const near = FALLOFF[across * across + down * down];
          const index = (row + down) * columns + column + across;
          weights[index] += near;
          sums[index] += near * band;
        }
      }
    }
    const last = this.limits.length;
    return (this.#wash = paintWash(box, columns, rows, (_x, _y, index) => {
      if (!weights[index]) return null;
      const band = Math.min(last, sums[index] / weights[index]);
      const [from, to] = [this.bands[Math.floor(band)], this.bands[Math.ceil(band)]];
      const alpha =
        Math.min(1, (weights[index] * 2) ** 0.45) * (0.38 - (0.14 * band) / (last || 1));
      return [...blend(from.rgb, to.rgb, ramp(band % 1, 0.25, 0.75)), alpha];
    }));
  }
}
