#pragma once

namespace shadowbox {

/// While it lives, Ctrl-C is noted and does not end the program.
class StopRequests {
 public:
  /// With `from_system`, so are a hang-up and a request to terminate.
  explicit StopRequests(bool from_system);
  StopRequests(const StopRequests&) = delete;
  StopRequests& operator=(const StopRequests&) = delete;
  ~StopRequests();

  static bool any();
};

/// While it lives, writing to a pipe that nobody reads fails, and does not end the program.
class ClosedPipeShield {
 public:
  ClosedPipeShield();
  ClosedPipeShield(const ClosedPipeShield&) = delete;
  ClosedPipeShield& operator=(const ClosedPipeShield&) = delete;
  ~ClosedPipeShield();

 private:
  void (*earlier_)(int);
};

bool errors_go_to_a_terminal();

}  // namespace shadowbox
