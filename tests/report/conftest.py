import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest

from tests.report.helpers import find

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1200,900"
)


@pytest.fixture(scope="session")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    for flag in FLAGS.split():
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def send_error(self, *arguments):  # for the icon that a browser asks for
        self.send_response(204)
        self.end_headers()


@pytest.fixture(scope="session")
def publish(tmp_path_factory):
    """`publish(html)` is the page's address, on a loopback port."""
    folder, numbers = tmp_path_factory.mktemp("pages"), count()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def publish(html):
            name = f"{next(numbers)}.html"
            (folder / name).write_text(html, encoding="utf-8")
            return f"http://127.0.0.1:{server.server_port}/{name}"

        yield publish
        server.shutdown()


@pytest.fixture
def show(browser, publish):
    yield lambda html: browser.get(publish(html))
    assert not find(browser, "[src], [href]:not([href^='data:'])")
    assert browser.get_log("browser") == []


@pytest.fixture
def phone(browser):
    size = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    yield
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
