// Reads back what tmx_writer.hpp writes.
#pragma once

#include "core/formats/map_element.hpp"

#include <filesystem>
#include <memory>

namespace shadowbox {

/// The map property that marks an export.
inline constexpr std::string_view export_mark = "shadowbox";
/// The property that holds, as JSON, the scene's unknown keys that would be mistaken for an export's own.
inline constexpr std::string_view clashing_keys = "shadowbox.keys";

inline bool is_export_name(std::string_view key) {
  return key.starts_with(export_mark) || key.starts_with("field.") || key.starts_with("rules.");
}

/// Of JSON that is known to be valid.
inline Json json_of(const std::string& text) { return parse_json(text)->root; }

/// The scene less its bodies, if the map is an export.
std::optional<Scene> read_exported_scene(const MapElement& map, const std::filesystem::path& folder);
/// What an exported object's properties say of its body. Null if nothing.
std::shared_ptr<const Body> read_exported_body(const MapElement& object, std::string_view type,
                                               const std::filesystem::path& folder);

/// Whether a map is an export to which nothing has been added that another export would lack.
bool is_bare_export(const MapElement& map);

}  // namespace shadowbox
