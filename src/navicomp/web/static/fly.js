// Flying: each order goes to the server, which replies with the trip as it then stands.

import "./page.js";
import { startMap } from "./charting.js";
import { markInvalid } from "./fields.js";
import { Refusal, expand, load, on, swap, toast } from "./server.js";

const byId = (id) => document.getElementById(id);
// Changes to the next roll that have yet to be sent to the server, by the option's name.
const unsent = new Map();
let changing = null;
let busy = false;

startMap({ onPlace: pickDiversion });

/** Send one order, and say whether it was carried out. `stays` keeps what is being typed. */
async function send(order, { stays = false } = {}) {
  const form = byId("step");
  if (!form) return false;
  try {
    const { url, page } = await load(form.action, { ...order, step: form.dataset.token });
    history.replaceState(null, "", url);
    if (stays) swapKeepingText(page);
    else swap(page);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    unsent.clear();
    // The trip may have moved on in another window or in the terminal.
    await load(location.href).then(({ page }) => swapKeepingText(page), () => {});
    showRefusal(error);
    return false;
  }
}

function swapKeepingText(page) {
  const boxes = [...document.querySelectorAll("#step input:not([type=checkbox])")];
  const typed = boxes.filter((box) => box.form.id !== "next-roll" || box === document.activeElement);
  swap(page);
  for (const { id, value } of typed) if (byId(id)) byId(id).value = value;
  for (const [name, value] of unsent) {
    const control = byId("next-roll")?.elements[name];
    if (control?.type === "checkbox") control.checked = Boolean(value);
    else if (control) control.value = value;
  }
}

/** @param {Refusal} error */
function showRefusal({ nodes, field }) {
  const refusal = byId("refusal");
  if (!refusal) return toast(...nodes);
  refusal.replaceChildren(...nodes);
  refusal.hidden = false;
  refusal.scrollIntoView({ block: "nearest" });
  markInvalid(byId("next-roll"), field);
}

/** An order waits for any change to the roll, and is dropped if that was refused. */
async function step(order) {
  if (busy) return;
  busy = true;
  const pressed = document.activeElement?.id;
  try {
    if ((await changing) === false || !(await send(order))) return;
    expand(document.querySelector(".steering [aria-expanded=true]"), false);
    if (!byId("one-roll")?.querySelector(".tag")) byId("one-roll")?.removeAttribute("open");
    focusNext(pressed);
  } finally {
    busy = false;
  }
}

/** Changes go one at a time, so that quick clicks on a stepper are all counted. */
function changeRoll({ name, type, checked, value }) {
  if (busy) return;
  unsent.set(name, type === "checkbox" ? (checked ? "true" : "") : value.trim());
  changing ??= (async () => {
    for (const [option, wanted] of unsent) {
      unsent.delete(option);
      if (!(await send({ answer: `${option}=${wanted}` }, { stays: true }))) return false;
    }
    return true;
  })().finally(() => (changing = null));
}

/** Stay on the same control if it is still of use, so that Enter alone can fly a whole trip. */
function focusNext(pressed) {
  const same = byId(pressed);
  const next = document.querySelector("#step .primary, #typed");
  (same?.checkVisibility() && !same.disabled ? same : next)?.focus({ preventScroll: true });
  for (const id of ["step", "here", "asked"]) byId(id)?.scrollIntoView({ block: "nearest" });
}

function pickDiversion({ name }) {
  if (byId("divert")?.ariaExpanded !== "true") return;
  byId("divert-to").value = name;
  byId("divert-go").focus();
}

/** @param {string} id @param {(boxes: HTMLFormControlsCollection) => object} orderFrom */
function onSubmit(id, orderFrom) {
  on("submit", id, (form, event) => {
    event.preventDefault();
    step(orderFrom(form.elements));
  });
}

on("click", "[data-answer]", (button) => step({ answer: button.dataset.answer }));
on("click", "[data-order]", (button) => step({ [button.dataset.order]: true }));
onSubmit("#step", ({ answer }) => ({ answer: answer.value }));
onSubmit("#diverting", ({ destination }) => ({ destination: destination.value }));
onSubmit("#dropping", ({ drop_out_after: after }) => ({ answer: `${after.name}=${after.value}` }));
on("submit", "#next-roll", (_, event) => event.preventDefault());
on("change", '[form="next-roll"]', changeRoll);
on("click", ".steering [aria-expanded=true]", (button) => {
  byId(button.getAttribute("aria-controls")).querySelector("input").focus();
});

on("click", "[data-digit]", (button) => {
  document.getElementById("typed").value += button.dataset.digit;
});

on("click", "[data-symbol]", ({ dataset: { symbol } }) => {
  const input = document.getElementById("typed");
  const counted = new RegExp(`(\\d+) ${symbol}`);
  input.value = counted.test(input.value)
    ? input.value.replace(counted, (_, count) => `${Number(count) + 1} ${symbol}`)
    : `${input.value} 1 ${symbol}`.trim();
});

// After a tap, Enter should send the result and not tap again. The box would raise a phone's keyboard.
on("click", "[data-digit], [data-symbol]", (_, { detail }) => {
  if (detail) document.getElementById("enter").focus({ preventScroll: true });
});

// Roll has the focus, so a total typed straight away would be lost and Enter would roll instead.
on("keydown", "body", (_, { key, target, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey || target.closest("input, select, textarea, dialog, #map")) return;
  if (/^[\w!-]$/.test(key)) document.getElementById("typed")?.focus();
});

focusNext();
