#include "core/scene/settings.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

Result<Vec2> parse_size(std::string_view text) { return parse_pair(text, parse_whole, 1, max_coordinate); }

template <class T, class Parsed>
Result<void> store(T& target, Result<Parsed> parsed) {
  if (!parsed) return parsed.error();
  target = static_cast<T>(*std::move(parsed));
  return {};
}

/// `x`, `y`, `width` or `height`.
Result<void> set_half(Body& body, const std::string& property, std::string_view value) {
  const bool moves = property.size() == 1;
  const auto number = parse_whole(value, moves ? -max_coordinate : 1, max_coordinate);
  if (!number) return number.error();
  Vec2 pair = moves ? body.position : body.shape.bounds().size();
  pair[property == "x" || property == "width" ? Axis::x : Axis::y] = *number;
  return moves ? store(body.position, Result{pair}) : store(body, resized(body, pair));
}

Result<void> set_property(Body& body, const std::string& property, std::string_view value) {
  static constexpr std::array<std::string_view, 11> properties{
      "x", "y", "width", "height", "position", "size", "velocity", "facing", "one_way", "accepts", "text"};
  const auto known = parse_word(property, properties);
  if (!known) return known.error();
  if (*known < 4) return set_half(body, property, value);
  if (property == "position") {
    return store(body.position, parse_pair(value, parse_whole, -max_coordinate, max_coordinate));
  }
  if (property == "size") {
    const auto size = parse_size(value);
    return size ? store(body, resized(body, *size)) : size.error();
  }
  if (property == "facing") return store(body.facing, parse_word(value, facing_names));
  if (property == "velocity" && is_pushable(body.kind)) {
    return store(body.velocity,
                 parse_pair(value, parse_hundredths, -max_coordinate * 100, max_coordinate * 100));
  }
  if (property == "one_way" && body.kind == Kind::wall) return store(body.one_way, parse_flag(value));
  if (property == "accepts" && body.kind == Kind::goal) {
    return store(body.accepts, parse_word(value, mover_kind_names));
  }
  if (property == "text" && body.kind == Kind::label) return store(body.text, Result{std::string(value)});
  return Error{fmt::format("a {} has no {}", name_of(body.kind), property)};
}

Result<void> set_rule(Rules& rules, const std::string& key, std::string_view value) {
  const Parameter* parameter = find_parameter(key);
  if (parameter == nullptr) {
    std::vector<std::string_view> keys;
    for (const Parameter& known : parameters()) keys.push_back(known.key);
    return Error{fmt::format("no rule is named {}; the nearest is {}. Bodies are set as NAME.position=X,Y",
                             in_quotes(key), in_quotes(nearest_word(key, keys)))};
  }
  const auto parsed = parameter->parse(value);
  if (!parsed) return parsed.error();
  parameter->set(rules, *parsed);
  return {};
}

Result<void> apply_setting(std::string_view setting, Scene& scene) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) return Error{"expected KEY=VALUE, such as step=36"};
  const std::string_view key = trimmed(setting.substr(0, equals));
  const std::string_view value = trimmed(setting.substr(equals + 1));
  const std::size_t dot = key.rfind('.');
  if (dot == std::string_view::npos) return set_rule(scene.rules, lower_case(key), value);
  const std::string_view owner = key.substr(0, dot);
  const std::string property = lower_case(key.substr(dot + 1));
  if (lower_case(key) == "field.size") return store(scene.field.size, parse_size(value));
  const auto body = find_named_body(scene, owner);
  if (body) return set_property(scene.bodies[*body], property, value);
  return lower_case(owner) == "rules" ? set_rule(scene.rules, property, value) : body.error();
}

}  // namespace

Result<void> apply_settings(std::span<const std::string> settings, Scene& scene) {
  for (const std::string& setting : settings) {
    if (const auto applied = apply_setting(setting, scene); !applied) {
      return Error{fmt::format("{}: {}", in_quotes(setting), applied.error().message)};
    }
  }
  return validate(scene.rules);
}

}  // namespace shadowbox
