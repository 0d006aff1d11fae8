// Small sums, and figures written for labels.

export const TURN = Math.PI * 2;

const FULL = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * From 0 at `from` to 1 at `to`, gently.
 * @type {(value: number, from: number, to: number) => number}
 */
export function ramp(value, from, to) {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** Looks random, but is always the same: 0 to 1. @param {number} seed a whole number */
export function scatter(seed) {
  let bits = Math.imul(seed ^ 0x9e3779b9, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The largest 1, 2 or 5 times a power of ten that is no more than this. @param {number} most */
export function roundStep(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
}

/** @param {number} value */
export const figure = (value) => FULL.format(value);

/** @param {number} value */
export const brief = (value) => (Math.abs(value) < 1e6 ? FULL : SHORT).format(value);

/** Always hours, since the length of a day is the game's business. @param {number} hours */
export function duration(hours) {
  if (hours > 0 && hours < 1) return `${Math.max(1, Math.round(hours * 60))} min`;
  return `${brief(hours < 10 ? Math.round(hours * 10) / 10 : Math.round(hours))} h`;
}
