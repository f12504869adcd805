#pragma once

// What was last chosen for each map, kept between launches.

#include "core/formats/import.hpp"

#include <filesystem>

namespace shadowbox {

/// `folder` is where the program keeps its settings, and if it is empty nothing is kept.
std::optional<ImportOptions> recall_choices(const std::filesystem::path& folder,
                                            const std::filesystem::path& map);

Result<void> remember_choices(const std::filesystem::path& folder, const std::filesystem::path& map,
                              const ImportOptions& options);

}  // namespace shadowbox
