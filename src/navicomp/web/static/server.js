// Talking to the server, and putting the HTML that it sends on the page.

/** The server's no. `detail` is its message as an element. */
export class Refusal extends Error {
  /** @param {Element | string} detail */
  constructor(detail) {
    super(typeof detail === "string" ? detail : detail.textContent);
    this.nodes = typeof detail === "string" ? [detail] : [...detail.childNodes];
    this.field = typeof detail === "string" ? "" : detail.dataset.field;
  }
}

export const UNREACHABLE = "navicomp is not answering. Is it still running?";
const BAD_GATEWAY = 502;

/** @param {number} status @param {string} text @returns {Document} */
export function pageOf(status, text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  if (status < 400) return page;
  // navicomp refuses with an `.error` or in plain text. Anything else is a tunnel's own page.
  const own = page.querySelector(".error[role=alert]") ?? (page.body.children.length ? "" : text);
  throw new Refusal((status < BAD_GATEWAY && own) || UNREACHABLE);
}

/** @param {string} url @param {RequestInit} [options] */
export async function reach(url, options) {
  try {
    return await fetch(url, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Refusal(UNREACHABLE);
  }
}

/** The header that names this page's campaign, since another window may open a different one. */
export function campaignHeader() {
  const { campaign } = document.body.dataset;
  return campaign === undefined ? {} : { "Navicomp-Campaign": encodeURIComponent(campaign) };
}

/** A page, or with `fields`, the one that posting them leads to. */
export async function load(url, fields, headers = campaignHeader()) {
  const posting = fields && { method: "POST", body: JSON.stringify(fields) };
  const reply = await reach(url, { ...posting, headers });
  return { url: reply.url, page: pageOf(reply.status, await reply.text()) };
}

/** One of the game's commands, in the page's campaign, or else in another `game` and none. */
export async function call(command, fields = {}, game = "") {
  const { api, campaign } = game ? { api: `/api/${game}`, campaign: "" } : document.body.dataset;
  // A player's page names none, since the server chooses theirs.
  const which = campaign === "" ? { no_campaign: true } : { campaign };
  const body = JSON.stringify({ ...fields, ...which });
  const reply = await reach(`${api}/${command}`, { method: "POST", body });
  if (reply.ok) return reply.json();
  const refused = await reply.json().catch(() => ({}));
  throw new Refusal(refused.error ?? UNREACHABLE);
}

/** Replace each `data-swap` region, keeping the focus and whatever was unfolded. @param {Document} page */
export function swap(page) {
  const focused = document.activeElement?.id;
  const unfolded = [...document.querySelectorAll('[data-swap] details[id][open]')];
  const expanded = [...document.querySelectorAll('[data-swap] button[aria-expanded="true"]')];
  for (const region of document.querySelectorAll("[data-swap]")) {
    const fresh = page.getElementById(region.id);
    if (!fresh) continue;
    region.replaceChildren(...fresh.childNodes);
    region.className = fresh.className;
    Object.assign(region.dataset, fresh.dataset);
  }
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const { id } of expanded) expand(document.getElementById(id), true);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = page.title;
  for (const name of ["game", "api", "campaign"]) {
    if (name in page.body.dataset) document.body.dataset[name] = page.body.dataset[name];
    else delete document.body.dataset[name];
  }
  document.dispatchEvent(new Event("swapped"));
}

/** @param {HTMLElement | null} button @param {boolean} open */
export function expand(button, open) {
  if (!button) return;
  button.setAttribute("aria-expanded", String(open));
  document.getElementById(button.getAttribute("aria-controls")).hidden = !open;
}

let toastTimer = 0;

/** @param {(Node | string)[]} nodes */
export function toast(...nodes) {
  const box = document.getElementById("toast");
  // Shown afresh, it lies above any dialog that has been opened since.
  box.hidePopover();
  box.showPopover();
  box.replaceChildren(...nodes);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), 2500 + box.textContent.length * 50);
}

/** Listen on the whole document, so that swapped regions need no wiring. */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) act(target, event);
  });
}

/** As `on("click")`, but a button takes no second press until its first has been dealt with. */
export function onPress(selector, act) {
  on("click", selector, async (button) => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      await act(button);
    } finally {
      button.ariaBusy = null;
    }
  });
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(...event.reason.nodes);
});
