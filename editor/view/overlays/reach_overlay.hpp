#pragma once

#include "editor/checking/background_search.hpp"
#include "editor/view/canvas.hpp"

#include <memory>

namespace shadowbox {

/// For the body whose reach is on show: dims what it never gets to, and hatches where it is stuck.
class ReachOverlay {
 public:
  void draw(Canvas& canvas, const BackgroundSearch& searches);
  /// Rings the pickups and goals that the check did not reach, boldly if they are out of reach, and marks the
  /// traps and what the player falls short of.
  static void mark_findings(Canvas& canvas, const BackgroundSearch& searches);

 private:
  /// Which check and which of its bodies.
  std::pair<unsigned, std::size_t> pictured_;
  std::shared_ptr<const Image> image_;
};

}  // namespace shadowbox
