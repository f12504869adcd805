#pragma once

#include "editor/files/preferences.hpp"

namespace shadowbox {

/// By the XDG base directory convention, or on Windows in AppData.
Folders user_folders();

}  // namespace shadowbox
