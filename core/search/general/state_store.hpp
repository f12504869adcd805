#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

/// Numbers strings of bytes from 0, in the order in which they first come. Threads may look at the same time.
class ByteTable {
 public:
  std::optional<std::uint32_t> find(std::string_view bytes) const;
  /// Returns its number, new or old.
  std::uint32_t add(std::string_view bytes);
  std::string_view operator[](std::uint32_t number) const {
    return std::string_view(bytes_).substr(ends_[number], ends_[number + 1] - ends_[number]);
  }
  std::size_t size() const { return ends_.size() - 1; }
  /// With room to grow.
  std::size_t memory() const {
    return (bytes_.size() + ends_.size() * sizeof(ends_[0])) * 5 / 2 +
           slots_.size() * sizeof(slots_[0]) * 3 / 2;
  }

 private:
  struct Slot {
    /// A number and 1, or 0.
    std::uint32_t number = 0;
    std::uint32_t hash = 0;
  };

  /// The slot that has them, or the empty one that would.
  std::size_t slot_of(std::string_view bytes, std::uint32_t hash) const;

  std::string bytes_;
  std::vector<std::size_t> ends_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

/// Numbers the keys of states, as `Simulation::save_key` makes them. Each part is kept once, and a state is a
/// list of their numbers.
class StateStore {
 public:
  std::optional<std::uint32_t> find(std::string_view key) const;
  std::uint32_t add(std::string_view key);
  void get(std::uint32_t number, std::string& key) const;

  std::size_t size() const { return states_.size(); }
  std::size_t memory() const { return states_.memory() + parts_.memory(); }

 private:
  ByteTable states_;
  ByteTable parts_;
};

}  // namespace shadowbox
