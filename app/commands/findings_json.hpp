// The parts of a search's answer, as JSON.
#pragma once

#include "core/io/json/json_writer.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

/// As `stopped` gives it.
std::string_view name_of(Ending ending);
/// `ticks` and `keys`, null without an example, and `shortest` if that is not proved.
void add_example(JsonList& object, const std::optional<Example>& example);
/// `stopped`, `states` and `depth`, unless the search is complete.
void add_extent(JsonList& object, const Findings& findings);

std::string names_json(const std::vector<std::string_view>& names);
std::string example_json(const Example& example);
std::string traps_json(const std::vector<Trap>& traps);
std::string faults_json(const std::vector<Example>& faults);
std::string pickups_json(const PickupNames& names);

}  // namespace shadowbox
