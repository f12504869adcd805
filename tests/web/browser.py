"""The page in Debian's Chromium, served from build/web with no special headers, and worked with real input."""

import base64
import functools
import http.server
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
import zlib
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

ROOT = Path(__file__).resolve().parents[2]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def desktop(*words):
    """What the desktop program prints."""
    return subprocess.run([ROOT / "build/shadowbox", *words], capture_output=True, text=True, check=False).stdout


def link_data(scene):
    text = scene if isinstance(scene, bytes) else json.dumps(scene).encode()
    return base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


def scene_in(link):
    data = link.split("#scene=")[1]
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(data + "=" * (-len(data) % 4))))


class PageTest(unittest.TestCase):
    """Each test has a browser of its own, with nothing stored."""

    flags = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader")

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.downloads = self.folder / "downloads"
        handler = functools.partial(QuietHandler, directory=ROOT / "build")
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        self.origin = f"http://127.0.0.1:{server.server_port}"
        self.address = self.origin + "/web/"

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("--headless", "--disable-quic", "--no-first-run", "--disable-background-networking",
                     "--disable-component-update", "--disable-sync", *self.flags,
                     *(["--no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(self.downloads),
                                                  "profile.default_content_setting_values.automatic_downloads": 1})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.execute_cdp_cmd("Browser.grantPermissions", {
            "origin": self.origin, "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        self.resize(1280, 720)

    def resize(self, width, height, density=1):
        self.density = density
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": density, "mobile": False})

    def until(self, holds, what):
        deadline = time.monotonic() + float(os.environ.get("SHADOWBOX_PATIENCE", "60"))
        while not (result := holds()):
            if time.monotonic() > deadline:
                self.shot("failure-" + self.id())
                state = {key: value for key, value in self.report().items() if not key.startswith("ui ")}
                self.fail(f"{what} never came: {state}; the console has {self.browser.get_log('browser')}")
            time.sleep(0.03)
        return result

    def report(self):
        return self.browser.execute_script("return window.shadowboxReport?.() ?? {}")

    def expect(self, key, value):
        self.until(lambda: self.report().get(key) == value, f"{key} = {value}")

    def settle(self):
        self.until(lambda: (now := self.report()).get("frames", 0) >= 3 and now["settled"], "rest")

    def open(self, fragment=""):
        self.browser.get(self.address + fragment)
        self.settle()

    def reload(self):
        self.browser.refresh()
        self.settle()

    def new_tab(self, fragment=""):
        self.browser.switch_to.new_window("tab")
        self.resize(1280, 720)
        self.open(fragment)

    def shot(self, name):
        """Leaves a screenshot in build/web-shots, to be looked at."""
        (ROOT / "build/web-shots").mkdir(exist_ok=True)
        self.browser.save_screenshot(str(ROOT / f"build/web-shots/{name}.png"))

    def area(self, key):
        self.until(lambda: key in self.report(), key)
        self.settle()
        return [side / self.density for side in self.report()[key]]

    def middle(self, name):
        left, top, right, bottom = self.area("ui " + name)
        return (left + right) / 2, (top + bottom) / 2

    def on_field(self, x, y, field_width=640):
        left, top, right, _ = self.area("field")
        return left + x * (right - left) / field_width, top + y * (right - left) / field_width

    def drag(self, *points):
        actions = ActionChains(self.browser, duration=0)
        for number, (x, y) in enumerate(points):
            actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
            if number == 0:
                actions.click_and_hold()
        actions.release().perform()

    def click(self, *names):
        for name in names:
            self.drag(self.middle(name))

    def press(self, *keys):
        """Presses the keys together."""
        actions = ActionChains(self.browser)
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def type(self, text):
        ActionChains(self.browser).send_keys(text).perform()

    def hold_until(self, key, holds, what):
        ActionChains(self.browser).key_down(key).perform()
        self.until(lambda: holds(self.report()), what)
        ActionChains(self.browser).key_up(key).perform()

    def drop(self, *paths):
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})

    def element(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def downloaded(self, name):
        self.until((self.downloads / name).exists, name)
        return self.downloads / name

    def copy_link(self):
        self.click("menu.File")
        self.browser.execute_script("return navigator.clipboard.writeText('')")
        self.click("menu.copy_link")
        return self.until(lambda: self.browser.execute_script("return navigator.clipboard.readText()"), "the link")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
