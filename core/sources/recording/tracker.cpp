#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <numbers>

#include "core/geometry/shape.hpp"
#include "core/io/unicode.hpp"
#include "core/run/snapshot.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/kinds.hpp"
#include "core/scene/words.hpp"
#include "core/sources/recording/tracker.hpp"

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

/// Whether the digits of a last cell are more likely the start of a number like the one before than all of a
/// new one.
bool seems_cut_from(double value, double earlier) {
  const std::string digits = fmt::format("{}", value);
  const std::string whole = fmt::format("{}", earlier);
  if (whole.size() > digits.size() && whole.starts_with(digits)) return true;
  for (double factor = 10; value == std::floor(value) && factor < 1e7; factor *= 10) {
    const double longer = (value + std::copysign(0.5, value)) * factor;
    if (value != 0 && std::abs(longer - earlier) < std::abs(value - earlier) / 4) return true;
  }
  return false;
}

bool seems_cut(const Row& row, const TrackedBody& known) {
  const Figure& was = known.given;
  if (!row.has(row.open_end)) return false;
  if (row.open_end == Column::kind) {
    const std::string_view whole =
        known.solidity == Solidity::one_way ? "one_way" : name_of(known.kind.value_or(Kind::crate));
    return whole != row.text(Column::kind) && whole.starts_with(row.text(Column::kind));
  }
  const std::array parts{std::pair{Column::x, was.position.x},    std::pair{Column::y, was.position.y},
                         std::pair{Column::w, was.size.x},        std::pair{Column::h, was.size.y},
                         std::pair{Column::diameter, was.size.x}, std::pair{Column::angle, was.angle}};
  return std::ranges::any_of(parts, [&](const auto& part) {
    return part.first == row.open_end && seems_cut_from(row.number(part.first), part.second);
  });
}

}  // namespace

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
    TrackedBody& tracked = bodies_.emplace_back();
    tracked.index = static_cast<BodyIndex>(bodies_.size() - 1);
    tracked.solidity = solidity_of(body.kind, body.one_way);
    tracked.name = body.name;
    tracked.kind = body.kind;
    tracked.source = index;
    const Rect box = to_rect(at_start(body).bounds());
    const Shape& plain = body.shape.unturned();
    tracked.now =
        figure_of(at_start(body),
                  plain.is_polygon()
                      ? &polygons_.try_emplace(fmt::format("\n{}", index), corners_of(plain)).first->second
                      : nullptr);
    tracked.before = tracked.now;
    if (tracked.solidity == Solidity::passable) continue;
    indexed_.push_back(tracked.index);
    boxes_.push_back(box_round(box));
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

Kind Tracker::kind_of(const TrackedBody& body) const {
  if (body.index == player_) return Kind::player;
  return body.kind == Kind::player ? Kind::crate : body.kind.value_or(Kind::crate);
}

std::optional<Layout> Tracker::better_layout() const {
  return options_.over ? shadowbox::better_layout(options_.layout, *options_.over, samples_) : std::nullopt;
}

/// A game's own word, such as "enemy", is a solid that may move.
Tracker::KindWord Tracker::read_kind(const Row& row, const TrackedBody* known) {
  const std::string_view word = row.text(Column::kind);
  if (known != nullptr && (word.empty() || (known->kind && known->solidity != Solidity::one_way &&
                                            word == name_of(*known->kind))))
    return {known->kind, known->solidity};
  const std::string lower = lower_case(word.substr(0, 16));
  const bool one_way = lower == "one_way" || lower == "one-way" || lower == "oneway";
  const auto found = std::ranges::find(kind_names, one_way || lower == "static" ? "wall" : lower);
  if (found != kind_names.end()) {
    const auto kind = static_cast<Kind>(found - kind_names.begin());
    return {kind, solidity_of(kind, one_way)};
  }
  if (known == nullptr && !word.empty())
    notes.add("These kinds are not known, and are taken for solids that may move", in_quotes(word));
  return {};
}

