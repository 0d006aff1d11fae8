// The courses, their ends, the ship and its trail: from ids to points on a chart.

/** @import {Course, Place, Scene} from "./types.js" */

/**
 * @typedef {object} Plan what the page has asked for
 * @property {Course[]} courses
 * @property {(string | null | undefined)[]} ends
 * @property {{name: string, id: string} | null} ship
 * @property {string[][]} trail
 */

/** @typedef {{number: number, chosen: boolean, legs: {path: Place[], mode?: string}[]}} Track */
/** @typedef {ReturnType<typeof layOut>} Voyage */

/** Ids that the chart does not know are passed over. @param {Scene} scene @param {Plan} plan */
export function layOut(scene, plan) {
  /** @param {string | null | undefined} id */
  const locate = (id) => (id ? scene.locate(id) : undefined);
  /** @param {string[]} ids */
  const pathOf = (ids) => ids.flatMap((id) => locate(id) ?? []);

  /** @type {Track[]} */
  const tracks = plan.courses.map(({ number, chosen, legs }) => {
    let flown = 0;
    const laid = legs.map(({ path, mode, miles }) => {
      const bare = !path?.length && miles ? [`@${flown},0,0`, `@${(flown += miles)},0,0`] : null;
      return { path: pathOf(bare ?? path ?? []), mode };
    });
    return { number, chosen, legs: laid };
  });
  const chosen = tracks.find((track) => track.chosen);
  const flown = chosen?.legs.flatMap((leg) => leg.path) ?? [];
  const shipAt = locate(plan.ship?.id);
  return {
    chosen,
    others: tracks.filter((track) => track !== chosen),
    points: tracks.flatMap((track) => track.legs.flatMap((leg) => leg.path)),
    origin: flown.at(0) ?? locate(plan.ends[0]),
    destination: flown.at(-1) ?? locate(plan.ends[1]),
    ship: plan.ship && shipAt ? { name: plan.ship.name, at: shipAt } : null,
    trail: plan.trail.map(pathOf),
  };
}
