#include <fmt/format.h>

#include "core/formats/level/finishing.hpp"
#include "core/formats/recordings/recorded_cast.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/unicode.hpp"
#include "core/run/pair_words.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/kinds.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/validation.hpp"
#include "core/scene/words.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

namespace {

class Recorded final : public Ruleset {
 public:
  Recorded(std::vector<Figure> figures, const Rect& extent)
      : Ruleset({.has_one_way_walls = true, .fractional = true}),
        figures_(std::move(figures)),
        extent_(extent) {}

  const Figure& first_figure(BodyIndex body) const override { return figures_[body]; }
  Rect extent(const World& /*world*/) const override { return extent_; }
  // What happened is known, and not why.
  void tick(TickContext& /*context*/, Sweeper& /*sweeper*/, Keys /*keys*/) const override { std::abort(); }
  std::span<const StateVariable> variables() const override { return {}; }
  KeySets steering(const World& /*world*/) const override { return 0; }
  Rules usual_rules() const override { return {}; }
  bool reads_one_key(const Rules& /*rules*/) const override { return false; }

 private:
  std::vector<Figure> figures_;
  Rect extent_;
};

/// The first that is said to be one, or else the first solid that may move.
BodyIndex player_among(const std::deque<TrackedBody>& bodies) {
  auto found = std::ranges::find(bodies, Kind::player, &TrackedBody::kind);
  if (found == bodies.end()) found = std::ranges::find(bodies, TrackedBody::Sort::solid, &TrackedBody::sort);
  return found == bodies.end() ? no_body : static_cast<BodyIndex>(found - bodies.begin());
}

void set_shape(Body& body, const Figure& figure) {
  const Box box{to_pixel(figure.bounds().min), to_pixel(figure.bounds().max)};
  const Vec2 size = within_limits({std::max(box.size().x, 1), std::max(box.size().y, 1)});
  body.position = box.min;
  body.shape = figure.round ? Shape::circle(size.x) : Shape::box(size);
  if (figure.round || figure.is_upright_box()) return;
  std::vector<Vec2> points;
  for (const Point corner : figure.corners()) points.push_back(to_pixel(corner) - box.min);
  if (auto polygon = Shape::polygon(convex_hull(points))) body.shape = *std::move(polygon);
}

}  // namespace

std::shared_ptr<const World> cast_world(const Tracker& tracker, std::vector<Figure> first_figures,
                                        const Rect& extent) {
  const Scene* over = tracker.options().over.get();
  Scene scene{.field = over != nullptr ? over->field : Field{{}}, .rules = {.tick_rate = 60}};
  const BodyIndex player = player_among(tracker.bodies());
  first_figures.resize(tracker.bodies().size(), {.gone = true});
  scene.bodies.reserve(first_figures.size());
  for (const TrackedBody& tracked : tracker.bodies()) {
    const auto index = static_cast<BodyIndex>(scene.bodies.size());
    Body& body = scene.bodies.emplace_back(
        tracked.source ? over->bodies[*tracked.source]
                       : Body{.name = as_utf8(tracked.name), .one_way = tracked.one_way});
    body.id = index + 1;
    if (tracked.source) continue;
    body.kind =
        index == player ? Kind::player : (tracked.kind && !is_solid(*tracked.kind) ? Kind::goal : Kind::wall);
    body.color = row_of(index == player ? Kind::player : tracked.kind.value_or(Kind::crate)).color;
    body.art.image = plain_art;
    set_shape(body, first_figures[index]);
  }
  const Rect shown = over != nullptr ? to_rect(Box{{}, over->field.size}) : extent;
  return std::make_shared<const World>(
      std::move(scene),
      std::shared_ptr<const Ruleset>(std::make_shared<Recorded>(std::move(first_figures), shown)));
}

Result<Scene> scene_at(const Tracker& tracker, const Moment& moment, std::vector<std::string>& notes) {
  const Scene* over = tracker.options().over.get();
  Scene scene{.field = over != nullptr ? over->field : Field{{1, 1}},
              .rules = over != nullptr ? over->rules : ruleset_of(Model::swept).usual_rules()};
  Box all;
  bool is_rounded = false;
  for (BodyIndex index = 0; index < moment.world->scene().bodies.size(); ++index) {
    const TrackedBody& tracked = tracker.bodies()[index];
    const Figure& figure = moment.world->figure(index, moment.state);
    if (figure.gone) continue;
    Body body = tracked.source ? over->bodies[*tracked.source]
                               : Body{.name = as_utf8(tracked.name), .one_way = tracked.one_way};
    body.needs = {};
    if (!tracked.source) {
      const Kind kind =
          index == moment.world->player()
              ? Kind::player
              : (tracked.kind == Kind::player ? Kind::crate : tracked.kind.value_or(Kind::crate));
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

std::optional<Layout> better_layout(const RecordingOptions& options, std::span<const Figure> samples) {
  if (!options.over || samples.empty()) return std::nullopt;
  const World world(Scene{.field = {options.over->field.size}, .bodies = options.over->bodies});
  const Rect field = to_rect(world.field());
  // A body sits well if it is in the field and in no wall, and better still if it is flush with one.
  const auto fit_of = [&](const Layout& layout) {
    double total = 0;
    for (const Figure& given : samples) {
      const Figure figure = layout.place(given, field.max.y);
      double deepest = united(field.grown(1), figure.bounds()) == field.grown(1) ? -1 : 2;
      if (deepest < 0)
        world.walls_near(box_round(figure.bounds()), [&](BodyIndex wall) {
          const Rect box = to_rect(world.bounds(wall));
          const double depth = depth_of(figure, {box.min, box.size()});
          if (world.is_box(wall) && (depth <= 1 || !world.body(wall).one_way))
            deepest = std::max(deepest, depth);
        });
      total += deepest > 1 || std::max(figure.size.x, figure.size.y) < 2 ? 0 : (deepest > -0.6 ? 1.5 : 1);
    }
    return total / static_cast<double>(samples.size());
  };
  std::pair best{fit_of(options.layout) + 0.2, std::optional<Layout>{}};
  for (const double scale : {options.layout.scale, 1.0, 16.0, 32.0, 8.0, 64.0, 100.0, 30.0, 50.0, 24.0, 48.0,
                             2.0, 3.0, 4.0, 0.5, 0.25}) {
    for (const bool y_up : {false, true}) {
      for (std::size_t anchor = 0; anchor < anchor_names.size(); ++anchor) {
        const Layout layout{static_cast<Layout::Anchor>(anchor), y_up, scale};
        if (const double fit = fit_of(layout); fit > std::max(best.first, 0.9)) best = {fit + 0.02, layout};
      }
    }
  }
  return best.second;
}

std::string flags_of(const Layout& layout) {
  return fmt::format("--anchor {}{}{}", anchor_names[static_cast<std::size_t>(layout.anchor)],
                     layout.y_up ? " --y-up" : "",
                     layout.scale != 1 ? " --scale " + real_text(layout.scale) : "");
}

}  // namespace shadowbox