/// A body may have several rows in a tick, as it is moved and moved back, but two bodies may not share a
/// name.
std::optional<RowFault> Tracker::check_repeat(const Row& row, const TrackedBody& known, const Figure& given) {
  const bool repeats = known.seen == ticks_ && row.number(Column::tick) == static_cast<double>(tick_) &&
                       known.phase == std::hash<std::string_view>()(row.text(Column::phase));
  if (!repeats || row.flag(Column::placed) || row.flag(Column::gone) || known.given.gone ||
      given.position == known.given.position || !is_a_number(given))
    return std::nullopt;
  const bool is_apart = depth_of(options_.layout.place(given, 0), options_.layout.place(known.given, 0)) <= 0;
  const bool is_new = known.born == ticks_;
  if (known.solidity == Solidity::solid ? is_new && is_apart : is_new || is_apart)
    return RowFault{
        Column::name,
        fmt::format("found {} in two places on tick {}, expected a name of its own for each body, "
                    "or a phase on each row of a body that moves",
                    in_quotes(known.name), tick_)};
  if (is_apart)
    notes.add("These names are in two places within one phase of a tick, and each is taken for one body",
              in_quotes(known.name));
  return std::nullopt;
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
  if (row.has(Column::radians) && !row.has(Column::angle))
    given.angle = row.number(Column::radians) * 180 / std::numbers::pi;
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
  if (auto fault = has_body ? read_figure(row, known, given) : std::nullopt) return fault;
  if (known != nullptr && row.open_end != Column::other && seems_cut(row, *known))
    return RowFault{row.open_end, "the cell is cut short"};
  if (auto fault = known != nullptr ? check_repeat(row, *known, given) : std::nullopt) return fault;
  const KindWord word = has_body ? read_kind(row, known) : KindWord{};
  if (has_body && row.flag(Column::rotation) && !row.has(Column::angle) && !row.has(Column::radians) &&
      !given.round && word.solidity != Solidity::passable)
    return RowFault{
        Column::rotation,
        fmt::format("found {}, which may be degrees or radians. Name the column \"degrees\" or \"radians\", "
                    "or \"spin\" if it turns only the picture and not the hitbox",
                    row.number(Column::rotation))};
  if (has_body && known == nullptr && by_name_.size() == most_bodies)
    return RowFault{Column::name, "over the limit of 500,000 different names"};

  if (static_cast<std::int64_t>(tick) != tick_) {
    finish();
    tick_ = static_cast<std::int64_t>(tick);
    ++ticks_;
    is_in_a_tick_ = true;
    keys_ = {};
  }
  if (row.has(Column::keys)) keys_ = keys_ | keys_named(row.text(Column::keys));
  if (!has_body) {
    take_outcome(row, no_body);
    listener_.take_row(row, no_body, false);
    return std::nullopt;
  }
  if (known == nullptr) {
    TrackedBody& added = bodies_.emplace_back();
    index = added.index = static_cast<BodyIndex>(bodies_.size() - 1);
    added.name = name;
    added.name_hash = std::hash<std::string_view>()(name);
    added.before.gone = added.now.gone = true;
    added.born = ticks_;
    by_name_.emplace(added.name, index);
  }
  TrackedBody& body = bodies_[index];
  if (last_body_ != no_body) bodies_[last_body_].follower = index;
  last_body_ = index;
  body.seen = ticks_;
  body.phase = std::hash<std::string_view>()(row.text(Column::phase));
  body.kind = word.kind;
  const bool is_recast = std::exchange(body.solidity, word.solidity) != word.solidity;
  if (body.solidity == Solidity::solid &&
      (player_ == no_body || (body.kind == Kind::player && bodies_[player_].kind != Kind::player)))
    player_ = index;
  given.gone = row.flag(Column::gone);
  take_outcome(row, index);
  const bool changes = known == nullptr || given != body.given || is_recast || body.is_not_a_number ||
                       row.flag(Column::placed);
  if (changes) change(body, row, given);
  listener_.take_row(row, index, changes);
  return std::nullopt;
}

