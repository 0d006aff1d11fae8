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
    if (type === "radio" && !(asServed ? control.defaultChecked : control.checked)) continue;
    const text = (asServed ? servedValue(control) : control.value).trim();
    if (type === "checkbox") {
      const checked = asServed ? control.defaultChecked : control.checked;
      if (checked !== "usual" in dataset) values[name] = String(checked);
    } else if (dataset.minus && text.startsWith("-")) {
      values[dataset.minus] = text.slice(1);
    } else if (type !== "file" && text) {
      values[name] = "many" in dataset ? text.split("\n").filter((line) => line.trim()) : text;
    }
  }
  return values;
}

/** What a box or a list held when the page arrived. */
export function servedValue(control) {
  return control.defaultValue ?? control.querySelector("[selected]")?.value ?? "";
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
  for (const control of controlsOf(form)) {
    const minus = Number(values[control.dataset.minus]);
    if (!(control.name in values || minus)) continue;
    const value = minus ? -minus : values[control.name];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = Array.isArray(value) ? value.join("\n") : String(value ?? "");
    control.closest("place-list")?.draw();
  }
}

/** Put fields back to their usual values. @param {HTMLFormElement} form @param {string[]} names */
export function clearValues(form, names) {
  const controls = controlsOf(form).filter(({ name }) => names.includes(name));
  setValues(form, Object.fromEntries(controls.map(({ name, dataset }) => [name, "usual" in dataset || ""])));
}

/** The box that a user types in to set an option. @param {HTMLFormElement} form @param {string} name */
export function boxFor(form, name) {
  const control = controlsOf(form).find((each) => name && [each.name, each.dataset.minus].includes(name));
  return control?.closest("place-list")?.box ?? control;
}

/** Mark the field that an error is about, and no other. */
export function markInvalid(form, name) {
  for (const control of form.elements) control.removeAttribute("aria-invalid");
  const box = boxFor(form, name);
  box?.setAttribute("aria-invalid", "true");
  box?.closest("details")?.setAttribute("open", "");
}

/** Tell the form's listeners that a script changed a control for the user. */
function announce(control) {
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** A box that adds places to a list, which shows as chips. A hidden textarea holds their names. */
class PlaceList extends HTMLElement {
  connectedCallback() {
    [this.box, this.control, this.chips] = ["input", "textarea", "ul"].map((tag) => this.querySelector(tag));
    this.draw();
  }

  get names() {
    return this.control.value.split("\n").filter((name) => name.trim());
  }

  set names(names) {
    this.control.value = names.join("\n");
    this.draw();
    announce(this.control);
  }

  draw() {
    this.chips.replaceChildren(...this.names.map((name, at) => this.chip(name, at)));
  }

  chip(name, at) {
    const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
    const remove = make("button", { type: "button", textContent: "×", ariaLabel: `Remove ${name}` });
    remove.onclick = ({ detail }) => {
      this.names = this.names.filter((_, index) => index !== at);
      // The keyboard needs somewhere to carry on from, but a tap must not bring up a phone's keys.
      if (!detail) this.box.focus();
    };
    const chip = make("li", { title: name });
    chip.append(make("span", { textContent: name }), remove);
    return chip;
  }

  addTyped() {
    const name = this.box.value.trim();
    this.box.value = "";
    if (name) this.names = [...this.names, name];
  }
}
customElements.define("place-list", PlaceList);

on("chosen", "place-list input", (box) => box.parentElement.addTyped());
// A name that is typed and left counts too, unless it is the whole window that was left.
on("focusout", "place-list input", (box) => box !== document.activeElement && box.parentElement.addTyped());

on("change", "select[data-fills]", ({ form, dataset, value }) => {
  if (value) setValues(form, { [dataset.fills]: value });
});

on("click", "[data-key]", (button) => {
  const input = button.closest(".field").querySelector("input");
  input.value = (input.value + button.dataset.key).trimStart();
  announce(input);
});

/** Step from the usual value, which an empty box shows only as its placeholder. */
function step(input, by) {
  const next = Number(input.value || input.placeholder) + by;
  input.value = Math.min(Math.max(next, Number(input.min)), Number(input.max));
  announce(input);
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
