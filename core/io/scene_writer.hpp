#pragma once

// The parts of a scene, as JSON. Values at their defaults are left out, and paths are written relative to
// `folder` unless that is empty.

#include <filesystem>
#include <set>

#include "core/io/json/json_writer.hpp"
#include "core/scene/body_types.hpp"
#include "core/scene/edit.hpp"

namespace shadowbox {

/// Which keys a body with a type is written with: its `own`, or `all`, for readers that know nothing of
/// types.
enum class BodyKeys : std::uint8_t { own, all };

std::string written_path(const std::string& path, const std::filesystem::path& folder);
std::string path_json(const std::string& path, const std::filesystem::path& folder);
/// Unless `types` has its type, it is written as a body with none.
std::string body_json(const Body& body, const std::filesystem::path& folder, const TypeIndex& types = {},
                      BodyKeys keys = BodyKeys::own);
/// Adds all of a type's keys but its kind. Those that are `stated` are added even at their defaults.
void add_type(JsonList& object, const BodyType& type, const std::filesystem::path& folder,
              const std::set<std::string_view>& stated = {});
std::string types_json(std::span<const BodyType> types, const std::filesystem::path& folder,
                       JsonList list = JsonList::object());
std::string field_json(const Field& field, const std::filesystem::path& folder);
void add_rule_value(JsonList& object, const RuleValue& rule);
std::string rules_json(const Rules& rules, const std::filesystem::path& folder);
/// Adds its keys to the file's top level, but for `unknown`.
void add_about(JsonList& root, const About& about, const std::filesystem::path& folder);

/// Its `size`, `points` or `diameter`.
void add_shape(JsonList& object, const Shape& shape);

}  // namespace shadowbox
