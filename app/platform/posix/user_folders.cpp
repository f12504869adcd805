#include "app/platform/user_folders.hpp"

#include <cstdlib>
#include <filesystem>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// Empty unless the variable holds an absolute path.
fs::path folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

fs::path own_folder(const char* variable, const char* under_home) {
  if (const fs::path chosen = folder_in(variable); !chosen.empty()) return chosen / "shadowbox";
  const fs::path home = folder_in("HOME");
  return home.empty() ? home : home / under_home / "shadowbox";
}

}  // namespace

Folders user_folders() {
  return {own_folder("XDG_CONFIG_HOME", ".config"), own_folder("XDG_STATE_HOME", ".local/state"),
          folder_in("HOME")};
}

}  // namespace shadowbox
