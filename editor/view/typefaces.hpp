#pragma once

// Fonts, read once.

#include "core/geometry/point.hpp"

#include <functional>
#include <string_view>

namespace shadowbox {

enum class Face : std::uint8_t { regular, bold, mono, icons };

struct FontFile {
  std::string bytes;
  /// Which font of a collection.
  int index = 0;
  /// The height from descent to ascent, in ems.
  double height = 1;
};

/// Takes a file and which font of its collection, and says whether that will do.
using TryFont = std::function<bool(const std::string& path, int index)>;
/// Offers the fonts that have a letter, the most like the face first, until one will do.
using FontSource = std::function<void(Face, char32_t, const TryFont&)>;

void set_font_source(FontSource source);

/// Null when the system has nothing like it.
const FontFile* font_file(Face face);
/// The face's own file if it has this letter, and otherwise another that does. Null when none does.
const FontFile* font_file_with(Face face, char32_t letter);

// Sizes are the em's, in pixels.

inline constexpr double line_spacing = 1.2;

struct PlacedLetter {
  char32_t letter = 0;
  /// The start of its baseline, from the text's top left.
  Point pen;
};

struct TextLayout {
  std::vector<PlacedLetter> letters;
  Point size;
};

TextLayout lay_out(std::string_view text, double size, Face face = Face::regular);

struct GlyphBitmap {
  /// From the pen to the bitmap's top left.
  Vec2 offset;
  Vec2 size;
  std::vector<std::uint8_t> coverage;
};

/// `shift` moves it right by part of a pixel.
GlyphBitmap rasterise(char32_t letter, double size, Face face, double shift);

}  // namespace shadowbox
