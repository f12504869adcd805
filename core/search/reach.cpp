#include "core/search/reach.hpp"

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

std::size_t index_of(Vec2 cell, Vec2 cells) {
  return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(cells.x) +
         static_cast<std::size_t>(cell.x);
}

/// Carries each mark on over this many cells, itself included. The later mark in the enumeration wins.
void spread(BodyReach& reach, Axis axis, std::int32_t length) {
  using Mark = BodyReach::Mark;
  for (Vec2 cell; cell[across(axis)] < reach.cells[across(axis)]; ++cell[across(axis)]) {
    std::array<std::int32_t, 4> until{};
    for (cell[axis] = 0; cell[axis] < reach.cells[axis]; ++cell[axis]) {
      Mark& mark = reach.marks[index_of(cell, reach.cells)];
      until[static_cast<std::size_t>(mark)] = cell[axis] + length;
      for (const Mark each : {Mark::possible, Mark::reached, Mark::stuck}) {
        if (cell[axis] < until[static_cast<std::size_t>(each)]) mark = each;
      }
    }
  }
}

}  // namespace

ReachRecorder::ReachRecorder(const World& world) : world_(&world), cells_(world.field().max) {
  constexpr std::int64_t most_cells = 400'000;
  for (; std::int64_t{cells_.x} * cells_.y > most_cells || std::max(cells_.x, cells_.y) > 4096; ++shift_) {
    cells_ = {(cells_.x + 1) / 2, (cells_.y + 1) / 2};
  }
  const std::vector<std::uint8_t> blank(index_of({0, cells_.y}, cells_));
  tracks_.push_back({world.player(), blank});
  for (const BodyIndex body : world.pushables()) {
    if (tracks_.size() < most_bodies) tracks_.push_back({body, blank});
  }
}

std::uint8_t& ReachRecorder::flags_at(Track& track, Vec2 position) const {
  const Vec2 corner = position + world_->bounds(track.body).min;
  const Vec2 cell{std::clamp(corner.x >> shift_, 0, cells_.x - 1),
                  std::clamp(corner.y >> shift_, 0, cells_.y - 1)};
  return track.flags[index_of(cell, cells_)];
}

void ReachRecorder::note_bounds(const Positions& positions) {
  is_bounded_ = true;
  positions.each([&](std::int32_t y, Stretch stretch) {
    std::uint8_t* last = &flags_at(tracks_[0], {stretch.to - 1, y});
    for (std::uint8_t* flags = &flags_at(tracks_[0], {stretch.from, y}); flags <= last; ++flags)
      *flags |= in_bounds;
  });
}

void ReachRecorder::add(const ReachRecorder& other) {
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    std::ranges::transform(tracks_[i].flags, other.tracks_[i].flags, tracks_[i].flags.begin(),
                           [](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a | b); });
  }
}

std::vector<BodyReach> ReachRecorder::result(bool complete) const {
  using Mark = BodyReach::Mark;
  std::vector<BodyReach> all;
  for (const Track& track : tracks_) {
    BodyReach reach{track.body, 1 << shift_, cells_};
    for (const std::uint8_t flags : track.flags) {
      const bool stays = (flags & left) == 0 && complete && track.body != world_->player();
      const bool is_stuck =
          (flags & in_play) == 0 && (stays || (flags & (in_dead_end | (complete ? 0 : in_trap))) != 0);
      const Mark unseen = !complete && (flags & in_bounds) != 0 ? Mark::possible : Mark::unreached;
      reach.marks.push_back(is_stuck && flags != 0
                                ? Mark::stuck
                                : ((flags & ~(in_bounds | in_trap)) == 0 ? unseen : Mark::reached));
    }
    reach.is_proved = complete || (is_bounded_ && track.body == world_->player());
    const Vec2 size = world_->bounds(track.body).size();
    for (const Axis axis : both_axes) spread(reach, axis, (size[axis] + reach.cell - 1) / reach.cell);
    all.push_back(std::move(reach));
  }
  return all;
}

}  // namespace shadowbox
