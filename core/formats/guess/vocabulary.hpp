// What the words in a map's names suggest.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace shadowbox {

enum class Sign : std::uint8_t {
  none,
  // No body.
  scenery,
  /// Something for the game's own code, such as a camera or a trigger.
  helper,
  /// Drawn over the player, though some games keep their ground there.
  foreground,
  // Walls, the surest first.
  collision,
  wall,
  platform,
  /// Solid from the side, and walked on from above.
  ground,
  /// Likewise as an IntGrid value, and otherwise only a picture.
  turf,
  /// An IntGrid value that says nothing more.
  filled,
  // Things.
  one_way,
  hazard,
  enemy,
  pickup,
  key,
  ladder,
  spring,
  door,
  /// A switch of any kind, whose work only the game knows.
  lever,
  /// A goal, unless there is a surer one.
  portal,
  goal,
  /// A portal from above, and a ladder from the side.
  stairs,
  crate,
  /// A crate from above, and a wall from the side.
  box,
  ball,
  label,
  player,
  /// Where something starts, which is the player unless more is said.
  spawn,
};

constexpr bool is_wall_like(Sign sign) { return sign >= Sign::collision && sign <= Sign::filled; }
constexpr bool is_thing(Sign sign) { return sign >= Sign::one_way; }

struct Meaning {
  Sign sign = Sign::none;
  /// It has no word but known ones, as "isSolid" has and "solidColour" has not.
  bool is_plain = true;
  /// It says that something moves by itself.
  bool moves = false;
  bool is_route = false;
  /// It marks a place, as "PlayerStart" does, and is not the thing itself.
  bool is_marker = false;
  /// Above 0 if it speaks for a view from the side, and below 0 for one from above.
  int view = 0;
  /// The first colour that it names, or nothing.
  std::string_view colour;
  /// As a layer of tiles it is more often furniture, as "items" is.
  bool is_broad = false;
  // Whether any of its words speaks of such a thing, whichever gives the sign.
  bool is_switch = false;
  bool is_lock = false;
  bool is_slope = false;
  bool is_one_way = false;
  /// It says that nothing gets by, as "impassable" does and "collision" does not.
  bool is_barrier = false;
  /// As "coinsNeeded" does.
  bool is_need = false;
  /// As a property it says what something has, as "health" and "hasCoin" do, and not what it is.
  bool is_stock = false;
  /// From 0 to 3, for suggesting a goal where none was guessed.
  int goal_likeness = 0;
};

/// Says what names mean, and remembers those that it has read.
class Vocabulary {
 public:
  const Meaning& operator()(const std::string& name);

 private:
  std::unordered_map<std::string, Meaning> known_;
};

}  // namespace shadowbox
