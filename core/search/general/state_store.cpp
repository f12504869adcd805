#include "core/search/general/state_store.hpp"

#include <utility>

#include "core/run/simulation.hpp"

namespace shadowbox {
namespace {

// Seven bits to a byte.
void put_small(std::string& key, std::uint64_t number) {
  for (; number >= 128; number >>= 7U) key += static_cast<char>(number | 128U);
  key += static_cast<char>(number);
}

std::uint64_t take_small(std::string_view& key) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(std::exchange(key, key.substr(1))[0]);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return number;
  }
}

std::uint32_t short_hash(std::string_view bytes) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(bytes));
}

}  // namespace

std::size_t ByteTable::slot_of(std::string_view bytes, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot].number != 0 && (slots_[slot].hash != hash || (*this)[slots_[slot].number - 1] != bytes))
    slot = (slot + 1) & mask;
  return slot;
}

std::optional<std::uint32_t> ByteTable::find(std::string_view bytes) const {
  const std::uint32_t found = slots_[slot_of(bytes, short_hash(bytes))].number;
  return found == 0 ? std::nullopt : std::optional{found - 1};
}

std::uint32_t ByteTable::add(std::string_view bytes) {
  if (2 * size() > slots_.size()) {
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      std::size_t slot = old.hash & (slots_.size() - 1);
      while (old.number != 0 && slots_[slot].number != 0) slot = (slot + 1) & (slots_.size() - 1);
      if (old.number != 0) slots_[slot] = old;
    }
  }
  const std::uint32_t hash = short_hash(bytes);
  Slot& slot = slots_[slot_of(bytes, hash)];
  if (slot.number == 0) {
    bytes_ += bytes;
    ends_.push_back(bytes_.size());
    slot = {static_cast<std::uint32_t>(size()), hash};
  }
  return slot.number - 1;
}

std::optional<std::uint32_t> StateStore::find(std::string_view key) const {
  std::string numbers;
  while (!key.empty()) {
    const std::optional<std::uint32_t> part = parts_.find(take_part(key));
    if (!part) return std::nullopt;
    put_small(numbers, *part);
  }
  return states_.find(numbers);
}

std::uint32_t StateStore::add(std::string_view key) {
  std::string numbers;
  while (!key.empty()) put_small(numbers, parts_.add(take_part(key)));
  return states_.add(numbers);
}

void StateStore::get(std::uint32_t number, std::string& key) const {
  key.clear();
  for (std::string_view numbers = states_[number]; !numbers.empty();)
    put_part(key, parts_[static_cast<std::uint32_t>(take_small(numbers))]);
}

}  // namespace shadowbox
