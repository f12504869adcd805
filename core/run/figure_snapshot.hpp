#pragma once

#include "core/run/phase_report.hpp"
#include "core/run/snapshot.hpp"

namespace shadowbox {

/// A snapshot of bodies that have fractions, and that may turn, change their size, come and go.
class FigureSnapshot : public Snapshot {
 public:
  std::shared_ptr<Snapshot> after(std::span<const Phase> phases, const Snapshot& end) const override;

  const Figure& figure(BodyIndex body) const;
  const Figure& first_figure(BodyIndex body) const { return (*first_)[body]; }
  std::span<const Figure> first_figures() const { return *first_; }
  void put(BodyIndex body, const Figure& figure);

  Point position(BodyIndex body) const override;
  Point size(BodyIndex body) const override { return figure(body).size; }
  Rect bounds(BodyIndex body) const override { return figure(body).bounds(); }
  Placed placed(BodyIndex body) const override;
  bool is_reshaped(BodyIndex body) const override { return !figure(body).has_shape_of(first_figure(body)); }
  double angle(BodyIndex body) const override { return figure(body).angle; }
  Silhouette silhouette(BodyIndex body) const override { return Silhouette(figure(body)); }
  bool is_gone(BodyIndex body) const override { return figure(body).gone; }
  Pose pose(BodyIndex body) const override { return {world->body(body).facing}; }
  PairView view(BodyIndex a, BodyIndex b) const override { return {figure(a), figure(b)}; }
  bool overlap(BodyIndex a, BodyIndex b, double tolerance) const override {
    return depth_of(figure(a), figure(b)) > tolerance;
  }
  bool has_fractions() const override { return true; }
  std::vector<BodyIndex> displaced() const override;
  std::vector<BodyIndex> gone() const override;
  std::size_t pickups_taken() const override;
  std::uint64_t digest() const override;

  /// Each body that is not as it was at first, in file order.
  std::vector<BodyFigure> changed;

 protected:
  /// `first` has a figure for each of the world's bodies.
  FigureSnapshot(std::shared_ptr<const World> its_world, std::shared_ptr<const std::vector<Figure>> first)
      : Snapshot(std::move(its_world)), first_(std::move(first)) {}
  void set_first_figures(std::shared_ptr<const std::vector<Figure>> first) { first_ = std::move(first); }

 private:
  std::shared_ptr<const std::vector<Figure>> first_;
};

}  // namespace shadowbox
