#include "core/search/quick/reasons.hpp"

#include <fmt/format.h>

#include "core/geometry/middle.hpp"

namespace shadowbox {
namespace {

/// From the last column or row of one to the first of the other. 0 if they share one.
std::int32_t steps_between(const Box& a, const Box& b, Axis axis) {
  return std::max({b.min[axis] - a.max[axis] + 1, a.min[axis] - b.max[axis] + 1, 0});
}

std::int64_t steps_to(const Positions& positions, const Box& target) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  positions.each([&](std::int32_t y, Stretch stretch) {
    const Box box{{stretch.from, y}, {stretch.to, y + 1}};
    least = std::min<std::int64_t>(least,
                                   steps_between(box, target, Axis::x) + steps_between(box, target, Axis::y));
  });
  return least;
}

/// Where a flight from a foothold starts.
Box launch_of(const Terrain& terrain, const Foothold& foothold, const Box& used) {
  if (foothold.kind != Foothold::Kind::ground) return used;
  const Stretch room = terrain.standing_room(foothold);
  return {{room.from, foothold.zone.min.y}, {room.to, foothold.zone.min.y + 1}};
}

}  // namespace

/// Empty if some flight is long and high enough, so that a wall must be in its way.
std::optional<Reasons::Miss> Reasons::nearest_miss(const Box& target) const {
  const Flights& flights = envelope_.flights();
  const Leap& leap = *flights.leap();
  std::optional<Miss> nearest;
  for (std::uint32_t from = 0; from < flights.visits().size(); ++from) {
    const Flights::Visit& visit = flights.visits()[from];
    if (visit.count == 0) continue;
    const Box launch = launch_of(flights.terrain(), flights.terrain().footholds()[from], visit.used);
    const std::int64_t up = launch.min.y - (target.max.y - 1);
    const std::int64_t above = std::max<std::int64_t>(up - leap.rise(visit.speed), 0);
    const std::int64_t aside =
        std::max(steps_between(launch, target, Axis::x) - leap.reach(visit.speed, up - above), 0);
    if (above + aside == 0) return std::nullopt;
    if (!nearest || above + aside < nearest->pixels) nearest = {above + aside, from, target, above > 0};
  }
  return nearest;
}

/// Whether there is room for the flight, were it as long and as high as it needs to be. If not, what is
/// missed lies behind the real obstacle.
bool Reasons::is_in_plain_view(const Miss& miss) const {
  const Flights& flights = envelope_.flights();
  const Terrain& terrain = flights.terrain();
  const Flights::Visit& visit = flights.visits()[miss.from];
  const Box launch = launch_of(terrain, terrain.footholds()[miss.from], visit.used);
  const Stretch columns{std::min(launch.min.x, miss.target.min.x) - 1,
                        std::max(launch.max.x, miss.target.max.x) + 1};
  const auto top = static_cast<std::int32_t>(
      std::min<std::int64_t>(launch.min.y - flights.leap()->rise(visit.speed), miss.target.max.y - 1));
  const std::int32_t end = std::max(launch.max.y, miss.target.max.y);
  Positions seen(terrain.frame());
  for (std::vector open{std::pair{launch.min.y, columns_of(launch)}}; !open.empty();) {
    const auto [row, stretch] = open.back();
    open.pop_back();
    for (std::int32_t y = std::max(row - 1, top); y < std::min(row + 2, end); ++y) {
      for (const Stretch run : terrain.open().row(y, stretch)) {
        if (seen.add(y, run.within(columns))) open.emplace_back(y, run.within(columns));
      }
    }
  }
  return seen.touches(miss.target);
}

void Reasons::list_misses() {
  constexpr std::size_t most_pairs = 10'000'000;
  std::vector<Miss>& misses = misses_.emplace();
  const Flights& flights = envelope_.flights();
  std::size_t pairs = 0;
  for (std::size_t i = 0; i < flights.visits().size() && pairs < most_pairs; ++i) {
    const Foothold& foothold = flights.terrain().footholds()[i];
    if (foothold.kind != Foothold::Kind::ground || flights.visits()[i].is_touched) continue;
    const Box top = launch_of(flights.terrain(), foothold, {});
    if (!flooded_ || !flooded_->positions().has(top.min)) continue;
    pairs += flights.visits().size();
    if (const auto miss = nearest_miss(top)) misses.push_back(*miss);
  }
  std::ranges::stable_sort(misses, std::greater{}, &Miss::pixels);
}

