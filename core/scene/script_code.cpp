#include "core/scene/script_code.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/scene/words.hpp"

namespace shadowbox {

Result<double> ScriptParameter::parse(std::string_view text) const {
  if (type == Type::flag) {
    const auto flag = parse_flag(text);
    return flag ? Result{*flag ? 1.0 : 0.0} : flag.error();
  }
  const std::string_view digits = trimmed(text).substr(trimmed(text).starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (failure == std::errc{} && end == digits.data() + digits.size() && std::isfinite(value) &&
      value >= min.value_or(value) && value <= max.value_or(value))
    return value;
  return Error{fmt::format("found {}, expected a number{}{}", in_quotes(text),
                           min ? fmt::format(" from {}", *min) : "",
                           max ? fmt::format(" {}to {}", min ? "" : "up ", *max) : "")};
}

std::string ScriptParameter::text(double value) const {
  return type == Type::flag ? fmt::format("{}", value != 0) : fmt::format("{}", value + 0.0);
}

Result<double> ScriptParameter::value_in(const Rules& rules) const {
  const auto given = std::ranges::find(rules.parameters, name, &UnknownKey::key);
  if (given == rules.parameters.end()) return usual;
  const std::string_view json = given->json;
  const auto value = parse(json.starts_with('"') ? json.substr(1, json.size() - 2) : json);
  return value ? value : Error{fmt::format("rules.parameters.{}: {}", name, value.error().message)};
}

void ScriptParameter::set(Rules& rules, double value) const {
  const auto given = std::ranges::find(rules.parameters, name, &UnknownKey::key);
  if (given == rules.parameters.end()) {
    rules.parameters.push_back({name, text(value)});
  } else {
    given->json = text(value);
  }
}

std::string ScriptError::text() const {
  return where.line > 0 ? fmt::format("{}:{}: {}", where.file, where.line, cause)
                        : fmt::format("{}: {}", where.file, cause);
}

const ScriptParameter* Script::Code::find(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &ScriptParameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

bool is_scripted(const Rules& rules) { return rules.model == Model::script; }

bool script_mentions(const Rules& rules, std::string_view word) {
  return is_scripted(rules) && rules.script.code && rules.script.code->mentions(word);
}

bool is_read(const Parameter& rule, const Rules& rules) {
  const Script::Code* code = is_scripted(rules) ? rules.script.code.get() : nullptr;
  return rule.applies_to(rules.model) || (code != nullptr && code->find(rule.key) == nullptr &&
                                          code->mentions(fmt::format("rules.{}", rule.key)));
}

}  // namespace shadowbox
