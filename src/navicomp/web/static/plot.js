// The Plot screen: each change of the form is a new address, and a new answer.

import "./page.js";
import { boxFor, clearValues, markInvalid, queryOf, setValues, valuesOf } from "./fields.js";
import { startPicking } from "./picking.js";
import { drawFormAgain, markWhatIsSet, reveal } from "./plot_form.js";
import { Refusal, load, on, onPress, swap } from "./server.js";

const byId = (id) => document.getElementById(id);
const form = byId("plot");
const hero = byId("hero");

// An empty form still has a query, or it would bring the example back.
const address = (values = valuesOf(form)) =>
  `${form.getAttribute("action")}?${queryOf(values) || "origin="}`;

/** The form's values after the last change. */
let settled = valuesOf(form, true);
/** The address whose answer is on the screen, or null if none is. */
let shown = address(settled);
/** What the form's usual values were drawn from. */
let basis = hero.dataset.basis;
/** The box that was typed in last. Typing on in it is one step for the Back button. */
let lastBox = null;
let { search } = location;
let updating = null;

/** Take in a change that was made in `box`, or by a button if there is none. */
function update(box = null) {
  clearWhatNoLongerFits();
  return settle(box);
}

/** Put the form's values in the address, and ask for their answer. */
function settle(box = null) {
  if (address() !== address(settled)) {
    history[box && box === lastBox ? "replaceState" : "pushState"](null, "", address());
    [settled, lastBox, search] = [valuesOf(form), box, location.search];
  }
  markWhatIsSet(form);
  return catchUp();
}

/** A new destination drops the old trip's stops, a new ship the old one's figures, and so on. */
function clearWhatNoLongerFits() {
  const values = valuesOf(form);
  const changed = (name) => String(values[name]) !== String(settled[name]);
  for (const [name, others] of Object.entries(JSON.parse(hero.dataset.clears))) {
    if (changed(name)) clearValues(form, others.filter((other) => !changed(other)));
  }
}

function change(values) {
  setValues(form, values);
  return update();
}

/** One request at a time, and then another if the form has moved on meanwhile. */
function catchUp() {
  updating ??= (async () => {
    byId("answer").ariaBusy = "true";
    while (address(settled) !== shown) {
      const url = address(settled);
      const { page } = await load(url);
      const isLatest = url === address(settled);
      shown = url;
      if (isLatest && page.getElementById("hero").dataset.basis !== basis) adopt(page);
      else swap(page);
    }
  })()
    .catch(showFailure)
    .finally(() => (updating = byId("answer").ariaBusy = null));
  return updating;
}

/** Show a page's form as well as its answer. */
function adopt(page) {
  drawFormAgain(form, page);
  swap(page);
  settled = valuesOf(form);
  [shown, basis] = [address(), hero.dataset.basis];
}

/** The old answer must not stay under the new question. */
function showFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  shown = null;
  byId("glance").replaceChildren("No answer");
  for (const region of [hero, byId("details")]) region.replaceChildren();
  byId("overlay").dataset.overlay = "{}";
  document.dispatchEvent(new Event("swapped"));
  byId("why-no-answer").replaceChildren(...error.nodes);
  [byId("no-answer").hidden, hero.hidden] = [false, true];
}

function markError() {
  const name = document.querySelector(".answer [data-field]")?.dataset.field;
  markInvalid(form, name);
  // Turning the fold's page would take away the box that is being typed in.
  if (!document.activeElement.closest(".topic")) reveal(boxFor(form, name));
}

on("input", '[form="plot"][name]:not([data-place])', (control) => {
  update(["text", "number"].includes(control.type) ? control : null);
});
on("change", ".ends input", () => update());
on("chosen", ".ends input", (input) => {
  update();
  const { origin, destination } = form.elements;
  if (input === origin && !destination.value) destination.focus();
});
on("submit", "#plot", (_, event) => {
  event.preventDefault();
  update();
});

on("click", "#retry", () => update());
on("click", "[data-set]", (button) => change(JSON.parse(button.dataset.set)));
on("click", "[data-clear]", (button) => {
  clearValues(form, JSON.parse(button.dataset.clear));
  // The button is about to go.
  byId("more").firstElementChild.focus({ preventScroll: true });
  update();
});

on("click", "#reverse", () => {
  const { origin, destination } = form.elements;
  const [from, to] = [origin, destination].map((input) => input.value || input.placeholder);
  const values = valuesOf(form);
  const back = { origin: to, destination: from, via: values.via?.toReversed() };
  for (const [one, other] of JSON.parse(form.dataset.swapped)) {
    [back[one], back[other]] = [values[other], values[one]];
  }
  setValues(form, back);
  clearValues(form, ["course", ...JSON.parse(form.dataset.partFlown)]);
  // It is the same trip the other way, so its stops and figures stay.
  settle();
});

onPress("[data-fly]", async (button) => {
  await updating;
  // The answer may have changed since the click, and its own button names its course.
  const { fly, how } = byId(button.id)?.dataset ?? {};
  if (!fly) return;
  const { url } = await load(fly, how ? { [how]: true } : {});
  // Once a campaign's ship has flown it, this plot is not one to come back to.
  if (!url.includes("seed=")) history.replaceState(null, "", location.pathname);
  location.assign(url);
});

document.addEventListener("swapped", () => {
  [byId("no-answer").hidden, hero.hidden] = [true, false];
  markError();
});
// A command may have changed the ship, and with it what the empty boxes stand for.
document.addEventListener("changed", () => {
  if (hero.dataset.basis === basis) return;
  shown = null;
  catchUp();
});
addEventListener("popstate", async () => {
  if (location.search === search) return;
  const wanted = (search = location.search);
  lastBox = null;
  try {
    await updating;
    const { page } = await load(location.href);
    if (wanted === search) adopt(page);
  } catch (error) {
    showFailure(error);
  }
});

startPicking(form, change);
markError();
// Something may have been typed before this script arrived.
update();