/// Before the row changes its body. One that comes back from being gone is placed too.
void Tracker::take_outcome(const Row& row, BodyIndex index) {
  if ((winner_ || loser_) && !row.flag(Column::gone) &&
      (row.flag(Column::placed) || (index != no_body && bodies_[index].now.gone))) {
    // A game that makes a new player gives it a new name.
    const bool is_player = index == no_body || index == player_ || bodies_[index].kind == Kind::player;
    const auto ends = [&](const std::optional<BodyIndex>& of) { return of && (*of == index || is_player); };
    if (ends(winner_)) winner_.reset();
    if (ends(loser_)) {
      loser_.reset();
      losses_.since.reset();
      revived_ = ticks_;
    }
  }
  if (row.flag(Column::won) && !winner_) {
    winner_ = index;
    report(
        {EventKind::win}, [] { return "the game says that it is won"; }, tick_);
  }
  if (row.flag(Column::lost) && !loser_) lose(index, "the game says that it is lost");
}

void Tracker::change(TrackedBody& body, const Row& row, const Figure& given) {
  const bool was_no_number = std::exchange(body.is_not_a_number, !is_a_number(given) && !given.gone);
  if (body.is_not_a_number && !was_no_number && !loser_) {
    report(
        Ruling{EventKind::not_a_number, &body, nullptr, body.now.bounds()}.event(),
        [&] {
          return fmt::format("{} is at ({}, {}), with a size of {} x {}; it is shown where it last was",
                             body.name, given.position.x, given.position.y, given.size.x, given.size.y);
        },
        tick_);
  }
  if (body.is_not_a_number) return;
  if (std::exchange(body.changed, ticks_) != ticks_) changed_.push_back(body.index);
  body.is_placed = body.is_placed || was_no_number || row.flag(Column::placed);
  if (body.is_placed || body.before.gone) body.placed = ticks_;
  if (is_a_number(given)) body.given = given;
  body.given.gone = given.gone;
  lay_out(body);
  if (options_.over && body.solidity == Solidity::solid && !given.gone && !loser_) sample(body);
}

void Tracker::lay_out(TrackedBody& body) {
  const Figure& now = body.now =
      options_.layout.place(body.given, options_.over ? options_.over->field.size.y : 0);
  if (!std::exchange(body.is_loose, true)) loose_.push_back(body.index);
  Digest hash;
  hash.add(body.name_hash);
  for (const double part : {now.position.x, now.position.y, now.size.x, now.size.y, now.angle})
    hash.add(std::bit_cast<std::uint64_t>(part + 0.0));
  digest_ -= std::exchange(body.digest, now.gone ? 0 : hash.value());
  digest_ += body.digest;
}

void Tracker::put_back(BodyIndex index, const BodyStanding& standing) {
  TrackedBody& body = bodies_[index];
  std::tie(body.given, body.kind, body.solidity, body.is_not_a_number) =
      std::tie(standing.given, standing.kind, standing.solidity, standing.is_not_a_number);
  lay_out(body);
  body.before = body.now;
}

void Tracker::go_back_to(std::int64_t tick, BodyIndex player) {
  tick_ = tick;
  player_ = player;
  winner_.reset();
  loser_.reset();
  losses_ = {};
  first_depths_.clear();
  teleports_.go_back_to(tick);
}

void Tracker::sample(const TrackedBody& body) {
  constexpr std::size_t most_samples = 256;
  if (sampled_rows_++ % sample_spacing_ == 0) samples_.push_back(body.given);
  if (samples_.size() < most_samples) return;
  std::erase_if(samples_, [odd = true](const Figure&) mutable { return odd = !odd; });
  sample_spacing_ = sample_spacing_ * 2 + 1;
}

void Tracker::finish() {
  if (!std::exchange(is_in_a_tick_, false)) return;
  judge_tick();
  listener_.end_tick(tick_, keys_);
  for (const BodyIndex index : changed_) {
    bodies_[index].before = bodies_[index].now;
    bodies_[index].is_placed = false;
  }
  changed_.clear();
}

}  // namespace shadowbox
