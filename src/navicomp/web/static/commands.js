// Any command's form: opening it in the dialog, sending it with its files, and showing the result.

import { controlsOf, markInvalid, queryOf, servedValue, setValues, valuesOf } from "./fields.js";
import { Refusal, UNREACHABLE, campaignHeader, load, on, onPress, pageOf, reach, swap, toast } from "./server.js";

const dialog = document.getElementById("dialog");

/** A link that names a campaign is about that one, and any other is about the page's. */
const headerFor = (url) => (new URL(url, location).searchParams.has("campaign") ? {} : campaignHeader());

/** @param {string} url @returns {Promise<HTMLFormElement | null>} */
export async function openCommand(url) {
  const { url: reached, page } = await load(url, undefined, headerFor(url));
  if (!page.getElementById("command")) {
    // A screen does this command's work, or lists the things that it could act on.
    dialog.close();
    location.assign(reached);
    return null;
  }
  document.querySelector("main #command")?.remove();
  dialog.replaceChildren(page.getElementById("command"));
  if (!dialog.open) dialog.showModal();
  const form = dialog.querySelector("form");
  dialog.scrollTop = 0;
  if (!form) return null;
  if ("atOnce" in form.dataset) {
    dialog.querySelector("[data-close]").focus();
    form.requestSubmit();
    return form;
  }
  const empty = controlsOf(form).find((control) => !control.value && control.required);
  const first = empty ?? form.elements.value ?? form.querySelector(".field :is(input, select, textarea):not([hidden]), .actions button");
  first?.focus();
  if (first?.name === "value") first.select?.();
  return form;
}

/** Show this page as it stands after the command at `url`, which may have opened a campaign. */
async function refresh(url) {
  const headers = url.startsWith("/do/campaign/") ? {} : campaignHeader();
  swap((await load(location.href, undefined, headers)).page);
  document.dispatchEvent(new Event("changed"));
}

/** What happened while time passed goes on the page and not in the toast, which is easy to miss. */
function takeNews(result) {
  const news = result.querySelector(".notes");
  news?.remove();
  return news;
}

/** An encounter that is happening has a panel of its own, just below the news. */
function showNews(news) {
  const here = [...document.querySelectorAll("#encounter-here [data-encounter]")].map((each) => each.dataset.encounter);
  for (const line of [...news.children]) if (here.includes(line.dataset.encounter)) line.remove();
  const box = document.getElementById("news");
  if (!news.children.length) return;
  if (box) box.replaceChildren(news);
  else toast(news);
}

/** @param {File} file */
function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(`Cannot read ${file.name}.`));
    reader.readAsDataURL(file);
  });
}

async function filesOf(form) {
  const fields = {};
  for (const input of controlsOf(form).filter((control) => control.files?.length)) {
    const files = [...input.files];
    const { megabytes } = input.dataset;
    if (files.reduce((sum, file) => sum + file.size, 0) > megabytes * 1e6) {
      throw new Refusal(`That is more than the limit of ${megabytes} MB of files.`);
    }
    const read = await Promise.all(files.map(encoded));
    fields[input.name] = input.multiple ? read : read[0];
  }
  return fields;
}

/** `fetch` cannot tell how far an upload has got. @param {HTMLProgressElement} progress */
function post(url, fields, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
    request.upload.onload = () => progress.removeAttribute("value");
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Refusal(UNREACHABLE));
    request.open("POST", url);
    for (const header of Object.entries(campaignHeader())) request.setRequestHeader(...header);
    request.send(JSON.stringify(fields));
  }).then(({ status, responseText }) => pageOf(status, responseText).querySelector(".result"));
}

/**
 * What an edit changes: the boxes that differ from how they were served, and those that the link
 * filled in. An emptied box is a figure to forget.
 */
function changesOf(form) {
  const { forgets, given } = JSON.parse(form.dataset.edits);
  const changes = {};
  for (const control of controlsOf(form)) {
    const { name, type, value, checked, defaultChecked } = control;
    const isSent = type === "hidden" || given.includes(name);
    if (type === "checkbox") {
      if (isSent || checked !== defaultChecked) changes[name] = String(checked);
    } else if (isSent || value !== servedValue(control)) {
      if (value.trim()) changes[name] = valuesOf(form)[name];
      else if (name in forgets) (changes.forget ??= []).push(forgets[name]);
    }
  }
  return changes;
}

