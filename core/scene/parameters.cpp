#include "core/scene/parameters.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>

namespace shadowbox {

bool Parameter::is_default(const Rules& rules) const {
  static const Rules plain_rules;
  return get(rules) == get(plain_rules);
}

Result<std::int64_t> Parameter::parse(std::string_view text) const {
  const auto widened = [](const auto& parsed) -> Result<std::int64_t> {
    if (!parsed) return parsed.error();
    return static_cast<std::int64_t>(*parsed);
  };
  if (!when_absent.empty() && parse_word(text, std::array<std::string_view, 3>{"none", "null", when_absent}))
    return absent;
  if (type == Type::fine) return parse_fine(text, min, max);
  if (type == Type::word) return widened(parse_word(text, words));
  if (type == Type::flag) return widened(parse_flag(text));
  return widened(parse_whole(text, static_cast<std::int32_t>(min), static_cast<std::int32_t>(max)));
}

std::string Parameter::text(std::int64_t value) const {
  if (type == Type::word && value < std::ssize(words))
    return std::string(words[static_cast<std::size_t>(value)]);
  if (type == Type::flag) return value != 0 ? "true" : "false";
  if (!when_absent.empty() && value == absent) return "none";
  return type == Type::fine ? fine_text(value) : std::to_string(value);
}

const Parameter* find_parameter(std::string_view key) {
  const auto found = std::ranges::find(parameters(), key, &Parameter::key);
  return found == parameters().end() ? nullptr : &*found;
}

Result<void> validate(const Rules& rules) {
  for (const Parameter& parameter : parameters()) {
    if (parameter.is_default(rules)) continue;
    if (const auto value = parameter.parse(parameter.text(parameter.get(rules))); !value)
      return Error{fmt::format("{}: {}", parameter.key, value.error().message)};
  }
  for (const auto& [key, speed] :
       {std::pair{"step", rules.step.fine()}, std::pair{"jump", rules.jump.fine()}}) {
    if (rules.nudge > 0 && speed > max_nudged_speed) {
      return Error{fmt::format("{}: found {}, expected at most {} while nudge is above 0", key,
                               fine_text(speed), fine_text(max_nudged_speed))};
    }
  }
  return {};
}

}  // namespace shadowbox
