#include "core/platform/pages.hpp"
#include <sys/mman.h>

namespace shadowbox {

void* take_pages(std::size_t length) {
  void* memory = ::mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  // Without large pages, most of the time of an insertion into a table goes on finding the page.
  ::madvise(memory, length, MADV_HUGEPAGE);
#endif
  return memory;
}

void release_pages(void* memory, std::size_t length) { ::munmap(memory, length); }

}  // namespace shadowbox