const Reasons::Ledge* Reasons::ledge(std::size_t number) {
  constexpr std::size_t most_ledges = 12;
  constexpr std::size_t most_looks = 500;
  if (!misses_) list_misses();
  for (; number == ledges_.size() && number < most_ledges && misses_ && !misses_->empty();
       misses_->pop_back()) {
    const Miss& miss = misses_->back();
    if (std::ranges::any_of(ledges_, [&](const Ledge& known) { return known.beyond.has(miss.target.min); }) ||
        ++looks_ > most_looks || !is_in_plain_view(miss))
      continue;
    Flights further = envelope_.flights();
    further.set_out(miss.target.min, 0);
    ledges_.push_back({miss, further.positions()});
  }
  return number < ledges_.size() ? &ledges_[number] : nullptr;
}

Reason Reasons::told(const Miss& miss, BodyIndex body) const {
  const Flights& flights = envelope_.flights();
  const Foothold& foothold = flights.terrain().footholds()[miss.from];
  const FineSpeed speed = flights.visits()[miss.from].speed;
  const Box launch = launch_of(flights.terrain(), foothold, flights.visits()[miss.from].used);
  const Box& player = world().bounds(world().player());
  // The corner of the ledge that faces the launch, and the point of the launch that is nearest to it.
  const bool is_to_the_right = middle_of(miss.target).x > middle_of(launch).x;
  const Vec2 to = body != no_body ? middle_of(world().bounds(body))
                                  : Vec2{is_to_the_right ? miss.target.min.x + player.max.x - 1
                                                         : miss.target.max.x + player.min.x,
                                         miss.target.min.y + player.max.y};
  const std::int32_t left =
      launch.min.x + std::min(player.max.x - 1, launch.size().x / 2 + middle_of(player).x);
  const std::int32_t right = std::max(launch.max.x + player.min.x, left);
  const Vec2 from{std::clamp(to.x, left, right), launch.min.y + player.max.y};

  const std::int32_t up = launch.min.y - (miss.target.max.y - 1);
  const bool is_sprung = speed > world().rules().jump.fine();
  const std::string_view mover =
      is_sprung ? "the spring's throw"
                : (world().rules().air_jumps > 0 ? "the jump, with its air jumps," : "the jump");
  const std::string name = body == no_body ? "the ledge" : world().body(body).name;
  const std::string place = fmt::format("{} at ({}, {})", name, to.x, to.y);
  if (miss.is_too_high) {
    return {fmt::format("{} {} {} px{}, and {} rises {}", place, body == no_body ? "is" : "takes a rise of",
                        up, body == no_body ? " up" : "", mover, flights.leap()->rise(speed)),
            from, to};
  }
  const std::int32_t width = player.size().x - 2;
  return {fmt::format("{} is across a gap of {} px, and {} crosses at most {}", place,
                      steps_between(launch, miss.target, Axis::x) + width, mover,
                      flights.leap()->reach(speed, up) + width),
          from, to};
}

Reason Reasons::for_needs(BodyIndex body, std::string_view what) {
  const std::vector<BodyIndex>& pickups = world().parts().pickups();
  const Needs& needs = world().body(body).needs;
  const Vec2 at = middle_of(world().bounds(body));
  for (std::uint32_t i = 0; i < pickups.size(); ++i) {
    const std::string& name = world().body(pickups[i]).name;
    if (envelope_.may_take(i) || (!needs.all && std::ranges::count(needs.names, name) == 0)) continue;
    const std::string text = fmt::format("{} needs {}, which is out of reach", what, name);
    if (std::exchange(is_on_needs_, true)) return {text, at, at};
    Reason cause = for_missing(pickups[i]);
    is_on_needs_ = false;
    cause.text = cause.to == at ? text : fmt::format("{}: {}", text, cause.text);
    return cause;
  }
  return {fmt::format("{} needs a pickup that the level does not have", what), at, at};
}

