#pragma once

#include <deque>
#include <queue>
#include <random>
#include <unordered_map>

#include "core/run/held_keys.hpp"
#include "core/search/hunt/hunt.hpp"

namespace shadowbox {

/// What a hunt has seen. A place is a square of the field, and has a cell for each kind of state in which the
/// player has been there. A cell keeps the quickest known way to it, so memory follows the cells and not the
/// ticks.
class Archive {
 public:
  /// Where a game is after a tick.
  struct Sighting {
    std::uint64_t cell = 0;
    /// The player's.
    Rect bounds;
    std::size_t pickups = 0;
    std::size_t depth = 0;
  };
  struct Cell {
    std::string state;
    HeldKeys keys;
    Vec2 position;
    std::size_t depth = 0;
    std::size_t pickups = 0;
    std::uint32_t place = 0;
    std::int64_t tries = 0;
  };

  Archive(double side, std::size_t most_bytes) : side_(side), most_bytes_(most_bytes) {}

  /// The side of a cell. It is halved, up to twice, when every cell is well tried.
  double grain() const { return side_ / (1 << halvings_); }
  std::size_t size() const { return cells_.size(); }

  /// Keeps the game's state if its cell is new, or was never reached so soon. Returns its place.
  std::uint32_t note(const Sighting& sighting, std::optional<std::uint32_t> from, const Simulation& game,
                     const HeldKeys& keys);
  void note_ending(std::uint32_t place) { places_[place].ends = true; }
  /// The ways to choose a cell to set out from: the least tried one, one in the least tried place, one that
  /// favours pickups, and one that has cost the fewest ticks. Each should get as many ticks as the others, or
  /// cells at the end of long wanderings would take them all.
  enum class Way : std::uint8_t { tries, place, pickups, cost };
  /// The cell is counted as tried.
  const Cell& choose(Way way);
  void describe(HuntReport& report) const;

 private:
  struct Place {
    Rect area;
    std::vector<std::uint32_t> cells;
    /// Those from which the player has come straight to it.
    std::vector<std::uint32_t> sources;
    std::int64_t tries = 0;
    bool ends = false;
  };
  /// The lowest rank first, and then the newest.
  using Queue = std::priority_queue<std::pair<std::int64_t, std::uint32_t>>;

  std::uint32_t take_from(Queue& queue, std::int64_t per_pickup);
  std::vector<bool> places_that_lead_on() const;

  double side_;
  int halvings_ = 0;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::deque<Cell> cells_;
  std::unordered_map<std::uint64_t, std::uint32_t> cell_numbers_;
  std::deque<Place> places_;
  std::unordered_map<std::uint64_t, std::uint32_t> place_numbers_;
  Queue by_tries_;
  Queue by_place_;
  Queue by_pickups_;
  std::mt19937_64 random_{1};
};

/// A hash of the square of this side that a point is in.
std::uint64_t square_of(Point point, double side);

}  // namespace shadowbox
