"""The demo, the course and the editor in the page."""

import json

from browser import PageTest, desktop
from selenium.webdriver.common.keys import Keys


class Sandbox(PageTest):
    def test_the_ball_is_pushed_as_on_the_desktop(self):
        self.open()
        self.shot("first-screen")
        self.click("player.position.y")
        self.type("140" + Keys.ENTER)
        self.expect("at player", [0, 140])
        self.hold_until(Keys.RIGHT, lambda now: now["at ball"][0] > 170, "a push")
        self.press(" ")
        self.expect("running", False)
        now = self.report()
        trace = desktop("run", "classic", "--set", "player.position=0,140", "--keys", now["keys"], "--json")
        native = json.loads(trace.splitlines()[-1])
        self.assertEqual([now["at player"], now["at ball"]], [body["position"] for body in native["bodies"]])

    def test_it_idles_and_asks_no_other_host_for_anything(self):
        self.open()
        frames = self.report()["frames"]
        self.browser.execute_async_script("setTimeout(arguments[0], 2500)")
        self.assertEqual(self.report()["frames"], frames)
        loaded = self.browser.execute_script("return performance.getEntriesByType('resource').map((each) => each.name)")
        self.assertIn(self.address + "shadowbox.wasm", loaded)
        self.assertEqual([name for name in loaded if not name.startswith(self.address)], [])
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_it_follows_the_window_and_the_screens_density(self):
        self.open()
        self.resize(1400, 800, 2)
        canvas = self.element("canvas")
        self.until(lambda: (canvas.get_property("width"), canvas.get_property("height")) == (2800, 1600), "the size")
        self.click("menu.Learn", "menu.learn")
        self.expect("lesson", "builtin:learn-intervals")
        self.shot("dense")

    def test_a_lesson_is_done_by_touch_and_stays_done(self):
        self.open("#preset=learn-intervals")
        self.assertEqual(self.report()["lessons done"], 0)
        (x, y), (end, _) = self.middle("lab_a"), self.middle("lab_b")
        for kind, points in (("touchStart", [x]), ("touchMove", [(x + end) / 2]), ("touchMove", [end]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": kind, "touchPoints": [{"x": each, "y": y} for each in points]})
        self.expect("lessons done", 1)
        self.shot("lesson")
        self.click("lab.lesson_next")
        self.expect("lesson", "builtin:learn-boxes")
        self.reload()
        self.expect("lesson", "builtin:learn-boxes")
        self.assertEqual(self.report()["lessons done"], 1)

    def test_a_level_is_built_checked_saved_and_won(self):
        self.open()
        self.press(Keys.ALT, "n")
        self.expect("mode", "edit")
        for tool, x in (("1", 100), ("2", 180), ("6", 300)):
            self.press(tool)
            self.drag(self.on_field(x, 240))
        self.press("b")
        self.drag(self.on_field(344, 200), self.on_field(344, 280))
        self.expect("bodies", 4)
        self.press(Keys.F7)
        self.until(lambda: "can be won" in self.report()["notice"], "a win")
        verdict = self.report()["notice"]
        self.shot("solved")
        self.press(Keys.CONTROL, "s")
        self.middle("browser.accept")
        self.type("first" + Keys.ENTER)
        self.assertIn(verdict, desktop("solve", self.downloaded("first.json")))
        self.reload()
        self.expect("title", "first.json")
        self.press(Keys.F5)
        self.hold_until(Keys.RIGHT, lambda now: now["won"], "the win")

    def test_the_page_answers_during_a_search_and_cancel_keeps_what_is_known(self):
        self.open()
        self.click("rules.step")
        self.type("1" + Keys.ENTER)
        self.expect("step", 1)
        self.press(Keys.F6)
        self.expect("searching", True)
        self.hold_until(Keys.DOWN, lambda now: now["at player"][1] > 10, "a walk")
        self.press(" ")
        self.shot("searching")
        self.assertTrue(self.report()["searching"])
        self.click("check.cancel")
        self.expect("searching", False)
        self.assertGreater(self.report()["states"], 0)
        self.assertFalse(self.report()["proved"])

    def test_bodies_are_copied_from_one_tab_to_another(self):
        self.open()
        self.click("toolbar.edit")
        self.press(Keys.CONTROL, "a")
        self.press(Keys.CONTROL, "c")
        self.until(lambda: "Copied" in self.report()["notice"], "the copy")
        self.new_tab()
        self.press(Keys.ALT, "n")
        self.expect("bodies", 0)
        self.press(Keys.CONTROL, "v")
        self.expect("bodies", 3)

    def test_linking_a_game_says_that_it_needs_the_desktop(self):
        self.open()
        self.click("menu.File", "menu.link_game")
        self.expect("question", "Linking a game needs the desktop program")


class WithoutWebGl(PageTest):
    flags = ("--disable-webgl2",)

    def test_it_says_so(self):
        self.browser.get(self.address)
        self.until(lambda: "WebGL 2" in self.element("#cover p").text, "the message")
        self.shot("no-webgl")


class WithLittleMemory(PageTest):
    flags = (*PageTest.flags, "--js-flags=--wasm-max-mem-pages=600")

    def test_a_search_and_the_page_say_so(self):
        self.open()
        self.click("rules.step")
        self.type("1" + Keys.ENTER)
        self.expect("step", 1)
        self.press(Keys.F6)
        self.until(lambda: "memory" in self.report()["notice"], "the search's end")
        self.assertFalse(self.report().get("proved"))
        self.browser.get(self.address + "#preset=stress-1000000")
        self.click("question.Don't save")
        self.until(lambda: "ran out of memory" in self.element("#cover p").text, "the message")
