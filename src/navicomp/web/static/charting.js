// Keeping the map in step with the page.

import { call } from "./server.js";

/** @param {{onPlace?: Function, onSpot?: Function}} [handlers] */
export async function startMap(handlers = {}) {
  const container = document.getElementById("map");
  // The answer and its buttons do not wait for the map.
  const [{ createMap }, { sceneOf }, first] = await Promise.all([
    import("./map/map.js"),
    import(container.dataset.script),
    call("atlas/map"),
  ]);
  const map = createMap(container, sceneOf, handlers);
  let charted = "";
  let fitted = "";

  function draw() {
    const { courses = [], ends = [null, null], ships = [], trail = [], ranges = null } = JSON.parse(
      document.getElementById("overlay").dataset.overlay,
    );
    map.setRanges(ranges);
    map.setShips(ships, trail);
    map.setEnds(...ends);
    // Changing a modifier must not undo the GM's own panning.
    if (JSON.stringify(courses) !== fitted) map.setCourses(courses, { fit: courses.length > 0 });
    fitted = JSON.stringify(courses);
  }

  function show({ chart }) {
    const text = JSON.stringify(chart);
    if (text !== charted) map.setChart(chart);
    charted = text;
    draw();
  }

  document.addEventListener("swapped", draw);
  document.addEventListener("changed", () => call("atlas/map").then(show));
  show(first);
  // For the tests and the benchmark.
  container.map = map;
  container.dataset.ready = "";
  return map;
}
