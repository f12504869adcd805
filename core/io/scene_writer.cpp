#include "core/io/scene_writer.hpp"

#include <fmt/core.h>

#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

void add_frames(JsonList& object, const Art& art, std::optional<Facing> facing) {
  JsonList list = JsonList::array();
  for (const Frame& frame : art.frames) {
    const Box& rect = frame.rect;
    if (frame.facing == facing)
      list.add(fmt::format("[{}, {}, {}, {}]", rect.min.x, rect.min.y, rect.size().x, rect.size().y));
  }
  if (!list.empty()) object.add(facing ? name_of(*facing) : "frames", list.text());
}

std::string art_json(const Art& art, const fs::path& folder) {
  JsonList object = JsonList::object();
  if (!art.image.empty()) object.add("image", path_json(art.image, folder));
  if (art.color_key) object.add("color_key", json_string(color_text(*art.color_key)));
  add_frames(object, art, std::nullopt);
  for (std::size_t i = 0; i < facing_names.size(); ++i) add_frames(object, art, static_cast<Facing>(i));
  if (art.offset != Vec2{}) object.add("offset", json_pair(art.offset));
  if (art.size) object.add("size", json_pair(*art.size));
  if (!art.linked) object.add("linked", "false");
  return object.add(art.unknown).text();
}

void add_shape(JsonList& object, const Shape& shape) {
  if (shape.is_polygon()) {
    JsonList points = JsonList::array();
    for (const Vec2 point : shape.points()) points.add(json_pair(point));
    object.add("points", points.text());
  } else if (shape != Shape{}) {
    object.add("size", json_pair(shape.bounds().size()));
  }
}

}  // namespace

std::string path_json(const std::string& path, const fs::path& folder) {
  if (folder.empty() || path.starts_with(builtin_prefix)) return json_string(path);
  const fs::path relative = fs::path(path).lexically_relative(folder);
  return json_string(relative.empty() ? path : relative.generic_string());
}

std::string body_json(const Body& body, const fs::path& folder) {
  const Body plain;
  JsonList object = JsonList::object();
  object.add("name", json_string(body.name)).add("kind", json_string(name_of(body.kind)));
  object.add("position", json_pair(body.position));
  add_shape(object, body.shape);
  if (body.kind == Kind::player || body.facing != plain.facing)
    object.add("facing", json_string(name_of(body.facing)));
  if (body.velocity != plain.velocity) {
    object.add("velocity",
               fmt::format("[{}, {}]", decimal_text(body.velocity.x), decimal_text(body.velocity.y)));
  }
  if (body.one_way) object.add("one_way", "true");
  if (body.kind == Kind::goal) object.add("accepts", json_string(name_of(body.accepts)));
  if (!body.text.empty()) object.add("text", json_string(body.text));
  const bool label = body.kind == Kind::label;
  if (label || body.font_size != plain.font_size) object.add("font_size", std::to_string(body.font_size));
  if (label || body.color != plain.color) object.add("color", json_string(color_text(body.color)));
  if (body.art != plain.art) object.add("art", art_json(body.art, folder));
  if (body.hidden) object.add("hidden", "true");
  if (body.locked) object.add("locked", "true");
  return object.add(body.unknown).text();
}

std::string field_json(const Field& field, const fs::path& folder) {
  JsonList object = JsonList::object();
  object.add("size", json_pair(field.size));
  if (!field.background.empty()) object.add("background", path_json(field.background, folder));
  return object.add(field.unknown).text();
}

void add_rule_value(JsonList& object, const RuleValue& rule) {
  const std::string text = rule.parameter->text(rule.value);
  const bool is_word = rule.parameter->type == Parameter::Type::model || rule.value < 0;
  object.add(rule.parameter->key, is_word ? json_string(text) : text);
}

std::string rules_json(const Rules& rules) {
  JsonList object = JsonList::object();
  for (const Parameter& parameter : parameters()) {
    const bool always = parameter.key == "model" || parameter.key == "step" || parameter.key == "tick_rate";
    if (always || parameter.get(rules) != parameter.get(Rules{}))
      add_rule_value(object, {&parameter, parameter.get(rules)});
  }
  return object.add(rules.unknown).text();
}

void add_about(JsonList& root, const About& about, const fs::path& folder) {
  if (!about.name.empty()) root.add("name", json_string(about.name));
  if (!about.note.empty()) root.add("note", json_string(about.note));
  if (!about.script.empty()) root.add("script", json_string(about.script));
  if (!about.script_phase.empty()) root.add("script_phase", json_string(about.script_phase));
  if (!about.next.empty()) root.add("next", path_json(about.next, folder));
}

}  // namespace shadowbox
