#include "editor/view/typefaces.hpp"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <map>
#include <memory>

#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {
namespace {

struct Font {
  FontFile file;
  stbtt_fontinfo info{};

  float scale(double size) const { return stbtt_ScaleForMappingEmToPixels(&info, static_cast<float>(size)); }
  bool has(char32_t letter) const { return stbtt_FindGlyphIndex(&info, static_cast<int>(letter)) != 0; }
};

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

class Library {
 public:
  const Font* primary(Face face) { return with(face, face == Face::icons ? U'\uf04b' : U'a'); }

  /// The first font, in the system's order of likeness to the face, that has the letter and can be read.
  const Font* with(Face face, char32_t letter) {
    const auto [known, fresh] = by_letter_.try_emplace({face, letter}, nullptr);
    const FcFontSet* candidates = fresh ? candidates_for(face) : nullptr;
    for (int i = 0; candidates != nullptr && i < candidates->nfont && known->second == nullptr; ++i) {
      FcCharSet* letters = nullptr;
      if (FcPatternGetCharSet(candidates->fonts[i], FC_CHARSET, 0, &letters) != FcResultMatch) continue;
      const Font* font = FcCharSetHasChar(letters, letter) == FcTrue ? load(candidates->fonts[i]) : nullptr;
      if (font != nullptr && font->has(letter)) known->second = font;
    }
    return known->second;
  }

  /// Never null if the system has any font: a missing letter is drawn as the face's own box.
  const Font* for_drawing(Face face, char32_t letter) {
    const Font* font = with(face, letter);
    return font != nullptr ? font : primary(face);
  }

 private:
  using FontSet = std::unique_ptr<FcFontSet, void (*)(FcFontSet*)>;

  const FcFontSet* candidates_for(Face face) {
    static constexpr std::array wishes{"Inter,sans-serif:weight=80", "Inter,sans-serif:weight=180",
                                       "JetBrains Mono,monospace:weight=80", "FontAwesome"};
    if (const auto known = candidates_.find(face); known != candidates_.end()) return known->second.get();
    FcPattern* pattern = FcNameParse(fc_text(wishes[static_cast<std::size_t>(face)]));
    FcConfigSubstitute(config_.get(), pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result{};
    FontSet sorted(FcFontSort(config_.get(), pattern, FcFalse, nullptr, &result), FcFontSetDestroy);
    FcPatternDestroy(pattern);
    return candidates_.emplace(face, std::move(sorted)).first->second.get();
  }

  const Font* load(const FcPattern* pattern) {
    FcChar8* path = nullptr;
    int index = 0;
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return nullptr;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    index %= 0x10000;  // The upper bits name a variable font's instance.
    const auto [known, fresh] = by_file_.try_emplace({reinterpret_cast<const char*>(path), index});
    if (fresh) known->second = read(known->first.first, index);
    return known->second.get();
  }

  static std::unique_ptr<Font> read(const std::string& path, int index) {
    auto bytes = read_file(path);
    if (!bytes || bytes->size() < 16) return nullptr;
    auto font = std::make_unique<Font>(Font{{*std::move(bytes), index}});
    const auto* data = reinterpret_cast<const unsigned char*>(font->file.bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(data, index);
    if (offset < 0 || stbtt_InitFont(&font->info, data, offset) == 0) return nullptr;
    font->file.height = font->scale(1) / stbtt_ScaleForPixelHeight(&font->info, 1);
    return font;
  }

  std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{FcInitLoadConfigAndFonts(), FcConfigDestroy};
  std::map<Face, FontSet> candidates_;
  std::map<std::pair<std::string, int>, std::unique_ptr<Font>> by_file_;
  std::map<std::pair<Face, char32_t>, const Font*> by_letter_;
};

Library& library() {
  static Library fonts;
  return fonts;
}

const FontFile* file_of(const Font* font) { return font != nullptr ? &font->file : nullptr; }

}  // namespace

const FontFile* font_file(Face face) { return file_of(library().primary(face)); }

const FontFile* font_file_with(Face face, char32_t letter) { return file_of(library().with(face, letter)); }

TextLayout lay_out(std::string_view text, double size, Face face) {
  TextLayout layout{{}, {0, size * line_spacing}};
  Point pen{0, size * 0.96};
  while (!text.empty()) {
    const char32_t letter = take_letter(text).value_or(replacement_letter);
    if (letter == '\n') {
      pen = {0, pen.y + size * line_spacing};
      layout.size.y += size * line_spacing;
    } else if (const Font* font = letter < ' ' ? nullptr : library().for_drawing(face, letter)) {
      int advance = 0;
      stbtt_GetCodepointHMetrics(&font->info, static_cast<int>(letter), &advance, nullptr);
      layout.letters.push_back({letter, pen});
      pen.x += advance * static_cast<double>(font->scale(size));
      layout.size.x = std::max(layout.size.x, pen.x);
    }
  }
  return layout;
}

GlyphBitmap rasterise(char32_t letter, double size, Face face, double shift) {
  const Font* font = library().for_drawing(face, letter);
  if (font == nullptr) return {};
  const float scale = font->scale(size);
  const auto fraction = static_cast<float>(shift);
  const auto code = static_cast<int>(letter);
  Box box;
  stbtt_GetCodepointBitmapBoxSubpixel(&font->info, code, scale, scale, fraction, 0, &box.min.x, &box.min.y,
                                      &box.max.x, &box.max.y);
  GlyphBitmap glyph{box.min, box.size()};
  glyph.coverage.resize(static_cast<std::size_t>(glyph.size.x) * static_cast<std::size_t>(glyph.size.y));
  stbtt_MakeCodepointBitmapSubpixel(&font->info, glyph.coverage.data(), glyph.size.x, glyph.size.y,
                                    glyph.size.x, scale, scale, fraction, 0, code);
  return glyph;
}

}  // namespace shadowbox
