#pragma once

#include <gtest/gtest.h>
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/sources/script/load_script.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {

/// A player at (10, 10) and a wall at (60, 0), under a script that a test writes.
class Scripted : public testing::Test {
 protected:
  Scene scene_with(std::string_view source) const {
    Scene scene = make_scene(R"("model": "swept", "step": 10)", bodies, {100, 40});
    scene.rules.model = Model::script;
    scene.rules.script = load_script(folder.write("rules.lua", source).string());
    return scene;
  }
  Timeline play(std::string_view source, std::string_view keys = "-") const {
    Timeline run(std::make_shared<const World>(scene_with(source)), {must(parse_key_script(keys))});
    run.compute_to(max_ticks);
    return run;
  }
  static std::string in_tick(std::string_view lines) {
    return "function tick(game)\n" + std::string(lines) + "\nend";
  }
  /// Why a tick of these lines, which begin on line 2, cannot be played.
  std::string failure(std::string_view lines) const {
    return play(in_tick(lines)).refusal().value_or(Error{"played"}).message;
  }
  /// The notes of a tick.
  static std::string notes(Timeline& run, Tick tick) {
    std::string all;
    const TickRecord record = run.record(tick);
    for (const Event& event : record.log.events) {
      if (event.kind == EventKind::note) all += (all.empty() ? "" : "|") + *event.text;
    }
    return all;
  }
  std::string printed(std::string_view lines) const {
    Timeline run = play(in_tick(lines));
    return run.refusal() ? run.refusal()->message : notes(run, 1);
  }

  TempFolder folder;
  std::string bodies = R"({"name": "me", "kind": "player", "position": [10, 10], "size": [10, 10]},
      {"name": "wall", "kind": "wall", "position": [60, 0], "size": [4, 40], "properties": {"grip": 0.5}})";
};

}  // namespace shadowbox
