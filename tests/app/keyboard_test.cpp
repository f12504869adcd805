// Keys are pressed by their X key codes, which name places and are the same on every layout.

#include <gmock/gmock.h>

#include "tests/app/screen.hpp"

namespace shadowbox {
namespace {

/// Named as on a US keyboard.
namespace place {
constexpr const char* digit_3 = "12";
constexpr const char* digit_6 = "15";
constexpr const char* minus = "20";
constexpr const char* equals = "21";
constexpr const char* q = "24";
constexpr const char* w = "25";
constexpr const char* y = "29";
constexpr const char* left_ctrl = "37";
constexpr const char* j = "44";
constexpr const char* l = "46";
constexpr const char* shift = "50";
constexpr const char* z = "52";
constexpr const char* n = "57";
constexpr const char* m = "58";
constexpr const char* comma = "59";
constexpr const char* slash = "61";
constexpr const char* caps_lock = "66";
}  // namespace place

class Layouts : public testing::Test {
 protected:
  void set_layout(Command words) {
    // The server gives xdotool's keyboard the default layout when it is first used.
    screen.key(place::shift);
    words.insert(words.begin(), "setxkbmap");
    ASSERT_EQ(screen.run(words).status, 0);
  }

  void press_with(const std::string& modifier, const std::string& key) {
    screen.xdotool({"keydown", modifier, "key", key, "keyup", modifier});
  }

  /// In a new scene, which then has one body.
  void place_crate() {
    ASSERT_TRUE(screen.reports("mode", "edit"));
    ASSERT_TRUE(screen.reports("settled", "true"));
    screen.key(place::digit_3);
    screen.click_at(screen.on_screen({100, 100}));
    ASSERT_TRUE(screen.reports("bodies", "1"));
  }

  testing::AssertionResult changes(const std::string& key, const std::function<void()>& act) {
    if (auto settled = screen.reports("settled", "true"); !settled) return settled;
    const std::string before = screen.report(key);
    act();
    if (eventually([&] { return screen.report(key) != before; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << key << " stays " << before;
  }

  Screen screen;
};

TEST_F(Layouts, LetterShortcutsFollowTheLayoutThatTheProgramStartsIn) {
  for (const auto& [layout, n, z] : {std::tuple{Command{"fr"}, place::n, place::w},
                                     {{"de"}, place::n, place::y},
                                     {{"us", "-variant", "dvorak"}, place::l, place::slash},
                                     {{"us", "-variant", "colemak"}, place::j, place::z}}) {
    SCOPED_TRACE(layout.back());
    set_layout(layout);
    screen.start();
    press_with(place::left_ctrl, n);
    place_crate();
    press_with(place::left_ctrl, z);
    EXPECT_TRUE(screen.reports("bodies", "0"));
  }
}

TEST_F(Layouts, LetterShortcutsFollowALayoutThatIsChangedWhileTheProgramRuns) {
  screen.start();
  press_with(place::left_ctrl, place::n);
  for (const auto& [layout, z] : {std::pair{Command{"fr"}, place::w},
                                  {{"us", "-variant", "dvorak"}, place::slash},
                                  {{"ru"}, place::z}}) {
    set_layout(layout);
    place_crate();
    press_with(place::left_ctrl, z);
    EXPECT_TRUE(screen.reports("bodies", "0")) << layout[0];
  }
}

TEST_F(Layouts, LetterShortcutsFollowTheGroupInUse) {
  set_layout({"us,us", "-variant", ",dvorak"});
  screen.start();
  // xdotool takes the lowest code that has the letter, which is Dvorak's, and changes to its group.
  screen.key("ctrl+n");
  EXPECT_TRUE(screen.reports("mode", "edit"));
}

TEST_F(Layouts, ALetterThatTheLayoutLacksGoesByItsPlaceEvenUnderASign) {
  set_layout({"gr"});
  screen.start();
  press_with(place::left_ctrl, place::n);
  place_crate();
  press_with(place::left_ctrl, place::q);
  EXPECT_TRUE(eventually([&] { return !screen.report("question").empty(); }));
}

TEST_F(Layouts, OnAzertyTheSignsWorkAndWasdKeepsItsShape) {
  set_layout({"fr"});
  screen.start({"classic", "--keys", "R*5"});
  ASSERT_TRUE(screen.reports("tick", "5"));
  ASSERT_TRUE(screen.reports("settled", "true"));
  press_with(place::shift, place::m);
  EXPECT_TRUE(screen.reports("tick", "4"));
  press_with(place::shift, place::comma);
  EXPECT_TRUE(screen.reports("tick", "5"));
  EXPECT_TRUE(changes("field", [&] { screen.key(place::equals); }));
  EXPECT_TRUE(changes("field", [&] { screen.key(place::minus); }));
  EXPECT_TRUE(changes("ui field", [&] { press_with(place::left_ctrl, place::digit_6); }));
  screen.key("F5");
  ASSERT_TRUE(screen.reports("mode", "play"));
  screen.xdotool({"keydown", place::w});
  EXPECT_TRUE(eventually([&] { return screen.report("keys").find('U') != std::string::npos; }));
}

TEST_F(Layouts, CapsLockCanBeCtrlAndDoesNotStick) {
  set_layout({"us", "-option", "ctrl:nocaps"});
  screen.start();
  press_with(place::caps_lock, place::n);
  place_crate();
  press_with(place::caps_lock, place::z);
  EXPECT_TRUE(screen.reports("bodies", "0"));
}

TEST_F(Layouts, WithCtrlAndCapsLockSwappedOnlyCapsLockPlacesABodyOffTheGrid) {
  set_layout({"us", "-option", "ctrl:swapcaps"});
  screen.start();
  press_with(place::caps_lock, place::n);
  ASSERT_TRUE(screen.reports("mode", "edit"));
  // The field takes a frame or two to find its place among the editor's panels.
  ASSERT_TRUE(screen.reports("settled", "true"));
  const auto placed_holding = [&](const std::string& key) {
    screen.key(place::digit_3);
    if (!key.empty()) screen.xdotool({"keydown", key});
    screen.click_at(screen.on_screen({103, 103}));
    if (!key.empty()) screen.xdotool({"keyup", key});
    EXPECT_TRUE(screen.reports("bodies", "1"));
    EXPECT_TRUE(screen.reports("settled", "true"));
    std::string position = screen.report("at crate");
    press_with(place::caps_lock, place::z);
    EXPECT_TRUE(screen.reports("bodies", "0"));
    return position;
  };
  const std::string snapped = placed_holding("");
  EXPECT_NE(placed_holding(place::caps_lock), snapped);
  EXPECT_EQ(placed_holding(""), snapped);
  EXPECT_EQ(placed_holding(place::left_ctrl), snapped);
}

}  // namespace
}  // namespace shadowbox
