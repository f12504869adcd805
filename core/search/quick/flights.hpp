#pragma once

#include <optional>
#include <set>

#include "core/search/quick/leap.hpp"
#include "core/search/quick/terrain.hpp"

namespace shadowbox {

/// Every position that the player might pass through on one terrain, if no pushable has a part in it. Where
/// there is gravity it flies from foothold to foothold, and otherwise it goes wherever there is room.
class Flights {
 public:
  /// What is known of a foothold.
  struct Visit {
    bool is_touched = false;
    /// The fastest that the player may leave it upward.
    FineSpeed speed = 0;
    /// The part of its zone that has been flown from, and how many positions that is.
    Box used;
    std::int64_t count = 0;
    /// The footholds that a flight from it touches.
    std::vector<std::uint32_t> leads_to;
  };

  explicit Flights(std::shared_ptr<const Terrain> terrain);

  /// Adds all that follows from a position, which the player may leave upward at this speed.
  void set_out(Vec2 position, FineSpeed speed);
  /// Adds all that there is room to get to.
  void flood();

  const Terrain& terrain() const { return *terrain_; }
  const Positions& positions() const { return reached_; }
  /// By foothold.
  const std::vector<Visit>& visits() const { return visits_; }
  /// Null once it has flooded, and where there is no gravity.
  const Leap* leap() const { return leap_.get(); }

 private:
  /// Spreads `air_` to all that joins it within the box.
  void spread(const Box& box, bool upward);
  void leave(std::uint32_t number);
  /// From all of `air_`, which gains all that the flight passes.
  void fly(FineSpeed speed);
  std::int32_t sideways_nudges(FineSpeed speed, const Box& from) const;
  /// Adds `air_` to what is reached, and returns the footholds that it touches.
  std::vector<std::uint32_t> land(FineSpeed speed, std::int32_t top, std::int32_t lowest);

  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const Leap> leap_;
  Positions reached_;
  std::vector<Visit> visits_;
  /// The lowest first, as the negated row and the number.
  std::set<std::pair<std::int32_t, std::uint32_t>> due_;
  /// The flight that is being worked out, and what it adds.
  Positions air_;
  Positions gained_;
  std::int64_t work_ = 0;
};

}  // namespace shadowbox
