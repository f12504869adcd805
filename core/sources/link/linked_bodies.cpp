#include "core/sources/link/linked_bodies.hpp"

#include <bit>

#include "core/sources/recording/recorded_cast.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t many_values = 12;

}  // namespace

Result<FrameOutcome> LinkedBodies::take_start(std::string_view frame) {
  if (source_ && starts_as_before(frame)) {
    go_back(start_);
    std::tie(now_.won, now_.lost) = std::tie(first_outcome_.won, first_outcome_.lost);
    return first_outcome_;
  }
  source_ = std::make_unique<RecordingSource>("", options_, static_cast<Tracker::Listener&>(*this));
  first_frame_.clear();
  numbers_.clear();
  now_ = {};
  if (options_.over) now_.seen = to_rect(Box{{}, options_.over->field.size});
  tick_ = 0;
  log_ = nullptr;
  wanted = 0;
  auto outcome = read_frame(frame, source_.get(), 0, {});
  if (!outcome) return outcome;
  first_.clear();
  first_figures_.clear();
  for (const TrackedBody& body : source_->tracker().bodies()) {
    first_.push_back(body.standing());
    first_figures_.push_back(body.now);
  }
  update_snapshot();
  moved_.clear();
  has_moved_.clear();
  first_frame_ = frame;
  first_outcome_ = {now_.won, now_.lost};
  start_ = bookmark();
  return outcome;
}

Result<FrameOutcome> LinkedBodies::take_tick(std::string_view frame, Keys keys, TickLog* log) {
  log_ = log;
  wanted = log != nullptr ? fault_mask : 0;
  wants_text = log != nullptr && log->keeps_phases;
  texts_.clear();
  ++ticks_taken_;
  auto outcome = read_frame(frame, source_.get(), ++tick_, keys);
  if (outcome) update_snapshot();
  return outcome;
}

void LinkedBodies::note_moved(BodyIndex body) {
  untold_.push_back(body);
  if (body >= has_moved_.size()) has_moved_.resize(body + 1);
  if (!has_moved_[body]) moved_.push_back(body);
  has_moved_[body] = true;
}

void LinkedBodies::take_row(const Row& row, BodyIndex body, bool changed) {
  if (body == no_body) return;
  const Tracker& tracker = source_->tracker();
  const TrackedBody& tracked = tracker.bodies()[body];
  if (changed) note_moved(body);
  if (body != tracker.player()) {
    // What moves may fall for ever.
    if (changed && !tracked.now.gone && tracked.before.gone)
      now_.seen = united(now_.seen.value_or(tracked.now.bounds()), tracked.now.bounds());
    return;
  }
  for (const auto& [column, value] : row.others) {
    if (column >= numbers_.size()) numbers_.resize(column + 1);
    Number& number = numbers_[column];
    if (std::exchange(number.value, value) == value) continue;
    ++number.changes;
    if (number.seen.size() < many_values && std::ranges::count(number.seen, value) == 0)
      number.seen.push_back(value);
  }
}

void LinkedBodies::take_event(const TickEvent& found) {
  Event& event = log_->events.emplace_back(found.event);
  if (event.text != nullptr) event.text = &texts_.emplace_back(*event.text);
}

void LinkedBodies::update_snapshot() {
  const Tracker& tracker = source_->tracker();
  if (!now_.world || now_.first_figures().size() != tracker.bodies().size() ||
      now_.world->player() != tracker.player()) {
    first_figures_.resize(tracker.bodies().size(), {.gone = true});
    now_.recast(recorded_world(tracker, first_figures_),
                std::make_shared<const std::vector<Figure>>(first_figures_));
  }
  for (const BodyIndex body : untold_) {
    if (body >= first_figures_.size()) continue;  // It is of a start that has been replaced.
    const Figure& figure = tracker.bodies()[body].now;
    now_.put(body, figure.gone && first_figures_[body].gone ? first_figures_[body] : figure);
  }
  untold_.clear();
  now_.won = tracker.is_won();
  now_.lost = tracker.is_lost();
  now_.hash = tracker.digest() + (now_.won ? 1 : 0) + (now_.lost ? 2 : 0);
}

LinkedBodies::Bookmark LinkedBodies::bookmark() const {
  const Tracker& tracker = source_->tracker();
  Bookmark bookmark{tick_, tracker.player()};
  for (const BodyIndex body : moved_) {
    if (const BodyStanding standing = tracker.bodies()[body].standing(); standing != first_standing(body))
      bookmark.bodies.emplace_back(body, standing);
  }
  for (const Number& number : numbers_) bookmark.numbers.push_back(number.value);
  return bookmark;
}

void LinkedBodies::go_back(const Bookmark& bookmark) {
  Tracker& tracker = source_->tracker();
  for (const BodyIndex body : moved_) {
    tracker.put_back(body, first_standing(body));
    has_moved_[body] = false;
    untold_.push_back(body);
  }
  moved_.clear();
  for (const auto& [body, standing] : bookmark.bodies) {
    tracker.put_back(body, standing);
    note_moved(body);
  }
  for (std::size_t i = 0; i < numbers_.size(); ++i)
    numbers_[i].value = i < bookmark.numbers.size() ? bookmark.numbers[i] : 0;
  tick_ = bookmark.tick;
  tracker.go_back_to(static_cast<std::int64_t>(tick_), bookmark.player);
  update_snapshot();
}

/// A number such as a speed or a clock would make every state new, so only its sign counts.
Situation LinkedBodies::situation(std::int32_t cell) const {
  const auto hash_of = [](const std::string& name, Point value) {
    Digest hash;
    hash.add(std::hash<std::string>()(name));
    for (const double part : {value.x, value.y}) hash.add(std::bit_cast<std::uint64_t>(part + 0.0));
    return hash.value();
  };
  Situation situation{.needed_count = now_.pickups_taken()};
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    const Number& number = numbers_[i];
    const bool is_restless = number.seen.size() == many_values && number.changes > ticks_taken_ / 16;
    if (number.value != 0)
      situation.player += hash_of(source_->other_columns()[i],
                                  {is_restless ? std::copysign(1.0, number.value) : number.value, 0});
  }
  for (const auto& [body, figure] : now_.changed) {
    const TrackedBody& tracked = source_->tracker().bodies()[body];
    if (tracked.kind == Kind::wall && figure.gone) situation.needed += tracked.name_hash;
    if (tracked.kind == Kind::crate || tracked.kind == Kind::ball)
      situation.nearby +=
          hash_of(tracked.name, {std::floor(figure.position.x / cell), std::floor(figure.position.y / cell)});
  }
  return situation;
}

}  // namespace shadowbox
