#include "core/io/scene_reader.hpp"

#include <fmt/core.h>

#include "core/io/art_file.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/scene/lessons.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/route.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {
namespace {

/// Absent if the object has none.
std::optional<Shape> read_shape(Object& object, Kind kind) {
  const auto size = object.optional("size");
  const auto points = object.optional("points");
  std::int32_t diameter = 0;
  const bool is_round = object.try_new_key("diameter", [&](const Value& value) {
    if (size || points)
      value.refuse(fmt::format("found both {} and diameter, expected one of them", size ? "size" : "points"));
    if (!is_shaped(kind)) value.refuse("found it on a label, expected it only on a body with a shape");
    diameter = value.whole(1, max_coordinate);
  });
  if (is_round) return Shape::circle(diameter);
  // With no other shape, it cannot have been a user's own key.
  if (const auto misfit = size || points || !is_shaped(kind) ? std::nullopt : object.optional("diameter"))
    misfit->whole(1, max_coordinate);
  if (size && points) points->refuse("found both size and points, expected one of them");
  if (size) return Shape::box(size->size());
  if (!points) return std::nullopt;
  std::vector<Vec2> corners;
  for (const Value& point : points->items()) corners.push_back(point.point());
  return points->take(Shape::polygon(std::move(corners)));
}

std::vector<Vec2> read_path(const Value& value) {
  std::vector<Vec2> path;
  for (const Value& point : value.items()) path.push_back(point.point());
  if (const auto fits = check_path(path); !fits) value.refuse(fits.error().message);
  return path;
}

Needs read_needs(const Value& value) {
  if (value.json().type == Json::Type::string && lower_case(trimmed(value.text())) == "all") return {true};
  if (value.json().type != Json::Type::array)
    value.expected(R"(a list of pickups' names such as ["key"], or "all")");
  Needs needs;
  for (const Value& name : value.items()) needs.names.push_back(name.text());
  return needs;
}

void read_value(const BodyProperty& property, const Value& value, Body& body) {
  const auto number = [&](const Value& item) { return item.take(property.parse_number(item.spelling())); };
  const auto whole = [&](const Value& item) { return static_cast<std::int32_t>(number(item)); };
  std::visit(
      ByType{[&](bool Body::*part) { body.*part = value.flag(); },
             [&](std::int32_t Body::*part) { body.*part = whole(value); },
             [&](FineSpeed Body::*part) { body.*part = number(value); },
             [&](Vec2 Body::*part) {
               const std::vector<Value> pair = value.items(2, "[x, y]");
               body.*part = {whole(pair[0]), whole(pair[1])};
             },
             [&](VelocityMember) {
               const std::vector<Value> pair = value.items(2, "[x speed, y speed]");
               set_velocity(body, {number(pair[0]), number(pair[1])});
             },
             [&](AngleMember) { body.shape = body.shape.turned(number(value)); },
             [&]<WordValue T>(T Body::*part) { body.*part = value.word<T>(property.words); },
             [&](std::string Body::*part) { body.*part = value.text(); },
             [&](Color Body::*part) { body.*part = value.color(); },
             [&](Art Body::*part) { body.*part = read_art(value); },
             [&](std::vector<Vec2> Body::*part) { body.*part = read_path(value); },
             [&](Needs Body::*part) { body.*part = read_needs(value); },
             [&](Properties Body::*part) { body.*part = merged_values(body.*part, read_own_values(value)); },
             [](Shape Body::*) {}},
      property.member);
}

void read_owned_value(const BodyProperty& property, const Value& value, Body& body) {
  read_value(property, value, body);
  if (const auto fits = property.check_owner(body); !fits) value.refuse(fits.error().message);
}

/// The body has what it takes from its type, which may be null.
void read_property(const BodyProperty& property, Object& object, const BodyType* type, Body& body) {
  if (std::holds_alternative<Shape Body::*>(property.member)) {
    if (auto shape = read_shape(object, body.kind)) {
      set_outline(body, *shape);
    } else if (is_shaped(body.kind) && (type == nullptr || !type->has_shape)) {
      object.required("size", "size, points or diameter");
    }
  } else if (property.format > 2) {
    if (const auto value = object.optional_since(property.format, property.key))
      read_owned_value(property, *value, body);
  } else if (property.format > 1) {
    object.try_new_key(property.key, [&](const Value& value) {
      read_owned_value(property, value, body);
      // Even at its default, it is not ours on a body that cannot have it.
      if (!property.belongs_to(body.kind) || (property.is_of_path && body.path.empty()))
        value.refuse(
            property.belongs_to(body.kind)
                ? "found it on a body with no path, expected it only with one"
                : fmt::format("found it on a {}, which has no {}", name_of(body.kind), property.key));
      if (value.reading().error) property.copy({}, body);
    });
  } else {
    const bool is_required = property.required && (type == nullptr || !type->has_position);
    if (const auto value = is_required ? object.required(property.key) : object.optional(property.key))
      read_owned_value(property, *value, body);
  }
}

/// A body with its kind, and with what it takes from its type, which may be null.
Body start_body(Object& object, const BodyType* type) {
  if (type != nullptr && type->has_kind) {
    const auto kind = object.optional("kind");
    return instance_of(*type, kind ? read_kind(*kind) : type->body.kind);
  }
  const std::vector<Json>& members = object.value().json().items;
  const bool has_idle_type =
      object.value().reading().version < 3 && std::ranges::count(members, "type", &Json::key) > 0;
  const Kind kind =
      read_kind(has_idle_type ? object.required(
                                    "kind", R"(a kind; a body takes one from its type only in "version": 3)")
                              : object.required("kind"));
  return type != nullptr ? instance_of(*type, kind) : Body{.kind = kind};
}

Lesson read_lesson(const Value& value) {
  Object object(value);
  Lesson lesson;
  if (const auto task = object.optional("task")) lesson.task = task->word<LessonTask>(task_names);
  lesson.shows = row_of(lesson.task).view.value_or(lesson.shows);
  if (const auto shows = object.optional("shows")) {
    const LabView needed = std::exchange(lesson.shows, shows->word<LabView>(lab_view_names));
    if (!can_be_done_in(lesson.task, lesson.shows))
      shows->expected(
          fmt::format("{}, in which the task is done", lab_view_names[static_cast<std::size_t>(needed)]));
  }
  if (const auto prompt = object.optional("prompt")) lesson.prompt = prompt->text();
  if (const auto after = object.optional("after")) lesson.after = after->text();
  lesson.unknown = object.rest();
  return lesson;
}

}  // namespace

