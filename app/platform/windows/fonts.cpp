#include "app/platform/fonts.hpp"

#include <windows.h>
#include <array>
#include <filesystem>
#include <vector>
#include "editor/view/typefaces.hpp"

namespace shadowbox {

namespace {

namespace fs = std::filesystem;

struct InstalledFont {
  std::wstring family;
  fs::path file;
};

std::vector<InstalledFont> installed_fonts() {
  std::array<wchar_t, MAX_PATH> system{};
  GetWindowsDirectoryW(system.data(), MAX_PATH);
  std::vector<InstalledFont> fonts;
  for (HKEY owner : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) {
    HKEY list = nullptr;
    if (RegOpenKeyExW(owner, LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)", 0, KEY_READ, &list) !=
        ERROR_SUCCESS)
      continue;
    for (DWORD index = 0;; ++index) {
      std::array<wchar_t, 1024> name{};
      std::array<wchar_t, 1024> file{};
      DWORD letters = 1023;
      DWORD bytes = 2046;
      const LSTATUS status = RegEnumValueW(list, index, name.data(), &letters, nullptr, nullptr,
                                           reinterpret_cast<BYTE*>(file.data()), &bytes);
      if (status != ERROR_SUCCESS && status != ERROR_MORE_DATA) break;
      // As in "MS Gothic & MS UI Gothic (TrueType)".
      const std::wstring_view whole = name.data();
      fonts.push_back({std::wstring(whole.substr(0, std::min(whole.find(L" & "), whole.find(L" (")))),
                       fs::path(system.data()) / "Fonts" / file.data()});
    }
    RegCloseKey(list);
  }
  return fonts;
}

/// Asking spares reading every file.
bool has_letter(const InstalledFont& font, char32_t letter) {
  HDC device = CreateCompatibleDC(nullptr);
  HFONT handle =
      CreateFontW(16, 0, 0, 0, FW_NORMAL, 0, 0, 0, DEFAULT_CHARSET, 0, 0, 0, 0, font.family.c_str());
  SelectObject(device, handle);
  const auto wide = static_cast<wchar_t>(letter);
  WORD glyph = 0xFFFF;
  GetGlyphIndicesW(device, &wide, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
  DeleteDC(device);
  DeleteObject(handle);
  return letter <= 0xFFFF && glyph != 0xFFFF;
}

fs::path own_fonts() {
  std::wstring program(32'768, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
  return fs::path(program).parent_path() / "fonts";
}

}  // namespace

void use_system_fonts() {
  set_font_source([](Face face, char32_t letter, const TryFont& take) {
    static constexpr std::array names{"Inter-Regular.otf", "Inter-SemiBold.otf", "JetBrainsMono-Regular.ttf",
                                      "fontawesome-webfont.ttf"};
    for (const char* name : {names[static_cast<std::size_t>(face)], names.front(), names.back()}) {
      if (take((own_fonts() / name).string(), 0)) return;
    }
    static const std::vector<InstalledFont> installed = installed_fonts();
    for (const InstalledFont& font : installed) {
      if (has_letter(font, letter) && take(font.file.string(), 0)) return;
    }
  });
}

}  // namespace shadowbox
