#include "editor/document/problems.hpp"

#include "core/geometry/projection.hpp"
#include "core/scene/free_spot.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/words.hpp"
#include "core/sim/level_parts.hpp"
#include "core/sim/overlaps.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/part_problems.hpp"
#include "editor/document/sprites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace shadowbox {
namespace {

constexpr std::size_t most_of_a_kind = 50;

using Problems = std::vector<Problem>;

Edit add_in_free_spot(const Scene& scene, Kind kind) {
  Body body = new_body(kind, {});
  body.position = free_spot(scene, body.shape, {16, 16}).value_or(Vec2{});
  return add_bodies(scene, {body});
}

Problems check_players(const Scene& scene) {
  std::vector<BodyId> players;
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::player) players.push_back(body.id);
  }
  if (players.size() == 1 || scene.about.lesson) return {};
  if (players.empty()) {
    return {{"There is no player, so the scene cannot be played",
             {},
             "Add a player",
             add_in_free_spot(scene, Kind::player)}};
  }
  return {{fmt::format("There are {} players, and playing needs exactly one", players.size()),
           players,
           "Keep the first",
           {.removed = {players.begin() + 1, players.end()}}}};
}

Problems check_overlaps(const Scene& scene) {
  Problems found;
  for (const auto& [first, second] : find_overlaps(scene, OverlapFilter::harmful, most_of_a_kind + 1).pairs) {
    const bool second_moves = is_mover(scene.bodies[second].kind);
    const Body& mover = scene.bodies[second_moves ? second : first];
    const Body& other = scene.bodies[second_moves ? first : second];
    const Vec2 move =
        whole_pixels(explain(at_start(mover), at_start(other)).push_out.value_or(PushOut{{1, 0}}));
    Body freed = mover;
    freed.position = within_limits(mover.position + move);
    found.push_back({fmt::format("{} overlaps {} at the start", mover.name, other.name),
                     {mover.id, other.id},
                     fmt::format("Push out by ({}, {})", move.x, move.y),
                     {.changed = {freed}}});
  }
  return found;
}

Problems check_field(const Scene& scene) {
  Problems found;
  const Box field{{}, scene.field.size};
  for (const Body& body : scene.bodies) {
    const Box box = at_start(body).bounds();
    // Walls and goals often run off the edge on purpose.
    const bool fine = contains(field, box) || (!is_mover(body.kind) && overlap(field, envelope_of(body)));
    if (fine || found.size() > most_of_a_kind) continue;
    Body moved = body;
    for (const Axis axis : both_axes) {
      moved.position[axis] += std::max(std::min(0, field.max[axis] - box.max[axis]), -box.min[axis]);
    }
    moved.position = within_limits(moved.position);
    found.push_back(
        {fmt::format("{} is {}outside the field", body.name, overlap(field, box) ? "partly " : ""),
         {body.id},
         moved == body ? "" : "Move inside",
         {.changed = {moved}}});
  }
  return found;
}

Problems check_goals(const Scene& scene) {
  std::set<Kind> present;
  for (const Body& body : scene.bodies) present.insert(body.kind);
  Problems found;
  for (const Body& body : scene.bodies) {
    if (body.kind != Kind::goal || body.accepts == Kind::player || !present.insert(body.accepts).second)
      continue;
    found.push_back({fmt::format("{} accepts a {}, and the scene has none", body.name, name_of(body.accepts)),
                     {body.id},
                     fmt::format("Add a {}", name_of(body.accepts)),
                     add_in_free_spot(scene, body.accepts)});
  }
  return found;
}

}  // namespace

Problems check_backdrop(const Backdrop& backdrop, ImageStore& images) {
  Problems found;
  if (!backdrop.content) return found;
  for (const Sheet& sheet : backdrop.content->sheets) {
    if (sheet.image.empty() || found.size() > most_of_a_kind || images.size_of(sheet.image)) continue;
    found.push_back(
        {.text = "An image of the layers cannot be loaded: " + images.size_of(sheet.image).error().message,
         .missing = sheet.image});
  }
  return found;
}

struct ArtProblem {
  std::string text;
  /// The image that cannot be read, if that is the problem.
  std::string missing;
};

std::optional<ArtProblem> find_art_problem(const Body& body, ImageStore& images) {
  std::optional<ArtProblem> problem;
  const auto check = [&](const std::string& image, const Box& frame) {
    if (problem || image.empty()) return;
    const Result<Vec2>& size = images.size_of(image);
    if (!size) {
      problem = {fmt::format("The art of {} cannot be loaded: {}", body.name, size.error().message), image};
    } else if (!contains({{}, *size}, frame)) {
      problem = {fmt::format("{} has a frame outside its {}x{} image", body.name, size->x, size->y)};
    }
  };
  check(body.art.image, {});
  for (const Frame& frame : body.art.frames) check(body.art.image, frame.rect);
  for (const Animation& animation : body.art.animations) {
    for (std::size_t i = 0; i < animation.frames.size(); ++i)
      check(image_of_frame(body.art, animation, i), animation.frames[i]);
  }
  return problem;
}

Problems check_art(const Scene& scene, ImageStore& images) {
  Problems found;
  if (const std::string& source = scene.field.background; !source.empty() && !images.size_of(source)) {
    Field plain = scene.field;
    plain.background.clear();
    found.push_back({"The background cannot be loaded: " + images.size_of(source).error().message,
                     {},
                     "Use a plain ground",
                     {.field = plain},
                     source});
  }
  for (const Body& body : scene.bodies) {
    if (found.size() > most_of_a_kind) break;
    auto problem = find_art_problem(body, images);
    if (!problem) continue;
    Body plain = body;
    plain.art = {};
    found.push_back({problem->text, {body.id}, "Use built-in art", {.changed = {plain}}, problem->missing});
  }
  return found;
}

std::vector<Problem> find_problems(const Scene& scene, ImageStore& images) {
  Problems all;
  for (Problems kind : {check_players(scene), scene.about.lesson ? Problems{} : check_overlaps(scene),
                        check_field(scene), check_goals(scene), check_needs(scene, most_of_a_kind),
                        check_model(scene), check_safe_start(scene), check_motion(scene), check_slopes(scene),
                        check_art(scene, images), check_backdrop(scene.field.backdrop, images)}) {
    if (kind.size() > most_of_a_kind) kind.back() = {"There are more like these, which are not listed"};
    std::ranges::move(kind, std::back_inserter(all));
  }
  return all;
}

}  // namespace shadowbox
