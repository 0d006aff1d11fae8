// The players' view, which keeps asking whether anything has changed.

import { startMap } from "./charting.js";
import { Refusal, pageOf, reach, swap, toast } from "./server.js";

const PAUSE_MS = 1000;
let seen = "";

startMap();

async function look() {
  const reply = await reach(location.href, { headers: { "If-None-Match": seen } });
  if (reply.status === 304) return;
  const page = pageOf(reply.status, await reply.text());
  const { game } = document.body.dataset;
  const chart = document.getElementById("live").dataset.chart;
  if (page.body.dataset.game !== game) return location.reload();
  seen = reply.headers.get("ETag");
  swap(page);
  if (document.getElementById("live").dataset.chart !== chart) {
    document.dispatchEvent(new Event("changed"));
  }
}

async function follow() {
  try {
    if (!document.hidden) await look();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(...error.nodes);
  } finally {
    setTimeout(follow, PAUSE_MS);
  }
}

setTimeout(follow, PAUSE_MS);
