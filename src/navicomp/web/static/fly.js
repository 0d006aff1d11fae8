// Flying: each answer goes to the server, which replies with the next question.

import "./page.js";
import { startMap } from "./charting.js";
import { Refusal, load, on, swap } from "./server.js";

startMap();
let busy = false;

async function step(fields) {
  if (busy) return;
  busy = true;
  const form = document.getElementById("step");
  const pressed = document.activeElement?.id;
  try {
    const { url, page } = await load(form.action, { ...fields, answered: form.dataset.answered });
    history.replaceState(null, "", url);
    swap(page);
    focusNext(pressed);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The trip may have moved on in another window or in the terminal.
    const typed = form.elements.answer?.value;
    await load(location.href).then(({ page }) => swap(page), () => {});
    if (typed && document.getElementById("typed")) document.getElementById("typed").value = typed;
    const refusal = document.getElementById("refusal");
    refusal.replaceChildren(...error.nodes);
    refusal.hidden = false;
  } finally {
    busy = false;
  }
}

/** Stay on the same control if it is still of use, so that Enter alone can fly a whole trip. */
function focusNext(pressed) {
  const same = document.getElementById(pressed);
  const next = document.querySelector("#step .primary, #typed");
  (same && !same.disabled ? same : next)?.focus({ preventScroll: true });
  document.getElementById("step")?.scrollIntoView({ block: "nearest" });
}

on("click", "[data-answer]", (button) => step({ answer: button.dataset.answer }));
on("click", "#back", () => step({ back: true }));
on("submit", "#step", (form, event) => {
  event.preventDefault();
  step({ answer: form.elements.answer.value });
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
  if (ctrlKey || metaKey || altKey || target.closest("input, dialog, #map")) return;
  if (/^[\w!-]$/.test(key)) document.getElementById("typed")?.focus();
});

focusNext();
