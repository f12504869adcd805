#include <algorithm>

#include "core/scene/bodies.hpp"
#include "core/search/exact/dead_crates.hpp"
#include "core/sim/overlaps.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

DeadCrates::DeadCrates(const World& world, std::int32_t side)
    : side_(side),
      columns_(static_cast<std::size_t>(world.field().max.x / side) + 2),
      cells_(columns_ * (static_cast<std::size_t>(world.field().max.y / side) + 2), Cell::wall),
      holds_(cells_.size()) {
  for (Vec2 at; at.y < world.field().max.y; at.y += side) {
    for (at.x = 0; at.x < world.field().max.x; at.x += side) {
      bool walled = false;
      world.walls_near(box_at(at, {side, side}), [&](BodyIndex wall) {
        walled = walled || (world.is_box(wall) && !world.is_one_way(wall) && !world.is_restless(wall));
      });
      if (!walled) cells_[index_of(at)] = Cell::dead;
    }
  }
  for (const BodyIndex body : world.pushables()) slots_.push_back(world.slot(body));
}

std::optional<DeadCrates> DeadCrates::of(const World& world) {
  constexpr std::int64_t most_cells = 100'000;
  const std::int32_t side = world.ruleset().puzzle_cell(world);
  if (side == 0 || world.pushables().empty() ||
      (world.rules().win == Winning::any && world.goals().size() > 1) ||
      std::int64_t{world.field().max.x / side} * (world.field().max.y / side) > most_cells)
    return std::nullopt;
  // What starts inside something can go through it.
  const auto is_outside = [&](BodyIndex body) {
    return !contains(world.field(), at_start(world.body(body)).bounds());
  };
  if (std::ranges::any_of(world.movers(), is_outside) ||
      !find_overlaps(world.scene(), OverlapFilter::harmful, 1).pairs.empty())
    return std::nullopt;

  DeadCrates found(world, side);
  std::size_t wanted = 0;
  for (const BodyIndex goal : world.goals()) {
    const Box box = world.bounds(goal);
    const bool wants_player = world.body(goal).accepts == Kind::player;
    found.only_pushes_win_ = found.only_pushes_win_ && !wants_player && !world.is_restless(goal);
    if (wants_player) continue;
    const Box cell = box_at({box.min.x / side * side, box.min.y / side * side}, {side, side});
    if (!contains(world.field(), cell) || !contains(cell, box) ||
        found.cells_[found.index_of(cell.min)] != Cell::dead)
      return std::nullopt;
    found.cells_[found.index_of(cell.min)] = Cell::goal;
    ++wanted;
  }
  if (wanted != world.pushables().size()) return std::nullopt;
  found.spread_life();
  return found;
}

std::size_t DeadCrates::index_of(Vec2 position) const {
  return static_cast<std::size_t>(position.y / side_ + 1) * columns_ +
         static_cast<std::size_t>(position.x / side_ + 1);
}

/// Back from the goals: a push needs a cell for the crate, and one behind that for the player.
void DeadCrates::spread_life() {
  std::vector<std::size_t> open;
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    if (cells_[cell] == Cell::goal) open.push_back(cell);
  }
  for (std::size_t i = 0; i < open.size(); ++i) {
    for (const std::size_t way : {std::size_t{1}, columns_, ~std::size_t{0}, 0 - columns_}) {
      const std::size_t from = open[i] + way;
      if (cells_[from] != Cell::dead || cells_[from + way] == Cell::wall) continue;
      cells_[from] = Cell::live;
      open.push_back(from);
    }
  }
}

bool DeadCrates::any_moved(const State& from, const State& to) const {
  return std::ranges::any_of(
      slots_, [&](std::uint32_t slot) { return from.movers[slot].position != to.movers[slot].position; });
}

bool DeadCrates::is_hopeless(const State& state) {
  held_.clear();
  for (const std::uint32_t slot : slots_) {
    if (cells_[held_.emplace_back(index_of(state.movers[slot].position))] < Cell::live) return true;
  }
  for (const std::size_t cell : held_) holds_[cell] = 1;
  const auto is_barred = [&](std::size_t a, std::size_t b) {
    return cells_[a] == Cell::wall || cells_[b] == Cell::wall || holds_[a] != 0 || holds_[b] != 0 ||
           (cells_[a] == Cell::dead && cells_[b] == Cell::dead);
  };
  const auto comes_free = [&](std::size_t cell) {
    holds_[cell] = is_barred(cell - 1, cell + 1) && is_barred(cell - columns_, cell + columns_) ? 1 : 0;
    return holds_[cell] == 0;
  };
  // Of those that are left, none can be the first to move.
  while (std::erase_if(held_, comes_free) > 0) {
  }
  for (const std::size_t cell : held_) holds_[cell] = 0;
  return std::ranges::any_of(held_, [&](std::size_t cell) { return cells_[cell] != Cell::goal; });
}

}  // namespace shadowbox
