#include "core/scene/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/properties.hpp"

namespace shadowbox {
namespace {

/// What a key names: a rule, a body's property or one half of it, or with neither the field's size.
struct Target {
  const Parameter* rule = nullptr;
  BodyIndex body = no_body;
  const BodyProperty* property = nullptr;
  std::optional<Axis> half;
  /// With the size: it makes the body a circle.
  bool is_diameter = false;
  const ScriptParameter* parameter = nullptr;
  bool is_script = false;
};

Result<Target> find_rule(const std::string& key, const Script::Code* code) {
  if (key == "script") return Target{.is_script = true};
  if (const Parameter* parameter = find_parameter(key)) return Target{parameter};
  std::vector<std::string_view> keys;
  for (const Parameter& known : parameters()) keys.push_back(known.key);
  for (std::size_t i = 0; code != nullptr && i < code->parameters.size(); ++i)
    keys.emplace_back(code->parameters[i].name);
  return Error{fmt::format("no rule is named {}; the nearest is {}. Bodies are set as NAME.position=X,Y",
                           in_quotes(key), in_quotes(nearest_word(key, keys)))};
}

Result<Target> find_property(BodyIndex body, std::string_view key) {
  constexpr std::size_t halves = 4;
  std::vector<std::string_view> keys{"x", "y", "width", "height"};
  for (const BodyProperty& property : body_properties()) keys.push_back(property.key);
  keys.emplace_back("diameter");
  const auto known = parse_word(key, keys);
  if (!known) return known.error();
  if (*known + 1 == keys.size()) return Target{nullptr, body, &body_property("size"), {}, true};
  if (*known >= halves) return Target{nullptr, body, &body_properties()[*known - halves]};
  return Target{nullptr, body, &body_property(*known < 2 ? "position" : "size"), both_axes[*known % 2]};
}

Result<Target> find_target(std::string_view key, const Scene& scene) {
  const std::size_t dot = key.rfind('.');
  const Script::Code* code = is_scripted(scene.rules) ? scene.rules.script.code.get() : nullptr;
  const std::string_view name = key.starts_with("parameters.") ? key.substr(dot + 1) : key;
  if (code != nullptr && code->find(name) != nullptr) return Target{.parameter = code->find(name)};
  if (dot == std::string_view::npos) return find_rule(lower_case(key), code);
  if (lower_case(key) == "field.size") return Target{};
  const std::string_view owner = key.substr(0, dot);
  const std::string property = lower_case(key.substr(dot + 1));
  const auto body = find_named_body(scene, owner);
  if (body) return find_property(*body, property);
  return lower_case(owner) == "rules" ? find_rule(property, code) : body.error();
}

Result<void> set_half(const BodyProperty& property, Axis half, std::string_view value, Body& body) {
  const bool moves = property.key == "position";
  if (!moves && body.shape == Shape{})
    return Error{fmt::format("a {} has no {}", name_of(body.kind), half == Axis::x ? "width" : "height")};
  const auto number = property.parse_number(value);
  if (!number) return number.error();
  Vec2 pair = moves ? body.position : size_of(body);
  pair[half] = static_cast<std::int32_t>(*number);
  if (moves) {
    body.position = pair;
    return {};
  }
  auto changed = resized(body, pair);
  if (!changed) return changed.error();
  body = *std::move(changed);
  return {};
}

Result<void> set_diameter(std::string_view value, Body& body) {
  if (!is_shaped(body.kind)) return Error{fmt::format("a {} has no diameter", name_of(body.kind))};
  const auto diameter = parse_whole(value, 1, max_coordinate);
  if (!diameter) return diameter.error();
  body = reshaped(std::move(body), Shape::circle(*diameter));
  return {};
}

Result<void> set_script(const std::string& name, Rules& rules, const ScriptLoader& load) {
  const std::string path = name.starts_with(builtin_prefix) ? name : real_path(name).string();
  rules.model = Model::script;
  if (path != rules.script.path || !rules.script.code) rules.script = load ? load(path) : Script{path};
  if (rules.script.code && rules.script.code->failure) return Error{rules.script.code->failure->text()};
  return {};
}

Result<void> apply_setting(std::string_view setting, Scene& scene, const ScriptLoader& load) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) return Error{"expected KEY=VALUE, such as step=36"};
  const std::string_view value = trimmed(setting.substr(equals + 1));
  const auto target = find_target(trimmed(setting.substr(0, equals)), scene);
  if (!target) return target.error();
  if (target->is_script) return set_script(std::string(value), scene.rules, load);
  if (target->parameter != nullptr) {
    const auto parsed = target->parameter->parse(value);
    if (!parsed) return parsed.error();
    target->parameter->set(scene.rules, *parsed);
    return {};
  }
  if (target->is_diameter) return set_diameter(value, scene.bodies[target->body]);
  if (target->half) return set_half(*target->property, *target->half, value, scene.bodies[target->body]);
  if (target->property != nullptr) return target->property->parse(value, scene.bodies[target->body]);
  if (target->rule != nullptr) {
    const auto parsed = target->rule->parse(value);
    if (!parsed) return parsed.error();
    target->rule->set(scene.rules, *parsed);
    return {};
  }
  const auto size = parse_pair(value, 1, max_coordinate);
  if (!size) return size.error();
  scene.field.size = *size;
  return {};
}

}  // namespace

Result<void> apply_settings(std::span<const std::string> settings, Scene& scene, const ScriptLoader& load) {
  // The script says which other keys there are.
  std::vector<std::string> in_order(settings.begin(), settings.end());
  std::stable_partition(in_order.begin(), in_order.end(), [&](std::string_view setting) {
    const auto target = find_target(trimmed(setting.substr(0, setting.find('='))), scene);
    return target && target->is_script;
  });
  for (const std::string& setting : in_order) {
    if (const auto applied = apply_setting(setting, scene, load); !applied) {
      return Error{fmt::format("{}: {}", in_quotes(setting), applied.error().message)};
    }
  }
  return validate(scene.rules);
}

bool settings_clash(std::string_view a, std::string_view b, const Scene& scene) {
  const auto one = find_target(a, scene);
  const auto other = find_target(b, scene);
  return one && other && one->rule == other->rule && one->parameter == other->parameter &&
         one->is_script == other->is_script && one->body == other->body && one->property == other->property &&
         (!one->half || !other->half || one->half == other->half);
}

}  // namespace shadowbox
