#include "core/search/quick/traps.hpp"

#include <unordered_set>

#include "core/search/exact/dead_crates.hpp"
#include "core/search/exact/successors.hpp"
#include "core/search/level_size.hpp"
#include "core/search/quick/reasons.hpp"
#include "core/search/quick/resting.hpp"
#include "core/search/quick/ways_on.hpp"

namespace shadowbox {
namespace {

/// Every state that follows from one, breadth first and as far as a win.
class Sequel {
 public:
  Sequel(const World& world, State from)
      : successors_(world, false),
        coder_(world, StateCoder::Twins::told_apart, StateCoder::Share::what_matters),
        numbers_(coder_.words()),
        code_(coder_.words()),
        state_(std::move(from)) {
    add(state_, 0, 0);
  }

  /// Goes on until `is_wanted(state, is_won)`, and returns the keys to that state.
  template <class IsWanted>
  std::optional<std::vector<Keys>> find(std::size_t most_states, IsWanted is_wanted) {
    std::optional<std::vector<Keys>> keys;
    for (; !is_exhausted() && numbers_.size() < most_states && !keys; ++tried_) {
      coder_.decode(numbers_.code(tried_), state_);
      successors_.each(state_, [&](KeySet held, State& next, const TickLog&) {
        const bool is_won = successors_.has_won();
        if (!keys && is_wanted(next, is_won)) keys = keys_to({tried_, held});
        if (!is_won) add(next, tried_, held);
      });
    }
    return keys;
  }
  bool is_exhausted() const { return tried_ == numbers_.size(); }
  std::size_t states() const { return numbers_.size(); }

 private:
  using Arrival = std::pair<std::uint32_t, KeySet>;

  void add(State& state, std::uint32_t parent, KeySet held) {
    coder_.encode(state, code_.data());
    if (numbers_.insert(code_.data(), hash_of(code_.data(), code_.size())).second)
      arrivals_.emplace_back(parent, held);
  }
  std::vector<Keys> keys_to(Arrival arrival) const {
    std::vector<Keys> keys{keys_in(arrival.second)};
    for (std::uint32_t state = arrival.first; state != 0; state = arrivals_[state].first)
      keys.push_back(keys_in(arrivals_[state].second));
    return {keys.rbegin(), keys.rend()};
  }

  Successors successors_;
  StateCoder coder_;
  CodeNumbers numbers_;
  std::vector<Arrival> arrivals_;
  std::uint32_t tried_ = 0;
  std::vector<Word> code_;
  State state_;
};

/// The ground from which the envelope's flights lead to no goal and no danger.
Positions hopeless_ground(const Flights& flights) {
  const std::vector<Foothold>& footholds = flights.terrain().footholds();
  Positions ground(flights.terrain().frame());
  if (flights.leap() == nullptr) return ground;
  WaysOn ways(footholds.size());
  for (std::uint32_t i = 0; i < footholds.size(); ++i) {
    if (footholds[i].kind >= Foothold::Kind::danger) ways.mark(i);
    for (const std::uint32_t to : flights.visits()[i].leads_to) ways.add_move(i, to);
  }
  for (std::uint32_t i = 0; i < footholds.size(); ++i) {
    if (footholds[i].kind == Foothold::Kind::ground && flights.visits()[i].is_touched && !ways.leads_on(i))
      ground.add(footholds[i].zone.min.y, flights.terrain().standing_room(footholds[i]));
  }
  return ground;
}

class TrapSearch {
 public:
  TrapSearch(const Simulation& game, const CoarseMap& map, Terrains& terrains, const Budget& budget)
      : game_(game),
        world_(terrains.world()),
        map_(map),
        terrains_(terrains),
        budget_(budget),
        ways_(map.spots().size()),
        covered_(positions_touching(world_, world_.field())),
        walker_(world_, world_.start()) {
    for (const auto& [to, from] : map.holds()) ways_.add_move(from, to);
    for (std::uint32_t i = 0; i < map.spots().size(); ++i) {
      if (map.spots()[i].ends || !map.spots()[i].is_tried) ways_.mark(i);
    }
  }

  std::vector<Trap> run(const Envelope* envelope, std::size_t ticks) {
    const Positions hopeless = envelope != nullptr ? hopeless_ground(envelope->flights()) : Positions({});
    // The envelope's suspects come first, since they are all but proved.
    for (const bool are_sure : {true, false}) {
      for (std::uint32_t spot = 0; spot < map_.spots().size() && work() < ticks; ++spot) {
        const Vec2 position = map_.spots()[spot].position;
        if (covered_.has(position) || (are_sure ? !hopeless.has(position) : ways_.leads_on(spot))) continue;
        if (!budget_.goes_on({Method::mapping, map_.spots().size(), 0, 1})) break;
        if (!is_trap(spot, ticks / 8)) ways_.mark(spot);
      }
    }
    std::ranges::stable_sort(traps_, {}, [](const Trap& trap) {
      return std::pair{!trap.is_proved, trap.keys.size()};
    });
    return std::move(traps_);
  }

