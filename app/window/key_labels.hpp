#pragma once

#include "editor/widgets/input.hpp"

namespace shadowbox {

/// The key in the same place on a US keyboard. `code` is GLFW's.
Key place_of(int code);

/// The key that shortcuts see: the letter or sign that the present layout gives it. One that has neither goes
/// by its place, which keeps every shortcut within reach on a layout with no Latin letters.
Key label_of(int code, bool with_ctrl);

}  // namespace shadowbox
