#include "core/sources/link/messages.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/io/json/json_reader.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/key_script.hpp"
#include "core/io/unicode.hpp"
#include "core/sources/recording/row.hpp"

namespace shadowbox {
namespace {

double greeted_number(const Value& value, double least, double most) {
  const std::optional<double> number = parse_real(value.spelling());
  if (number && *number >= least && *number <= most) return *number;
  value.expected(fmt::format("a number from {:.0f} to {:.0f}", least, most));
  return least;
}

/// Some encoders write an empty list as {}, and an empty object as [].
std::optional<Value> unless_empty(std::optional<Value> value) {
  const bool is_empty = value && value->json().type >= Json::Type::array && value->json().items.empty();
  return is_empty ? std::nullopt : std::move(value);
}

ScriptParameter greeted_parameter(const Value& entry) {
  ScriptParameter parameter{.name = entry.json().key, .type = ScriptParameter::Type::whole};
  const auto number = [&](const Value& value) {
    if (value.spelling().find_first_of(".eE") != std::string::npos)
      parameter.type = ScriptParameter::Type::real;
    return greeted_number(value, -1e9, 1e9);
  };
  Value usual = entry;
  if (entry.json().type == Json::Type::object) {
    Object table(entry);
    usual = table.required("default", "a number, true or false");
    if (const auto min = table.optional("min")) parameter.min = number(*min);
    if (const auto max = table.optional("max")) parameter.max = number(*max);
    if (const auto unit = table.optional("unit")) parameter.unit = printable(unit->text().substr(0, 400));
    if (const auto help = table.optional("help")) parameter.help = printable(help->text().substr(0, 400));
  }
  if (usual.json().type == Json::Type::flag) {
    parameter.type = ScriptParameter::Type::flag;
    parameter.usual = usual.flag() ? 1 : 0;
    return parameter;
  }
  parameter.usual = number(usual);
  if (parameter.usual < parameter.min.value_or(-1e9) || parameter.usual > parameter.max.value_or(1e9))
    usual.expected("a number from min to max");
  return parameter;
}

std::string values_json(const Greeting& game, const ParameterValues& values, bool with_defaults) {
  JsonList object = JsonList::object(Spacing::tight);
  for (const ScriptParameter& parameter : game.parameters) {
    const auto given = values.find(parameter.name);
    if (given != values.end() || with_defaults)
      object.add(parameter.name, parameter.text(given != values.end() ? given->second : parameter.usual));
  }
  return object.text();
}

}  // namespace

const ScriptParameter* Greeting::parameter(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &ScriptParameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

bool has_token(const std::string& line, std::string_view token) {
  const auto parsed = parse_json(line);
  return parsed && std::ranges::any_of(parsed->root.items, [&](const Json& item) {
           return item.key == "token" && item.text == token;
         });
}

Result<Greeting> parse_greeting(const std::string& line) {
  constexpr std::size_t most_parameters = 100;
  const auto parsed = parse_json(line);
  if (!parsed) return parsed.error();
  Reading reading;
  Object root({parsed->root, "", reading});
  if (const Value version = root.required("link", "1"); parse_real(version.spelling()) != 1)
    version.expected("1, which is the protocol of this Shadowbox");
  Greeting greeting;
  const Value keys = root.required("keys", R"(the keys that the game reads, as in "LRJ")");
  const auto read = parse_key_script(keys.text());
  if (!read || read->size() > 1) keys.expected("some of the letters U, D, L, R, J and K");
  if (read && !read->empty()) greeting.keys = read->front();
  if (const auto rate = root.optional("tick_rate"))
    greeting.tick_rate = static_cast<std::int32_t>(std::lround(greeted_number(*rate, 1, 1000)));
  if (const auto field = root.optional("field")) {
    const std::vector<Value> sides = field->items(2, "[w, h]");
    const auto side = [&](std::size_t i) {
      return static_cast<std::int32_t>(std::ceil(greeted_number(sides[i], 1, max_coordinate)));
    };
    greeting.field = Vec2{side(0), side(1)};
  }
  if (const auto tolerance = root.optional("tolerance"))
    greeting.tolerance = greeted_number(*tolerance, 0, 1000);
  if (const auto levels = unless_empty(root.optional("levels"))) {
    for (const Value& level : levels->items()) greeting.levels.push_back(level.text());
  }
  if (const auto parameters = unless_empty(root.optional("parameters"))) {
    for (const Value& entry : parameters->members()) greeting.parameters.push_back(greeted_parameter(entry));
    if (greeting.parameters.size() > most_parameters)
      parameters->refuse("there are more than the limit of 100");
  }
  if (const auto saves = root.optional("saves")) greeting.saves = saves->flag();
  if (reading.error) return *reading.error;
  return greeting;
}

std::string start_message(const Greeting& game, const std::optional<std::string>& level,
                          const ParameterValues& values) {
  return fmt::format(R"({{"start":{{"level":{},"parameters":{}}}}})", level ? json_string(*level) : "null",
                     values_json(game, values, true)) +
         '\n';
}

std::string set_message(const Greeting& game, const ParameterValues& values) {
  return fmt::format(R"({{"set":{}}})", values_json(game, values, false)) + '\n';
}

std::string play_message(std::span<const Keys> keys) {
  std::string line = R"({"play":[)";
  for (const Keys& held : keys) {
    line += &held == keys.data() ? "\"" : ",\"";
    if (held.any()) line += key_word(held);
    line += '"';
  }
  return line + "]}\n";
}

std::string slot_message(std::string_view verb, std::size_t slot) {
  return fmt::format("{{\"{}\":{}}}\n", verb, slot);
}

}  // namespace shadowbox