Kind read_kind(const Value& value) {
  for (const auto& [tool, key] :
       {std::pair{"door", "needs"}, {"lift", "path"}, {"spring", "spring"}, {"one_way", "one_way"}}) {
    if (lower_case(value.spelling()) == tool)
      value.expected(fmt::format(R"("wall", with the key "{}")", key));
  }
  return value.word<Kind>(kind_names);
}

Body read_body(const Value& value, const TypeIndex& types) {
  Object object(value);
  const auto name = object.optional("name");
  const auto type_name = object.optional_since(3, "type");
  const BodyType* type = type_name ? type_name->take(types.require(type_name->text())) : nullptr;
  Body body = start_body(object, type);
  if (name) body.name = name->text();
  for (const BodyProperty& property : body_properties()) read_property(property, object, type, body);
  if (body.path.empty()) body.speed = Body{}.speed;
  body.unknown = object.rest(&body.properties);
  return body;
}

BodyType read_type(Object& object, std::optional<Kind> kind) {
  BodyType type{object.value().json().key, {.kind = kind.value_or(Kind::wall)}, kind.has_value(), false};
  if (trimmed(type.name).empty()) object.value().refuse("found a type with no name, expected one");
  for (const BodyProperty& property : body_properties()) {
    if (std::holds_alternative<Shape Body::*>(property.member)) {
      const auto shape = read_shape(object, type.body.kind);
      type.has_shape = shape.has_value();
      type.body.shape = shape.value_or(Shape{});
      continue;
    }
    const auto value = is_inheritable(property) ? object.optional(property.key) : std::nullopt;
    if (!value) continue;
    read_value(property, *value, type.body);
    type.has_position = type.has_position || property.required;
    // A type may give a speed to bodies that each have a path of their own.
    const bool is_free = !kind || (property.is_of_path && property.belongs_to(*kind));
    if (const auto fits = property.check_owner(type.body); !fits && !is_free)
      value->refuse(fits.error().message);
  }
  type.body.unknown = object.rest();
  return type;
}

std::vector<BodyType> read_types(Object& root) {
  std::vector<BodyType> types;
  const auto all = root.optional_since(3, "types");
  if (!all) return types;
  if (all->json().items.size() > max_types) {
    all->refuse("over the limit of 10,000 types");
    return types;
  }
  std::unordered_set<std::string_view> names;
  for (const Value& member : all->members()) {
    if (!names.insert(member.json().key).second) member.refuse("found this type twice, expected it once");
    Object object(member);
    const auto kind = object.optional("kind");
    types.push_back(read_type(object, kind ? std::optional{read_kind(*kind)} : std::nullopt));
  }
  return types;
}

Field read_field(const Value& value) {
  Object object(value);
  Field field{object.required("size").size()};
  if (const auto background = object.optional("background")) field.background = background->path();
  object.read_new_key("fit", field.fit, read_fit);
  field.unknown = object.rest();
  return field;
}

std::vector<RuleValue> read_rule_values(Object& object) {
  std::vector<RuleValue> values;
  for (const Parameter& parameter : parameters()) {
    const auto read = [&](const Value& value) {
      const std::int64_t number = value.take(parameter.parse(value.spelling()));
      if (!value.reading().error) values.push_back({&parameter, number});
    };
    if (parameter.format > 1) {
      object.try_new_key(parameter.key, read);
    } else if (const auto value = object.optional(parameter.key)) {
      read(*value);
    }
  }
  return values;
}

Properties read_own_values(const Value& value) {
  Properties properties;
  for (const Value& member : value.members())
    properties.push_back({member.json().key, json_text(member.json())});
  return properties;
}

Rules read_rules(const Value& value) {
  Object object(value);
  object.required("model");

  Rules rules;
  for (const auto& [parameter, number] : read_rule_values(object)) parameter->set(rules, number);
  if (!is_scripted(rules)) object.required("step");
  const int since = is_scripted(rules) ? 1 : 2;
  if (const auto script = object.optional_since(since, "script")) rules.script.path = script->path();
  if (const auto values = object.optional_since(since, "parameters"))
    rules.parameters = read_own_values(*values);
  rules.unknown = object.rest();
  if (const auto valid = validate(rules); !valid) value.refuse(valid.error().message);
  return rules;
}

About read_about(Object& root) {
  About about;
  if (const auto name = root.optional("name")) about.name = name->text();
  if (const auto note = root.optional("note")) about.note = note->text();
  if (const auto script = root.optional("script")) {
    about.script = script->text();
    script->take(parse_key_script(about.script));
  }
  if (const auto phase = root.optional("script_phase")) {
    about.script_phase = lower_case(phase->text());
    if (!find_phase_kind(about.script_phase))
      phase->expected("a phase's name, such as move, push or blocked");
  }
  if (const auto next = root.optional("next")) about.next = next->path();
  if (const auto lesson = root.optional_since(3, "lesson")) about.lesson = read_lesson(*lesson);
  return about;
}

}  // namespace shadowbox
