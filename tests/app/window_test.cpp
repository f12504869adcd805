#include <gmock/gmock.h>

#include <csignal>

#include "core/io/scene_file.hpp"
#include "editor/view/theme.hpp"
#include "tests/app/screen.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

bool is_grass(Color color) { return color.g > color.r + 20 && color.g > color.b + 20; }
bool is_pink(Color color) { return color.r > 190 && color.r > color.g + 40 && color.b > color.g; }

int count_in(const Image& image, const Rect& area, const std::function<bool(Color)>& test) {
  int count = 0;
  for (Vec2 at = to_pixel(area.min); at.y < area.max.y; ++at.y) {
    for (at.x = to_pixel(area.min).x; at.x < area.max.x; ++at.x) count += test(image.at(at)) ? 1 : 0;
  }
  return count;
}

TEST(Window, StepsIntoAnOverlapAndShowsIt) {
  Screen screen;
  screen.start({"classic", "--set", "player.position=130,140"});
  const auto shared_part = [&] { return Rect{screen.on_screen({151, 151}), screen.on_screen({159, 165})}; };
  EXPECT_TRUE(eventually([&] {
    return is_grass(screen.pixels().at(to_pixel(screen.on_screen({400, 400}))));
  }));
  EXPECT_EQ(count_in(screen.pixels(), shared_part(), is_pink), 0);

  screen.click("phases.right");
  for (int i = 0; i < 5; ++i) screen.key("period");
  screen.key("z");
  ASSERT_TRUE(screen.reports("phase", "4"));
  EXPECT_EQ(screen.report("at player"), "[140, 140]");
  EXPECT_EQ(screen.report("at ball"), "[150, 150]");
  EXPECT_TRUE(eventually([&] {
    const Rect part = shared_part();
    return part.size().x > 16 && count_in(screen.pixels(), part, is_pink) > part.size().x * part.size().y / 3;
  }));
  const Point ruler{screen.on_screen({145, 0}).x, screen.area("ui field").min.y + 15};
  EXPECT_EQ(screen.pixels().at(to_pixel(ruler)), theme::x_axis);

  screen.key("shift+period");
  EXPECT_TRUE(screen.reports("at ball", "[160, 150]"));
  screen.key("ctrl+q");
  EXPECT_EQ(screen.program().wait().status, 0);
  EXPECT_TRUE(fs::is_empty(screen.home / "work"));
}

TEST(Window, KeepsItsPanelsWhenNewLettersAreTyped) {
  Screen screen;
  screen.home.write("work/关卡 é.json", scene_json(demo_scene()));
  screen.start({"关卡 é.json"});
  screen.click("rules.step");
  screen.xdotool({"type", "15"});
  screen.key("Return");
  EXPECT_TRUE(screen.reports("step", "15"));
  const Rect title{{1280 - 160, 0}, {1280, 24}};
  EXPECT_TRUE(eventually(
      [&] { return count_in(screen.pixels(), title, [](Color color) { return color.r > 150; }) > 150; }));
}

TEST(Window, ALevelIsBuiltSavedReopenedAndWon) {
  Screen screen;
  screen.start();
  screen.key("ctrl+n");
  ASSERT_TRUE(screen.reports("mode", "edit"));
  for (const auto& [tool, x] : {std::pair{"1", 100.0}, {"2", 180.0}, {"6", 300.0}}) {
    screen.key(tool);
    screen.click_at(screen.on_screen({x, 240}));
  }
  screen.key("b");
  screen.drag(screen.on_screen({344, 200}), screen.on_screen({344, 280}));
  ASSERT_TRUE(screen.reports("bodies", "4"));
  screen.key("ctrl+s");
  screen.xdotool({"type", "first"});
  screen.key("Return");
  ASSERT_TRUE(screen.reports("title", "first.json"));

  screen.start();
  screen.key("ctrl+o");
  screen.click("browser.0");
  screen.click("browser.accept");
  ASSERT_TRUE(screen.reports("title", "first.json"));
  screen.key("F5");
  screen.xdotool({"keydown", "Right"});
  EXPECT_TRUE(screen.reports("won", "true"));
  screen.xdotool({"keyup", "Right"});
  const Rect banner{{500, 290}, {780, 340}};
  EXPECT_TRUE(eventually([&] {
    return count_in(screen.pixels(), banner, [](Color color) { return color == theme::apart; }) > 200;
  }));
  screen.key("Escape");
  EXPECT_TRUE(screen.reports("mode", "debug"));
  EXPECT_EQ(screen.report("modified"), "false");
}

