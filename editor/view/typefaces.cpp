#include "editor/view/typefaces.hpp"

#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <map>
#include <memory>

namespace shadowbox {
namespace {

struct Font {
  FontFile file;
  stbtt_fontinfo info{};

  float scale(double size) const { return stbtt_ScaleForMappingEmToPixels(&info, static_cast<float>(size)); }
  bool has(char32_t letter) const { return stbtt_FindGlyphIndex(&info, static_cast<int>(letter)) != 0; }
};

class Library {
 public:
  const Font* primary(Face face) { return with(face, face == Face::icons ? U'\uf04b' : U'a'); }

  /// The first font, in the system's order of likeness to the face, that has the letter and can be read.
  const Font* with(Face face, char32_t letter) {
    const auto [known, fresh] = by_letter_.try_emplace({face, letter}, nullptr);
    const Font*& found = known->second;
    if (!fresh || !source) return found;
    source(face, letter, [&](const std::string& path, int index) {
      const Font* font = load(path, index);
      if (font != nullptr && font->has(letter)) found = font;
      return found != nullptr;
    });
    return found;
  }

  /// Never null if the system has any font: a missing letter is drawn as the face's own box.
  const Font* for_drawing(Face face, char32_t letter) {
    const Font* font = with(face, letter);
    return font != nullptr ? font : primary(face);
  }

  FontSource source;

 private:
  const Font* load(const std::string& path, int index) {
    const auto [known, fresh] = by_file_.try_emplace({path, index});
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

  std::map<std::pair<std::string, int>, std::unique_ptr<Font>> by_file_;
  std::map<std::pair<Face, char32_t>, const Font*> by_letter_;
};

Library& library() {
  static Library fonts;
  return fonts;
}

const FontFile* file_of(const Font* font) { return font != nullptr ? &font->file : nullptr; }

}  // namespace

void set_font_source(FontSource source) { library().source = std::move(source); }

const FontFile* font_file(Face face) { return file_of(library().primary(face)); }

const FontFile* font_file_with(Face face, char32_t letter) { return file_of(library().with(face, letter)); }

TextLayout lay_out(std::string_view text, double size, Face face) {
  TextLayout layout{{}, {0, size * line_spacing}};
  Point pen{0, size * 0.96};
  for (const char32_t letter : letters_of(text)) {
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
