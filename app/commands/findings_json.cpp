#include "app/commands/findings_json.hpp"

#include <fmt/format.h>

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"

namespace shadowbox {

std::string_view name_of(Ending ending) {
  // In the order of the enumeration.
  constexpr std::array causes{"",          "",        "states",       "memory",
                              "too_large", "quick",   "settled",      "interrupted",
                              "",          "endless", "hidden_state", "time"};
  return causes[static_cast<std::size_t>(ending)];
}

void add_example(JsonList& object, const std::optional<Example>& example) {
  object.add("ticks", example ? std::to_string(example->keys.size()) : "null");
  object.add("keys", example ? json_string(key_script(example->keys)) : "null");
  if (example && !example->shortest) object.add("shortest", "false");
}

void add_extent(JsonList& object, const Findings& findings) {
  if (!findings.caches.empty()) object.add("index", json_string(findings.caches));
  if (findings.complete()) return;
  object.add("stopped", json_string(name_of(findings.ending)))
      .add("states", std::to_string(findings.states))
      .add("depth", std::to_string(findings.depth));
  if (!findings.cause.empty()) object.add("cause", json_string(findings.cause));
}

std::string names_json(const std::vector<std::string_view>& names) {
  JsonList list = JsonList::array(Spacing::tight);
  for (const std::string_view name : names) list.add(json_string(name));
  return list.text();
}

std::string example_json(const Example& example) {
  JsonList way = JsonList::object(Spacing::tight);
  add_example(way, example);
  return way.text();
}

std::string traps_json(const std::vector<Trap>& traps) {
  JsonList list = JsonList::array(Spacing::tight);
  for (const Trap& trap : traps) {
    JsonList place = JsonList::object(Spacing::tight);
    place.add("position", fmt::format("[{},{}]", trap.position.x, trap.position.y))
        .add("keys", json_string(key_script(trap.keys)))
        .add("proved", json_flag(trap.is_proved));
    list.add(place.text());
  }
  return list.text();
}

std::string faults_json(const std::vector<Example>& faults) {
  JsonList list = JsonList::array(Spacing::tight);
  for (const Example& example : faults) {
    JsonList fault = JsonList::object(Spacing::tight);
    add_example(fault.add("kind", json_string(name_of(example.kind))), example);
    list.add(fault.text());
  }
  return list.text();
}

std::string pickups_json(const PickupNames& names) {
  return JsonList::object(Spacing::tight)
      .add("reached", names_json(names.reached))
      .add("unreachable", names_json(names.unreachable))
      .add("unknown", names_json(names.unknown))
      .text();
}

}  // namespace shadowbox