TEST(Window, WorkSurvivesAKillInMidEdit) {
  Screen screen;
  screen.start();
  screen.key("ctrl+n");
  screen.key("3");
  screen.click_at(screen.on_screen({100, 100}));
  screen.key("4");
  screen.drag(screen.on_screen({200, 200}), screen.on_screen({400, 300}), false);
  ASSERT_TRUE(eventually([&] {
    std::error_code missing;
    const fs::directory_iterator saves(screen.home / "state/shadowbox/recovery", missing);
    const auto saved = load_scene(saves == fs::directory_iterator() ? "" : saves->path() / "scene.json");
    return saved && saved->scene.bodies.size() == 2;
  }));
  screen.program().signal(SIGKILL);
  screen.xdotool({"mouseup", "1"});

  screen.start();
  screen.click("question.Recover");
  EXPECT_TRUE(screen.reports("bodies", "2"));
  EXPECT_EQ(screen.report("modified"), "true");
}

TEST(Window, FollowsTheMonitorsScale) {
  Screen screen({2560, 1440});
  screen.home.write("work/resources", "Xft.dpi: 192\n");
  ASSERT_EQ(screen.run({"xrdb", "-nocpp", "-load", "resources"}).status, 0);
  screen.start();
  EXPECT_GE(screen.area("ui rules.step").size().y, 46);
  screen.click("toolbar.edit");
  EXPECT_TRUE(screen.reports("mode", "edit"));
}

TEST(Window, PlayTakesATapAndEscQuits) {
  Screen screen;
  screen.start({"play", "classic"});
  screen.key("s");
  EXPECT_TRUE(screen.reports("at player", "[0, 10]"));
  EXPECT_EQ(screen.report("ui field"), "");
  screen.key("Escape");
  EXPECT_EQ(screen.program().wait().status, 0);
}

TEST(Window, WithoutOpenGl33ThereIsAClearMessage) {
  const Finished refused = Screen().run({SHADOWBOX_PROGRAM}, {"MESA_GL_VERSION_OVERRIDE=2.1"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("does not offer OpenGL 3.3"));
}

TEST(Render, DrawsTheFieldWithItsProjections) {
  const Screen screen;
  ASSERT_EQ(screen
                .run({SHADOWBOX_PROGRAM, "render", "classic", "--keys", "D*14 R*14", "--phase", "project",
                      "-o", "a.png"})
                .status,
            0);
  const Image image = must(decode_image(screen.home.read("work/a.png")));
  ASSERT_EQ(image.size, (Vec2{780, 588}));
  const Point origin{116, 85};
  EXPECT_TRUE(is_grass(image.at(to_pixel(origin + Point{400, 400}))));
  EXPECT_GT(count_in(image, {origin + Point{150, 150}, origin + Point{160, 166}}, is_pink), 80);
  EXPECT_EQ(image.at({116 + 145, 11}), theme::x_axis);
  EXPECT_EQ(image.at({15, 85 + 145}), theme::y_axis);
  EXPECT_GT(count_in(image, {origin + Point{100, 100}, origin + Point{140, 130}},
                     [](Color color) { return color == Color{}; }),
            50);
}

}  // namespace
}  // namespace shadowbox
