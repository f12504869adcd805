#pragma once

// A body's art, to and from JSON.

#include <filesystem>

#include "core/io/json/json_reader.hpp"

namespace shadowbox {

Art read_art(const Value& value);
/// Paths are relative to `folder` unless that is empty.
std::string art_json(const Art& art, const std::filesystem::path& folder);

/// For the field's background too.
Fit read_fit(const Value& value);

}  // namespace shadowbox
