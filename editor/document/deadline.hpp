#pragma once

#include <chrono>

namespace shadowbox {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// How long a frame may spend on each kind of long work.
inline constexpr double slice_seconds = 0.006;

/// Ends a slice of long work, so that the window never freezes.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}
  bool passed() const { return watch_.seconds() > seconds_; }

 private:
  double seconds_;
  Stopwatch watch_;
};

}  // namespace shadowbox
