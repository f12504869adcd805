"""Prints the page's figures for docs/performance.md. It checks no time."""

import gzip
import statistics
import time

from browser import ROOT, PageTest
from selenium.webdriver.common.keys import Keys


class Figures(PageTest):
    def test_print(self):
        files = [path for path in (ROOT / "build/web").iterdir() if path.is_file()]
        print(f"\n{sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6:.2f} MB with gzip")
        frames, proofs = [], []
        for _ in range(5):
            self.browser.execute_cdp_cmd("Network.clearBrowserCache", {})
            self.new_tab()
            frames.append(self.browser.execute_script("return performance.getEntriesByName('first frame')[0].startTime"))
            began = time.monotonic()
            self.press(Keys.F6)
            while not self.browser.execute_script("return shadowboxReport().proved"):
                time.sleep(0.1)
            proofs.append(time.monotonic() - began)
            self.assertEqual(self.report()["states"], 30_989_124)
        print(f"first frame: {statistics.median(frames):.0f} ms; the demo's proof: {statistics.median(proofs):.1f} s")
