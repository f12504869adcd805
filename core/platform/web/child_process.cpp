#include "core/platform/child_process.hpp"

namespace shadowbox {

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& /*words*/,
                                                          const std::filesystem::path& /*folder*/,
                                                          const std::vector<std::string>& /*variables*/) {
  return Error{"a page in a browser cannot start another program"};
}

}  // namespace shadowbox
