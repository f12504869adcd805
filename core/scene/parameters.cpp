#include "core/scene/parameters.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

using Type = Parameter::Type;

constexpr unsigned classic = 1;
constexpr unsigned top_down = 2;
constexpr unsigned platformer = 4;
constexpr unsigned all_models = classic | top_down | platformer;
constexpr Speed max_speed = max_coordinate * 100;
/// A nudged move is worked out pixel by pixel.
constexpr Speed max_nudged_speed = 1000 * 100;

template <auto Member>
std::int32_t get(const Rules& rules) {
  return static_cast<std::int32_t>(rules.*Member);
}

template <auto Member>
void set(Rules& rules, std::int32_t value) {
  rules.*Member = static_cast<std::remove_reference_t<decltype(rules.*Member)>>(value);
}

constexpr std::array table{
    Parameter{"model", "Model", "",
              "Classic moves first and tests afterwards, so it can skip things. Swept looks along the whole "
              "move. Platformer is swept with gravity and jumping.",
              Type::model, 0, 2, 2, all_models, get<&Rules::model>, set<&Rules::model>},
    Parameter{"step", "Move step", "px",
              "How far the player moves in one tick. Classic drops the fraction; the other models carry it "
              "over to the next tick.",
              Type::speed, 1, max_speed, 6400, all_models, get<&Rules::step>, set<&Rules::step>},
    Parameter{"tick_rate", "Tick rate", "/ s",
              "Ticks a second. It sets the pace, and never what a tick does.", Type::whole, 1, 1000, 120,
              all_models, get<&Rules::tick_rate>, set<&Rules::tick_rate>, false},
    Parameter{"diagonal", "Diagonal", "",
              "Whether two keys move the player on both axes. If not, the first of up, down, left and right "
              "counts.",
              Type::flag, 0, 1, 1, top_down, get<&Rules::diagonal>, set<&Rules::diagonal>},
    Parameter{"push_limit", "Push limit", "at once",
              "The most balls and crates that the player can push at once.", Type::limit, -1, max_coordinate,
              8, top_down | platformer, [](const Rules& rules) { return rules.push_limit.value_or(-1); },
              [](Rules& rules, std::int32_t value) {
                rules.push_limit = value < 0 ? std::nullopt : std::optional{value};
              }},
    Parameter{
        "nudge", "Nudge", "px",
        "How far a blocked player is slid sideways to get round a corner, or lifted up a slope or step.",
        Type::whole, 0, 64, 32, top_down | platformer, get<&Rules::nudge>, set<&Rules::nudge>},
    Parameter{"gravity", "Gravity", "px/tick²", "What each tick in the air adds to a body's downward speed.",
              Type::speed, 0, max_speed, 300, platformer, get<&Rules::gravity>, set<&Rules::gravity>},
    Parameter{"jump", "Jump", "px/tick", "The upward speed with which a jump starts.", Type::speed, 0,
              max_speed, 3000, platformer, get<&Rules::jump>, set<&Rules::jump>},
    Parameter{"max_fall", "Max fall", "px/tick", "The fastest that a body falls.", Type::speed, 0, max_speed,
              4000, platformer, get<&Rules::max_fall>, set<&Rules::max_fall>},
    Parameter{"coyote", "Coyote time", "ticks", "For how long after walking off a ledge a jump still works.",
              Type::whole, 0, max_coordinate, 20, platformer, get<&Rules::coyote>, set<&Rules::coyote>},
};

}  // namespace

Result<std::int32_t> Parameter::parse(std::string_view text) const {
  static constexpr std::array<std::string_view, 3> unlimited{"none", "null", "no limit"};
  if (type == Type::speed) return parse_hundredths(text, min, max);
  if (type == Type::model) {
    const auto word = parse_word(text, model_names);
    if (!word) return word.error();
    return static_cast<std::int32_t>(*word);
  }
  if (type == Type::flag) {
    const auto flag = parse_flag(text);
    if (!flag) return flag.error();
    return *flag ? 1 : 0;
  }
  if (type == Type::limit && parse_word(text, unlimited)) return -1;
  return parse_whole(text, std::max(min, 0), max);
}

std::string Parameter::text(std::int32_t value) const {
  if (type == Type::model) return std::string(name_of(static_cast<Model>(value)));
  if (type == Type::flag) return value != 0 ? "true" : "false";
  if (type == Type::limit && value < 0) return "none";
  return type == Type::speed ? decimal_text(value) : std::to_string(value);
}

std::span<const Parameter> parameters() { return table; }

const Parameter* find_parameter(std::string_view key) {
  const auto* found = std::ranges::find(table, key, &Parameter::key);
  return found == table.end() ? nullptr : found;
}

Result<void> validate(const Rules& rules) {
  for (const Parameter& parameter : table) {
    if (const auto value = parameter.parse(parameter.text(parameter.get(rules))); !value) {
      return Error{fmt::format("{}: {}", parameter.key, value.error().message)};
    }
  }
  for (const auto& [key, speed] : {std::pair{"step", rules.step}, std::pair{"jump", rules.jump}}) {
    if (rules.nudge > 0 && speed > max_nudged_speed) {
      return Error{fmt::format("{}: found {}, expected at most {} while nudge is above 0", key,
                               decimal_text(speed), decimal_text(max_nudged_speed))};
    }
  }
  return {};
}

}  // namespace shadowbox
