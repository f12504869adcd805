// What a scene keeps of a Tiled map without understanding it, in Tiled's JSON. In memory the value of a
// `file` property is an absolute path, and in a file it is relative to that file.
#pragma once

#include "core/io/json/json_reader.hpp"

namespace shadowbox {

// These two change every `file` property, however deep. One that is empty or is an address stays as it is.
void make_files_absolute(Json& fields, const std::filesystem::path& folder);
void make_files_relative(Json& fields, const std::filesystem::path& folder);

/// An object of Tiled's own, as text.
std::string read_tiled_fields(const Value& value);
std::string tiled_fields_json(const std::string& fields, const std::filesystem::path& folder);

}  // namespace shadowbox
