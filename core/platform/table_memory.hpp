#pragma once

#include <cstddef>
#include <memory>

namespace shadowbox {

struct ReleaseTable {
  std::size_t length = 0;
  void operator()(unsigned char* memory) const;
};

using TableMemory = std::unique_ptr<unsigned char, ReleaseTable>;

/// Zeroed bytes for a table that is read at random. Throws `std::bad_alloc`.
TableMemory table_memory(std::size_t length);

}  // namespace shadowbox
