// Seeded random input through the whole editor. SHADOWBOX_MONKEY_ACTS sets how much, over all the seeds.

#include "tests/editor/document/level_judge.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

namespace shadowbox {
namespace {

constexpr unsigned seeds = 4;

/// One click, drag or key, aimed mostly at the field and the controls.
void act_at_random(Driver& user, Random& random) {
  static const std::vector<Key> keys = [] {
    constexpr std::string_view letters = "VNPBEMIRZDAXCCCYFGHJKLSTU123456789., ";
    std::vector<Key> all(letters.begin(), letters.end());
    all.insert(all.end(), {key::escape, key::enter, key::tab, key::del, key::up, key::right, key::home,
                           key::end, key::page_up, key::backspace});
    for (int number = 2; number <= 7; ++number) all.push_back(key::function(number));
    return all;
  }();
  const Point spot = user.on_screen(to_point(random.point(100, 330)));
  const auto& landmarks = user.ui.landmarks();
  const Point control =
      landmarks.empty()
          ? spot
          : std::next(landmarks.begin(), static_cast<std::ptrdiff_t>(random.below(landmarks.size())))
                ->second.centre();
  const Key which = keys[random.below(keys.size())];
  user.modifiers = {random.one_in(6), random.one_in(6)};
  switch (random.below(8)) {
    case 0: user.send({.type = InputEvent::Type::pointer, .point = spot}); break;
    case 1: user.send({.type = InputEvent::Type::pointer, .point = control}); [[fallthrough]];
    case 2:
      user.send({ImGui::IsMouseDown(0) ? InputEvent::Type::button_up : InputEvent::Type::button_down});
      break;
    case 3: user.click_at(control); break;
    case 4: user.type(std::to_string(random.between(-3, 90))); break;
    default: user.press(which, user.modifiers);
  }
  user.editor.prompts.file_request.reset();  // It must not write where it pleases.
  // A search ends at once, so that when its answer comes does not change what the next act hits.
  while (user.editor.searches.running()) {
    user.editor.searches.cancel();
    user.editor.update(0);
  }
  user.wait(0.1, 0.1);
}

void expect_sound(Driver& user) {
  const std::string bytes = scene_json(user.scene());
  ASSERT_EQ(scene_json(must(parse_scene(bytes)).scene), bytes);
  const Editor& editor = user.editor;
  ASSERT_EQ(editor.editing.start().world->scene(), user.scene());
  // The run hears of a gesture in Edit mode when it ends.
  if (editor.what_if.pinned() != nullptr || (editor.mode() == Mode::edit && editor.editing.in_gesture()))
    return;
  Scene ran = editor.playback.cursor().at(editor.playback.timeline().length())->world->scene();
  ran.about = user.scene().about;
  ASSERT_EQ(ran, user.scene());
}

class Monkey : public testing::TestWithParam<unsigned> {};

TEST_P(Monkey, NeverBreaksTheSceneOrPartsItFromTheRun) {
  const char* asked = std::getenv("SHADOWBOX_MONKEY_ACTS");
  const int acts = (asked != nullptr ? std::atoi(asked) : 4400) / static_cast<int>(seeds);
  constexpr int acts_in_a_window = 275;
  constexpr std::size_t most_bodies = 300;
  Random random(GetParam());
  for (int act = 0; act < acts;) {
    Driver user(act == 0 ? "meadow" : std::string(presets()[random.below(presets().size())].name));
    if (act == 0) {
      user.press(key::function(3));
      user.press('B');
    } else if (random.one_in(2)) {  // With a type, and the palette in view.
      user.press(key::function(3));
      user.press('9');
      user.click_field({150, 150});
      user.press('T', ctrl);
    }
    for (const int end = act + acts_in_a_window;
         act < end && !user.editor.has_quit && user.scene().bodies.size() < most_bodies; ++act) {
      act_at_random(user, random);
      ASSERT_NO_FATAL_FAILURE(expect_sound(user)) << "act " << act;
    }
  }
}

/// One whole gesture of those that change tiles and bodies together.
void edit_the_level(Driver& user, Random& random) {
  const Vec2 field = user.scene().field.size;
  const auto spot = [&] {
    return to_point(Vec2{random.between(-9, field.x + 9), random.between(-9, field.y + 9)});
  };
  switch (random.below(6)) {
    case 0:
      user.press("BBEEV"[random.below(5)]);
      if (user.editor.paints_tiles() && random.one_in(2)) user.press("PRRITZ"[random.below(6)]);
      [[fallthrough]];
    case 1: {
      const Point from = spot();
      return user.drag_field(from, spot());
    }
    case 2:
      user.press('V');
      user.press('A', ctrl);
      return user.press(random.one_in(2) ? key::down : key::left);
    case 3:
      user.press('V');
      if (!user.editor.selection.empty()) user.press(key::escape);
      user.click("field.anchor" + std::to_string(random.below(9)));
      user.enter(random.one_in(2) ? "field.size.x" : "field.size.y", std::to_string(random.between(60, 700)));
      return user.editor.view.fit();
    default: user.move_to(user.on_screen(spot())); user.press("CXVVDZ"[random.below(6)], ctrl);
  }
}

TEST_P(Monkey, NeverBreaksALevelOfTiles) {
  const TempFolder folder;
  Random random(GetParam());
  Driver user(GetParam() % 2 == 0 ? "meadow" : write_ldtk_level(folder));
  user.size.y = 2600;  // No panel needs scrolling.
  user.press(key::function(3));
  const std::string first = scene_json(user.scene());
  for (int act = 0; act < 80 && user.scene().bodies.size() < 300; ++act) {
    edit_the_level(user, random);
    ASSERT_NO_FATAL_FAILURE(expect_sound(user)) << "act " << act;
  }
  user.editor.editing.go_to(0);
  EXPECT_EQ(scene_json(user.scene()), first);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Monkey, testing::Range(0U, seeds));

}  // namespace
}  // namespace shadowbox