/// Empty if there is room to get there.
std::optional<Reason> Reasons::for_walls(BodyIndex body) {
  if (!flooded_) flooded_.emplace(envelope_.flights()).flood();
  if (touches_body(world(), flooded_->positions(), body)) return std::nullopt;
  const Box& box = world().bounds(body);
  const std::string& name = world().body(body).name;
  std::vector<BodyIndex> soft = envelope_.soft_walls();
  std::optional<std::pair<std::int64_t, BodyIndex>> nearest;
  for (const BodyIndex door : world().parts().doors()) {
    if (std::ranges::binary_search(envelope_.soft_walls(), door)) continue;
    soft.push_back(door);
    const Box& shut = world().bounds(door);
    const std::pair<std::int64_t, BodyIndex> way{
        steps_between(shut, box, Axis::x) + steps_between(shut, box, Axis::y), door};
    if (flooded_->positions().touches(grown(positions_touching(world(), shut), 1)))
      nearest = std::min(nearest.value_or(way), way);
  }
  if (nearest && !unlocked_) {
    std::ranges::sort(soft);
    if (auto terrain = terrains_.with_soft(soft)) {
      const Positions& reached = envelope_.positions();
      const std::int32_t y = reached.bounds().min.y;
      unlocked_.emplace(std::move(terrain)).flood();
      unlocked_->set_out({reached.row(y)[0].from, y}, 0);
    }
  }
  if (nearest && unlocked_ && touches_body(world(), unlocked_->positions(), body))
    return for_needs(nearest->second, "the door " + world().body(nearest->second).name);
  const Vec2 at = middle_of(box);
  return Reason{fmt::format("walls{} leave the player no room to get to {} at ({}, {})",
                            world().parts().has_hazards() ? " and hazards" : "", name, at.x, at.y),
                at, at};
}

Reason Reasons::for_missing(BodyIndex body) {
  if (auto reason = for_walls(body)) return *std::move(reason);
  const Box target = positions_touching(world(), envelope_of(world().body(body)));
  std::optional<Miss> direct = nearest_miss(target);
  if (direct && !is_in_plain_view(*direct)) direct.reset();
  // A ledge explains well if it is missed by little, and leaves little of the way to go.
  const Ledge* best = nullptr;
  const std::int64_t whole_way = steps_to(envelope_.positions(), target);
  std::int64_t least = direct ? 2 * direct->pixels : std::numeric_limits<std::int64_t>::max();
  for (std::size_t i = 0; ledge(i) != nullptr && 2 * ledge(i)->miss.pixels < least; ++i) {
    const std::int64_t left = steps_to(ledge(i)->beyond, target);
    if (left >= whole_way || left + 2 * ledge(i)->miss.pixels >= least) continue;
    best = ledge(i);
    least = left + 2 * best->miss.pixels;
  }
  if (direct && best == nullptr) return told(*direct, body);
  if (best != nullptr) return told(best->miss, no_body);
  const Vec2 at = middle_of(world().bounds(body));
  return {
      fmt::format("no jump or fall gets round the walls{} to {} at ({}, {})",
                  world().parts().has_hazards() ? " and hazards" : "", world().body(body).name, at.x, at.y),
      at, at};
}

Reason Reasons::for_no_win() {
  const BodyIndex goal =
      *std::ranges::find_if(world().goals(), [&](BodyIndex each) { return !envelope_.may_fill(each); });
  const Body& body = world().body(goal);
  if (envelope_.may_get_to(goal)) return for_needs(goal, body.name);
  if (body.accepts == Kind::player) return for_missing(goal);
  const Vec2 at = middle_of(world().bounds(goal));
  return {fmt::format("{} waits for a {}, and the player can get to none", body.name,
                      body.accepts == Kind::ball ? "ball" : "crate"),
          at, at};
}

}  // namespace shadowbox