  /// Those of the traps' positions from which the map has no way on, and all the ground in them.
  void show(ReachRecorder& reach) const {
    const std::int32_t side = world_.bounds(world_.player()).size().y;
    const auto place = [&](Vec2 position) {
      return mixed(mixed(1, static_cast<Word>(floor_divide(position.x, side))),
                   static_cast<Word>(floor_divide(position.y, side)));
    };
    std::unordered_set<Word> in_play;
    for (std::uint32_t spot = 0; spot < map_.spots().size(); ++spot) {
      const Vec2 position = map_.spots()[spot].position;
      if (ways_.leads_on(spot) && covered_.has(position)) in_play.insert(place(position));
    }
    covered_.each([&](std::int32_t y, Stretch stretch) {
      for (Vec2 at{stretch.from, y}; at.x < stretch.to; ++at.x) {
        if (!in_play.contains(place(at))) reach.note_stuck(at);
      }
    });
    for (const Trap& trap : traps_) reach.note_stuck(trap.position);
  }

 private:
  std::size_t work() const { return walker_.ticks() + work_; }

  bool is_trap(std::uint32_t spot, std::size_t ticks) {
    walker_.go_to(world_.start());
    for (const Keys keys : map_.keys_to(spot)) walker_.play(keys);
    walker_.settle();
    if (walker_.is_over() || walker_.keys().empty()) return false;
    Trap trap{walker_.player().position, walker_.keys()};
    if (covered_.has(trap.position)) return true;
    Positions room(positions_touching(world_, world_.field()));
    trap.is_proved = is_enveloped(trap, room);
    if (!trap.is_proved && !has_no_way_out(trap, room, ticks)) return false;
    room.each([&](std::int32_t y, Stretch stretch) { covered_.add(y, stretch); });
    walker_.go_to(world_.start());
    for (std::size_t tick = 0; tick < trap.keys.size(); walker_.play(trap.keys[tick++])) {
      if (!room.has(walker_.player().position)) trap.last_outside = tick;
    }
    traps_.push_back(std::move(trap));
    return true;
  }

  bool is_enveloped(Trap& trap, Positions& room) {
    constexpr std::size_t most_reasons = 8;
    const std::optional<Envelope> envelope = Envelope::from(terrains_, walker_.state());
    work_ += envelope ? envelope->flights().visits().size() * 20 + 1000 : 0;
    if (!envelope || envelope->may_win() || envelope->may_lose()) return false;
    if (traps_.size() < most_reasons) trap.reason = Reasons(terrains_, *envelope).for_no_win();
    room = envelope->positions();
    return true;
  }

  /// By a finer map from there. If that finds none, every state that follows is tried, should they be few.
  bool has_no_way_out(Trap& trap, Positions& room, std::size_t ticks) {
    const Vec2 size = world_.bounds(world_.player()).size();
    const std::int32_t cell = std::max(std::min(size.x, size.y) / 3, 1);
    const std::unique_ptr<Simulation> there = game_.fresh();
    for (const Keys keys : trap.keys) there->step(keys, nullptr);
    CoarseMap map(*there, {cell, true});
    map.explore(ticks, budget_, nullptr, [&] { return map.has_an_ending(); });
    work_ += map.ticks() + trap.keys.size();
    if (map.has_an_ending() || !map.is_exhausted()) return false;
    for (const CoarseMap::Spot& spot : map.spots()) {
      for (std::int32_t y = spot.position.y - cell; y <= spot.position.y + cell; ++y)
        room.add(y, {spot.position.x - cell, spot.position.x + cell + 1});
    }
    if (has_fine_speeds(world_)) return true;
    Sequel sequel(world_, walker_.state());
    const bool ends =
        sequel.find(ticks / 4, [](const State& state, bool is_won) { return is_won || state.lost; })
            .has_value();
    work_ += sequel.states() * 4;
    trap.is_proved = sequel.is_exhausted();
    return !ends;
  }

  const Simulation& game_;
  const World& world_;
  const CoarseMap& map_;
  Terrains& terrains_;
  const Budget& budget_;
  WaysOn ways_;
  /// All that the player can get to from the traps that are found.
  Positions covered_;
  std::vector<Trap> traps_;
  Walker walker_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Trap> find_traps(const Simulation& game, const CoarseMap& map, Terrains& terrains,
                             const Envelope* envelope, std::size_t ticks, const Budget& budget,
                             ReachRecorder* reach) {
  TrapSearch search(game, map, terrains, budget);
  std::vector<Trap> traps = search.run(envelope, ticks);
  if (reach != nullptr && !traps.empty()) search.show(*reach);
  return traps;
}

std::optional<Trap> find_dead_push(const World& world, std::size_t states) {
  std::optional<DeadCrates> crates = DeadCrates::of(world);
  if (!crates || world.can_be_lost() || crates->is_hopeless(world.start())) return std::nullopt;
  Trap trap{.is_proved = true};
  auto keys = Sequel(world, world.start()).find(states, [&](const State& state, bool) {
    trap.position = state.movers[world.slot(world.player())].position;
    return crates->is_hopeless(state);
  });
  if (!keys) return std::nullopt;
  trap.keys = *std::move(keys);
  trap.last_outside = trap.keys.size() - 1;
  const Box player = shifted(world.bounds(world.player()), trap.position);
  const Vec2 crate =
      player.min + Vec2{player.size().x / 2, player.size().y / 2} +
      direction_of(trap.keys.back().any_arrow() ? trap.keys.back().first() : Facing::up) * player.size().x;
  trap.reason = {"after the last push, a crate can never get to a goal", crate, crate};
  return trap;
}

}  // namespace shadowbox
