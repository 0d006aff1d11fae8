"""Real servers on loopback, and real Chromium to look at them."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

# Generous, since the machine may be busy; nothing here tests speed.
PATIENCE = 45
expect.set_options(timeout=PATIENCE * 1000)


class Server:
    """`navicomp serve` on the test's data folder, with a client that holds the GM's key."""

    def __init__(self, program, arguments, errors):
        self.errors = errors
        command = [sys.executable, *program, "serve", "--port", "0", "--no-browser"]
        with errors.open("w") as stderr:
            self.process = subprocess.Popen(
                [*command, *arguments], stdout=subprocess.PIPE, stderr=stderr, text=True
            )
        first = self.process.stdout.readline()
        printed = re.search(r"(http://127\.0\.0\.1:(\d+))/(?:\?key=(\S+))?", first)
        assert printed, errors.read_text()
        self.link, self.url, self.port, self.key = printed.group(0, 1, 2, 3)
        self.stranger = self.client()
        self.http = self.client({"Authorization": f"Bearer {self.key}"} if self.key else {})

    def client(self, headers=None):
        return httpx.Client(base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False)

    def __call__(self, verb, **fields):
        reply = self.http.post("/api/" + verb.replace(" ", "/"), json=fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    @property
    def players(self):
        """The path of the players' link, without its last slash."""
        return re.search(r'href="(/players/[\w-]+)/"', self.http.get("/invite").text)[1]

    def stop(self):
        self.http.close()
        self.stranger.close()
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)


@pytest.fixture
def serve(home, tmp_path):
    started = []

    def start(*arguments, program=("-m", "navicomp")):
        started.append(Server(program, arguments, tmp_path / f"server-{len(started)}.log"))
        return started[-1]

    yield start
    for server in started:
        server.stop()
    assert [server.errors.read_text() for server in started] == [""] * len(started)


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium")):
        absent = pytest.fail if os.environ.get("NAVICOMP_REQUIRE_BROWSER") else pytest.skip
        absent("these tests need chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(serve, chromium):
    """Open a page in a browser of its own. Any script error or broken policy fails the test."""
    contexts, problems = [], []

    def complain(message):
        # The browser logs each refused request, and some tests ask for those.
        if message.type == "error" and "status of 4" not in message.text:
            problems.append(message.text)

    def open_page(url, width=1440, height=900):
        size = {"width": width, "height": height}
        contexts.append(chromium.new_context(viewport=size, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", complain)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
