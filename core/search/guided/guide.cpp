#include "core/search/guided/guide.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace shadowbox {
namespace {

constexpr std::size_t most_goals = 64;

Vec2 middle(const Box& box) { return box.min + Vec2{box.size().x / 2, box.size().y / 2}; }

std::int64_t gap(const Box& a, const Box& b) {
  std::int64_t sum = 0;
  for (const Axis axis : both_axes)
    sum += std::max<std::int64_t>(-shared_length(interval(a, axis), interval(b, axis)), 0);
  return sum;
}

}  // namespace

Guide::Guide(const World& world) : world_(&world) {
  constexpr std::int64_t most_cells = 100'000;
  const Vec2 field = world.field().max;
  while (std::int64_t{field.x / cell_ + 1} * (field.y / cell_ + 1) > most_cells) cell_ *= 2;
  cells_ = {(field.x + cell_ - 1) / cell_, (field.y + cell_ - 1) / cell_};
  const std::vector<bool> walled = walled_cells();
  for (const BodyIndex goal : world.goals()) {
    if (ways_.size() < most_goals) ways_.push_back(ways_to(world.bounds(goal), walled));
  }
  for (const std::uint32_t pickup : world.parts().needed_pickups()) {
    if (errands_.size() < most_goals)
      errands_.emplace_back(pickup,
                            ways_to(envelope_of(world.body(world.parts().pickups()[pickup])), walled));
  }
}

Vec2 Guide::cell_of(Vec2 point) const {
  return {std::clamp(point.x / cell_, 0, cells_.x - 1), std::clamp(point.y / cell_, 0, cells_.y - 1)};
}

std::size_t Guide::index_of(Vec2 cell) const {
  return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(cells_.x) +
         static_cast<std::size_t>(cell.x);
}

std::vector<bool> Guide::walled_cells() const {
  const Shape probe = Shape::box({cell_, cell_});
  std::vector<bool> walled;
  for (Vec2 cell; cell.y < cells_.y; ++cell.y) {
    for (cell.x = 0; cell.x < cells_.x; ++cell.x) {
      const Placed placed{&probe, cell * cell_};
      bool found = false;
      world_->walls_near(placed.bounds(), [&](BodyIndex wall) {
        found = found || (!world_->is_one_way(wall) && !world_->is_restless(wall) &&
                          overlap(placed, at_start(world_->body(wall))));
      });
      walled.push_back(found);
    }
  }
  return walled;
}

/// Floods out from the goal. A wall is passed only when nothing else is left, so that every cell has a
/// distance.
std::vector<std::int32_t> Guide::ways_to(const Box& goal, const std::vector<bool>& walled) const {
  std::vector<std::int32_t> ways(walled.size(), -1);
  std::vector<Vec2> open;
  std::vector<Vec2> through_walls;
  const auto reach = [&](Vec2 cell, std::int32_t way) {
    if (!contains({{}, cells_}, box_at(cell, {1, 1})) || ways[index_of(cell)] >= 0) return;
    ways[index_of(cell)] = way;
    (walled[index_of(cell)] ? through_walls : open).push_back(cell);
  };
  const Box range{cell_of(goal.min), cell_of(goal.max - Vec2{1, 1})};
  for (Vec2 cell = range.min; cell.y <= range.max.y; ++cell.y) {
    for (cell.x = range.min.x; cell.x <= range.max.x; ++cell.x) reach(cell, 0);
  }
  while (!open.empty() || !through_walls.empty()) {
    for (const Vec2 cell : std::exchange(open.empty() ? through_walls : open, {})) {
      for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}})
        reach(cell + side, ways[index_of(cell)] + cell_);
    }
  }
  return ways;
}

Guide::Estimate Guide::estimate(const Snapshot& now) {
  constexpr std::int64_t body_weight = 4;
  const World& world = *world_;
  boxes_.clear();
  for (const BodyIndex body : world.movers())
    boxes_.push_back(shifted(world.bounds(body), now.placed(body).position));
  taken_.clear();
  for (const BodyIndex body : world.movers()) taken_.push_back(now.is_gone(body));
  Estimate total;
  std::optional<std::int64_t> walk;
  // Goals that are filled choose first, and keep their bodies.
  served_.assign(ways_.size(), false);
  for (const bool first_pass : {true, false}) {
    for (std::size_t goal = 0; goal < ways_.size(); ++goal) {
      if (served_[goal]) continue;
      const BodyIndex index = world.goals()[goal];
      std::pair<std::int64_t, std::size_t> nearest{std::numeric_limits<std::int32_t>::max(), boxes_.size()};
      for (std::size_t slot = 0; slot < boxes_.size(); ++slot) {
        if (taken_[slot] || world.body(world.movers()[slot]).kind != world.body(index).accepts) continue;
        const bool inside = overlap(boxes_[slot], world.bounds(index));
        if (inside || !first_pass)
          nearest = std::min(
              nearest, {inside ? 0 : cell_ + ways_[goal][index_of(cell_of(middle(boxes_[slot])))], slot});
      }
      if (nearest.second == boxes_.size()) continue;
      taken_[nearest.second] = true;
      served_[goal] = true;
      total.goals_filled += first_pass ? 1 : 0;
      total.distance += body_weight * nearest.first;
      const std::int64_t away = gap(boxes_[nearest.second], boxes_[world.slot(world.player())]);
      if (!first_pass) walk = std::min(walk.value_or(away), away);
    }
  }
  total.distance += walk.value_or(0);
  // Pickups that something needs come first, and the nearest of them leads the way.
  std::optional<std::int64_t> errand;
  std::int64_t left = 0;
  for (const auto& [pickup, ways] : errands_) {
    if (now.is_gone(world.parts().pickups()[pickup])) continue;
    const std::int64_t way = ways[index_of(cell_of(middle(boxes_[world.slot(world.player())])))];
    errand = std::min(errand.value_or(way), way);
    ++left;
  }
  if (errand) total.distance = (left << 32U) + *errand;
  return total;
}

}  // namespace shadowbox
