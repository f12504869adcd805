#pragma once

#include "core/scene/script_code.hpp"

namespace shadowbox {

/// Reads a script, and runs its top level to learn its parameters. If that fails, its code says why.
Script load_script(const std::string& path);

/// Reads the script that a scene names, unless that has been done.
inline void attach_script(Rules& rules) {
  if (!rules.script.path.empty() && !rules.script.code) rules.script = load_script(rules.script.path);
}

}  // namespace shadowbox
