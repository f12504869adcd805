#pragma once

#include "editor/shell/editor.hpp"

#include <functional>

namespace shadowbox {

/// Opens the window, lets `set_up` fill it, and runs until the user quits. Given a `screenshot` path, it
/// instead saves the window there as soon as all is still, closes, and neither reads nor keeps any settings.
Result<void> run_window(Vec2 size, const Destination& screenshot, const std::function<void(Editor&)>& set_up);

}  // namespace shadowbox
