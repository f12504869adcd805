#include "core/platform/table_memory.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace shadowbox {
namespace {

/// A table this long comes straight from the system. That gives its memory back as soon as it is outgrown,
/// and allows large pages, without which most of an insertion's time goes on finding the page.
constexpr std::size_t long_table = std::size_t{64} << 10U;

}  // namespace

TableMemory table_memory(std::size_t length) {
  void* memory = length < long_table
                     ? std::calloc(length, 1)
                     : ::mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (length >= long_table) ::madvise(memory, length, MADV_HUGEPAGE);
#endif
  return {static_cast<unsigned char*>(memory), {length}};
}

void ReleaseTable::operator()(unsigned char* memory) const {
  if (length < long_table) return std::free(memory);
  ::munmap(memory, length);
}

}  // namespace shadowbox
