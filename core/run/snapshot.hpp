#pragma once

#include <memory>
#include <span>

#include "core/geometry/pair_view.hpp"
#include "core/run/measures.hpp"
#include "core/sim/records.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// Ticks are counted from 1. Tick 0 is the start.
using Tick = std::size_t;
inline constexpr Tick max_ticks = 10'000'000;

/// What chooses a body's picture.
struct Pose {
  Facing facing = Facing::right;
  bool walking = false;
  std::uint8_t frame = 0;
  /// For a body with animations.
  Gait gait = Gait::idle;
  double seconds = 0;
};

/// Something that is known of a body besides its place: a state variable, a recording's column, or a number
/// in a script.
struct BodyNumber {
  enum class Style : std::uint8_t { number, position, flag, facing };

  std::string name;
  double value = 0;
  std::string_view unit;
  Style style = Style::number;
  /// Whether the user named it, and so is likely to want it plotted.
  bool is_users = true;

  /// Another value of it in words: "2.5 px/tick", "left".
  std::string text(double other) const;
  std::string text() const { return text(value); }
};

class Snapshot;
using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// All that a reader sees of a run between two ticks, or between two phases of one.
class Snapshot : public std::enable_shared_from_this<Snapshot> {
 public:
  virtual ~Snapshot() = default;

  virtual std::shared_ptr<Snapshot> copy() const = 0;
  /// Once these phases of the next tick are over, given how that tick ends.
  virtual std::shared_ptr<Snapshot> after(std::span<const Phase> phases, const Snapshot& end) const = 0;

  /// As a scene would give it.
  virtual Point position(BodyIndex body) const = 0;
  /// Before any turning.
  virtual Point size(BodyIndex body) const = 0;
  virtual Rect bounds(BodyIndex body) const = 0;
  /// The shape that the scene gives it, at the nearest whole pixel.
  virtual Placed placed(BodyIndex body) const = 0;
  /// Whether it has any other shape than that.
  virtual bool is_reshaped(BodyIndex /*body*/) const { return false; }
  /// In degrees.
  virtual double angle(BodyIndex body) const { return degrees_of(world->body(body).shape); }
  virtual Silhouette silhouette(BodyIndex body) const = 0;
  virtual bool is_gone(BodyIndex body) const = 0;
  virtual Pose pose(BodyIndex body) const = 0;
  /// In pixels a tick. Absent if only its moves can tell.
  virtual std::optional<Point> velocity(BodyIndex /*body*/) const { return std::nullopt; }
  virtual std::vector<BodyNumber> numbers(BodyIndex /*body*/) const { return {}; }

  /// The projection test of two bodies, with its working.
  virtual PairView view(BodyIndex a, BodyIndex b) const = 0;
  /// Whether two bodies are in each other. Whole pixels have no rounding, and so need no tolerance.
  virtual bool overlap(BodyIndex a, BodyIndex b, double tolerance) const = 0;
  /// Whether a distance can be less than a pixel.
  virtual bool has_fractions() const = 0;

  /// In file order: the bodies that may not be where the scene has them, but for those on their paths.
  virtual std::vector<BodyIndex> displaced() const = 0;
  /// In file order: those that were there at the start and are gone.
  virtual std::vector<BodyIndex> gone() const = 0;
  virtual std::size_t pickups_taken() const = 0;
  /// Whether a door or a goal needs a pickup that is still there.
  bool is_waiting(BodyIndex body) const;
  /// What a view of the whole should show.
  virtual Rect extent() const { return to_rect(world->field()); }
  /// A hash of where every body is, what is gone and whether the run is lost. It is the same on every
  /// machine.
  virtual std::uint64_t digest() const = 0;
  /// The jump that the player would make from here, where that can be foreseen. At the start it lands first.
  virtual std::optional<Jump> jump(JumpStyle /*style*/) const { return std::nullopt; }

  Tick tick = 0;
  std::shared_ptr<const World> world;
  bool won = false;
  bool lost = false;

 protected:
  explicit Snapshot(std::shared_ptr<const World> its_world) : world(std::move(its_world)) {}
  Snapshot(const Snapshot&) = default;
  Snapshot& operator=(const Snapshot&) = default;
};

/// Makes a `Snapshot::digest`. Saved runs hold these, so the mixing is part of the file format.
class Digest {
 public:
  void add(std::uint64_t word) {
    value_ = ((value_ ^ word) + 1) * 0x9E3779B97F4A7C15ULL;
    value_ ^= value_ >> 29U;
  }
  void add(Vec2 pair) {
    add(std::uint64_t{static_cast<std::uint32_t>(pair.x)} << 32U | static_cast<std::uint32_t>(pair.y));
  }
  void add_mover(Vec2 position, bool gone) {
    add(position);
    if (gone) add(1);
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace shadowbox