/** Send a form, with `more` fields, and show the reply unless a newer one is on its way. */
export async function run(form, more = {}) {
  const outcome = form.querySelector(".outcome");
  const progress = Object.assign(document.createElement("progress"), { ariaLabel: "Working" });
  outcome.replaceChildren(progress);
  try {
    const fields = { ...(form.dataset.edits ? changesOf : valuesOf)(form), ...(await filesOf(form)), ...more };
    const result = await post(form.getAttribute("action"), fields, progress);
    if (progress.parentNode !== outcome) return;
    markInvalid(form, "");
    if (form.dataset.then) return location.assign(form.dataset.then);
    const reads = "reads" in form.dataset || more.dry_run;
    const news = "news" in form.dataset && takeNews(result);
    const isDone = "brief" in result.dataset || "closes" in form.dataset;
    if (!reads && (dialog.contains(form) ? isDone : !form.closest("#command"))) {
      dialog.close();
      outcome.replaceChildren();
      toast(result);
    } else {
      outcome.replaceChildren(result);
      if ("atOnce" in form.dataset) dialog.scrollTop = 0;
      else result.scrollIntoView({ block: "nearest" });
    }
    if (!reads) await refresh(form.getAttribute("action"));
    if (news) showNews(news);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (progress.parentNode === outcome) showRefusal(form, error);
  }
}

/** @param {HTMLFormElement} form @param {Refusal} refusal */
function showRefusal(form, refusal) {
  const message = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  message.append(...refusal.nodes);
  form.querySelector(".outcome").replaceChildren(message);
  markInvalid(form, refusal.field);
  message.scrollIntoView({ block: "nearest" });
}

/** A form that one of its own links has taken out of the dialog. @type {HTMLFormElement | null} */
let setAside = null;

on("click", "[data-command]", async (link, event) => {
  if (event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const form = link.closest("form[data-returns]");
  if (!(await openCommand(link.href)) || !form) return;
  setAside = form;
  dialog.querySelector("[data-close]").textContent = "Back";
});

// The form is loaded afresh, since its lists may have grown, and given all that was typed in it.
dialog.addEventListener("close", async () => {
  const old = setAside;
  setAside = null;
  if (!old) return;
  const form = await openCommand(old.getAttribute("action"));
  const typed = controlsOf(old).map((box) => [box.name, box.type === "checkbox" ? box.checked : box.value]);
  setValues(form, Object.fromEntries(typed));
  for (const list of form.querySelectorAll("select")) list.dispatchEvent(new Event("change", { bubbles: true }));
  form.querySelector("details")?.toggleAttribute("open", old.querySelector("details").open);
});

on("change", ".ticks", (group) => {
  const ticked = [...group.querySelectorAll(":checked")];
  group.querySelector("textarea").value = ticked.map((box) => box.value).join("\n");
});

on("click", "[data-close]", () => dialog.close());

onPress("[data-do]", async (button) => {
  try {
    const { page } = await load(button.dataset.do, JSON.parse(button.dataset.fields));
    if (button.dataset.then) return location.assign(button.dataset.then);
    if (button.closest("[data-closes]")) dialog.close();
    const result = page.querySelector(".result");
    const news = button.closest("[data-news]") && takeNews(result);
    toast(result);
    await refresh(button.dataset.do);
    if (news) showNews(news);
  } catch (error) {
    // The campaign may have moved on in another window or in the terminal.
    await refresh(button.dataset.do).catch(() => {});
    throw error;
  }
});

// A button that posts to an address, and then shows the page that the server leads to.
onPress("[data-post]", async (button) => {
  const posted = new URL(button.dataset.post, location.href).href;
  const { url, page } = await load(posted, {});
  if (button.closest("[data-swap]") && new URL(url).pathname === location.pathname) swap(page);
  else if (url !== posted) location.assign(url);
  if (button.dataset.said) toast(button.dataset.said);
});

on("submit", "[data-run]", (form, event) => {
  event.preventDefault();
  if (!form.querySelector("progress")) run(form);
});

/** Save the file at `url`. Going there instead would leave the app if it were refused. */
export async function download(url) {
  const reply = await reach(url, { headers: headerFor(url) });
  if (!reply.ok) pageOf(reply.status, await reply.text());
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  toast(saveAs(name, await reply.blob()));
}

/** Have the browser save a file, and return words that say so. @param {Blob} content */
export function saveAs(name, content) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name }).click();
  return `Saved ${name}`;
}

on("submit", "[data-save]", async (form, event) => {
  event.preventDefault();
  try {
    await download(`${form.getAttribute("action")}?${queryOf(valuesOf(form))}`);
    form.querySelector(".outcome").replaceChildren();
    markInvalid(form, "");
    dialog.close();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(form, error);
  }
});

on("click", "[data-download]", (link, event) => {
  event.preventDefault();
  download(link.href);
});

on("click", "[data-retry]", (button) => {
  const { form } = button;
  setValues(form, JSON.parse(button.dataset.retry));
  form.requestSubmit();
});
