#include "app/platform/signals.hpp"

#include <windows.h>
#include <atomic>

namespace shadowbox {

namespace {

std::atomic<bool> told_to_stop = false;

BOOL WINAPI note_stop(DWORD event) {
  told_to_stop = true;
  // The program ends when this returns from a console that is closing, so it is given time to keep its work.
  if (event == CTRL_CLOSE_EVENT) Sleep(3000);
  return TRUE;
}

}  // namespace

StopRequests::StopRequests(bool /*from_system*/) { SetConsoleCtrlHandler(note_stop, TRUE); }
StopRequests::~StopRequests() { SetConsoleCtrlHandler(note_stop, FALSE); }
bool StopRequests::any() { return told_to_stop; }

// A closed pipe only ever fails a write here.
ClosedPipeShield::ClosedPipeShield() : earlier_(nullptr) {}
ClosedPipeShield::~ClosedPipeShield() = default;

bool errors_go_to_a_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

}  // namespace shadowbox
