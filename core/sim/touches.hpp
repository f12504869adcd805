#pragma once

#include <vector>

#include "core/scene/bodies.hpp"

namespace shadowbox {

class TickContext;

/// The hazards, the pickups and the pit that the player touches in one tick.
class Touches {
 public:
  /// Forgets the last tick's, and tests where the player is.
  void begin(TickContext& context);
  /// Tests every pixel of a move on one axis that the player is about to make, or with none where it is.
  void test(TickContext& context, Vec2 by = {});
  /// Notes a phase for each that is not told yet.
  void tell(TickContext& context) {
    if (told_ < touches_.size()) tell_the_rest(context);
  }
  /// Tests once more, takes the pickups, and opens the doors that waited for them.
  void finish(TickContext& context);

 private:
  struct Touch {
    /// `no_body` is the pit.
    BodyIndex other = no_body;
    /// Where the player was.
    Vec2 at;
  };

  void tell_the_rest(TickContext& context);

  std::vector<Touch> touches_;
  std::size_t told_ = 0;
  /// By number: the pickups among them.
  std::vector<bool> touched_;
  std::vector<BodyIndex> opened_;
};

}  // namespace shadowbox
