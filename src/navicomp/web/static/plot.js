// The plot screen: each change of the form is a new address, and a new answer.

import "./page.js";
import { startMap } from "./charting.js";
import { openCommand } from "./commands.js";
import { markInvalid, queryOf, setValues, valuesOf } from "./fields.js";
import { call, load, on, swap } from "./server.js";

const form = document.getElementById("plot");
const { origin, destination } = form.elements;
const reachButton = document.getElementById("reach");
const isGm = !("players" in document.body.dataset);
const mapStarted = startMap({ onPlace: pickPlace, onSpot: isGm ? offerSpot : undefined });

// An empty form still has a query, or it would bring the example back.
const address = (values = valuesOf(form)) =>
  `${form.getAttribute("action")}?${queryOf(values) || "origin="}`;
const ends = (values = valuesOf(form)) => `${values.origin}\n${values.destination}`;
let shown = address(valuesOf(form, true));
let shownEnds = ends(valuesOf(form, true));
let { search } = location;
let updating = null;
let shaded = "";

/** One request at a time, and then another if the form has moved on meanwhile. */
function update() {
  updating ??= (async () => {
    // These belong to the trip between the old ends.
    if (ends() !== shownEnds) setValues(form, JSON.parse(form.dataset.cleared));
    while (address() !== shown) {
      const [url, trip] = [address(), ends()];
      const { page } = await load(url);
      history[trip === shownEnds ? "replaceState" : "pushState"](null, "", url);
      [shown, shownEnds, search] = [url, trip, location.search];
      swap(page);
    }
  })().finally(() => (updating = null));
  return updating;
}

function markError() {
  markInvalid(form, document.querySelector(".answer .error")?.dataset.field);
}

/** The first click is the start and the second the end, unless the ship gives the start. */
function pickPlace({ name }) {
  if (origin.value === name || destination.value === name) return;
  const starts = origin.value ? destination.value && !origin.placeholder : !origin.placeholder;
  setValues(form, starts ? { origin: name, destination: "" } : { destination: name });
  update();
}

function offerSpot(spot, { clientX, clientY }, square) {
  const { game } = document.body.dataset;
  const menu = Object.assign(document.createElement("div"), { id: "spot", popover: "auto" });
  const where = square ? ` at ${square}` : " here";
  const offers = [[`Add a place${where}`, `atlas/add?${queryOf(spot)}`]];
  if (square) offers.push([`Add a hazard${where}`, `atlas/hazard?${queryOf({ target: square })}`]);
  for (const [words, path] of offers) {
    const button = Object.assign(document.createElement("button"), { textContent: words });
    button.onclick = () => {
      menu.remove();
      openCommand(`/do/${game}/${path}`);
    };
    menu.append(button);
  }
  document.getElementById("spot")?.remove();
  document.body.append(menu);
  menu.style.left = `${Math.min(clientX, innerWidth - 220)}px`;
  menu.style.top = `${Math.min(clientY, innerHeight - 110)}px`;
  // Shown at once, the click that opened it would also dismiss it.
  setTimeout(() => {
    menu.showPopover();
    menu.firstChild.focus();
  });
}

async function shade() {
  const map = await mapStarted;
  const wanted = reachButton.dataset.fields.split(" ");
  const fields = Object.entries(valuesOf(form)).filter(([name]) => wanted.includes(name));
  const asked = reachButton.ariaPressed === "true" ? JSON.stringify(fields) : "";
  if (asked === shaded) return;
  shaded = asked;
  if (!asked) return map.setReach(null);
  try {
    const { places } = await call("atlas/near", { ...Object.fromEntries(fields), limit: 250000 });
    if (asked === shaded) map.setReach(places);
  } catch (error) {
    shaded = "";
    reachButton.ariaPressed = "false";
    map.setReach(null);
    throw error;
  }
}

on("input", '[form="plot"]', (control) => {
  // Another ship or navigator has other usual values, which only a new form shows.
  if (["ship", "navigator"].includes(control.name)) location.assign(address());
  else if (!("place" in control.dataset)) update();
});
on("change", ".ends input", update);
on("chosen", ".ends input", (input) => {
  update();
  if (input === origin && !destination.value) destination.focus();
});
on("submit", "#plot", (_, event) => {
  event.preventDefault();
  update();
});

on("click", "[data-set]", (button) => {
  setValues(form, JSON.parse(button.dataset.set));
  update();
});

on("click", "#reverse", () => {
  const [from, to] = [origin, destination].map((input) => input.value || input.placeholder);
  setValues(form, { origin: to, destination: from });
  update();
});

on("click", "[data-override]", (button) => {
  const control = form.elements[button.dataset.override];
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  control.scrollIntoView({ block: "center" });
});

on("click", "[data-fly]", async (button) => {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    await updating;
    const query = new URL(shown, location.href).search;
    const { fly, how } = button.dataset;
    const { url } = await load(fly + query, how ? { [how]: true } : {});
    // Once a campaign's ship has flown it, this plot is not one to come back to.
    if (!url.includes("seed=")) history.replaceState(null, "", location.pathname);
    location.assign(url);
  } finally {
    button.ariaBusy = null;
  }
});

on("click", "#reach", () => {
  reachButton.ariaPressed = String(reachButton.ariaPressed !== "true");
  shade();
});

document.addEventListener("swapped", markError);
document.addEventListener("swapped", shade);
document.addEventListener("changed", () => {
  shaded = "";
  shade();
});
addEventListener("popstate", () => location.search !== search && location.reload());
markError();
// Something may have been typed before this script arrived.
update();
