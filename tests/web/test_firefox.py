"""The main paths again, in Firefox."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from web.driving import TRIPS
from web.helm import hand_over_helm

PATIENCE = 45


class Window:
    """A Firefox tab. Each action waits until it can be done."""

    def __init__(self, driver, url):
        self.driver = driver
        driver.switch_to.new_window("window")
        driver.set_window_size(1366, 860)
        self._handle = driver.current_window_handle
        driver.get(url)

    def until(self, check):
        self.driver.switch_to.window(self._handle)
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        return wait.until(lambda _: check())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True)

    def press(self, words):
        path = f'(//a|//button|//label)[normalize-space()="{words}"]'
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() or True)

    def type(self, selector, *keys):
        self.until(lambda: self.find(selector).send_keys(*keys) or True)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).get_attribute("textContent"))

    def click_place(self, place):
        script = (
            "const {map} = arguments[0]; return !map.view().moving && map.pixelOf(arguments[1])"
        )
        box = self.until(lambda: self.find("#map[data-ready]"))
        at = self.until(lambda: self.driver.execute_script(script, box, place))
        x, y = at["x"] - box.rect["width"] / 2, at["y"] - box.rect["height"] / 2
        ActionChains(self.driver).move_to_element_with_offset(box, x, y).click().perform()


@pytest.fixture(scope="module")
def driver():
    firefox, geckodriver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (firefox and geckodriver):
        absent = pytest.fail if os.environ.get("NAVICOMP_REQUIRE_BROWSER") else pytest.skip
        absent("these tests need firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as browser:
        yield browser


@pytest.fixture
def window(serve, driver):
    """Open a page in a window of its own. Any script error fails the test."""
    first, errors = driver.current_window_handle, []
    listener = driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    yield lambda url: Window(driver, url)
    driver.script.remove_javascript_error_handler(listener)
    for handle in set(driver.window_handles) - {first}:
        driver.switch_to.window(handle)
        driver.close()
    driver.switch_to.window(first)
    assert errors == []


def test_a_first_evening(server, window):
    gm = window(f"{server.url}/campaign/new?system=ffg")
    figures = {"name": "Rebels", "ship": "Ghost", "navigator": "Hera", "intellect": 3, "rank": 2}
    for name, value in (figures | {"at": "Tatooine"}).items():
        gm.until(lambda name=name: gm.find(f"#new-{name}").clear() or True)
        gm.type(f"#new-{name}", str(value))
    gm.type("#new-name", Keys.ENTER)
    gm.shows("#fleet", "Ghost at Tatooine")

    gm.click_place("ryloth")
    gm.shows("#card-name", "Ryloth")
    gm.type("#plot-deadline", "9d")
    gm.shows("#hero", "On time")
    gm.click("#share")
    gm.until(lambda: gm.find("dialog canvas, dialog img").is_displayed())
    gm.press("Close")

    gm.click("#fly")
    for symbol in ("success", "success", "threat"):
        gm.click(f"[data-symbol={symbol}]")
    gm.click("#choice-faster")
    gm.shows("#step .tally", "Travel time -10%")
    gm.click("#choice-done")
    gm.shows("#asked", "Arrived at Ryloth")

    gm.press("Campaign")
    gm.shows("#log", "Tatooine → Ryloth")
    gm.press("Add a job")
    gm.type("dialog [name=name]", "Spice")
    gm.type("dialog [name=destination]", "Naboo")
    gm.click("dialog .primary")
    gm.shows("#jobs", "To Naboo")
    gm.click("#act-undo")
    gm.until(lambda: "Spice" not in gm.find("#jobs").text)
    assert server("status")["position"] == "Ryloth"


@pytest.mark.parametrize("game", TRIPS)
def test_each_game_is_plotted_forecast_and_flown(server, window, game):
    gm = window(f"{server.url}/{game}?{TRIPS[game][0]}")
    gm.until(lambda: gm.find("#map[data-ready]"))
    gm.press("Forecast")
    gm.until(lambda: "Median" in gm.find("#details").text)
    gm.click("#fly")
    while not (step := gm.until(lambda: gm.find(".ready #step"))).find_elements(By.ID, "next"):
        if step.find_elements(By.ID, "typed"):
            gm.type("#typed", TRIPS[game][1], Keys.ENTER)
        else:
            gm.click("#step .primary")
        gm.until(lambda step=step: gm.find("#step") != step)
    gm.shows("#asked", "Arrived")


def test_a_player_takes_the_helm(serve, window):
    server = serve("--lan")
    server("campaign new", name="Helm", system="d6", ship="Gull", at="Tatooine")
    server("d6 navigator add", name="Vex", skill="5D")
    phone = window(f"{server.url}{hand_over_helm(server)}/")
    gm = window(server.link)
    phone.click("#plot-next")
    phone.type("#plot-destination", "Bespin", Keys.ENTER)
    phone.click("#propose")
    gm.click("#accept")
    phone.type("#typed", "30", Keys.ENTER)
    for screen in (phone, gm):
        screen.shows("#fleet", "Gull at Bespin")


def test_a_house_rule_is_set_and_a_place_is_looked_up(server, window):
    server("campaign new", name="House", system="ffg")
    gm = window(f"{server.url}/campaign")
    gm.press("Rules")
    gm.press("504")
    gm.type("dialog [name=value]", "400", Keys.ENTER)
    gm.shows("#house", "The book has 504")
    gm.press("Atlas")
    gm.click_place("coruscant")
    gm.shows("#card-name", "Coruscant")
