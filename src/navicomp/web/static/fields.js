// Reading and setting the generated forms.

import { on } from "./server.js";

/**
 * The values that differ from the usual: as they are now, or `asServed`.
 * @param {HTMLFormElement} form
 */
export function valuesOf(form, asServed = false) {
  /** @type {Record<string, string | string[]>} */
  const values = {};
  for (const control of controlsOf(form)) {
    const { name, type, dataset } = control;
    const served = control.defaultValue ?? control.querySelector("[selected]")?.value ?? "";
    const text = (asServed ? served : control.value).trim();
    if (type === "checkbox") {
      const checked = asServed ? control.defaultChecked : control.checked;
      if (checked !== "usual" in dataset) values[name] = String(checked);
    } else if (type !== "file" && text) {
      values[name] = "many" in dataset ? text.split("\n").filter((line) => line.trim()) : text;
    }
  }
  return values;
}

/** @param {HTMLFormElement} form @returns {HTMLInputElement[]} */
export function controlsOf(form) {
  return [...form.elements].filter((control) => control.name);
}

/** @param {Record<string, string | string[]>} values */
export function queryOf(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((v) => [name, v]));
  return new URLSearchParams(pairs).toString();
}

/** @param {HTMLFormElement} form @param {Record<string, unknown>} values */
export function setValues(form, values) {
  for (const control of controlsOf(form).filter(({ name }) => name in values)) {
    const value = values[control.name];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = Array.isArray(value) ? value.join("\n") : String(value ?? "");
  }
}

/** Mark the field that an error is about, and no other. */
export function markInvalid(form, name) {
  for (const control of controlsOf(form)) {
    if (control.name === name) {
      control.setAttribute("aria-invalid", "true");
      control.closest("details")?.setAttribute("open", "");
    } else control.removeAttribute("aria-invalid");
  }
}

/** Step from the usual value, which an empty box shows only as its placeholder. */
function step(input, by) {
  const next = Number(input.value || input.placeholder) + by;
  input.value = Math.min(Math.max(next, Number(input.min)), Number(input.max));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

on("click", "[data-step]", (button) => {
  step(button.parentElement.querySelector("input"), Number(button.dataset.step));
});

on("keydown", ".steps input", (input, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(input, by);
});

/** Offer only the choices that the form's game has. @param {HTMLSelectElement} control */
function offerChoicesOfGame({ form }) {
  const game = form?.elements.system?.value;
  for (const option of game ? form.querySelectorAll("[data-games]") : []) {
    option.hidden = option.disabled = !option.dataset.games.split(" ").includes(game);
    if (option.hidden) option.selected = false;
  }
}

for (const type of ["focusin", "change"]) on(type, "select", offerChoicesOfGame);
