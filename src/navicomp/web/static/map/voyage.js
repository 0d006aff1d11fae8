// The courses, their ends, the ships and a trail: from ids to points on a chart.

/** @import {Course, Place, Scene} from "./types.js" */

/**
 * @typedef {object} Ship
 * @property {string} name
 * @property {string} id where it is
 * @property {boolean} [own] whether the course and the trail are this ship's
 * @property {string[][]} [route] the legs of its trip, if it is in flight
 */

/**
 * @typedef {object} Plan what the page has asked for
 * @property {Course[]} courses
 * @property {(string | null | undefined)[]} ends
 * @property {Ship[]} ships
 * @property {string[][]} trail
 */

/** @typedef {{number: number, chosen: boolean, legs: {path: Place[], caption?: string}[]}} Track */
/** @typedef {ReturnType<typeof layOut>} Voyage */

/** Ids that the chart does not know are passed over. @param {Scene} scene @param {Plan} plan */
export function layOut(scene, plan) {
  // A spot between places is made once, so that it is named once.
  /** @type {Map<string, Place | undefined>} */
  const located = new Map();
  /** @param {string | null | undefined} id */
  function locate(id) {
    if (!id) return undefined;
    if (!located.has(id)) located.set(id, scene.locate(id));
    return located.get(id);
  }
  /** @param {string[]} ids */
  const pathOf = (ids) => ids.flatMap((id) => locate(id) ?? []);

  /** @type {Track[]} */
  const tracks = plan.courses.map(({ number, chosen, legs }) => {
    const laid = (scene.layLegs?.(legs) ?? legs).map(({ path, caption }) => ({
      path: pathOf(path ?? []),
      caption,
    }));
    return { number, chosen, legs: laid };
  });
  const chosen = tracks.find((track) => track.chosen);
  const flown = chosen?.legs.flatMap((leg) => leg.path) ?? [];
  const ships = plan.ships.flatMap(({ name, id, own = false, route = [] }) => {
    const at = locate(id);
    return at ? [{ name, at, own, route: route.map(pathOf) }] : [];
  });
  return {
    chosen,
    others: tracks.filter((track) => track !== chosen),
    points: tracks.flatMap((track) => track.legs.flatMap((leg) => leg.path)),
    origin: flown.at(0) ?? locate(plan.ends[0]),
    destination: flown.at(-1) ?? locate(plan.ends[1]),
    // The page's own ship is first to be given room.
    ships: ships.sort((a, b) => Number(b.own) - Number(a.own)),
    trail: plan.trail.map(pathOf),
  };
}
