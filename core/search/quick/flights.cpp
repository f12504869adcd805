#include "core/search/quick/flights.hpp"

#include <utility>

namespace shadowbox {

Flights::Flights(std::shared_ptr<const Terrain> terrain)
    : terrain_(std::move(terrain)),
      reached_(terrain_->frame()),
      visits_(terrain_->footholds().size()),
      air_(terrain_->frame()),
      gained_(terrain_->frame()) {
  const World& world = terrain_->world();
  if (world.traits().jumps && Leap::applies_to(world.rules()))
    leap_ = std::make_shared<const Leap>(world.rules(), 2 * world.field().max.y + 1000,
                                         world.parts().has_ladders());
}

void Flights::set_out(Vec2 position, FineSpeed speed) {
  constexpr std::int64_t most_work = 20'000'000;
  if (!leap_) {
    reached_.add(position.y, {position.x, position.x + 1});
    return flood();
  }
  air_.clear();
  air_.add(position.y, {position.x, position.x + 1});
  fly(speed);
  land(speed, position.y, position.y);
  while (!due_.empty() && work_ < most_work) leave(due_.extract(due_.begin()).value().second);
  if (!due_.empty()) flood();
}

void Flights::flood() {
  leap_.reset();
  due_.clear();
  air_ = reached_;
  spread(terrain_->frame(), true);
  reached_ = air_;
  for (std::size_t i = 0; i < visits_.size(); ++i)
    visits_[i].is_touched = reached_.touches(terrain_->footholds()[i].zone);
}

void Flights::spread(const Box& box, bool upward) {
  std::vector<std::pair<std::int32_t, Stretch>> open;
  air_.each([&](std::int32_t y, Stretch stretch) { open.emplace_back(y, stretch); });
  for (; !open.empty(); ++work_) {
    const auto [from, stretch] = open.back();
    open.pop_back();
    for (std::int32_t y = std::max(from - (upward ? 1 : 0), box.min.y); y < std::min(from + 2, box.max.y);
         ++y) {
      for (const Stretch run : terrain_->open().row(y, stretch)) {
        if (air_.add(y, run.within(columns_of(box)))) open.emplace_back(y, run.within(columns_of(box)));
      }
    }
  }
}

void Flights::leave(std::uint32_t number) {
  const Foothold& foothold = terrain_->footholds()[number];
  air_.clear();
  reached_.each_in(foothold.zone, [&](std::int32_t y, Stretch stretch) { air_.add(y, stretch); });
  // To slide down a wall is no way up it.
  spread(foothold.zone, foothold.kind != Foothold::Kind::side || foothold.speed > 0);
  Visit& visit = visits_[number];
  if (std::exchange(visit.count, air_.count()) == air_.count()) return;
  visit.used = air_.bounds();
  const FineSpeed speed = visit.speed;
  fly(speed);
  visit.leads_to = land(speed, visit.used.min.y,
                        foothold.kind == Foothold::Kind::ground ? foothold.zone.min.y : visit.used.max.y - 1);
}

/// Only a rise slides round a corner, by a pixel for each that it gives up, and only within the nudge of it.
std::int32_t Flights::sideways_nudges(FineSpeed speed, const Box& from) const {
  const World& world = terrain_->world();
  const std::int32_t most = leap_->ceiling(speed);
  if (world.rules().nudge == 0 || most == 0) return 0;
  const std::int32_t lowest =
      world.rules().air_jumps > 0 ? terrain_->frame().max.y : from.max.y + leap_->coyote_drop();
  const std::int32_t wide = leap_->reach(speed, from.min.y - lowest) + most;
  const Box rises{{from.min.x - wide, from.min.y - most - 1}, {from.max.x + wide, lowest}};
  const Box& player = world.bounds(world.player());
  std::int64_t sum = 0;
  world.walls_near({rises.min + player.min, rises.max + player.max}, [&](BodyIndex wall) {
    if (!world.is_box(wall) || !world.is_box(world.player())) {
      sum += most;
    } else if (positions_touching(world, world.bounds(wall)).max.y <= lowest) {
      sum += world.rules().nudge;
    }
  });
  return static_cast<std::int32_t>(std::min<std::int64_t>(sum, most));
}

void Flights::fly(FineSpeed speed) {
  const Box from = air_.bounds();
  const Box& frame = terrain_->frame();
  const std::int32_t nudges = sideways_nudges(speed, from);
  // Goes on from the stretches of one row to the open runs of another, or of the same.
  std::vector<Stretch> exits;
  const auto pass = [&](std::int32_t y, std::int32_t next) {
    const std::int32_t reach = leap_->reach(speed, from.min.y - next) + nudges;
    const Stretch cone{from.min.x - reach, from.max.x + reach};
    exits.clear();
    for (const Stretch stretch : air_.row(y)) {
      if (next > y) {
        terrain_->floors().each_gap(y, stretch, [&](Stretch gap) { exits.push_back(gap); });
      } else {
        exits.push_back(stretch);
      }
    }
    for (const Stretch exit : exits) {
      for (const Stretch run : terrain_->open().row(next, exit.within(cone)))
        air_.add(next, run.within(cone));
    }
    work_ += 1 + std::ssize(exits);
  };
  const auto fall = [&](std::int32_t end) {
    for (std::int32_t y = air_.bounds().min.y; y < air_.bounds().max.y && y + 1 < end; ++y) pass(y, y + 1);
  };
  const auto rise = [&] {
    const std::int32_t top = from.min.y - leap_->ceiling(speed);
    for (std::int32_t y = air_.bounds().max.y - 1; y >= air_.bounds().min.y && y > top; --y) pass(y, y - 1);
  };

  for (std::int32_t y = from.min.y; y < from.max.y; ++y) pass(y, y);
  const std::int32_t air_jumps = terrain_->world().rules().air_jumps;
  if (speed > 0) {
    fall(from.max.y + leap_->coyote_drop());
    rise();
  }
  fall(frame.max.y);
  for (std::int64_t jump = 0, known = 0; jump < air_jumps && known < air_.count(); ++jump) {
    known = air_.count();
    rise();
    fall(frame.max.y);
  }
}

std::vector<std::uint32_t> Flights::land(FineSpeed speed, std::int32_t top, std::int32_t lowest) {
  const Rules& rules = terrain_->world().rules();
  gained_.clear();
  air_.each([&](std::int32_t y, Stretch stretch) {
    reached_.each_gap(y, stretch, [&](Stretch gap) { gained_.add(y, gap); });
    reached_.add(y, stretch);
  });
  std::vector<std::uint32_t> touched;
  terrain_->footholds_near(air_.bounds(), [&](std::uint32_t number) {
    ++work_;
    const Foothold& foothold = terrain_->footholds()[number];
    if (!air_.touches(foothold.zone)) return;
    touched.push_back(number);
    Visit& visit = visits_[number];
    visit.is_touched = true;
    if (foothold.kind >= Foothold::Kind::danger) return;
    FineSpeed leaving = foothold.speed;
    // A nudge or a lift can raise a player who is still rising from a spring, and it keeps that speed.
    const bool raises =
        foothold.kind == Foothold::Kind::lift || (foothold.kind == Foothold::Kind::ground && rules.nudge > 0);
    if (speed > leaving && raises && foothold.zone.min.y < lowest) {
      const std::int64_t left = std::min(foothold.zone.max.y, lowest) - top + leap_->first_rise(speed) + 2;
      leaving = std::max(leaving, leap_->speed_to_rise(left, speed));
    }
    if (leaving > visit.speed) visit.count = 0;
    visit.speed = std::max(visit.speed, leaving);
    if (visit.count == 0 || gained_.touches(foothold.zone)) due_.emplace(-foothold.zone.min.y, number);
  });
  return touched;
}

}  // namespace shadowbox
