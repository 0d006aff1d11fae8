// Keeping the map in step with the page.

import { createMap } from "./map/map.js";
import { call } from "./server.js";

/** @param {{onPlace?: Function, onSpot?: Function}} [handlers] */
export function startMap(handlers = {}) {
  const container = document.getElementById("map");
  const map = createMap(container, handlers);
  let charted = "";
  let fitted = "";

  function draw() {
    if (!charted) return;
    const { courses = [], ends = [null, null], ship = null, trail = [], ranges = null } = JSON.parse(
      document.getElementById("overlay").dataset.overlay,
    );
    // Changing a modifier must not undo the GM's own panning.
    const lines = JSON.stringify(courses.map(({ legs }) => legs).map(JSON.stringify).sort());
    map.setRanges(ranges);
    map.setShip(ship, trail);
    map.setEnds(...ends);
    map.setCourses(courses, { fit: courses.length > 0 && lines !== fitted });
    fitted = lines;
  }

  async function reload() {
    const { chart } = await call("atlas/map");
    const text = JSON.stringify(chart);
    if (text !== charted) map.setChart(chart);
    charted = text;
    draw();
    container.dataset.ready = "";
  }

  document.addEventListener("swapped", draw);
  document.addEventListener("changed", reload);
  reload();
  // For the benchmark, which times its frames.
  container.map = map;
  return map;
}
