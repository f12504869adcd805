#include "core/platform/pages.hpp"
#include <windows.h>

namespace shadowbox {

void* take_pages(std::size_t length) {
  return VirtualAlloc(nullptr, length, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void release_pages(void* memory, std::size_t /*length*/) { VirtualFree(memory, 0, MEM_RELEASE); }

}  // namespace shadowbox
