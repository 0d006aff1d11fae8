// A check's dice, spends and way on, for the GM and for the navigator's phone. Each order goes to
// the action of the form `#step`, and the server replies with the page as it then stands.

import { markInvalid } from "./fields.js";
import { Refusal, load, on, swap, toast } from "./server.js";

const byId = (id) => document.getElementById(id);
// Changes to the next roll that have yet to be sent to the server, by the option's name.
const unsent = new Map();
let changing = null;
let busy = false;
let lastOrder = Promise.resolve();

/** Send one order, and say whether it was carried out. `stays` keeps what is being typed. */
async function send(order, { stays = false } = {}) {
  const form = byId("step");
  if (!form) return false;
  try {
    const { url, page } = await load(form.action, { ...order, step: form.dataset.token });
    history.replaceState(null, "", url);
    sessionStorage.removeItem(diceKey());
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

/** Show a newer page, and keep what is being typed. @param {Document} page */
export function swapKeepingText(page) {
  const boxes = [...document.querySelectorAll("#step input:not([type=checkbox])")];
  const typed = boxes.filter((box) => box.form.id !== "next-roll" || box === document.activeElement);
  swap(page);
  for (const { id, value } of typed) if (byId(id)) byId(id).value = value;
  for (const [name, value] of unsent) {
    const control = byId("next-roll")?.elements[name];
    if (control?.type === "checkbox") control.checked = Boolean(value);
    else if (control) control.value = value;
  }
  pick([]);
}

/** @param {Refusal} error */
function showRefusal({ nodes, field }) {
  const refusal = byId("refusal");
  if (!refusal) return toast(...nodes);
  refusal.replaceChildren(...nodes);
  refusal.hidden = false;
  refusal.scrollIntoView({ block: "nearest" });
  if (byId("next-roll")) markInvalid(byId("next-roll"), field);
}

/** An order waits for any change to the roll, and is dropped if that was refused. */
export async function step(order) {
  if (busy) return false;
  busy = true;
  const pressed = document.activeElement?.id;
  try {
    lastOrder = (async () => (await changing) !== false && send(order))();
    if (!(await lastOrder)) return false;
    if (!byId("one-roll")?.querySelector(".tag")) byId("one-roll")?.removeAttribute("open");
    focusNext(pressed);
    return true;
  } finally {
    busy = false;
  }
}

/** Wait until the server has answered all that this page has sent. */
export function settled() {
  return Promise.allSettled([changing, lastOrder]);
}

/** Set an option between steps. Changes go one at a time, so that quick clicks are all counted. */
export function change({ name, type, checked, value }) {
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
function keepFocus(pressed) {
  const same = byId(pressed);
  // Roll is hidden once dice have been typed.
  const primary = [...document.querySelectorAll("#step .primary")].find((each) => each.checkVisibility());
  const next = primary ?? byId(byId("typed")?.value ? "enter" : "typed");
  (same?.checkVisibility() && !same.disabled ? same : next)?.focus({ preventScroll: true });
}

/** Give the focus to what is asked next, and bring that into view. */
export function focusNext(pressed) {
  keepFocus(pressed);
  // After a spend the page stays where it is, with the other spends under the pointer.
  if (pressed?.startsWith("choice-") && byId("step")?.querySelector(".spends")) return;
  for (const id of ["step", "here", "asked"]) byId(id)?.scrollIntoView({ block: "nearest" });
}

// The spends picked for the dice being typed. They are sent with the dice, by the way on.
let picked = [];
let lookingUp = false;

const tried = () => [byId("typed").value.trim(), ...picked];

/** Show what the dice typed so far come to, with their spends, on a page that has a way to ask. */
async function showOutcome() {
  const [address, outcome, box] = [byId("step")?.dataset.outcome, byId("outcome"), byId("typed")];
  if (!(address && outcome)) return;
  const [said, focused] = [tried(), outcome.querySelector(":focus")?.id];
  // Until the reply comes, its buttons belong to other dice.
  for (const part of outcome.children) part.inert = true;
  if (!said[0]) outcome.replaceChildren();
  if (!said[0] || lookingUp) return;
  lookingUp = true;
  const url = new URL(address, location.href);
  for (const each of said) url.searchParams.append("try", each);
  // Whatever is wrong is told when the dice are entered.
  const reply = await load(url).catch(() => null);
  lookingUp = false;
  if (!box.isConnected || String(tried()) !== String(said)) return showOutcome();
  outcome.replaceChildren(...(reply?.page.getElementById("outcome").children ?? []));
  if (focused) keepFocus(focused);
}

function tapIn(text) {
  byId("typed").value = text;
  pick([]);
}

function pick(spends) {
  picked = spends;
  if (!byId("typed")) return;
  const dice = { token: byId("step").dataset.token, typed: byId("typed").value, picked };
  if (dice.typed) sessionStorage.setItem(diceKey(), JSON.stringify(dice));
  else sessionStorage.removeItem(diceKey());
  showOutcome();
}

// Dice that are not yet entered are kept for each trip, since a phone may reload a page at any time.
const diceKey = () => `dice ${document.body.dataset.campaign} ${byId("step")?.action}`;

/** Put back the dice that were being typed for this question, and forget those of any other. */
function restoreDice({ withSpends }) {
  const dice = JSON.parse(sessionStorage.getItem(diceKey()));
  const isForThis = dice && byId("typed") && dice.token === byId("step").dataset.token;
  if (isForThis) byId("typed").value = dice.typed;
  else sessionStorage.removeItem(diceKey());
  pick(isForThis && withSpends ? dice.picked : []);
}

on("click", "[data-answer]", (button) => {
  const { answer } = button.dataset;
  if (!button.closest("#outcome")) step({ answer });
  else if (button.closest(".spends.several")) pick([...picked, answer]);
  else step({ answer: [...tried(), answer] });
});
on("click", "#unpick", () => pick(picked.slice(0, -1)));
on("submit", "#step", (_, event) => {
  event.preventDefault();
  step({ answer: picked.length ? tried() : byId("typed").value });
});
on("submit", "#next-roll", (_, event) => event.preventDefault());
on("change", '[form="next-roll"]', change);
on("input", "#typed", () => pick([]));
on("reset", "#step", () => tapIn(""));
// A new page may have changed what the roll can buy.
document.addEventListener("swapped", () => restoreDice({ withSpends: false }));
restoreDice({ withSpends: true });

on("click", "[data-digit]", (button) => tapIn(byId("typed").value + button.dataset.digit));

on("click", "[data-symbol]", ({ dataset: { symbol } }) => {
  const { value } = byId("typed");
  const counted = new RegExp(`(\\d+) ${symbol}`);
  const oneMore = (_, count) => `${Number(count) + 1} ${symbol}`;
  tapIn(counted.test(value) ? value.replace(counted, oneMore) : `${value} 1 ${symbol}`.trim());
});

// After a tap, Enter should send the result and not tap again. The box would raise a phone's keyboard.
on("click", "[data-digit], [data-symbol]", (_, { detail }) => {
  if (detail) byId("enter").focus({ preventScroll: true });
});

// Roll has the focus, so a total typed straight away would be lost and Enter would roll instead.
on("keydown", "body", (_, { key, target, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey || target.closest("input, select, textarea, dialog, #map")) return;
  if (/^[\w!-]$/.test(key)) byId("typed")?.focus();
});
