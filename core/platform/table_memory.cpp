#include "core/platform/table_memory.hpp"

#include <cstdlib>
#include <new>
#include "core/platform/pages.hpp"

namespace shadowbox {

namespace {

/// A table this long comes straight from the system, which gives its memory back as soon as it is outgrown.
constexpr std::size_t long_table = std::size_t{64} << 10U;

}  // namespace

TableMemory table_memory(std::size_t length) {
  void* memory = length < long_table ? std::calloc(length, 1) : take_pages(length);
  if (memory == nullptr) throw std::bad_alloc();
  return {static_cast<unsigned char*>(memory), {length}};
}

void ReleaseTable::operator()(unsigned char* memory) const {
  length < long_table ? std::free(memory) : release_pages(memory, length);
}

}  // namespace shadowbox
