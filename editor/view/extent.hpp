#pragma once

#include "editor/document/sprites.hpp"
#include "editor/view/typefaces.hpp"

namespace shadowbox {

/// What a body takes up for the pointer: its bounding box, or a label's text.
inline Box extent_of(const Body& body, Vec2 position) {
  if (body.kind != Kind::label) return shifted(body.shape.bounds(), position);
  return box_at(position, to_pixel(lay_out(words_of(body), body.font_size).size + Point{0.5, 0.5}));
}

}  // namespace shadowbox
