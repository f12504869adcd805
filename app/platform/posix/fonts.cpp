#include "app/platform/fonts.hpp"

#include "editor/view/typefaces.hpp"

#include <fontconfig/fontconfig.h>

#include <array>
#include <map>
#include <memory>

namespace shadowbox {
namespace {

class SystemFonts {
 public:
  void offer(Face face, char32_t letter, const TryFont& take) {
    const FcFontSet* fonts = sorted_for(face);
    for (int i = 0; fonts != nullptr && i < fonts->nfont; ++i) {
      FcCharSet* letters = nullptr;
      FcChar8* path = nullptr;
      int index = 0;
      if (FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &letters) != FcResultMatch ||
          FcCharSetHasChar(letters, letter) != FcTrue ||
          FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) != FcResultMatch)
        continue;
      FcPatternGetInteger(fonts->fonts[i], FC_INDEX, 0, &index);
      // The upper bits name a variable font's instance.
      if (take(reinterpret_cast<const char*>(path), index % 0x10000)) return;
    }
  }

 private:
  using FontSet = std::unique_ptr<FcFontSet, void (*)(FcFontSet*)>;

  const FcFontSet* sorted_for(Face face) {
    static constexpr std::array wishes{"Inter,sans-serif:weight=80", "Inter,sans-serif:weight=180",
                                       "JetBrains Mono,monospace:weight=80", "FontAwesome"};
    if (const auto known = sorted_.find(face); known != sorted_.end()) return known->second.get();
    FcPattern* pattern =
        FcNameParse(reinterpret_cast<const FcChar8*>(wishes[static_cast<std::size_t>(face)]));
    FcConfigSubstitute(config_.get(), pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result{};
    FontSet sorted(FcFontSort(config_.get(), pattern, FcFalse, nullptr, &result), FcFontSetDestroy);
    FcPatternDestroy(pattern);
    return sorted_.emplace(face, std::move(sorted)).first->second.get();
  }

  std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{FcInitLoadConfigAndFonts(), FcConfigDestroy};
  std::map<Face, FontSet> sorted_;
};

}  // namespace

void use_system_fonts() {
  set_font_source([](Face face, char32_t letter, const TryFont& take) {
    static SystemFonts fonts;
    fonts.offer(face, letter, take);
  });
}

}  // namespace shadowbox
