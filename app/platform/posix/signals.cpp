#include "app/platform/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace shadowbox {
namespace {

std::atomic<bool> told_to_stop = false;

}  // namespace

StopRequests::StopRequests(bool from_system) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (from_system || signal == SIGINT) std::signal(signal, [](int) { told_to_stop = true; });
  }
}

StopRequests::~StopRequests() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_DFL);
}

bool StopRequests::any() { return told_to_stop; }

ClosedPipeShield::ClosedPipeShield() : earlier_(std::signal(SIGPIPE, SIG_IGN)) {}
ClosedPipeShield::~ClosedPipeShield() { std::signal(SIGPIPE, earlier_); }

bool errors_go_to_a_terminal() { return ::isatty(STDERR_FILENO) != 0; }

}  // namespace shadowbox
