#pragma once

#include <functional>
#include <span>

#include "core/judge/motion.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

/// How deep two solids may be in each other, unless another depth is asked for.
inline constexpr double usual_tolerance = 0.01;

/// Two walls make no fault, and a one-way wall only the one of sinking through it.
enum class Solidity : std::uint8_t { solid, wall, one_way, passable };
Solidity solidity_of(Kind kind, bool one_way);

/// A body as one tick found it and left it.
struct JudgedBody {
  BodyIndex index = 0;
  Solidity solidity = Solidity::solid;
  Figure before;
  Figure now;
  /// It was put where it is on purpose.
  bool is_placed = false;

  Motion motion() const { return {before, now}; }
  /// Whether it was there at both ends, and got from one to the other by the game's own rules.
  bool has_travelled() const { return !is_placed && !before.gone && !now.gone; }
  bool can_collide() const { return solidity != Solidity::passable && has_travelled(); }
};

struct Ruling {
  EventKind kind = EventKind::overlap;
  const JudgedBody* body = nullptr;
  /// Null for an escape.
  const JudgedBody* other = nullptr;
  Rect where;

  Event event() const;
};

/// Finds the faults of bodies that have fractions, whatever moves them. Their source finds which are near
/// each other.
class Judge {
 public:
  struct Setting {
    double tolerance = usual_tolerance;
    /// Without one, nothing escapes.
    std::optional<Rect> field;
    /// Leaving by the field's bottom is no escape.
    bool pit = false;
    /// How deep a body was in a wall before it first moved. It is asked only of a pair that sinks deeper.
    std::function<double(const JudgedBody& body, const JudgedBody& wall)> first_depth;
  };

  explicit Judge(Setting setting) : setting_(std::move(setting)) {}

  /// Begins a tick. Of events that are no faults, only `contact_begins` may be wanted. The bodies must stay
  /// as they are while the rulings are in use.
  void begin(Keys keys, EventMask wanted);
  /// Once for each pair whose motions' bounds are within a pixel or two, if either has changed.
  void meet(const JudgedBody& a, const JudgedBody& b);
  /// Once for each body that has changed.
  void follow(const JudgedBody& body);
  /// By body.
  const std::vector<Ruling>& finish();

 private:
  /// A solid that some of a body's routes go into, or that a point goes past.
  struct Crossing {
    const JudgedBody* body = nullptr;
    const JudgedBody* solid = nullptr;
    unsigned routes = 0;
  };

  bool wants(EventKind kind) const { return (wanted_ & mask_of(kind)) != 0; }
  void meet_solids(const JudgedBody& body, const JudgedBody& other);
  void meet_one_way(const JudgedBody& body, const JudgedBody& wall);
  bool sinks_deeper(const JudgedBody& body, const JudgedBody& other, double before, double now) const;
  void find_tunnel(std::span<const Crossing> crossings);

  Setting setting_;
  Keys keys_;
  EventMask wanted_ = 0;
  std::vector<Crossing> crossings_;
  std::vector<Ruling> rulings_;
};

}  // namespace shadowbox
