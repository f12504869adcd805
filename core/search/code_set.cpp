#include "core/search/code_set.hpp"

namespace shadowbox {

CodeSet::CodeSet(std::size_t bytes, std::size_t capacity)
    : bytes_(bytes),
      first_mask_(bytes >= sizeof(Word) ? ~Word{0} : (Word{1} << 8 * bytes) - 1),
      capacity_(capacity),
      slots_(table_memory(memory() + sizeof(Word))) {}

void CodeSet::grow() {
  CodeSet larger(bytes_, capacity_ + capacity_ / 2);
  for_each([&](const Word* code) { larger.store(code, larger.find(code, hash_of(code, words()))); });
  larger.size_ = size_;
  *this = std::move(larger);
}

}  // namespace shadowbox
