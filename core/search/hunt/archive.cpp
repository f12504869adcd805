#include "core/search/hunt/archive.hpp"

#include <bit>

namespace shadowbox {
namespace {

/// A cell with one more pickup gets this many more tries.
constexpr std::int64_t tries_for_a_pickup = 4;

}  // namespace

std::uint64_t square_of(Point point, double side) {
  Digest hash;
  for (const double part : {std::floor(point.x / side), std::floor(point.y / side), side})
    hash.add(std::bit_cast<std::uint64_t>(part + 0.0));
  return hash.value();
}

std::uint32_t Archive::note(const Sighting& sighting, std::optional<std::uint32_t> from,
                            const Simulation& game, const HeldKeys& keys) {
  constexpr std::size_t bytes_besides_keys = 400;
  auto known = cell_numbers_.find(sighting.cell);
  if (known == cell_numbers_.end()) {
    if (from && bytes_ > most_bytes_) return *from;
    const Point middle = sighting.bounds.centre();
    const auto [place, is_new] = place_numbers_.try_emplace(square_of(middle, side_), places_.size());
    if (is_new) {
      const Point corner = Point{std::floor(middle.x / side_), std::floor(middle.y / side_)} * side_;
      places_.push_back({{corner, corner + Point{side_, side_}}});
      by_place_.emplace(0, place->second);
    }
    known = cell_numbers_.emplace(sighting.cell, cells_.size()).first;
    cells_.push_back({.depth = sighting.depth + 1, .pickups = sighting.pickups, .place = place->second});
    places_[place->second].cells.push_back(known->second);
    by_tries_.emplace(0, known->second);
    by_pickups_.emplace(static_cast<std::int64_t>(sighting.pickups) * tries_for_a_pickup, known->second);
    bytes_ += bytes_besides_keys + 2 * keys.bytes.size();
  }
  Cell& cell = cells_[known->second];
  if (sighting.depth < cell.depth) {
    game.save(cell.state);
    cell.keys = keys;
    cell.depth = sighting.depth;
    cell.position = to_pixel(sighting.bounds.min);
  }
  std::vector<std::uint32_t>& sources = places_[cell.place].sources;
  if (from && *from != cell.place && std::ranges::count(sources, *from) == 0) sources.push_back(*from);
  return cell.place;
}

/// A cell's rank in the queue may be out of date, since the other queues try it too.
std::uint32_t Archive::take_from(Queue& queue, std::int64_t per_pickup) {
  for (;;) {
    const auto [rank, number] = queue.top();
    const std::int64_t due =
        static_cast<std::int64_t>(cells_[number].pickups) * per_pickup - cells_[number].tries;
    if (rank == due) return number;
    queue.pop();
    queue.emplace(due, number);
  }
}

const Archive::Cell& Archive::choose(Way way) {
  constexpr std::int64_t well_tried = 16;
  constexpr int most_halvings = 2;
  std::uint32_t number = 0;
  if (way == Way::place) {
    const auto [rank, place] = by_place_.top();
    by_place_.pop();
    by_place_.emplace(rank - 1, place);
    const std::vector<std::uint32_t>& there = places_[place].cells;
    number = std::min(there[random_() % there.size()], there[random_() % there.size()],
                      [this](std::uint32_t a, std::uint32_t b) { return cells_[a].tries < cells_[b].tries; });
  } else if (way == Way::cost) {
    const auto cost = [this](std::uint32_t cell) {
      return (cells_[cell].tries + 1) * static_cast<std::int64_t>(cells_[cell].depth + 50);
    };
    for (int draw = 0; draw < 8; ++draw) {
      const auto drawn = static_cast<std::uint32_t>(random_() % cells_.size());
      if (cost(drawn) < cost(number)) number = drawn;
    }
  } else if (way == Way::tries) {
    number = take_from(by_tries_, 0);
    if (cells_[number].tries >= well_tried << (2 * halvings_) && halvings_ < most_halvings) ++halvings_;
  } else {
    number = take_from(by_pickups_, tries_for_a_pickup);
  }
  Cell& cell = cells_[number];
  ++cell.tries;
  ++places_[cell.place].tries;
  return cell;
}

/// A place that has hardly been tried is given the benefit of the doubt.
std::vector<bool> Archive::places_that_lead_on() const {
  constexpr std::int64_t enough_tries = 8;
  std::vector<bool> leads_on(places_.size());
  std::vector<std::uint32_t> open;
  const auto mark = [&](std::uint32_t place) {
    if (!leads_on[place]) open.push_back(place);
    leads_on[place] = true;
  };
  for (std::uint32_t place = 0; place < places_.size(); ++place) {
    if (place == 0 || places_[place].ends || places_[place].tries < enough_tries) mark(place);
  }
  while (!open.empty()) {
    const std::uint32_t place = open.back();
    open.pop_back();
    for (const std::uint32_t source : places_[place].sources) mark(source);
  }
  return leads_on;
}

void Archive::describe(HuntReport& report) const {
  constexpr std::size_t most_traps = 8;
  std::vector<bool> is_told = places_that_lead_on();
  report.cells = cells_.size();
  report.places.clear();
  report.traps.clear();
  for (std::uint32_t place = 0; place < places_.size(); ++place)
    report.places.push_back({places_[place].area, !is_told[place]});
  // One trap for each group of stuck places that the player goes between.
  std::vector<std::vector<std::uint32_t>> neighbours(places_.size());
  for (std::uint32_t place = 0; place < places_.size(); ++place) {
    for (const std::uint32_t source : places_[place].sources) {
      if (is_told[source] || is_told[place]) continue;
      neighbours[place].push_back(source);
      neighbours[source].push_back(place);
    }
  }
  for (std::uint32_t first = 0; first < places_.size() && report.traps.size() < most_traps; ++first) {
    if (is_told[first]) continue;
    const Cell& cell = cells_[places_[first].cells[0]];
    report.traps.push_back(
        {cell.position, cell.keys.by_tick(), false, std::max<std::size_t>(cell.depth, 1) - 1});
    for (std::vector open{first}; !open.empty();) {
      const std::uint32_t place = open.back();
      open.pop_back();
      if (!is_told[place]) open.insert(open.end(), neighbours[place].begin(), neighbours[place].end());
      is_told[place] = true;
    }
  }
}

}  // namespace shadowbox
