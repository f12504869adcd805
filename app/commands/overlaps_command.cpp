#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/io/json/json_writer.hpp"

#include <fmt/core.h>

namespace shadowbox {

Result<Status> overlaps_command(const Arguments& arguments) {
  constexpr std::size_t most_pairs = 5'000'000;
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  const std::vector<Body>& bodies = opened->file.scene.bodies;
  const Overlaps found = find_overlaps(opened->file.scene, OverlapFilter::all_solids, most_pairs);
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
