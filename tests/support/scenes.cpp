#include "tests/support/scenes.hpp"

#include <fmt/core.h>

#include "core/io/key_script.hpp"
#include "core/io/scene_file.hpp"
#include "core/scene/settings.hpp"

namespace shadowbox {

void PrintTo(const Scene& scene, std::ostream* out) { *out << scene_json(scene); }

std::string scene_text(std::string_view rules, std::string_view bodies, Vec2 field) {
  return fmt::format(R"({{"version": 1, "field": {{"size": [{}, {}]}}, "rules": {{{}}}, "bodies": [{}]}})",
                     field.x, field.y, rules, bodies);
}

Scene make_scene(std::string_view rules, std::string_view bodies, Vec2 field) {
  return must(parse_scene(scene_text(rules, bodies, field))).scene;
}

Scene demo_scene(const std::vector<std::string>& settings) {
  Scene scene = make_scene(R"("model": "classic", "step": 10)",
                           R"({"kind": "player", "position": [0, 0], "size": [20, 30]},
                              {"kind": "ball", "position": [150, 150], "size": [16, 16]})",
                           {640, 480});
  must(apply_settings(settings, scene));
  return scene;
}

Timeline timeline_of(Scene scene, std::string_view script) {
  return Timeline(std::make_shared<const World>(std::move(scene)), {must(parse_key_script(script))});
}

Vec2 position_of(const Snapshot& snapshot, std::string_view name) {
  return snapshot.placed(must(find_named_body(snapshot.world->scene(), name))).position;
}

std::vector<Vec2> places_in(const State& state) {
  std::vector<Vec2> places;
  for (const Mover& mover : state.movers) places.push_back(mover.position);
  places.insert(places.end(), state.offsets.begin(), state.offsets.end());
  return places;
}

}  // namespace shadowbox
