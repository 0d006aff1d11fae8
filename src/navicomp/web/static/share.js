// The dialogs that share a course and a recap.

import { openCommand, saveAs } from "./commands.js";
import { Refusal, call, on, onPress, reach } from "./server.js";

/** Say what came of a button, in the dialog itself, since that covers the page's toasts. */
function say(text, failed = false) {
  const said = document.querySelector(".share .said");
  said.textContent = text;
  said.classList.toggle("failed", failed);
  said.scrollIntoView({ block: "nearest" });
}

/** Do some buttons' work, and say what it returns or why it was refused. */
function onPressSaying(selector, work) {
  onPress(selector, async (button) => {
    try {
      say(await work(button));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message[0].toUpperCase() + error.message.slice(1), true);
    }
  });
}

/** @param {string} type @param {Blob | Promise<Blob>} content @param {string} instead */
async function copy(type, content, instead) {
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
  } catch {
    // Over plain HTTP, only this computer's own browser has a clipboard to write to.
    throw new Refusal(`This browser does not let the page copy. ${instead}`);
  }
}

/** The map of a course. It is drawn from the players' chart, unless the GM ticks its box. */
class CoursePicture extends HTMLElement {
  connectedCallback() {
    this.addEventListener("change", () => this.redraw());
    this.redraw();
  }

  async redraw() {
    const players = !this.querySelector("input").checked;
    const { overlay, name } = JSON.parse(this.dataset.versions)[players ? "players" : "gm"];
    const drawing = Promise.all([import("./map/picture.js"), call("atlas/map", { players })]).then(
      ([{ picture }, { chart }]) => picture(this.dataset.script, chart, overlay),
    );
    Object.assign(this, { picture: drawing, filename: name });
    const [canvas, bitmap] = [this.querySelector("canvas"), await createImageBitmap(await drawing)];
    // The box may have been clicked again meanwhile.
    if (this.picture !== drawing) return;
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
  }

  async copy() {
    await copy("image/png", this.picture, "Save the picture instead.");
    return "Copied the picture.";
  }

  async save() {
    return saveAs(this.filename, await this.picture);
  }
}

customElements.define("course-picture", CoursePicture);

onPressSaying("[data-picture]", (button) => button.closest("course-picture")[button.dataset.picture]());

onPressSaying("[data-copy-message]", async (button) => {
  const text = new Blob([button.dataset.copyMessage], { type: "text/plain" });
  await copy("text/plain", text, "Select the text and copy it yourself.");
  return "Copied the text. Paste it into Discord.";
});

onPressSaying("[data-send]", async (button) => {
  const reply = await reach(button.dataset.send, { method: "POST", body: button.dataset.fields });
  const result = await reply.json();
  if (!reply.ok) {
    // The campaign may have moved on in another window or in the terminal.
    await openCommand(button.closest(".share").dataset.address).catch(() => {});
    throw new Refusal(result.error);
  }
  if (button.dataset.reopen) await reopen(button.dataset.reopen);
  return result.notes.join(" ");
});

/** Show the recap of another span, with the focus on the choice that is now made. */
async function reopen(url) {
  const form = await openCommand(url);
  (form.querySelector("[aria-invalid]") ?? form.querySelector('[aria-pressed="true"]') ?? form.elements.since).focus();
}

on("click", "[data-reopen]:not([data-send])", (button) => reopen(button.dataset.reopen));

on("submit", "[data-choose-recap]", (form, event) => {
  event.preventDefault();
  reopen(`${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`);
});
