#pragma once

#include <queue>

#include "core/run/simulation.hpp"
#include "core/search/exact/code_numbers.hpp"
#include "core/search/findings.hpp"
#include "core/search/guided/arrangements.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

/// Keeps one real state for each cell of place and speed, and holds each key set from it until the cell
/// changes. Every way through it can be played. What it does not find may still be there.
class CoarseMap {
 public:
  struct Grain {
    /// In pixels.
    std::int32_t cell = 1;
    /// Whether the places of pushables tell cells apart.
    bool follows_pushables = false;
  };

  /// It sets out from the game's present state.
  CoarseMap(Simulation& game, Grain grain);

  /// Goes on until it has played this many ticks in all, or `is_enough()`, or no cell is left.
  void explore(std::size_t ticks, const Budget& budget, ReachRecorder* reach,
               const std::function<bool()>& is_enough);

  bool is_exhausted() const { return open_.empty(); }
  std::size_t ticks() const { return ticks_; }
  std::size_t memory() const;

  /// The first that it found.
  const std::optional<std::vector<Keys>>& win() const { return win_; }
  bool has_an_ending() const { return has_an_ending_; }
  /// By number.
  const std::vector<bool>& takes() const { return takes_; }
  /// For a map from the start: adds the pickups that it takes, with their keys.
  void add_takings(Findings& findings) const;

  struct Spot {
    Vec2 position;
    /// From the start of the map.
    std::uint32_t ticks = 0;
    /// It is reached by holding these keys from another.
    std::uint32_t parent = 0;
    KeySet keys = 0;
    /// Whether it is tried, and whether a hold from it wins or loses.
    bool is_tried = false;
    bool ends = false;
  };
  const std::vector<Spot>& spots() const { return spots_; }
  std::vector<Keys> keys_to(std::uint32_t spot) const;
  /// Each hold that led from one spot to another's cell, as that other and then the one.
  const std::vector<std::pair<std::uint32_t, std::uint32_t>>& holds() const { return holds_; }

 private:
  /// The cell of the game's state, and how many of the pickups that something needs it has.
  std::pair<Word, std::size_t> cell_now() const;
  std::uint32_t keep(std::pair<Word, std::size_t> cell, Spot spot);
  void hold(std::uint32_t from, KeySet keys, ReachRecorder* reach);
  std::vector<Keys> keys_to(const Spot& end) const;
  void load(std::uint32_t spot);

  std::unique_ptr<Simulation> game_;
  Grain grain_;
  Arrangements arrangements_;
  CodeNumbers cells_{1};
  std::vector<Spot> spots_;
  /// The spots' keys, end to end, and where each starts.
  std::string keys_;
  std::vector<std::size_t> key_starts_{0};
  std::string key_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> holds_;
  /// Those with the most that is needed come first, and then the soonest.
  using Ranked = std::pair<std::int64_t, std::uint32_t>;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> open_;
  std::size_t ticks_ = 0;

  std::optional<std::vector<Keys>> win_;
  bool has_an_ending_ = false;
  std::vector<bool> takes_;
  std::vector<std::pair<std::uint32_t, Spot>> takings_;
};

}  // namespace shadowbox
