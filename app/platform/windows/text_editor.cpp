#include "app/platform/text_editor.hpp"

#include <shellapi.h>
#include <windows.h>
#include "core/platform/files.hpp"

namespace shadowbox {

Result<void> open_in_editor(const std::filesystem::path& path) {
  const auto starts = [](const wchar_t* verb, const std::wstring& file, const std::wstring& arguments) {
    return reinterpret_cast<std::intptr_t>(
               ShellExecuteW(nullptr, verb, file.c_str(), arguments.c_str(), nullptr, SW_SHOWNORMAL)) > 32;
  };
  // To `open` a script may be to run it.
  const std::wstring file = real_path(path).wstring();
  return starts(L"edit", file, L"") || starts(L"open", L"notepad.exe", L'"' + file + L'"')
             ? Result<void>{}
             : Error{"no editor could be started"};
}

}  // namespace shadowbox
