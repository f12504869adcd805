#pragma once

// Keeps what was chosen for a map between launches: with the user's settings, or for all of its game.

#include "core/formats/import.hpp"
#include "core/formats/open_scene.hpp"

#include <filesystem>

namespace shadowbox {

/// `folder` is where the program keeps its settings, and if it is empty nothing is kept.
std::optional<ImportOptions> recall_choices(const std::filesystem::path& folder,
                                            const std::filesystem::path& map);

Result<void> remember_choices(const std::filesystem::path& folder, const std::filesystem::path& map,
                              const ImportOptions& options);

/// A map imported again as it was the last time, unless it was given roles. Anything else stays as it is.
OpenedScene with_last_choices(const std::filesystem::path& folder, OpenedScene opened);

/// Whether there is anything that a project file would keep.
bool has_choices(const ImportOptions& options);
/// Moves a map's choices into its project file, and imports it again from that.
Result<OpenedScene> share_choices(const MapOrigin& map);
/// Puts the rules in the map's project file, and returns that. Those that differ by level go only if tuned.
Result<std::filesystem::path> share_rules(const MapOrigin& map, const Rules& imported, const Rules& tuned);

}  // namespace shadowbox
