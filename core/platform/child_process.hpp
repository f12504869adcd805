#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <shadowbox/result.hpp>
#include <string>
#include <vector>

namespace shadowbox {

/// Another program, and all that it starts. They are ended when this goes, and when we crash.
class ChildProcess {
 public:
  /// Runs the words with no shell, in a folder or else in ours. The variables are `NAME=VALUE`, on top of
  /// ours. It reads nothing, and both its outputs go to our standard error. The error is only the cause.
  static Result<std::unique_ptr<ChildProcess>> start(const std::vector<std::string>& words,
                                                     const std::filesystem::path& folder,
                                                     const std::vector<std::string>& variables);
  virtual ~ChildProcess() = default;

  /// Once it has ended, how: "exited with status 1". It never waits.
  virtual std::optional<std::string> ending() = 0;
};

}  // namespace shadowbox
