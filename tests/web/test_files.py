"""Files that come into the page, leave it, and stay in it."""

import json
import zipfile

from browser import ROOT, PageTest, desktop, scene_in
from selenium.webdriver.common.keys import Keys

MAP = """<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../sets/tiles.tsx"/>
 <layer id="1" name="walls" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1</data></layer>
 <objectgroup id="2"><object id="1" type="player" x="0" y="0" width="12" height="12"/></objectgroup></map>"""
TILESET = """<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="art/tiles.png" width="64" height="64"/></tileset>"""
PICTURE = (ROOT / "assets/sprites/icon.png").read_bytes()


def scene(name):
    return json.dumps({"name": name, "field": {"size": [640, 480]}, "rules": {"model": "swept", "step": 7},
                       "bodies": [{"kind": "player", "position": [0, 0], "size": [20, 30]}]})


class Files(PageTest):
    def set_step(self, step):
        self.click("rules.step")
        self.type(str(step) + Keys.ENTER)
        self.expect("step", step)

    def game(self):
        return (self.write("game/maps/level.tmx", MAP), self.write("game/sets/tiles.tsx", TILESET),
                self.write("game/sets/art/tiles.png", PICTURE))

    def save_with_art(self):
        self.click("menu.File", "menu.save_with_art", "browser.accept")
        return zipfile.ZipFile(self.downloaded("level-with-art.zip"))

    def test_a_map_asks_for_its_tileset_and_then_for_its_image(self):
        level, tileset, image = self.game()
        self.open()
        self.drop(level)
        self.expect("question", "Some files did not come along")
        self.settle()
        self.shot("missing")
        self.drop(tileset)
        self.until(lambda: "tiles.png" in self.report()["question text"], "the second question")
        self.element("#files").send_keys(str(image))
        self.click("import.accept")
        self.expect("title", "level.tmx")
        self.drop(self.write("game/sets/art/tiles.png", PICTURE + b"newer"))
        self.click("question.Replace")
        self.assertEqual(self.save_with_art().read("art/tiles.png"), PICTURE + b"newer")

    def test_a_folder_opens_whole_and_is_there_after_a_reload(self):
        self.game()
        self.open()
        self.drop(self.folder / "game")
        self.click("import.accept")
        self.expect("title", "level.tmx")
        self.reload()
        self.expect("title", "level.tmx")
        self.save_with_art().extractall(self.folder / "out")
        self.assertEqual(desktop("run", self.folder / "out/level-with-art.json", "--keys", "R*9", "--json"),
                         desktop("run", self.folder / "game/maps/level.tmx", "--keys", "R*9", "--json"))

    def test_a_file_is_chosen_in_the_open_dialog_and_can_be_forgotten(self):
        self.open()
        self.press(Keys.CONTROL, "o")
        self.middle("browser.from_computer")
        self.element("#files").send_keys(str(self.write("é 关.json", scene("a"))))
        self.expect("title", "é 关.json")
        self.press(Keys.CONTROL, "o")
        self.click("browser.0")
        self.shot("open")
        self.click("browser.forget", "question.Forget", "browser.cancel")
        self.reload()
        self.expect("title", "classic")

    def test_a_drop_replaces_no_file_unasked(self):
        self.open()
        self.drop(self.write("a.json", scene("first")))
        self.expect("title", "a.json")
        self.drop(self.write("a.json", scene("second").replace('"step": 7', '"step": 8')))
        self.click("question.Keep both")
        self.expect("step", 8)
        self.press(Keys.CONTROL, "o")
        self.middle("browser.accept")
        self.type("/files/a.json" + Keys.ENTER)
        self.expect("step", 7)

    def test_two_tabs_each_keep_their_own_unsaved_work(self):
        self.open()
        first = self.browser.current_window_handle
        self.set_step(21)
        self.new_tab()
        self.assertEqual((self.report()["question"], self.report()["step"]), ("", 10))
        self.set_step(22)
        self.reload()
        self.assertEqual((self.report()["step"], self.report()["modified"]), (22, True))
        self.browser.close()
        self.browser.switch_to.window(first)
        self.reload()
        self.assertEqual(self.report()["step"], 21)
        self.new_tab()
        self.click("question.Recover")
        self.expect("step", 22)

    def test_a_tab_asks_before_it_saves_over_another_tabs_version(self):
        path = self.write("a.json", scene("a"))
        self.open()
        first = self.browser.current_window_handle
        self.drop(path)
        self.expect("title", "a.json")
        self.set_step(21)
        self.new_tab()
        self.drop(path)
        self.expect("title", "a.json")
        self.set_step(22)
        self.press(Keys.CONTROL, "s")
        self.assertEqual(json.loads(self.downloaded("a.json").read_text())["rules"]["step"], 22)
        self.browser.switch_to.window(first)
        self.until(lambda: self.report()["question"], "a question")
        self.assertEqual(self.report()["step"], 21)

    def test_a_saved_file_with_later_changes_is_not_taken_for_newer_after_a_reload(self):
        self.open()
        self.drop(self.write("a.json", scene("a")))
        self.expect("title", "a.json")
        self.set_step(21)
        self.reload()
        self.press(Keys.CONTROL, "s")
        self.assertEqual(json.loads(self.downloaded("a.json").read_text())["rules"]["step"], 21)

    def test_a_map_that_comes_again_alone_replaces_the_one_in_its_folder(self):
        self.game()
        self.open()
        self.drop(self.folder / "game")
        self.click("import.accept")
        self.expect("title", "level.tmx")
        bodies = self.report()["bodies"]
        self.drop(self.write("level.tmx", MAP.replace("1,1,1,1", "1,0,1,1")))
        self.click("question.Replace")
        self.expect("bodies", bodies + 1)
        self.assertEqual(self.report()["question"], "")

    def test_the_image_browser_shows_and_gives_an_image(self):
        self.open("#preset=meadow")
        self.drop(self.write("sky.png", PICTURE))
        self.expect("modified", True)
        self.press(Keys.ALT, "n")
        self.click("question.Don't save")
        self.press("1")
        self.drag(self.on_field(100, 240))
        self.click("menu.Edit", "menu.sprite", "sprite.image", "browser.0")
        self.shot("images")
        self.click("browser.accept")
        self.assertEqual(scene_in(self.copy_link())["bodies"][0]["art"]["image"], "sky.png")

    def test_a_recording_opens(self):
        self.open()
        self.drop(ROOT / "assets/recordings/ceiling-bug.csv")
        self.expect("title", "ceiling-bug.csv")
        self.expect("tick", 70)
        self.press(Keys.END)
        self.expect("tick", 90)
        self.shot("recording")
