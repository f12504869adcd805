#pragma once

#include <span>
#include <vector>

#include "core/judge/judge.hpp"
#include "core/run/figure_snapshot.hpp"

namespace shadowbox {

/// Where a scene's bodies are while a tick moves them. Its work follows the bodies that have moved, and not
/// the scene.
class Board {
 public:
  /// The snapshot's world and first figures must outlive it.
  explicit Board(const FigureSnapshot& state);

  /// Begins a tick.
  void load(const FigureSnapshot& state);
  void store(FigureSnapshot& state);

  const World& world() const { return *world_; }
  const Figure& figure(BodyIndex body) const { return places_[body].now; }
  Motion motion(BodyIndex body) const { return places_[body].motion(); }
  const JudgedBody& judged(BodyIndex body) const { return places_[body]; }
  void put(BodyIndex body, const Figure& figure);
  /// Those that have been put anywhere in this tick, in file order.
  std::span<const BodyIndex> touched();
  bool is_touched(BodyIndex body) const { return places_[body].is_touched; }

  /// Calls `visit(body)`, in no order, for each that is not gone and may be in the area, or have passed
  /// through it in this tick.
  template <class Visit>
  void search(const Rect& area, Visit&& visit) {
    update_index();
    index_.search(box_round(area), [&](BodyIndex body) {
      ++looks_;
      if (!places_[body].now.gone && is_shaped(world_->body(body).kind)) visit(body);
    });
  }
  /// The work of searching since this was last asked, in Lua instructions.
  std::int64_t take_work() { return 2 * std::exchange(looks_, 0); }

  /// Those whose boxes overlap the area, in file order. The list lasts until the next call.
  std::span<const BodyIndex> near(const Rect& area);
  bool overlap(BodyIndex a, BodyIndex b) const;

  struct Halt {
    /// On the axis.
    double position = 0;
    BodyIndex solid = no_body;
  };
  /// Where a move along one axis would end, flush with the first solid in the way.
  Halt sweep(BodyIndex body, Axis axis, double distance);

 private:
  struct Place : JudgedBody {
    bool is_touched = false;
    bool is_stale = false;
  };

  void set(BodyIndex body, const Figure& figure);
  void update_index();

  std::span<const Figure> first_;
  const World* world_ = nullptr;
  std::vector<Place> places_;
  /// All that may differ from `first_`, besides those that are touched.
  std::vector<BodyIndex> loaded_;
  std::vector<BodyIndex> touched_;
  std::vector<BodyIndex> stale_;
  std::vector<BodyIndex> found_;
  BoxIndex index_;
  std::int64_t looks_ = 0;
};

}  // namespace shadowbox
