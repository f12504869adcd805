#pragma once

// The parts of a scene, as JSON. Values at their defaults are left out, and paths are written relative to
// `folder` unless that is empty.

#include <filesystem>

#include "core/io/json/json_writer.hpp"
#include "core/scene/edit.hpp"

namespace shadowbox {

std::string written_path(const std::string& path, const std::filesystem::path& folder);
std::string path_json(const std::string& path, const std::filesystem::path& folder);
std::string body_json(const Body& body, const std::filesystem::path& folder);
std::string field_json(const Field& field, const std::filesystem::path& folder);
void add_rule_value(JsonList& object, const RuleValue& rule);
std::string rules_json(const Rules& rules, const std::filesystem::path& folder);
/// Adds its keys to the file's top level, but for `unknown`.
void add_about(JsonList& root, const About& about, const std::filesystem::path& folder);

/// Its `size`, `points` or `diameter`.
void add_shape(JsonList& object, const Shape& shape);

}  // namespace shadowbox
