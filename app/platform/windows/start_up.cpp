#include "app/platform/start_up.hpp"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <windows.h>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace shadowbox {

namespace {

bool can_print = false;

bool is_given(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

}  // namespace

std::vector<std::string> start_up(int /*count*/, char** /*words*/) {
  // The program has no console of its own. What is not redirected goes to the one that it was started from,
  // if any.
  const bool has_output = _fileno(stdout) >= 0 && is_given(STD_OUTPUT_HANDLE);
  const bool has_errors = _fileno(stderr) >= 0 && is_given(STD_ERROR_HANDLE);
  const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  if (!has_output) std::freopen(has_console ? "CONOUT$" : "NUL", "w", stdout);
  if (!has_errors) std::freopen(has_console ? "CONOUT$" : "NUL", "w", stderr);
  can_print = has_errors || has_console;
  static const UINT code_page = GetConsoleOutputCP();
  if (has_console && SetConsoleOutputCP(CP_UTF8) != 0) {
    std::atexit([] {
      std::fflush(nullptr);
      SetConsoleOutputCP(code_page);
    });
  }
  // The same bytes as on any other system.
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);

  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 0; i < count; ++i) {
    std::string& word = words.emplace_back(
        static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, nullptr, 0, nullptr, nullptr)),
        0);
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, word.data(), static_cast<int>(word.size()), nullptr,
                        nullptr);
    word.pop_back();
  }
  LocalFree(wide);
  return words;
}

void show_failure(std::string_view message) {
  std::wstring wide(message.size(), 0);
  MultiByteToWideChar(CP_UTF8, 0, message.data(), static_cast<int>(message.size()), wide.data(),
                      static_cast<int>(wide.size()));
  if (!can_print)
    MessageBoxW(nullptr, (L"Shadowbox cannot go on: " + wide).c_str(), L"Shadowbox", MB_ICONERROR);
}

std::string_view graphics_advice() {
  return "Install the driver from the maker of your graphics card. Remote desktops and virtual machines "
         "often lack it";
}

}  // namespace shadowbox
