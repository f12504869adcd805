#pragma once

// The game itself: the ground and the bodies, with no overlay.

#include "core/run/run.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

struct SceneryOptions {
  /// The editor leaves them out; the game does not.
  bool shows_hidden = false;
  /// If given, movers are drawn `progress` of the way from this snapshot to the one that is drawn.
  const Snapshot* previous = nullptr;
  double progress = 1;
  /// If given, only these bodies are drawn. They are in file order.
  const std::vector<BodyIndex>* in_view = nullptr;
};

void draw_ground(const Canvas& canvas, const Field& field, ImageStore& images);
void draw_bodies(const Canvas& canvas, const Snapshot& snapshot, ImageStore& images,
                 const SceneryOptions& options = {});
/// One body, wherever it is put, for ghosts and previews.
void draw_ghost(const Canvas& canvas, const Body& body, Vec2 position, Facing facing, ImageStore& images,
                bool side_view = false);

/// Where a body is drawn, which between ticks is not a whole pixel.
Point drawn_position(const Snapshot& snapshot, BodyIndex body, const SceneryOptions& options);

/// Since the run began.
inline double seconds_at(const Snapshot& snapshot) {
  return static_cast<double>(snapshot.tick) / snapshot.world->rules().tick_rate;
}

}  // namespace shadowbox
