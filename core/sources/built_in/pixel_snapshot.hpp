#pragma once

#include "core/run/snapshot.hpp"

namespace shadowbox {

/// As `Snapshot::digest`.
std::uint64_t digest(const State& state);

/// A state of the built-in rules, whose bodies are at whole pixels.
class PixelSnapshot final : public Snapshot {
 public:
  /// At the start.
  explicit PixelSnapshot(std::shared_ptr<const World> its_world)
      : Snapshot(std::move(its_world)), state(world->start()) {}

  std::shared_ptr<Snapshot> copy() const override { return std::make_shared<PixelSnapshot>(*this); }
  std::shared_ptr<Snapshot> after(std::span<const Phase> phases, const Snapshot& end) const override;

  Point position(BodyIndex body) const override { return to_point(placed(body).position); }
  Point size(BodyIndex body) const override { return to_point(world->bounds(body).size()); }
  Rect bounds(BodyIndex body) const override;
  Placed placed(BodyIndex body) const override { return world->placed(body, state); }
  Silhouette silhouette(BodyIndex body) const override { return Silhouette(placed(body)); }
  bool is_gone(BodyIndex body) const override { return world->is_gone(body, state); }
  Pose pose(BodyIndex body) const override;
  std::optional<Point> velocity(BodyIndex body) const override;
  std::vector<BodyNumber> numbers(BodyIndex body) const override;
  PairView view(BodyIndex a, BodyIndex b) const override { return {placed(a), placed(b)}; }
  bool overlap(BodyIndex a, BodyIndex b, double /*tolerance*/) const override {
    return shadowbox::overlap(placed(a), placed(b));
  }
  bool has_fractions() const override { return false; }
  std::vector<BodyIndex> displaced() const override { return world->movers(); }
  std::vector<BodyIndex> gone() const override;
  std::size_t pickups_taken() const override { return state.taken_count; }
  std::uint64_t digest() const override { return shadowbox::digest(state); }
  std::optional<Jump> jump(JumpStyle style) const override;

  State state;
};

}  // namespace shadowbox
