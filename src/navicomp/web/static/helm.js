// On each of the GM's screens, the news of what the navigator does at the helm.

import { follow } from "./polling.js";

const proposal = document.getElementById("proposal");

function show(text) {
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("proposal");
  const { seen, id = "" } = fresh.dataset;
  if (id !== proposal.dataset.id) proposal.replaceChildren(...fresh.children);
  Object.assign(proposal.dataset, { seen, id });
  document.dispatchEvent(new Event("moved-on"));
}

/** The GM's key changes at each start, and a page that holds the old one hears no more news. */
function report(trouble) {
  const words = "This screen is behind, because navicomp was restarted. Open the new link that it printed.";
  document.getElementById("old-key").textContent = trouble === "ended" ? words : "";
}

follow({ address: () => `/helm/changes?seen=${proposal.dataset.seen}`, show, report });
