#pragma once

#include <cstddef>

namespace shadowbox {

/// Zeroed memory, straight from the system. Null if it has none.
void* take_pages(std::size_t length);
void release_pages(void* memory, std::size_t length);

}  // namespace shadowbox
