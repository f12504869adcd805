#pragma once

#include <variant>

#include "editor/view/tiles/tile_art.hpp"

namespace shadowbox {

struct SingleTile {
  const Layer* layer = nullptr;
  Stamp stamp;
};

/// A tile to draw on its own, or coats to draw as one set of blocks.
using LayerStep = std::variant<SingleTile, CoatRange>;

/// How to draw a part of the field, from back to front. What that costs is bounded by the part's size on the
/// screen, however many layers and tiles there are.
std::vector<LayerStep> plan_layers(TileArt& art, CoatRange coats, const Box& seen, double zoom);

}  // namespace shadowbox
