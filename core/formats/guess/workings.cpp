#include "core/formats/guess/workings.hpp"

#include <algorithm>
#include <array>

#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// Whether a value is neither false nor any of the ways to write nothing.
bool says_something(std::string_view value) {
  static constexpr std::array<std::string_view, 7> nothings{"", "false", "0", "-1", "none", "null", "[]"};
  return std::ranges::count(nothings, value) == 0;
}

void add_workings(Workings& workings, const MapProperty& property, Vocabulary& words) {
  const Meaning& meaning = words(property.name);
  const std::string name = lower_case(property.name.substr(0, 40));
  const std::string value = lower_case(property.value.substr(0, 40));
  const bool is_flag = value == "true" || value == "false";
  const bool holds = says_something(value);

  if (is_flag && (name.ends_with("open") || name.ends_with("opened") || name.ends_with("unlocked"))) {
    workings.is_open = holds;
    workings.is_locked = workings.is_locked || !holds;
    return;
  }
  const bool is_amount = value == "true" || parse_whole(value, 1, max_coordinate);
  const bool counts_pickups =
      meaning.sign == Sign::pickup && is_amount && (meaning.is_need || name.ends_with('s'));
  const bool needs_all = meaning.is_need && (value == "all" || (holds && name.ends_with("all")));
  if (counts_pickups || needs_all) {
    workings.needs_pickups = true;
  } else if (meaning.is_lock || (meaning.sign == Sign::key && (meaning.is_need || is_flag))) {
    workings.is_locked = workings.is_locked || holds;
    workings.is_open = !workings.is_locked;
  }
  workings.names_a_portal = workings.names_a_portal || (meaning.sign == Sign::portal && holds && !is_flag);
  const bool pairs = meaning.is_lock || meaning.sign == Sign::key || name == "color" || name == "colour";
  if (pairs && holds && !is_flag && property.value.find_first_of("{[") == std::string::npos)
    workings.pairing = value;
}

}  // namespace

Workings workings_of(const Traits& traits, const Clue& clue, Vocabulary& words) {
  Workings workings;
  for (const MapProperty& property : traits.properties) add_workings(workings, property, words);
  for (const Meaning* meaning : {&clue.meaning, &words(traits.type), &words(traits.name)}) {
    workings.is_switch = workings.is_switch || meaning->is_switch;
    workings.is_locked = workings.is_locked || (meaning->is_lock && !workings.is_open);
  }
  // What "switches" the scene is a way out.
  workings.is_switch = (workings.is_switch || clue.sign == Sign::lever) && clue.sign != Sign::portal;
  return workings;
}

}  // namespace shadowbox
