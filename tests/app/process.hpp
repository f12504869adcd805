#pragma once

#include <sys/types.h>

#include "tests/support/temp_folder.hpp"

namespace shadowbox {

using Command = std::vector<std::string>;

struct Finished {
  /// 128 and the signal's number if one ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// A program that runs beside the test, with no shell in between. It is stopped when this goes.
class Process {
 public:
  /// `environment` is NAME=VALUE, or a bare NAME to remove one.
  Process(const Command& command, const std::vector<std::string>& environment,
          const std::filesystem::path& folder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  std::string output_so_far() const { return streams_.read("out"); }
  std::string errors_so_far() const { return streams_.read("err"); }
  void signal(int number) const;
  Finished wait();

 private:
  TempFolder streams_;
  pid_t id_ = 0;
};

/// Waits for something that another process does. Gives up only when it is clear that it never will.
bool eventually(const std::function<bool()>& holds);

}  // namespace shadowbox
