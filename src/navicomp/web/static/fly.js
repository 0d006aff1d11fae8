// The Fly screen: what the GM can do to a trip besides answering it, which `check.js` does.

import "./page.js";
import { startMap } from "./charting.js";
import { change, focusNext, settled, step, swapKeepingText } from "./check.js";
import { expand, load, on } from "./server.js";

const byId = (id) => document.getElementById(id);
const YEAR_SECONDS = 365 * 24 * 60 * 60;

startMap({ onPlace: pickDiversion });

function pickDiversion({ name }) {
  if (byId("divert")?.ariaExpanded !== "true") return;
  byId("divert-to").value = name;
  byId("divert-go").focus();
}

/** @param {string} id @param {(boxes: HTMLFormControlsCollection) => object} orderFrom */
function onSubmit(id, orderFrom) {
  on("submit", id, async (form, event) => {
    event.preventDefault();
    if (!(await step(orderFrom(form.elements)))) return;
    expand(document.querySelector(".steering [aria-expanded=true]"), false);
    focusNext();
  });
}

on("click", "[data-order]", (button) => step({ [button.dataset.order]: true }));
onSubmit("#diverting", ({ destination }) => ({ destination: destination.value }));
onSubmit("#dropping", ({ drop_out_after: after }) => ({ answer: `${after.name}=${after.value}` }));
on("click", ".steering [aria-expanded=true]", (button) => {
  byId(button.getAttribute("aria-controls")).querySelector("input").focus();
});

on("change", "#minor-rolls", (box) => {
  // A campaign remembers the choice. With none, this browser does.
  document.cookie = `${box.name}=${box.checked}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
  change(box);
});

/** Another ship's trip may have moved on, which must not disturb what is being typed for this one. */
function showOtherShips(page) {
  if (page.body.dataset.campaign !== document.body.dataset.campaign) return;
  for (const id of ["fleet", "switcher"]) {
    const [shown, fresh] = [byId(id), page.getElementById(id)];
    if (shown && fresh && shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.childNodes);
  }
}

// The navigator has answered from their phone.
document.addEventListener("moved-on", async () => {
  await settled();
  const token = byId("step")?.dataset.token;
  const { page } = await load(location.href);
  if (byId("step")?.dataset.token !== token) return;
  if (page.getElementById("step")?.dataset.token === token) return showOtherShips(page);
  // Dice that were half typed were for the question that has now been answered.
  if (byId("typed")) byId("typed").value = "";
  swapKeepingText(page);
});

focusNext();
