#pragma once

#include <shadowbox/result.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace shadowbox {

/// Gives any bytes to one parser, and returns its verdict. What it accepts must also save, open again and
/// play; if not, this throws.
struct FuzzTarget {
  std::string_view name;
  Result<void> (*take)(std::string bytes);

  /// Files that it accepts, for the fuzzer to start from.
  std::filesystem::path seeds() const;
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace shadowbox
