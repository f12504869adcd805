#pragma once

#include "editor/files/open_file.hpp"

namespace shadowbox {

/// The map's files whose bytes have changed since it was imported, or since this was last asked.
std::vector<std::filesystem::path> take_changed_sources(FollowedMap& map);

}  // namespace shadowbox
