#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/formats/recordings/tracker.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/kinds.hpp"

#include <fmt/core.h>

namespace shadowbox {

namespace {

Overlaps overlaps_at(const Moment& moment, double tolerance, std::size_t most) {
  const World& world = *moment.world;
  if (moment.tick == 0 && !world.is_fractional())
    return find_overlaps(world.scene(), OverlapFilter::all_solids, most);
  std::vector<BodyIndex> solids;
  std::vector<Box> boxes;
  for (BodyIndex body = 0; body < world.scene().bodies.size(); ++body) {
    if (is_solid(world.body(body).kind) && !moment.is_gone(body))
      boxes.push_back(box_round(moment.bounds(solids.emplace_back(body))));
  }
  BroadPhase broad_phase;
  const BoxPairs& near = broad_phase.find_pairs(boxes, most);
  Overlaps found{.cut = near.cut};
  for (const auto [first, second] : near.moving) {
    const BodyIndex a = solids[first];
    const BodyIndex b = solids[second];
    if (world.is_fractional()
            ? depth_of(world.figure(a, moment.state), world.figure(b, moment.state)) > tolerance
            : overlap(moment.placed(a), moment.placed(b)))
      found.pairs.emplace_back(a, b);
  }
  std::ranges::sort(found.pairs);
  return found;
}

}  // namespace

Result<Status> overlaps_command(const Arguments& arguments) {
  constexpr std::size_t most_pairs = 5'000'000;
  const auto held = read_moment(arguments, false);
  if (!held) return held.error();
  const std::vector<Body>& bodies = held->moment.world->scene().bodies;
  // For a recording it is checked already.
  const double tolerance = held->run ? parse_real(arguments.tolerance).value_or(usual_tolerance) : 0;
  const Overlaps found = overlaps_at(held->moment, tolerance, most_pairs);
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
