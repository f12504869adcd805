#pragma once

#include <algorithm>

namespace shadowbox {

/// Where recent frames' time went, in seconds.
struct FrameTimes {
  double run = 0;
  double panels = 0;
  double picture = 0;
  double drawing = 0;

  /// Smoothed, so that it can be read.
  static void note(double& time, double seconds) { time += (seconds - time) * 0.2; }
};

/// When the next frame is due if no event comes.
struct Alarm {
  /// Asks for a frame within this time, for something that moves by itself.
  void wake_in(double wanted) { seconds = std::min(seconds, wanted); }

  double seconds = 0;
};

}  // namespace shadowbox
