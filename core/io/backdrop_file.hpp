#pragma once

// A scene's backdrop, to and from JSON.

#include <array>
#include <filesystem>

#include "core/io/json/json_reader.hpp"
#include "core/scene/backdrop.hpp"

namespace shadowbox {

/// The keys whose lists can be too long for a tree, and are best parsed packed.
inline constexpr std::array<std::string_view, 2> backdrop_lists{"rows", "stamps"};

Backdrop read_backdrop(const Value& value);

/// For the top level of a file. Paths are relative to `folder` unless that is empty.
std::string backdrop_json(const Backdrop::Content& content, const std::filesystem::path& folder);

}  // namespace shadowbox
