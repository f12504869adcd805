#pragma once

#include <cstddef>

namespace shadowbox {

/// The most that one search or one recording may be given, in bytes. A browser's tab has 2 GB of addresses
/// for everything.
inline constexpr std::size_t most_memory_for_a_job =
    static_cast<std::size_t>(sizeof(void*) < 8 ? 1'000'000'000ULL : 1'000'000'000'000ULL);

}  // namespace shadowbox
