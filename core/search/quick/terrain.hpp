// A level as the player's position sees it: each body is grown by the player's shape, which leaves a point.
#pragma once

#include <map>
#include <memory>

#include "core/geometry/projection.hpp"
#include "core/search/quick/positions.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// The positions at which the player's bounding box overlaps a box of the field.
Box positions_touching(const World& world, const Box& box);

/// Calls `visit(y, stretch)` for the positions in an area at which the player can overlap a body. For one
/// that travels they are those that touch all that it covers.
template <class Visit>
void each_overlapping(const World& world, BodyIndex index, const Box& area, Visit visit) {
  const Body& body = world.body(index);
  const bool travels = world.team(index) != no_body;
  const Box box = positions_touching(world, travels ? envelope_of(body) : world.bounds(index));
  const bool is_box = travels || (world.is_box(index) && world.is_box(world.player()));
  if (!overlap(box, area)) return;
  for (std::int32_t y = std::max(box.min.y, area.min.y); y < std::min(box.max.y, area.max.y); ++y) {
    Stretch stretch = columns_of(box);
    if (!is_box) {
      const Passage inside =
          passage({&world.body(world.player()).shape, {box.min.x - 1, y}}, at_start(body), {1, 0});
      if (inside.empty()) continue;
      stretch = {box.min.x - 1 + static_cast<std::int32_t>(inside.first),
                 box.min.x + static_cast<std::int32_t>(inside.last)};
    }
    if (stretch = stretch.within(columns_of(area)); !stretch.empty()) visit(y, stretch);
  }
}

/// Positions at which something other than gravity may act on the player.
struct Foothold {
  enum class Kind : std::uint8_t {
    /// The top row is where the player stands. From the rest a nudge can lift it there.
    ground,
    ladder,
    /// Round one leg of a wall's path.
    lift,
    /// Beside a wall.
    side,
    // No flight starts from these two.
    danger,
    goal,
  };

  Kind kind = Kind::ground;
  Box zone;
  /// The fastest that it can send the player upward.
  FineSpeed speed = 0;
  bool is_spring = false;
};

class Terrain {
 public:
  /// The player can stand on the `soft` walls, and pass through them too.
  Terrain(const World& world, const std::vector<BodyIndex>& soft);

  const World& world() const { return *world_; }
  /// The positions that keep the player in the field.
  const Box& frame() const { return frame_; }
  /// Those clear of every fixed wall and hazard, and of the pit.
  const Positions& open() const { return open_; }
  /// Those from which a one-way wall bars the way down.
  const Positions& floors() const { return floors_; }
  const std::vector<Foothold>& footholds() const { return footholds_; }
  /// Calls `visit(number)` for each whose zone overlaps the area.
  template <class Visit>
  void footholds_near(const Box& area, Visit visit) const {
    index_.search(area, visit);
  }
  /// Where the player stands on a foothold of ground.
  Stretch standing_room(const Foothold& ground) const;

 private:
  void add_ground();
  void add_ground(const Positions& tops, FineSpeed spring);
  void add_path(BodyIndex index);
  void add_zones(BodyIndex index);

  const World* world_;
  Box frame_;
  Positions open_;
  Positions floors_;
  std::vector<Foothold> footholds_;
  BoxIndex index_;
};

/// A world's terrains, each made when it is first wanted.
class Terrains {
 public:
  explicit Terrains(const World& world);

  const World& world() const { return *world_; }
  /// Null under a model that does not go pixel by pixel, and once too much work has gone into others.
  std::shared_ptr<const Terrain> with_soft(const std::vector<BodyIndex>& walls);

 private:
  const World* world_;
  /// The rows that making one goes through.
  std::int64_t cost_ = 0;
  std::int64_t spent_ = 0;
  std::map<std::vector<BodyIndex>, std::shared_ptr<const Terrain>> made_;
};

}  // namespace shadowbox
