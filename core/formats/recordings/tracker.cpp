#include <fmt/format.h>
#include <algorithm>

#include "core/formats/recordings/tracker.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/unicode.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/kinds.hpp"
#include "core/scene/words.hpp"
#include "core/sim/level_parts.hpp"

namespace shadowbox {

namespace {

/// "UR", "left+jump" or "Left Space".
Keys keys_named(std::string_view text) {
  const std::string words = lower_case(text);
  const bool is_letters = words.find_first_not_of("udlrjk+ ,|") == std::string::npos;
  const auto has = [&](char letter, std::string_view word) {
    return is_letters ? words.find(letter) != std::string::npos : words.find(word) != std::string::npos;
  };
  return {has('u', "up"),
          has('d', "down"),
          has('l', "left"),
          has('r', "right"),
          has('j', "jump") || has('j', "space"),
          has('k', "action")};
}

Result<Corners> read_corners(std::string_view text) {
  constexpr std::string_view between = " ,;:|[]()";
  std::vector<Point> points;
  std::size_t count = 0;
  for (std::size_t start = text.find_first_not_of(between);
       start != std::string_view::npos && count <= 2 * max_polygon_points + 2; ++count) {
    const std::size_t end = text.find_first_of(between, start);
    const auto number = parse_real(text.substr(start, end - start));
    if (!number || !(std::abs(*number) < 1e12))
      return Error{fmt::format("found {}, expected a number", in_quotes(text.substr(start, end - start)))};
    (count % 2 == 0 ? points.emplace_back().x : points.back().y) = *number;
    start = text.find_first_not_of(between, end);
  }
  if (points.size() > 1 && points.back() == points[0]) points.pop_back();
  if (count % 2 != 0 || points.size() < 3 || points.size() > max_polygon_points)
    return Error{"expected 3 to 64 corners, as in 0 0 10 0 0 10"};
  // Every corner is on one side of every edge.
  std::array<bool, 2> sides{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point edge = points[(i + 1) % points.size()] - points[i];
    for (const Point point : points) {
      const double side = dot(perpendicular(edge), point - points[i]);
      if (std::abs(side) > 1e-9 * dot(edge, edge)) sides[side > 0 ? 1 : 0] = true;
    }
  }
  return sides[0] != sides[1] ? Result<Corners>(Corners(std::move(points)))
                              : Error{"expected a convex polygon with some area"};
}

bool is_a_number(const Figure& figure) {
  return std::abs(figure.position.x) + std::abs(figure.position.y) + std::abs(figure.size.x) +
             std::abs(figure.size.y) + std::abs(figure.angle) <
         1e100;
}

void set_kind(TrackedBody& body, std::optional<Kind> kind, bool one_way) {
  using Sort = TrackedBody::Sort;
  body.kind = kind;
  body.one_way = one_way;
  body.sort = one_way || (kind && !is_solid(*kind)) ? Sort::passable
                                                    : (kind == Kind::wall ? Sort::wall : Sort::solid);
}

}  // namespace

Figure Layout::place(Figure given, double height) const {
  if (given.polygon != nullptr) {
    given.position = given.position + given.polygon->box.min;
  } else if (anchor != Anchor::corner) {
    given.position =
        given.position - scaled(given.size, {0.5, anchor == Anchor::center ? 0.5 : (y_up ? 0 : 1)});
  }
  given.position = given.position * scale;
  given.size = given.size * scale;
  if (!y_up) return given;
  given.position.y = height - given.position.y - given.size.y;
  given.angle = 0 - given.angle;
  return given;
}

Tracker::Tracker(RecordingOptions options, Listener& listener)
    : options_(std::move(options)), listener_(listener) {
  if (options_.over) add_scene(*options_.over);
}

/// What moves or goes in the game would not be where the scene has it.
void Tracker::add_scene(const Scene& scene) {
  for (BodyIndex index = 0; index < scene.bodies.size(); ++index) {
    const Body& body = scene.bodies[index];
    if (is_mover(body.kind) || body.kind == Kind::pickup || !body.path.empty() ||
        (body.kind == Kind::wall && body.needs.any()))
      continue;
    TrackedBody& tracked = bodies_.emplace_back(TrackedBody{.name = body.name, .source = index});
    set_kind(tracked, body.kind, body.one_way);
    const Rect box = to_rect(at_start(body).bounds());
    tracked.now = {.position = box.min, .size = box.size(), .round = body.shape.is_circle()};
    if (body.shape.is_polygon())
      tracked.now.polygon =
          &polygons_.try_emplace(fmt::format("\n{}", index), corners_of(body.shape)).first->second;
    tracked.before = tracked.now;
    if (tracked.sort != TrackedBody::Sort::passable)
      indexed_.push_back(static_cast<BodyIndex>(bodies_.size() - 1));
    if (tracked.sort != TrackedBody::Sort::passable) boxes_.push_back(box_round(box));
  }
  index_ = BroadPhase(boxes_);
}

BodyIndex Tracker::find(std::string_view name) {
  if (const BodyIndex likely = last_body_ == no_body ? no_body : bodies_[last_body_].follower;
      likely != no_body && bodies_[likely].name == name)
    return likely;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? no_body : found->second;
}

std::optional<RowFault> Tracker::read_figure(const Row& row, const TrackedBody* known, Figure& given) {
  constexpr std::size_t most_polygon_bytes = 256 << 20;
  for (const auto& [column, part] : {std::pair{Column::x, &given.position.x},
                                     {Column::y, &given.position.y},
                                     {Column::w, &given.size.x},
                                     {Column::h, &given.size.y},
                                     {Column::diameter, &given.size.x},
                                     {Column::angle, &given.angle}}) {
    const bool is_size = column >= Column::w && column <= Column::diameter;
    if (row.has(column) && is_size && row.number(column) < 0 && std::isfinite(row.number(column)))
      return RowFault{column, fmt::format("found {}, expected a size of 0 or more", row.number(column))};
    if (row.has(column) && (column != Column::diameter || row.number(column) != 0))
      *part = row.number(column);
    const bool is_needed = column <= Column::y ||
                           (column <= Column::h && !row.has(Column::diameter) && !row.has(Column::points));
    if (known == nullptr && is_needed && !row.has(column))
      return RowFault{column, fmt::format("found nothing, expected {} on a body's first row",
                                          column <= Column::y ? "x and y" : "w and h, diameter or points")};
  }
  if (row.has(Column::w) || row.has(Column::h) || row.has(Column::diameter) || row.has(Column::points)) {
    given.polygon = nullptr;
    given.round = row.has(Column::diameter) && row.number(Column::diameter) != 0;
    if (given.round) given.size.y = given.size.x;
  }
  if (!row.has(Column::points)) return std::nullopt;
  auto polygon = polygons_.find(row.text(Column::points));
  if (polygon == polygons_.end()) {
    auto corners = read_corners(row.text(Column::points));
    if (!corners) return RowFault{Column::points, corners.error().message};
    if ((polygon_bytes_ += row.text(Column::points).size() + corners->points.size() * sizeof(Point) + 150) >
        most_polygon_bytes)
      return RowFault{Column::points,
                      "the different polygons are over the limit of 256 MiB. Points are offsets from x and "
                      "y, which angle can turn"};
    for (Point& point : options_.layout.y_up ? std::span(corners->points) : std::span<Point>{})
      point.y = corners->box.size().y - point.y;
    polygon = polygons_.emplace(row.text(Column::points), *std::move(corners)).first;
  }
  given = {given.position, polygon->second.box.size(), given.angle, &polygon->second};
  return std::nullopt;
}

std::optional<RowFault> Tracker::take(const Row& row) {
  const double tick = row.number(Column::tick);
  if (!row.has(Column::tick)) return RowFault{Column::tick, "found nothing, expected the tick"};
  if (!(tick >= 0 && tick < 9e15) || tick != std::floor(tick))
    return RowFault{Column::tick,
                    fmt::format("found {}, expected a whole number from 0, such as a count of frames", tick)};
  if (tick < static_cast<double>(tick_))
    return RowFault{Column::tick,
                    fmt::format("found {} after {}, expected ticks never to go down", tick, tick_)};
  const std::string_view name = row.text(Column::name);
  if (name.empty() && (row.has(Column::x) || row.has(Column::y)))
    return RowFault{Column::name, "found nothing, expected the body's name"};
  if (name.size() > 1000) return RowFault{Column::name, "over the limit of 1,000 bytes"};

  BodyIndex index = name.empty() ? no_body : find(name);
  const TrackedBody* known = index == no_body ? nullptr : &bodies_[index];
  const bool has_body = !name.empty() && (known != nullptr || row.has(Column::x) || !row.flag(Column::gone));
  Figure given = known != nullptr ? known->given : Figure{};
  std::optional<Kind> kind = known != nullptr ? known->kind : std::nullopt;
  bool one_way = known != nullptr && known->one_way;
  if (const std::string_view word = row.text(Column::kind);
      !word.empty() && (!kind || one_way || word != name_of(*kind))) {
    // A game's own word, such as "enemy", is a solid that may move.
    const std::string lower = lower_case(word.substr(0, 16));
    one_way = lower == "one_way" || lower == "one-way" || lower == "oneway";
    const auto found = std::ranges::find(kind_names, one_way || lower == "static" ? "wall" : lower);
    kind = found == kind_names.end() ? std::nullopt
                                     : std::optional{static_cast<Kind>(found - kind_names.begin())};
    if (!kind && known == nullptr) listener_.take_strange_kind(word);
  }
  if (auto fault = has_body ? read_figure(row, known, given) : std::nullopt) return fault;
  if (has_body && known == nullptr && by_name_.size() == most_bodies)
    return RowFault{Column::name, "over the limit of 500,000 different names"};

  if (static_cast<std::int64_t>(tick) != tick_) {
    finish();
    earlier_ticks_ = {tick_, earlier_ticks_[0]};
    tick_ = static_cast<std::int64_t>(tick);
    ++ticks_;
    keys_ = {};
  }
  if (row.has(Column::keys)) keys_ = keys_ | keys_named(row.text(Column::keys));
  if (!has_body) {
    listener_.take_row(row, no_body, false);
    return std::nullopt;
  }
  if (known == nullptr) {
    index = static_cast<BodyIndex>(bodies_.size());
    by_name_.emplace(bodies_
                         .emplace_back(TrackedBody{
                             .name = std::string(name), .now = {.gone = true}, .before = {.gone = true}})
                         .name,
                     index);
  }
  TrackedBody& body = bodies_[index];
  if (last_body_ != no_body) bodies_[last_body_].follower = index;
  last_body_ = index;
  const TrackedBody::Sort sort = body.sort;
  set_kind(body, kind, one_way);
  given.gone = row.flag(Column::gone);
  const bool changes = known == nullptr || given != body.given || sort != body.sort || body.is_lost ||
                       row.flag(Column::placed);
  if (changes) change(index, row, given);
  listener_.take_row(row, index, changes);
  return std::nullopt;
}

void Tracker::change(BodyIndex index, const Row& row, const Figure& given) {
  TrackedBody& body = bodies_[index];
  const bool was_lost = std::exchange(body.is_lost, !is_a_number(given) && !given.gone);
  if (body.is_lost && !was_lost) {
    report(
        {EventKind::not_a_number, index},
        [&] {
          return fmt::format("{} is at ({}, {}), with a size of {} x {}; it is shown where it last was",
                             body.name, given.position.x, given.position.y, given.size.x, given.size.y);
        },
        tick_);
  }
  if (body.is_lost) return;
  if (std::exchange(body.changed, ticks_) != ticks_) {
    changed_.push_back(index);
    body.is_fresh = body.now.gone;
  }
  body.is_fresh = body.is_fresh || was_lost || row.flag(Column::placed);
  if (is_a_number(given)) body.given = given;
  body.given.gone = given.gone;
  body.now = options_.layout.place(body.given, options_.over ? options_.over->field.size.y : 0);
  if (!std::exchange(body.is_loose, true)) loose_.push_back(index);
}

void Tracker::finish() {
  if (tick_ < 0) return;
  if (listener_.wanted != 0) {
    judge_leaps();
    if (!changed_.empty()) find_pairs();
    for (const BodyIndex index : changed_) judge_move(index);
  }
  listener_.end_tick(tick_, keys_);
  for (const BodyIndex index : changed_) {
    bodies_[index].before = bodies_[index].now;
    bodies_[index].is_fresh = false;
  }
  changed_.clear();
}

}  // namespace shadowbox
