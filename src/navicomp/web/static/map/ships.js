// Draws the ships. Each stands just off its place, so as to hide neither it nor a pin.

import { boxAt } from "./labels.js";
import { around, between, strokePaths } from "./lines.js";
import { otherShipMark, shipMark } from "./marks.js";

/** @import {Frame, Point} from "./types.js" */
/** @import {Voyage} from "./voyage.js" */

const ROOM = 9;
const NORTH = -Math.PI / 2;

/**
 * @param {Frame} frame @param {Voyage} voyage
 * @returns each ship in view, with the pixel of its mark
 */
export function drawShips(frame, voyage) {
  const { camera, labels } = frame;
  return voyage.ships.flatMap((ship) => {
    const centre = camera.toScreen(ship.at);
    if (!camera.shows(centre)) return [];
    const spots = [-2, 2, -3, -1, 3, 1, 4, 0].map((eighth) =>
      around(centre, eighth % 2 ? 34 : 25, (eighth * Math.PI) / 4),
    );
    const free = spots.filter((spot) => labels.isFree(boxAt(spot, ROOM)));
    const mark = free.find((spot) => labels.offCourse(boxAt(spot, ROOM))) ?? free[0] ?? spots[0];
    const tether = [between(centre, mark, 0.3), mark].map((pixel) => camera.toChart(pixel));
    strokePaths(frame, [tether], { tone: "ink", width: 1, alpha: 0.7 });
    (ship.own ? shipMark : otherShipMark)(frame, mark, headingOf(ship, voyage));
    labels.reserve(boxAt(mark, ROOM));
    return [{ ship, mark }];
  });
}

/**
 * A ship points to where it is bound, or along its course, or the way that it came.
 * @param {Voyage["ships"][number]} ship @param {Voyage} voyage
 */
function headingOf({ at, own, route }, { chosen, trail }) {
  const bound = route.at(-1)?.at(-1);
  if (bound && bound.id !== at.id) return bearing(at, bound);
  if (!own) return NORTH;
  const ahead = chosen?.legs.find(({ path }) => path[0]?.id === at.id)?.path;
  const [from, to] = ahead ?? trail.at(-1)?.slice(-2) ?? [];
  return to ? bearing(from, to) : NORTH;
}

/** @param {Point} from @param {Point} to */
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
