#pragma once

#include <chrono>

namespace shadowbox {

/// Ends a slice of long work, so that the window never freezes.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  bool passed() const { return std::chrono::duration<double>(Clock::now() - start_).count() > seconds_; }

 private:
  using Clock = std::chrono::steady_clock;

  double seconds_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace shadowbox
