#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/kinds.hpp"
#include "core/sources/recording/tracker.hpp"

#include <fmt/core.h>

namespace shadowbox {

namespace {

Overlaps overlaps_at(const Snapshot& snapshot, double tolerance, std::size_t most) {
  const World& world = *snapshot.world;
  std::vector<BodyIndex> solids;
  std::vector<Box> boxes;
  for (BodyIndex body = 0; body < world.scene().bodies.size(); ++body) {
    if (!is_solid(world.body(body).kind) || snapshot.is_gone(body)) continue;
    const Rect box = snapshot.bounds(solids.emplace_back(body));
    // Neighbouring tiles are no pair, as long as their boxes are exact.
    const Box whole = grown(box_round(box), -2);
    boxes.push_back(to_rect(whole) == box && box.size().x > 0 && box.size().y > 0 ? whole : box_round(box));
  }
  BroadPhase broad_phase;
  const BoxPairs& near = broad_phase.find_pairs(boxes, most);
  Overlaps found{.cut = near.cut};
  for (const auto [first, second] : near.moving) {
    const BodyIndex a = solids[first];
    const BodyIndex b = solids[second];
    if (snapshot.overlap(a, b, tolerance)) found.pairs.emplace_back(std::minmax(a, b));
  }
  std::ranges::sort(found.pairs);
  return found;
}

}  // namespace

Result<Status> overlaps_command(const Arguments& arguments) {
  constexpr std::size_t most_pairs = 5'000'000;
  const auto held = read_run_at(arguments, false);
  if (!held) return held.error();
  const std::vector<Body>& bodies = held->snapshot->world->scene().bodies;
  // For a recording it is checked already.
  const double tolerance =
      held->run->abilities().can_be_edited ? 0 : parse_real(arguments.tolerance).value_or(usual_tolerance);
  const Overlaps found = overlaps_at(*held->snapshot, tolerance, most_pairs);
  if (arguments.json) print("{\"pairs\":[");
  for (const BodyPair& pair : found.pairs) {
    const std::string& a = bodies[pair.first].name;
    const std::string& b = bodies[pair.second].name;
    if (arguments.json) {
      print(fmt::format("{}[{},{}]", &pair == found.pairs.data() ? "" : ",", json_string(a), json_string(b)));
    } else {
      print_line(fmt::format("{} overlaps {}", a, b));
    }
  }
  if (arguments.json) print_line(found.cut ? "],\"complete\":false}" : "]}");
  if (!arguments.json && found.pairs.empty()) print_line("No two solids overlap.");
  if (found.cut) warn("the list is cut at the limit of 5,000,000 pairs");
  return found.cut ? Status::limit : Status::fine;
}

}  // namespace shadowbox
