// Importing atlas files: every change to the form shows a dry run, and only Import writes.

import { openCommand, run } from "./commands.js";
import { on } from "./server.js";

/** Show a dry run of the form as it now stands, and keep the GM's place in it. */
async function preview(form) {
  if (!form.elements.files.files.length) return;
  const focused = document.activeElement?.id;
  const unfolded = [...form.querySelectorAll("[data-table][open]")];
  await run(form, { dry_run: true });
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focused?.startsWith("column-")) document.getElementById(focused)?.focus();
}

/**
 * The columns that the GM has chosen, as in `1:name=2,grid=3;2:ignore=5`. The others are left to
 * the importer, which would not look for secrets in a column that it was told to ignore.
 */
function mappingOf(form) {
  const tables = [...form.querySelectorAll("[data-table]")].map((table) => {
    const chosen = [...table.querySelectorAll("select[data-chosen]")];
    const pairs = chosen.map((select) => `${select.value}=${select.dataset.column}`);
    return pairs.length ? `${table.dataset.table}:${pairs.join(",")}` : "";
  });
  return tables.filter(Boolean).join(";");
}

async function importFiles(url, files) {
  const form = await openCommand(url);
  form.elements.files.files = files;
  preview(form);
}

on("submit", "[data-previews]", (form, event) => {
  event.preventDefault();
  preview(form);
});

on("change", "[data-previews]", (form, { target }) => {
  if (target.dataset.column) {
    target.dataset.chosen = "";
    form.elements.columns.value = mappingOf(form);
  } else if (target.name === "files") form.elements.columns.value = "";
  preview(form);
});

on("click", "[data-confirm]", (button) => run(button.form));

on("change", "[data-import]", (input) => {
  // The form gets a list of its own, so that choosing the same files again counts as a change.
  const chosen = new DataTransfer();
  for (const file of input.files) chosen.items.add(file);
  input.value = "";
  if (chosen.files.length) importFiles(input.dataset.import, chosen.files);
});

// The whole page takes a drop, or a near miss would have the browser open the file instead.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const input = document.querySelector("[data-import]");
    const busy = document.getElementById("dialog").open;
    if (!input || busy || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    input.parentElement.classList.toggle("over", type === "dragover");
    if (type === "drop") importFiles(input.dataset.import, event.dataTransfer.files);
  });
}
