#pragma once

// A scene's backdrop, to and from JSON.

#include <array>
#include <filesystem>

#include "core/io/json/json_reader.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

/// The keys whose lists can be too long for a tree, and are best parsed packed.
inline constexpr std::array<std::string_view, 3> backdrop_lists{"rows", "stamps", "map_objects"};

Backdrop read_backdrop(const Value& value);

/// For the top level of a file. Paths are relative to `folder` unless that is empty.
std::string backdrop_json(const Backdrop::Content& content, const std::filesystem::path& folder);

// For a body's art too.
Flips read_flips(const Value& value);
std::string flips_json(Flips flips);

}  // namespace shadowbox
