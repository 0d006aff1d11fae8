"""The web app in Chromium: how soon it answers, how fast it draws, and how it bears a crowd."""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import httpx
from playwright.sync_api import Browser, sync_playwright

from bench.inputs import Inputs
from bench.timing import Table, ms, served

WORLDS = 5000
CLIENTS = 20
REQUESTS_EACH = 10

# From the click until the frame after the new answer is in the page.
CHANGE = """() => new Promise((done) => {
  const began = performance.now();
  const stop = () => done(performance.now() - began);
  const painted = () => requestAnimationFrame(() => setTimeout(stop));
  document.addEventListener("swapped", painted, { once: true });
  document.getElementById("plot-stress").click();
})"""
FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
FRAMES = """async () => {
  const script = document.querySelector("script").src;
  const { timeFrame } = await import(new URL("map/map.js", script));
  return Array.from({ length: 60 }, () => timeFrame(document.getElementById("map").map));
}"""


def measure(inputs: Inputs) -> list[Table]:
    if not (chromium := shutil.which("chromium")):
        raise SystemExit("the browser benchmark needs chromium on the PATH")
    campaign = inputs.campaign("ffg", WORLDS)
    origin, destination = inputs.pairs(inputs.galaxy(WORLDS)[1])[0]
    large = f"/ffg?origin={origin}&destination={destination}&intellect=3&rank=2"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        rows = []
        with served() as url:
            rows += _page(browser, f"{url}/d6", "D6 example, just after start-up")[:1]
        with served("--campaign", campaign) as url:
            rows += _page(browser, url + large, f"FFG at {WORLDS:,} worlds, just after start-up")
            rows.append(_crowd(url, large))
        browser.close()
    cells = [[work, ms(taken), target] for work, taken, target in rows]
    return [Table("In the browser", ["Work", "Measured", "Target"], cells)]


def _page(browser: Browser, url: str, case: str) -> list[tuple[str, float, str]]:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(url)
    # The answer is in the page's own HTML, so the first paint shows it.
    page.wait_for_selector("#fly")
    rows = [
        (f"First answer on screen: {case}", page.wait_for_function(FIRST_PAINT).json_value(), "1 s")
    ]
    if "/ffg" in url:
        page.wait_for_selector("#map[data-ready]")
        page.wait_for_function("() => !document.getElementById('map').map.view().moving")
        changes = [page.evaluate(CHANGE) for _ in range(30)]
        rows.append(
            (f"A changed input shown, at {WORLDS:,} worlds (median)", median(changes), "100 ms")
        )
        rows.append(
            (f"A map frame at {WORLDS:,} worlds (median)", median(page.evaluate(FRAMES)), "16 ms")
        )
    page.close()
    return rows


def _crowd(url: str, plot: str) -> tuple[str, float, str]:
    invite = httpx.get(f"{url}/invite", trust_env=False).text
    players = re.findall(r'href="(/players/[\w-]+/)"', invite)[0]

    def client(number: int) -> list[float]:
        taken = []
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
            for turn in range(REQUESTS_EACH):
                began = time.perf_counter()
                http.get(players if (number + turn) % 2 else plot).raise_for_status()
                taken.append((time.perf_counter() - began) * 1000)
        return taken

    with ThreadPoolExecutor(CLIENTS) as pool:
        taken = [each for times in pool.map(client, range(CLIENTS)) for each in times]
    return (
        f"A page, with {CLIENTS} clients at once (median of {len(taken)})",
        median(taken),
        "no error",
    )
