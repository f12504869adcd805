#pragma once

#include <cstdlib>
#include <filesystem>

#include <random>
#include "core/platform/files.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {

/// A new empty folder that is removed afterwards.
class TempFolder {
 public:
  TempFolder() {
    std::random_device random;
    do
      path_ =
          real_path(std::filesystem::temp_directory_path()) / ("shadowbox-test-" + std::to_string(random()));
    while (!std::filesystem::create_directory(path_));
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const {
    return (path_ / name).make_preferred();
  }

  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    must(write_file(path_ / name, bytes));
    return *this / name;
  }
  std::string read(const std::filesystem::path& name) const { return must(read_file(path_ / name)); }

 private:
  std::filesystem::path path_;
};

}  // namespace shadowbox
