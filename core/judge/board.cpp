#include "core/judge/board.hpp"

#include <algorithm>

#include "core/geometry/flush.hpp"

namespace shadowbox {

Board::Board(const FigureSnapshot& state) : first_(state.first_figures()), world_(state.world.get()) {
  std::vector<Box> boxes;
  places_.reserve(first_.size());
  for (BodyIndex body = 0; body < first_.size(); ++body) {
    places_.push_back(
        {{body, solidity_of(world_->body(body).kind, world_->is_one_way(body)), first_[body], first_[body]}});
    boxes.push_back(box_round(first_[body].bounds()));
  }
  index_.assign(boxes);
}

void Board::set(BodyIndex body, const Figure& figure) {
  places_[body].now = figure;
  if (!std::exchange(places_[body].is_stale, true)) stale_.push_back(body);
}

void Board::load(const FigureSnapshot& state) {
  const auto rest = [this](BodyIndex body, const Figure& figure) {
    set(body, figure);
    places_[body].before = figure;
    places_[body].is_touched = false;
  };
  for (std::vector<BodyIndex>* list : {&loaded_, &touched_}) {
    for (const BodyIndex body : *list) rest(body, first_[body]);
    list->clear();
  }
  for (const auto& [body, figure] : state.changed) rest(loaded_.emplace_back(body), figure);
  looks_ = 0;
}

void Board::store(FigureSnapshot& state) {
  std::vector<BodyFigure>& figures = state.changed;
  const auto known = std::ssize(figures);
  for (const BodyIndex body : touched()) {
    const auto place =
        std::ranges::lower_bound(figures.begin(), figures.begin() + known, body, {}, &BodyFigure::body);
    if (place != figures.begin() + known && place->body == body) {
      place->figure = figure(body);
    } else {
      figures.push_back({body, figure(body)});
    }
  }
  if (std::ssize(figures) > known) std::ranges::sort(figures, {}, &BodyFigure::body);
  std::erase_if(figures, [this](const BodyFigure& each) { return each.figure == first_[each.body]; });
}

void Board::put(BodyIndex body, const Figure& figure) {
  set(body, figure);
  if (!std::exchange(places_[body].is_touched, true)) touched_.push_back(body);
}

std::span<const BodyIndex> Board::touched() {
  if (!std::ranges::is_sorted(touched_)) std::ranges::sort(touched_);
  return touched_;
}

void Board::update_index() {
  if (stale_.empty()) return;
  for (const BodyIndex body : stale_) {
    places_[body].is_stale = false;
    index_.move(body, box_round(motion(body).bounds()));
  }
  stale_.clear();
  index_.tighten();
}

std::span<const BodyIndex> Board::near(const Rect& area) {
  found_.clear();
  search(area, [&](BodyIndex body) {
    const Rect box = figure(body).bounds();
    if (box.min.x < area.max.x && area.min.x < box.max.x && box.min.y < area.max.y && area.min.y < box.max.y)
      found_.push_back(body);
  });
  std::ranges::sort(found_);
  return found_;
}

bool Board::overlap(BodyIndex a, BodyIndex b) const {
  return !figure(a).gone && !figure(b).gone && is_shaped(world_->body(a).kind) &&
         is_shaped(world_->body(b).kind) && figure(a).bounds().meets(figure(b).bounds()) &&
         depth_of(figure(a), figure(b)) > 0;
}

Board::Halt Board::sweep(BodyIndex body, Axis axis, double distance) {
  const Figure& from = figure(body);
  const double target = from.position[axis] + distance;
  Halt halt{target};
  if (target == from.position[axis]) return halt;
  const Point by = on_axis(axis, distance, 0);
  search(united(from.bounds(), {from.bounds().min + by, from.bounds().max + by}), [&](BodyIndex other) {
    const bool is_open = world_->is_one_way(other) && (axis == Axis::x || distance < 0);
    if (other == body || !is_solid(world_->body(other).kind) || is_open) return;
    looks_ += from.is_upright_box() && figure(other).is_upright_box() ? 0 : 200;
    const auto flush = flush_with(from, axis, target, figure(other));
    if (flush && (*flush == halt.position ? other < halt.solid : (*flush < halt.position) == (distance > 0)))
      halt = {*flush, other};
  });
  return halt;
}

}  // namespace shadowbox
