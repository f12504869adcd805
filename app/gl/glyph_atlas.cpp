#include "app/gl/glyph_atlas.hpp"

namespace shadowbox {

void GlyphAtlas::clear() {
  constexpr std::int32_t white_side = 4;
  const std::vector<Color> white(std::size_t{white_side} * white_side, {255, 255, 255});
  texture_.write(box_at({}, {white_side, white_side}), white.data());
  glyphs_.clear();
  pen_ = {white_side, 0};
  row_height_ = white_side;
}

const GlyphAtlas::Glyph* GlyphAtlas::find(char32_t letter, double size, Face face, double shift) {
  const std::tuple key{letter, size, face, shift};
  if (const auto known = glyphs_.find(key); known != glyphs_.end()) return &known->second;
  const GlyphBitmap bitmap = rasterise(letter, size, face, shift);
  const Vec2 padded = bitmap.size + Vec2{2, 2};  // A clear border, so that stretching takes in no neighbour.
  if (pen_.x + padded.x > side) pen_ = {0, pen_.y + std::exchange(row_height_, 0)};
  if (pen_.x + padded.x > side || pen_.y + padded.y > side) return nullptr;

  const auto width = static_cast<std::size_t>(bitmap.size.x);
  std::vector<Color> pixels((width + 2) * static_cast<std::size_t>(padded.y), {255, 255, 255, 0});
  for (std::size_t i = 0; i < bitmap.coverage.size(); ++i)
    pixels[(i / width + 1) * (width + 2) + i % width + 1].a = bitmap.coverage[i];
  const Box texels = box_at(pen_, padded);
  texture_.write(texels, pixels.data());
  pen_.x += padded.x;
  row_height_ = std::max(row_height_, padded.y);
  return &(glyphs_[key] = {bitmap.offset - Vec2{1, 1}, texels});
}

}  // namespace shadowbox
