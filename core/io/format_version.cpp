#include "core/io/format_version.hpp"

#include <algorithm>

#include "core/io/backdrop_file.hpp"
#include "core/run/narration.hpp"
#include "core/scene/properties.hpp"

namespace shadowbox {
namespace {

bool has_fine_decimals(FineSpeed speed) { return speed % 100 != 0; }

bool is_new(const RuleValue& rule) {
  return rule.parameter->format > 1 ||
         (rule.parameter->key == "model" && rule.value >= std::ssize(builtin_model_names)) ||
         (rule.parameter->type == Parameter::Type::fine && has_fine_decimals(rule.value));
}

bool is_new(const Body& body) {
  const Velocity velocity = velocity_of(body);
  const Art& art = body.art;
  return art != Art{art.image, art.color_key, art.frames, art.offset, art.size, art.linked, art.unknown} ||
         row_of(body.kind).format > 1 || body.shape.is_circle() || has_fine_decimals(velocity.x) ||
         has_fine_decimals(velocity.y) ||
         std::ranges::any_of(body_properties(), [&](const BodyProperty& property) {
           return property.format > 1 && !property.is_default(body);
         });
}

bool any_is_new(const auto& items) {
  return std::ranges::any_of(items, [](const auto& item) { return is_new(item); });
}

bool is_new(const RunLog& log) {
  return std::ranges::any_of(log.keys, [](Keys keys) { return keys.jump || keys.action; }) ||
         std::ranges::any_of(log.edits, [](const RunEdit& logged) {
           return logged.edit.script_parameters ||
                  (logged.edit.field && logged.edit.field->fit != Fit::stretch) ||
                  any_is_new(logged.edit.rules) || any_is_new(logged.edit.changed);
         });
}

bool clashes_on_body(const UnknownKey& unknown) {
  const std::string key = lower_case(trimmed(unknown.key));
  return key == "diameter" || std::ranges::count(body_properties(), key, &BodyProperty::key) > 0;
}

}  // namespace

int format_needed(const Scene& scene, const std::optional<SavedRun>& run) {
  std::vector<RuleValue> rules = values_of(scene.rules);
  std::erase_if(rules, [&](const RuleValue& rule) { return rule.parameter->is_default(scene.rules); });
  const bool new_script = scene.about.script.find_first_of("JKjk") != std::string::npos ||
                          find_phase_kind(scene.about.script_phase) > PhaseKind::halt;
  const bool has_lua = !scene.rules.script.path.empty() || !scene.rules.parameters.empty();
  return new_script || has_lua || scene.field.fit != Fit::stretch || is_format_2(layers_of(scene.field)) ||
                 any_is_new(rules) || any_is_new(scene.bodies) || (run && is_new(run->log))
             ? 2
             : 1;
}

bool has_clashing_keys(const Body& body) { return std::ranges::any_of(body.unknown, clashes_on_body); }

Body without_clashing_keys(Body body) {
  for (UnknownKey unknown : body.unknown) {
    if (!clashes_on_body(unknown)) continue;
    while (std::ranges::count(body.properties, unknown.key, &UnknownKey::key) > 0)
      unknown.key.insert(0, "user.");
    body.properties.push_back(std::move(unknown));
  }
  std::erase_if(body.unknown, clashes_on_body);
  return body;
}

Rules without_clashing_keys(Rules rules) {
  for (UnknownKey& unknown : rules.unknown) {
    const std::string key = lower_case(trimmed(unknown.key));
    if (find_parameter(key) != nullptr || key == "script" || key == "parameters")
      unknown.key.insert(0, "user.");
  }
  return rules;
}

}  // namespace shadowbox
