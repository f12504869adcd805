#include "editor/document/part_problems.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <unordered_set>

#include "core/geometry/boxes.hpp"
#include "core/scene/models.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {
namespace {

/// Whether a wall has an upper edge that rises by 45 degrees or less.
bool is_walkable_slope(const Body& body) {
  if (body.kind != Kind::wall || body.one_way) return false;
  const std::vector<Vec2>& points = body.shape.points();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = points[(i + 1) % points.size()] - points[i];
    const auto is_under = [&](Vec2 point) {
      const std::int64_t side = cross(edge, point - points[i]);
      return edge.x > 0 ? side > 0 : side < 0;
    };
    if (edge.y != 0 && std::abs(edge.y) <= std::abs(edge.x) && std::ranges::any_of(points, is_under))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Problem> check_needs(const Scene& scene, std::size_t most) {
  if (std::ranges::none_of(scene.bodies, [](const Body& body) { return body.needs.any(); })) return {};
  std::vector<std::string_view> names;
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::pickup) names.emplace_back(body.name);
  }
  const std::unordered_set<std::string_view> pickups(names.begin(), names.end());
  const auto is_unknown = [&](const std::string& name) { return !pickups.contains(name); };
  std::vector<Problem> found;
  for (const Body& body : scene.bodies) {
    if (found.size() > most) break;
    if (body.needs.all && pickups.empty())
      found.push_back({body.name + " needs all the pickups, and the scene has none", {body.id}});
    const auto unknown = std::ranges::find_if(body.needs.names, is_unknown);
    if (body.needs.all || unknown == body.needs.names.end()) continue;
    Body mended = body;
    const std::string_view nearest = names.empty() ? "" : nearest_word(*unknown, names);
    const bool is_slip = !nearest.empty() && resembles(lower_case(*unknown), lower_case(nearest)) &&
                         std::ranges::count(body.needs.names, nearest) == 0;
    if (is_slip) std::ranges::replace(mended.needs.names, *unknown, std::string(nearest));
    std::erase(mended.needs.names, *unknown);
    found.push_back({fmt::format("{} needs {}, and no pickup has that name, so it can never {}", body.name,
                                 in_quotes(*unknown), body.kind == Kind::wall ? "open" : "be filled"),
                     {body.id},
                     is_slip ? "Use " + in_quotes(nearest) : "Drop that need",
                     {.changed = {mended}}});
  }
  return found;
}

std::vector<Problem> check_model(const Scene& scene) {
  const Model model = scene.rules.model;
  const ModelTraits traits = traits_of(model);
  if (traits.jumps || !traits.is_built_in) return {};
  std::vector<std::string_view> unread;
  for (const Parameter& rule : parameters()) {
    if (!traits.has_momentum && rule.format > 1 && !rule.applies_to(model) && !rule.is_default(scene.rules))
      unread.push_back(rule.key);
  }
  std::vector<Problem> found;
  if (!unread.empty())
    found.push_back({fmt::format("The {} model does not read {}", name_of(model), listed(unread))});
  const auto check = [&](std::string_view what, auto is_one) {
    const auto first = std::ranges::find_if(scene.bodies, is_one);
    if (first != scene.bodies.end())
      found.push_back(
          {fmt::format("The {} model {}, such as {}", name_of(model), what, first->name), {first->id}});
  };
  if (!traits.follows_paths)
    check("leaves bodies with a path standing", [](const Body& body) { return !body.path.empty(); });
  check("does not read ladders", [](const Body& body) { return body.kind == Kind::ladder; });
  check("does not read springs", [](const Body& body) { return body.spring > 0; });
  return found;
}

std::vector<Problem> check_safe_start(const Scene& scene) {
  const auto player = std::ranges::find(scene.bodies, Kind::player, &Body::kind);
  if (player == scene.bodies.end()) return {};
  if (scene.rules.pit && at_start(*player).bounds().max.y >= scene.field.size.y)
    return {{player->name + " starts in the pit at the field's bottom, so the run is lost at once",
             {player->id}}};
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::hazard && overlap(at_start(*player), at_start(body)))
      return {{fmt::format("{} starts on {}, so the run is lost at once", player->name, body.name),
               {player->id, body.id}}};
  }
  return {};
}

std::vector<Problem> check_motion(const Scene& scene) {
  std::vector<Problem> found;
  for (const char* key : {"acceleration", "climb"}) {
    const Parameter* rule = find_parameter(key);
    if (rule->applies_to(scene.rules.model) && rule->get(scene.rules) == 0)
      found.push_back(
          {fmt::format("{} is 0, which means no movement; without it, it is {}", key, rule->when_absent),
           {},
           "Remove it",
           {.rules = {{rule, Parameter::absent}}}});
  }
  const auto leaves = [&](const Body& body) {
    return !body.path.empty() && std::ranges::none_of(body.path, [&](Vec2 stop) {
      return overlap(shifted(at_start(body).bounds(), stop), {{}, scene.field.size});
    });
  };
  if (const auto first = std::ranges::find_if(scene.bodies, leaves); first != scene.bodies.end())
    found.push_back(
        {fmt::format("Every waypoint of {} is outside the field; a path lists offsets from the body",
                     first->name),
         {first->id}});
  return found;
}

std::vector<Problem> check_slopes(const Scene& scene) {
  if (!traits_of(scene.rules.model).jumps || scene.rules.nudge > 0) return {};
  const auto slope = std::ranges::find_if(scene.bodies, is_walkable_slope);
  if (slope == scene.bodies.end()) return {};
  Rules mended = scene.rules;
  mended.nudge = usual_rules(scene.rules.model).nudge;
  return {{fmt::format("With no nudge, the player cannot walk up a slope such as {}", slope->name),
           {slope->id},
           validate(mended) ? fmt::format("Set Nudge to {}", mended.nudge) : "",
           {.rules = {{find_parameter("nudge"), mended.nudge}}}}};
}

}  // namespace shadowbox
