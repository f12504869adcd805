#pragma once

#include "editor/files/preferences.hpp"

namespace shadowbox {

/// By the XDG base directory convention.
Folders user_folders();

}  // namespace shadowbox
