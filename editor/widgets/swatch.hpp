#pragma once

#include "core/geometry/rect.hpp"
#include "editor/widgets/host.hpp"

namespace shadowbox {

/// Draws a part of an image in a panel. The image may be null.
void draw_swatch(const Host& host, const std::shared_ptr<const Image>& image, const Box& source,
                 const Rect& area);

}  // namespace shadowbox
