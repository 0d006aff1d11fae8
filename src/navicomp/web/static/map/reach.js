// Shading by travel time: bands that run from light to dark, so that hue is not needed.

import { boxAround } from "./camera.js";
import { duration, ramp } from "./numbers.js";
import { blend, paintWash } from "./sky.js";

/** @import {Place} from "./types.js" */

const COLOURS = [[255, 241, 170], [130, 226, 160], [56, 184, 204], [84, 128, 226], [128, 88, 186]];
const ROUND_HOURS = [0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 18, 24, 36, 48, 72, 96, 120, 168, 240, 336];
const WASH_PIXELS_A_UNIT = 10;
const WASH_SPREAD = 9;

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
    const box = boxAround([{ x: 0, y: 0 }, ...worlds]);
    Object.assign(box, { left: -1, top: -1, right: Math.ceil(box.right) + 1 });
    box.bottom = Math.ceil(box.bottom) + 1;
    const columns = (box.right + 1) * WASH_PIXELS_A_UNIT;
    const rows = (box.bottom + 1) * WASH_PIXELS_A_UNIT;
    const [sums, weights] = [new Float32Array(columns * rows), new Float32Array(columns * rows)];
    for (const { id, x, y } of worlds) {
      const band = this.bandOf(id);
      if (band < 0) continue;
      const [column, row] = [x, y].map((units) => Math.floor((units + 1) * WASH_PIXELS_A_UNIT));
      for (let down = -WASH_SPREAD; down <= WASH_SPREAD; down++) {
        for (let across = -WASH_SPREAD; across <= WASH_SPREAD; across++) {
          const near = Math.max(0, 1 - (across * across + down * down) / WASH_SPREAD ** 2);
          const index = (row + down) * columns + column + across;
          weights[index] += near * near * near;
          sums[index] += near * near * near * band;
        }
      }
    }
    const last = this.limits.length;
    return (this.#wash = paintWash(box, columns, rows, (_x, _y, index) => {
      if (!weights[index]) return null;
      const band = Math.min(last, sums[index] / weights[index]);
      const [from, to] = [this.bands[Math.floor(band)], this.bands[Math.ceil(band)]];
      const alpha = ramp(weights[index], 0, 0.45) * (0.3 - (0.12 * band) / (last || 1));
      return [...blend(from.rgb, to.rgb, ramp(band % 1, 0.25, 0.75)), alpha];
    }));
  }
}
