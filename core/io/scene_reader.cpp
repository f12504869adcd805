#include "core/io/scene_reader.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/scene/properties.hpp"

namespace shadowbox {
namespace {

void read_frames(const Value& list, std::optional<Facing> facing, std::vector<Frame>& frames) {
  for (const Value& item : list.items()) {
    const std::vector<Value> rect = item.items(4, "[x, y, width, height]");
    const auto part = [&](std::size_t i) { return rect[i].whole(i < 2 ? 0 : 1, max_image_side); };
    const Vec2 corner{part(0), part(1)};
    frames.push_back({box_at(corner, {part(2), part(3)}), facing});
  }
}

Art read_art(const Value& value) {
  if (value.json().type == Json::Type::string) return {.image = value.path()};
  Object object(value);
  Art art;
  if (const auto image = object.optional("image")) art.image = image->path();
  if (const auto key = object.optional("color_key")) art.color_key = key->color();
  if (const auto frames = object.optional("frames")) read_frames(*frames, std::nullopt, art.frames);
  for (std::size_t i = 0; i < facing_names.size(); ++i) {
    if (const auto frames = object.optional(facing_names[i]))
      read_frames(*frames, static_cast<Facing>(i), art.frames);
  }
  if (const auto offset = object.optional("offset")) art.offset = offset->point();
  if (const auto size = object.optional("size")) art.size = size->size();
  if (const auto linked = object.optional("linked")) art.linked = linked->flag();
  art.unknown = object.rest();
  return art;
}

Shape read_shape(Object& object, Kind kind) {
  const auto size = object.optional("size");
  const auto points = object.optional("points");
  if (size && points) points->refuse("found both size and points, expected one of them");
  if (size) return Shape::box(size->size());
  if (!points) return !is_shaped(kind) ? Shape{} : Shape::box(object.required("size").size());
  std::vector<Vec2> corners;
  for (const Value& point : points->items()) corners.push_back(point.point());
  return points->take(Shape::polygon(std::move(corners)));
}

void read_property(const BodyProperty& property, Object& object, Body& body) {
  if (std::holds_alternative<Shape Body::*>(property.member)) {
    body.shape = read_shape(object, body.kind);
    return;
  }
  const auto value = property.required ? object.required(property.key) : object.optional(property.key);
  if (!value) return;
  const auto number = [&](const Value& item) { return item.take(property.parse_number(item.spelling())); };
  std::visit(ByType{[&](bool Body::*part) { body.*part = value->flag(); },
                    [&](std::int32_t Body::*part) { body.*part = number(*value); },
                    [&](Vec2 Body::*part) {
                      const std::vector<Value> pair =
                          value->items(2, property.is_speed ? "[x speed, y speed]" : "[x, y]");
                      body.*part = {number(pair[0]), number(pair[1])};
                    },
                    [&]<WordValue T>(T Body::*part) { body.*part = value->word<T>(property.words); },
                    [&](std::string Body::*part) { body.*part = value->text(); },
                    [&](Color Body::*part) { body.*part = value->color(); },
                    [&](Art Body::*part) { body.*part = read_art(*value); }, [](Shape Body::*) {}},
             property.member);
  if (const auto fits = property.check_kind(body); !fits) value->refuse(fits.error().message);
}

}  // namespace

Body read_body(const Value& value) {
  Object object(value);
  Body body;
  if (const auto name = object.optional("name")) body.name = name->text();
  body.kind = object.required("kind").word<Kind>(kind_names);
  for (const BodyProperty& property : body_properties()) read_property(property, object, body);
  body.unknown = object.rest();
  return body;
}

Field read_field(const Value& value) {
  Object object(value);
  Field field{object.required("size").size()};
  if (const auto background = object.optional("background")) field.background = background->path();
  field.unknown = object.rest();
  return field;
}

std::vector<RuleValue> read_rule_values(Object& object) {
  std::vector<RuleValue> values;
  for (const Parameter& parameter : parameters()) {
    const auto value = object.optional(parameter.key);
    if (value) values.push_back({&parameter, value->take(parameter.parse(value->spelling()))});
  }
  return values;
}

Rules read_rules(const Value& value) {
  Object object(value);
  object.required("model");
  object.required("step");
  Rules rules;
  for (const auto& [parameter, number] : read_rule_values(object)) parameter->set(rules, number);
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
  return about;
}

}  // namespace shadowbox
