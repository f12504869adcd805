#include "app/platform/user_folders.hpp"

#include <cstdlib>

namespace shadowbox {

Folders user_folders() {
  const auto folder = [](const wchar_t* variable, const char* inside) {
    const wchar_t* value = _wgetenv(variable);
    return value == nullptr || *value == 0 ? std::filesystem::path() : std::filesystem::path(value) / inside;
  };
  return {folder(L"APPDATA", "Shadowbox"), folder(L"LOCALAPPDATA", "Shadowbox"), folder(L"USERPROFILE", "")};
}

}  // namespace shadowbox
