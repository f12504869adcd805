#include "core/search/code_set.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace shadowbox {
namespace {

/// A table this long comes straight from the system. That gives its memory back as soon as it is outgrown,
/// and allows large pages, without which most of an insertion's time goes on finding the page.
constexpr std::size_t long_table = std::size_t{64} << 10U;

unsigned char* zeroed(std::size_t length) {
  void* memory = length < long_table
                     ? std::calloc(length, 1)
                     : ::mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (length >= long_table) ::madvise(memory, length, MADV_HUGEPAGE);
#endif
  return static_cast<unsigned char*>(memory);
}

}  // namespace

void CodeSet::Release::operator()(unsigned char* memory) const {
  if (length < long_table) return std::free(memory);
  ::munmap(memory, length);
}

CodeSet::CodeSet(std::size_t bytes, std::size_t capacity)
    : bytes_(bytes),
      first_mask_(bytes >= sizeof(Word) ? ~Word{0} : (Word{1} << 8 * bytes) - 1),
      capacity_(capacity),
      slots_(zeroed(memory() + sizeof(Word)), {memory() + sizeof(Word)}) {}

void CodeSet::grow() {
  CodeSet larger(bytes_, capacity_ + capacity_ / 2);
  for_each([&](const Word* code) { larger.store(code, larger.find(code, hash_of(code, words()))); });
  larger.size_ = size_;
  *this = std::move(larger);
}

}  // namespace shadowbox
