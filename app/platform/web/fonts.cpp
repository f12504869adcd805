#include "app/platform/fonts.hpp"

#include <array>

#include "editor/view/typefaces.hpp"

namespace shadowbox {

/// A page cannot read the system's fonts, so it has only those that are linked into the program.
void use_system_fonts() {
  set_font_source([](Face face, char32_t /*letter*/, const TryFont& take) {
    static constexpr std::array files{"/fonts/Inter-Regular.otf", "/fonts/Inter-SemiBold.otf",
                                      "/fonts/JetBrainsMono-Regular.ttf", "/fonts/fontawesome-webfont.ttf"};
    for (const char* file : {files[static_cast<std::size_t>(face)], files.front(), files.back()}) {
      if (take(file, 0)) return;
    }
  });
}

}  // namespace shadowbox
