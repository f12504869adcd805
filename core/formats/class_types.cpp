#include "core/formats/class_types.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/scene_reader.hpp"
#include "core/io/scene_writer.hpp"

namespace shadowbox {
namespace {

Result<std::size_t> parse_role_word(std::string word) {
  std::ranges::replace(word, '-', '_');
  return parse_word(word, role_names);
}

std::array<Vec2, 2> read_inset(const Value& value) {
  const std::vector<Value> sides = value.items(4, "[left, top, right, bottom]");
  const auto side = [&](std::size_t i) { return sides[i].whole(-max_coordinate, max_coordinate); };
  return {Vec2{side(0), side(1)}, Vec2{side(2), side(3)}};
}

ClassType read_class_type(const Value& value) {
  Object object(value);
  ClassType read;
  if (const auto kind = object.optional("kind"))
    read.role = static_cast<Role>(kind->take(parse_role_word(kind->spelling())));
  if (const auto offset = object.optional("offset")) read.offset = offset->point();
  if (const auto inset = object.optional("inset")) read.inset = read_inset(*inset);
  if (const auto patrol = object.optional("patrol")) read.patrol = patrol->word<Patrol>(patrol_names);
  const bool has_kind = read.role && read.role != Role::ignore;
  read.type = read_type(object, has_kind ? std::optional{kind_of(*read.role)} : std::nullopt);
  for (const BodyProperty& property : body_properties()) {
    if (is_inheritable(property) && object.optional(property.key)) read.stated.insert(property.key);
  }
  read.stated.erase("size");
  if (read.role == Role::wall) read.role = role_of(read.type.body);
  if (read.inset && read.type.has_shape) value.refuse("found both a shape and inset, expected one of them");
  if (read.offset && !read.type.has_shape)
    value.refuse("found offset alone, expected it only with size, points or diameter");
  if (read.patrol && !read.type.body.path.empty())
    value.refuse("found both path and patrol, expected one of them");
  if (read.patrol && has_kind && !body_property("path").belongs_to(read.type.body.kind))
    value.refuse(fmt::format("found patrol on a {}, expected it only on a wall, a hazard or a pickup",
                             name_of(read.type.body.kind)));
  if (read.type.has_position)
    value.refuse("found position, which each object has for itself; offset places a hitbox in its object");
  return read;
}

}  // namespace

const ClassType* find_class(const ClassTypes& types, std::string_view name) {
  const auto found = types.empty() ? types.end() : types.find(lower_case(trimmed(name)));
  return found == types.end() ? nullptr : &found->second;
}

bool is_meant_as_types(const Json& json) {
  const auto is_role = [](const Json& member) {
    return lower_case(member.key) == "kind" && parse_role_word(member.text);
  };
  return std::ranges::any_of(json.items,
                             [&](const Json& type) { return std::ranges::any_of(type.items, is_role); });
}

ClassTypes read_class_types(const Value& value) {
  ClassTypes types;
  if (value.json().items.size() > max_types) value.refuse("over the limit of 10,000 types");
  for (const Value& member : value.members()) {
    if (value.reading().error) break;
    if (!types.emplace(lower_case(trimmed(member.json().key)), read_class_type(member)).second)
      member.refuse("found this class twice, expected it once");
  }
  return types;
}

std::string class_types_json(const ClassTypes& types, const std::filesystem::path& folder) {
  JsonList list = JsonList::object().on_lines(1);
  for (const auto& [key, each] : types) {
    JsonList object = JsonList::object();
    if (each.role) object.add("kind", json_string(name_of(*each.role)));
    add_type(object, each.type, folder, each.stated);
    if (each.offset) object.add("offset", json_pair(*each.offset));
    if (const auto& inset = each.inset)
      object.add("inset",
                 fmt::format("[{}, {}, {}, {}]", (*inset)[0].x, (*inset)[0].y, (*inset)[1].x, (*inset)[1].y));
    if (each.patrol) object.add("patrol", json_string(patrol_names[static_cast<std::size_t>(*each.patrol)]));
    list.add(each.type.name, object.text());
  }
  return list.text();
}

}  // namespace shadowbox
