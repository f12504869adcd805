#pragma once

#include <malloc.h>

namespace shadowbox {

inline double heap_megabytes() {
  return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
}

}  // namespace shadowbox
