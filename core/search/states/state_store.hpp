#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/sim/world.hpp"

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

/// Numbers the states of a script, whose variables have no ranges that could be packed. Each figure and each
/// memory is kept once, and a state is a list of their numbers.
class StateStore {
 public:
  explicit StateStore(const World& world);

  std::optional<std::uint32_t> find(const State& state) const;
  std::uint32_t add(const State& state);
  /// Less what no script reads: the facing and the frames.
  void get(std::uint32_t number, State& state) const;

  std::size_t size() const { return states_.size(); }
  std::size_t memory() const { return states_.memory() + figures_.memory() + memories_.memory(); }
  /// Distinct arrangements of the bodies' positions.
  std::size_t count_positions() const;

 private:
  /// `number(table, bytes)` gives each part's. It is false if any has none.
  template <class Self, class Number>
  static bool make_key(Self& self, const State& state, std::string& key, Number&& number);
  BodyFigure figure(std::uint32_t number) const;

  const World* world_;
  /// With every body as the scene has it.
  State blank_;
  ByteTable states_;
  ByteTable figures_;
  ByteTable memories_;
};

/// Of all that a script can read.
std::uint64_t state_hash(const State& state);

}  // namespace shadowbox
