#pragma once

#include <map>

#include "app/gl/texture.hpp"
#include "editor/view/typefaces.hpp"

namespace shadowbox {

/// Letters, drawn into one texture as they are first needed. Its top left is white, for plain fills.
class GlyphAtlas {
 public:
  static constexpr std::int32_t side = 1024;
  /// Larger text is drawn at this size and stretched.
  static constexpr double largest = 256;

  struct Glyph {
    Vec2 offset;
    Box texels;
  };

  GlyphAtlas() { clear(); }

  GLuint texture() const { return texture_.name(); }
  /// Null when the atlas is full: draw what is pending, clear it, and ask again.
  const Glyph* find(char32_t letter, double size, Face face, double shift);
  void clear();

 private:
  Texture texture_{{side, side}, nullptr, false};
  std::map<std::tuple<char32_t, double, Face, double>, Glyph> glyphs_;
  Vec2 pen_;
  std::int32_t row_height_ = 0;
};

}  // namespace shadowbox
