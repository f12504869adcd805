#include "core/io/scene_writer.hpp"

#include <fmt/core.h>

#include "core/io/art_file.hpp"
#include "core/scene/lessons.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

std::string points_json(const std::vector<Vec2>& points) {
  JsonList list = JsonList::array();
  for (const Vec2 point : points) list.add(json_pair(point));
  return list.text();
}

std::string needs_json(const Needs& needs) {
  JsonList list = JsonList::array();
  for (const std::string& name : needs.names) list.add(json_string(name));
  return needs.all ? json_string("all") : list.text();
}

/// For a body with no type.
bool is_written(const BodyProperty& property, const Body& body) {
  return (property.always_saved & mask_of(body.kind)) != 0 || !property.is_default(body);
}

void add_property(JsonList& object, const BodyProperty& property, const Body& body, const fs::path& folder) {
  const auto add = [&](std::string_view json) { object.add(property.key, json); };
  std::visit(
      ByType{[&](bool Body::*part) { add(json_flag(body.*part)); },
             [&](std::int32_t Body::*part) { add(property.number_text(body.*part)); },
             [&](FineSpeed Body::*part) { add(fine_text(body.*part)); },
             [&](Vec2 Body::*part) { add(json_pair(body.*part)); },
             [&](VelocityMember) {
               add(fmt::format("[{}, {}]", fine_text(velocity_of(body).x), fine_text(velocity_of(body).y)));
             },
             [&](std::vector<Vec2> Body::*part) { add(points_json(body.*part)); },
             [&](Needs Body::*part) { add(needs_json(body.*part)); },
             [&](Properties Body::*part) { add(JsonList::object().add(body.*part).text()); },
             [&]<WordValue T>(T Body::*part) { add(json_string(name_of(body.*part))); },
             [&](std::string Body::*part) { add(json_string(body.*part)); },
             [&](Color Body::*part) { add(json_string(color_text(body.*part))); },
             [&](Art Body::*part) { add(art_json(body.*part, folder)); },
             [&](AngleMember) { add(fine_text(body.shape.angle())); },
             [&](Shape Body::*) { add_shape(object, body.shape.unturned()); }},
      property.member);
}

}  // namespace

std::string written_path(const std::string& path, const fs::path& folder) {
  if (folder.empty() || path.starts_with(builtin_prefix)) return fs::path(path).generic_string();
  const std::string relative = fs::path(path).lexically_relative(folder).generic_string();
  if (relative.starts_with(builtin_prefix)) return "./" + relative;
  return relative.empty() ? fs::path(path).generic_string() : relative;
}

std::string path_json(const std::string& path, const fs::path& folder) {
  return json_string(written_path(path, folder));
}

std::string body_json(const Body& body, const fs::path& folder, const TypeIndex& types, BodyKeys keys) {
  JsonList object = JsonList::object();
  object.add("name", json_string(body.name));
  const BodyType* type = body.type.empty() ? nullptr : types.find(body.type);
  const bool is_whole = type == nullptr || keys == BodyKeys::all;
  if (type != nullptr) object.add("type", json_string(body.type));
  if (is_whole || !type->has_kind || body.kind != type->body.kind)
    object.add("kind", json_string(name_of(body.kind)));
  const std::optional<Body> base =
      type != nullptr ? std::optional{instance_of(*type, body.kind)} : std::nullopt;
  for (const BodyProperty& property : body_properties()) {
    if (property.is_of_path && body.path.empty()) continue;
    if (!is_whole && std::holds_alternative<Properties Body::*>(property.member)) {
      const Properties own = overriding_values(base->properties, body.properties);
      if (!own.empty()) object.add(property.key, JsonList::object().add(own).text());
    } else if (property.required || (is_whole && is_written(property, body)) ||
               (base && !property.same(body, *base))) {
      add_property(object, property, body, folder);
    }
  }
  return object.add(body.unknown).text();
}

void add_type(JsonList& object, const BodyType& type, const fs::path& folder,
              const std::set<std::string_view>& stated) {
  for (const BodyProperty& property : body_properties()) {
    const bool is_set = stated.contains(property.key) || !property.is_default(type.body);
    if (property.required ? type.has_position : is_inheritable(property) && is_set)
      add_property(object, property, type.body, folder);
  }
  object.add(type.body.unknown);
}

std::string types_json(std::span<const BodyType> types, const fs::path& folder, JsonList list) {
  for (const BodyType& type : types) {
    JsonList object = JsonList::object();
    if (type.has_kind) object.add("kind", json_string(name_of(type.body.kind)));
    add_type(object, type, folder);
    list.add(type.name, object.text());
  }
  return list.text();
}

std::string field_json(const Field& field, const fs::path& folder) {
  JsonList object = JsonList::object();
  object.add("size", json_pair(field.size));
  if (!field.background.empty()) object.add("background", path_json(field.background, folder));
  if (field.fit != Fit::stretch) object.add("fit", json_string(name_of(field.fit)));
  return object.add(field.unknown).text();
}

void add_rule_value(JsonList& object, const RuleValue& rule) {
  const std::string text = rule.parameter->text(rule.value);
  const bool is_word = rule.parameter->type == Parameter::Type::word || rule.value < 0;
  object.add(rule.parameter->key, is_word ? json_string(text) : text);
}

std::string rules_json(const Rules& rules, const fs::path& folder) {
  JsonList object = JsonList::object();
  for (const Parameter& parameter : parameters()) {
    const bool always = parameter.key == "model" ||
                        (parameter.key == "step" && parameter.applies_to(rules.model)) ||
                        parameter.key == "tick_rate";
    if (always || !parameter.is_default(rules)) add_rule_value(object, {&parameter, parameter.get(rules)});
  }
  if (!rules.script.path.empty()) object.add("script", path_json(rules.script.path, folder));
  if (!rules.parameters.empty()) object.add("parameters", JsonList::object().add(rules.parameters).text());
  return object.add(rules.unknown).text();
}

void add_about(JsonList& root, const About& about, const fs::path& folder) {
  if (!about.name.empty()) root.add("name", json_string(about.name));
  if (!about.note.empty()) root.add("note", json_string(about.note));
  if (!about.script.empty()) root.add("script", json_string(about.script));
  if (!about.script_phase.empty()) root.add("script_phase", json_string(about.script_phase));
  if (!about.next.empty()) root.add("next", path_json(about.next, folder));
  if (!about.lesson) return;
  const Lesson& lesson = *about.lesson;
  JsonList object = JsonList::object();
  object.add("shows", json_string(lab_view_names[static_cast<std::size_t>(lesson.shows)]));
  if (lesson.task != LessonTask::none) object.add("task", json_string(row_of(lesson.task).name));
  if (!lesson.prompt.empty()) object.add("prompt", json_string(lesson.prompt));
  if (!lesson.after.empty()) object.add("after", json_string(lesson.after));
  root.add("lesson", object.add(lesson.unknown).text());
}

void add_shape(JsonList& object, const Shape& shape) {
  if (shape.is_circle()) object.add("diameter", std::to_string(shape.bounds().max.x));
  if (shape.is_box()) object.add("size", json_pair(shape.bounds().size()));
  if (shape.is_polygon()) object.add("points", points_json(shape.points()));
}

}  // namespace shadowbox
