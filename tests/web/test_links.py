"""Scenes in the page's address."""

import base64
import json
import random
import zipfile

from browser import ROOT, PageTest, desktop, link_data, scene_in
from selenium.webdriver.common.keys import Keys

SCENE = {"version": 3, "field": {"size": [640, 480]}, "rules": {"model": "swept", "step": 7},
         "bodies": [{"name": "player", "kind": "player", "position": [0, 0], "size": [20, 30]}]}
SCRIPT = "function tick(game)\n  game.player.x = game.player.x + 3\nend\n"
SCRIPTED = {**SCENE, "rules": {"model": "script", "script": "walk.lua"}, "run": {"keys": "R*10"},
            "link": {"tick": 10, "scripts": {"walk.lua": SCRIPT}}}


class Links(PageTest):
    def test_a_copied_link_opens_at_the_very_phase(self):
        self.open()
        self.click("note.show_me")
        self.until(lambda: self.report()["phase"] is not None, "the pause")
        self.settle()
        shown = {key: self.report()[key] for key in ("tick", "phase", "keys", "at player", "at ball")}
        link = self.copy_link()
        self.assertEqual(scene_in(link)["link"], {"tick": shown["tick"], "phase": shown["phase"]})
        self.new_tab(link.removeprefix(self.address))
        self.assertEqual({key: self.report()[key] for key in shown}, shown)
        self.shot("link")

    def test_a_script_is_edited_in_the_page_and_goes_along(self):
        self.open("#scene=" + link_data(SCRIPTED))
        self.expect("at player", [30, 0])
        self.click("source.edit")
        editor = self.element("#script textarea")
        self.until(editor.is_displayed, "the editor")
        self.assertEqual(editor.get_property("value"), SCRIPT)
        self.press(Keys.CONTROL, "a")
        self.type(SCRIPT.replace("3", "5"))
        self.expect("at player", [50, 0])
        self.shot("script")
        self.press(Keys.F6)
        self.until(lambda: self.report()["searching"] or "states" in self.report(), "a check")
        self.element("#download-script").click()
        self.assertEqual(self.downloaded("walk.lua").read_text(), SCRIPT.replace("3", "5"))
        self.assertEqual(scene_in(self.copy_link())["link"]["scripts"], {"walk.lua": SCRIPT.replace("3", "5")})
        self.reload()
        self.assertEqual(scene_in(self.copy_link())["link"]["scripts"], {"walk.lua": SCRIPT.replace("3", "5")})
        self.assertEqual(self.report()["mode"], "debug")
        self.press(Keys.CONTROL, "s")
        self.click("browser.accept")
        zipfile.ZipFile(self.downloaded("untitled.zip")).extractall(self.folder)
        self.assertIn('"position":[5,0]', desktop("run", self.folder / "untitled.json", "--keys", "R", "--json"))
        self.new_tab("#scene=" + link_data(SCRIPTED))
        self.expect("at player", [30, 0])

    def test_small_art_goes_along_and_large_art_is_said_not_to(self):
        picture = (ROOT / "assets/sprites/icon.png").read_bytes()
        for name, padding in (("small", b""), ("large", random.Random(1).randbytes(200_000))):
            self.new_tab()
            self.drop(self.write(f"{name}.json", json.dumps({**SCENE, "field": {"size": [640, 480], "background": f"{name}.png"}})),
                      self.write(f"{name}.png", picture + padding))
            self.expect("title", f"{name}.json")
            images = scene_in(self.copy_link()).get("link", {}).get("images")
            self.assertEqual(images, None if padding else {"small.png": base64.b64encode(picture).decode()})
            self.assertEqual(self.report()["question"], "Copied the link, without its art" if padding else "")

    def test_a_link_never_replaces_unsaved_work(self):
        self.open()
        self.click("rules.step")
        self.type("21" + Keys.ENTER)
        self.expect("step", 21)
        self.browser.get(self.address + "#scene=" + link_data(SCENE))
        self.click("question.Cancel")
        self.reload()
        self.assertEqual(self.report()["step"], 21)
        self.open("?again#scene=" + link_data(SCENE))
        self.assertEqual(self.report()["step"], 7)
        self.click("menu.File", "menu.recover", "question.Recover")
        self.expect("step", 21)

    def test_a_link_that_had_to_ask_is_there_after_a_reload(self):
        self.open()
        self.click("rules.step")
        self.type("21" + Keys.ENTER)
        self.expect("step", 21)
        self.browser.get(self.address + "#scene=" + link_data({**SCENE, "name": "meadow"}))
        self.click("question.Don't save")
        self.expect("step", 7)
        self.reload()
        self.assertEqual((self.report()["step"], self.report()["bodies"]), (7, 1))

    def test_a_bad_link_is_refused_with_its_cause(self):
        self.open()
        for data, cause in ((link_data(SCENE)[:-9], "cut off"), (link_data(b" " * 2**25), "16 MiB"),
                            (link_data({**SCENE, "link": {"scripts": {"../a.lua": ""}}}), "stays inside")):
            self.browser.get(self.address + "#scene=" + data)
            self.expect("question", "The link cannot be opened")
            self.assertIn(cause, self.report()["question text"])
            self.click("question.OK")
            self.expect("question", "")
        self.assertEqual(self.report()["title"], "classic")
