// What every page can do.

import "./clicks.js";
import "./commands.js";
import "./imports.js";
import "./typeahead.js";
import { expand, on, toast } from "./server.js";

// A plot, or a trip with no campaign, lives in its address, so each tab leads back to where it was left.
addEventListener("pagehide", () => {
  const tab = document.querySelector("[data-tab][aria-current]");
  if (tab?.pathname === location.pathname) sessionStorage.setItem(tab.dataset.tab, location.search);
});
on("click", "[data-tab]", (tab) => {
  tab.search = tab.ariaCurrent ? location.search : (sessionStorage.getItem(tab.dataset.tab) ?? "");
});

on("click", "button[aria-controls]", (button) => {
  const open = button.getAttribute("aria-expanded") !== "true";
  for (const other of button.closest(".card, .hero").querySelectorAll("button[aria-controls]")) {
    expand(other, open && other === button);
  }
});

on("click", "[data-copy]", async (button) => {
  // Over plain HTTP, only this computer's own browser has a clipboard to write to.
  if (!navigator.clipboard) return getSelection().selectAllChildren(button.querySelector("code"));
  await navigator.clipboard.writeText(button.dataset.copy);
  toast(`Copied ${button.dataset.copy}`);
});
