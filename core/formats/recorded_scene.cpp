#include "core/formats/recorded_scene.hpp"

#include <fmt/format.h>

#include "core/formats/level/finishing.hpp"
#include "core/io/unicode.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/models.hpp"
#include "core/scene/validation.hpp"
#include "core/sources/recording/recorded_cast.hpp"

namespace shadowbox {

Result<Scene> scene_at(RecordedRun& run, Tick tick, std::vector<std::string>& notes) {
  const Tracker& tracker = run.source().tracker();
  const auto snapshot = run.figures_at(tick);
  const Scene* over = tracker.options().over.get();
  Scene scene{.field = over != nullptr ? over->field : Field{{1, 1}},
              .rules = over != nullptr ? over->rules : usual_rules(Model::swept)};
  Box all;
  bool is_rounded = false;
  for (BodyIndex index = 0; index < snapshot->world->scene().bodies.size(); ++index) {
    const TrackedBody& tracked = tracker.bodies()[index];
    const Figure& figure = snapshot->figure(index);
    if (figure.gone) continue;
    Body body = tracked.source
                    ? over->bodies[*tracked.source]
                    : Body{.name = as_utf8(tracked.name), .one_way = tracked.solidity == Solidity::one_way};
    body.needs = {};
    if (!tracked.source) {
      const Kind kind = tracker.kind_of(tracked);
      set_shape(body, figure);
      is_rounded = is_rounded || to_rect(at_start(body).bounds()) != figure.bounds();
      all = united(all, at_start(body).bounds());
      if (kind == Kind::goal) body.accepts = Kind::player;
      if (kind == Kind::label) body.shape = {};
      body = as_kind(std::move(body), kind);
    }
    scene.bodies.push_back(std::move(body));
  }
  name_bodies(scene);
  if (is_rounded) notes.emplace_back("Fractions were rounded to whole pixels");
  if (over == nullptr) {
    scene.field.size = {std::max(all.size().x, 1), std::max(all.size().y, 1)};
    for (Body& body : scene.bodies) body.position = body.position - all.min;
    if (all.min != Vec2{})
      notes.push_back(
          fmt::format("The bodies reach above or left of the origin, so all were moved by ({}, {})",
                      -all.min.x, -all.min.y));
  }
  if (const auto valid = validate(scene); !valid) return valid.error();
  return scene;
}

}  // namespace shadowbox
