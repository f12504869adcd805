#include "core/search/hunt/hunt.hpp"

#include <fmt/format.h>
#include <atomic>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "core/run/narration.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/hunt/archive.hpp"
#include "core/search/hunt/detours.hpp"
#include "core/search/hunt/repeats.hpp"
#include "core/search/replay.hpp"
#include "core/search/thread_pool.hpp"

namespace shadowbox {
namespace {

using HuntClock = std::chrono::steady_clock;

double seconds_since(HuntClock::time_point then) {
  return std::chrono::duration<double>(HuntClock::now() - then).count();
}

/// As people play: a direction is held across several jumps, and now and then everything is pressed at once.
std::vector<Keys> random_holds(std::mt19937_64& random, Keys read, std::size_t ticks) {
  std::vector<Keys> keys;
  const std::size_t longest = std::size_t{4} << random() % 4;
  for (Keys held; keys.size() < ticks;) {
    if (keys.empty() || random() % 2 == 0) {
      const std::size_t way = random() % 5;
      held.left = way < 2;
      held.right = way > 2;
    }
    if (keys.empty() || random() % 2 == 0) {
      const std::size_t way = random() % (read.jump ? 4 : 3);
      held.up = way == 0;
      held.down = way == 1;
    }
    held.jump = random() % 2 == 0;
    held.action = random() % 4 == 0;
    if (random() % 32 == 0) held = keys_in(static_cast<KeySet>(random() % 64));
    keys.insert(keys.end(), std::min<std::size_t>(1 + random() % longest, ticks - keys.size()),
                held.without(keys_in(63).without(read)));
  }
  return keys;
}

/// What the last tick of an example says, if it happens there. The game must be at its start.
std::optional<std::string> play_example(Simulation& game, const Example& example) {
  TickLog log;
  game.foresee(example.keys);
  for (const Keys& held : example.keys) {
    if (game.now().won || game.now().lost) return std::nullopt;
    log.keeps_phases = &held + 2 >= example.keys.data() + example.keys.size();
    game.step(held, &log);
  }
  if (example.kind == EventKind::win) return game.now().won ? std::optional{std::string()} : std::nullopt;
  const auto event = std::ranges::find(log.events, example.kind, &Event::kind);
  if (event == log.events.end()) return std::nullopt;
  return event_text(*event, game.now().world->scene());
}

std::string first_overlap(const Snapshot& start, double tolerance) {
  const World& world = *start.world;
  for (const BodyIndex mover : world.movers()) {
    for (BodyIndex other = 0; other < world.scene().bodies.size(); ++other) {
      if (other != mover && is_solid(world.body(other).kind) && !world.is_one_way(other) &&
          !start.is_gone(mover) && !start.is_gone(other) && start.bounds(mover).meets(start.bounds(other)) &&
          start.overlap(mover, other, tolerance))
        return fmt::format("{} starts inside {}", world.body(mover).name, world.body(other).name);
    }
  }
  return "";
}

double place_side(const Snapshot& start) {
  if (start.world->player() == no_body)
    throw RefusedTick(R"(the game shows no body of the kind "player" at its start. )"
                      "If it opens on a menu, have it start in a level");
  const Point size = start.size(start.world->player());
  const double side = std::max(std::min(size.x, size.y), std::max(size.x, size.y) / 2);
  return side > 0 ? side : 4;
}

class Hunt {
 public:
  Hunt(std::unique_ptr<Simulation> game, const Budget& budget, const HuntOptions& options)
      : budget_(budget), options_(options), side_(place_side(game->now())), archive_(side_, budget.memory) {
    const Snapshot& start = game->now();
    for (const BodyIndex pickup : start.world->parts().pickups()) {
      if (!start.is_gone(pickup)) untaken_.insert(start.world->body(pickup).name);
    }
    if (std::ranges::count(options.required, Requirement::clean_start) > 0)
      report_.unclean_start = first_overlap(start, options.tolerance);
    if (start.won) report_.win = {EventKind::win, {}, false};
    games_.push_back(std::move(game));
  }

  HuntReport run() {
    try {
      prepare();
      if (!games_[0]->now().won && !games_[0]->now().lost) explore();
      if (report_.ending == Ending::under_way)
        report_.ending = is_enough() ? Ending::settled : Ending::time_limit;
      games_.resize(1);
      if (std::string text; report_.win) {
        shorten(*report_.win, text);
        confirm_faults_along(report_.win->keys);
      }
      for (HuntReport::Fault& fault : report_.faults) shorten(fault.example, fault.text);
    } catch (const Unrepeated& unrepeated) {
      games_.resize(1);
      explain_unrepeated(*games_[0], unrepeated.keys);
    } catch (const RefusedTick&) {
      // Stopping cuts short a wait for the game.
      if (budget_.goes_on({Method::hunting, report_.ticks})) throw;
      report_.ending = Ending::interrupted;
    }
    std::ranges::stable_sort(report_.faults, {},
                             [](const HuntReport::Fault& fault) { return fault.example.keys.size(); });
    return report();
  }

 private:
  void prepare() {
    Simulation& game = *games_[0];
    std::mt19937_64 random(1);
    const std::vector<Keys> warm_up = random_holds(random, game.abilities().keys, 120);
    game.foresee(warm_up);
    for (const Keys held : warm_up) game.step(held, nullptr);
    games_.push_back(game.fresh());
    confirm_it_repeats(*games_[1], game, random_holds(random, game.abilities().keys, 160));
    games_.resize(threads_for(budget_));
    report_.processes = games_.size();
    game.start();
    archive_.note(sighting_of(game, archive_.grain(), 0, 0), std::nullopt, game, {});
  }

  void explore() {
    const auto began = HuntClock::now();
    {
      std::vector<std::jthread> workers;
      const auto stop = [](std::atomic<bool>* flag) { *flag = true; };
      const std::unique_ptr<std::atomic<bool>, decltype(stop)> stopper(&is_stopping_, stop);
      for (std::size_t i = 0; i < games_.size(); ++i) workers.emplace_back([this, i] { work(i); });
      watch(began);
    }
    report_.seconds = seconds_since(began);
    if (failure_) std::rethrow_exception(failure_);
  }

  void watch(HuntClock::time_point began) {
    for (double told = 0; !is_stopping_ && seconds_since(began) < options_.seconds;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      std::unique_lock lock(mutex_);
      report_.seconds = seconds_since(began);
      const Progress progress{Method::hunting, report_.ticks, 0,
                              std::min(report_.seconds / options_.seconds, 1.0)};
      std::optional<HuntReport> so_far;
      if (options_.meanwhile && report_.seconds > told + 0.4) so_far = report();
      lock.unlock();
      if (so_far) told = so_far->seconds;
      if (so_far) options_.meanwhile(*so_far);
      if (budget_.goes_on(progress)) continue;
      lock.lock();
      report_.ending = Ending::interrupted;
      return;
    }
  }

  void work(std::size_t worker) try {
    if (!games_[worker]) games_[worker] = games_[0]->fresh();
    std::mt19937_64 random(worker + 2);
    while (!is_stopping_) go_out(*games_[worker], random);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    is_stopping_ = true;
  }

  Archive::Sighting sighting_of(const Simulation& game, double grain, double rise, std::size_t depth) const {
    const Situation situation = game.situation(static_cast<std::int32_t>(std::clamp(2 * side_, 1.0, 1e6)));
    const Rect bounds = game.now().bounds(game.now().world->player());
    Digest hash;
    for (const std::uint64_t part :
         {square_of(bounds.centre(), grain), situation.player, situation.nearby, situation.needed,
          std::uint64_t{situation.needed_count}, std::uint64_t{rise > 0 ? 1U : (rise < 0 ? 2U : 0U)}})
      hash.add(part);
    return {hash.value(), bounds, situation.needed_count, depth};
  }

  /// Where getting back to a cell takes long, it goes on for longer from there.
  void go_out(Simulation& game, std::mt19937_64& random) {
    std::unique_lock lock(mutex_);
    const auto way = std::ranges::min_element(ticks_by_way_) - ticks_by_way_.begin();
    Archive::Cell at = archive_.choose(static_cast<Archive::Way>(way));
    const double grain = archive_.grain();
    lock.unlock();
    const std::size_t replayed = game.ticks_replayed();
    game.load(at.state);
    const std::size_t cost = game.ticks_replayed() - replayed;
    const std::size_t first_depth = at.depth;
    const auto longer = std::min(cost / 2, static_cast<std::size_t>(6 * std::sqrt(cost)));
    const std::vector<Keys> keys =
        random_holds(random, game.abilities().keys, (std::size_t{24} << random() % 3) + longer);
    game.foresee(keys);
    const Snapshot& now = game.now();
    Archive::Sighting last = sighting_of(game, grain, 0, 0);
    TickLog log;
    EventMask found = 0;
    for (const Keys held : keys) {
      game.step(held, &log);
      at.keys.add(held);
      ++at.depth;
      for (const Event& event : log.events) {
        if (at.depth < wanted_within(event.kind)) found |= mask_of(event.kind) & fault_mask;
      }
      if (now.won && at.depth < wanted_within(EventKind::win)) found |= mask_of(EventKind::win);
      if (now.won || now.lost || now.world->player() == no_body) {
        if (!now.lost) note_pickups(now);
        const std::lock_guard ending(mutex_);
        archive_.note_ending(at.place);
        break;
      }
      const Archive::Sighting sighting =
          sighting_of(game, grain, last.bounds.min.y - now.bounds(now.world->player()).min.y, at.depth);
      if (found != 0 || is_stopping_ || is_far_out(now, sighting.bounds)) break;
      if (sighting.pickups > last.pickups) note_pickups(now);
      if (std::exchange(last, sighting).cell == sighting.cell) continue;
      const std::lock_guard noting(mutex_);
      at.place = archive_.note(sighting, at.place, game, at.keys);
    }
    lock.lock();
    report_.ticks += cost + at.depth - first_depth;
    ticks_by_way_[static_cast<std::size_t>(way)] += cost + at.depth - first_depth;
    lock.unlock();
    for (; found != 0; found &= found - 1)
      confirm(game, {static_cast<EventKind>(std::countr_zero(found)), at.keys.by_tick(), false});
  }

  /// A player who falls for ever would give new cells for ever.
  bool is_far_out(const Snapshot& now, const Rect& player) const {
    const Rect level = now.extent();
    const Rect room = level.grown(std::max(std::min(level.size().x, level.size().y), 40 * side_));
    // A level may go on to the side of all that it has shown.
    return player.min.y > room.max.y || !room.grown(2000 * side_).meets(player);
  }

  void note_pickups(const Snapshot& now) {
    const std::lock_guard lock(mutex_);
    for (const BodyIndex body : now.gone()) {
      if (auto taken = untaken_.extract(now.world->body(body).name))
        report_.taken.push_back(std::move(taken.value()));
    }
    if (is_enough()) is_stopping_ = true;
  }

  /// Each example is played again, so only one that is much shorter than the best is worth a look.
  std::size_t wanted_within(EventKind kind) const {
    const std::size_t best = best_ticks_[static_cast<std::size_t>(kind)];
    return best == 0 ? max_ticks : best - best / 8;
  }

  /// A fault that shows only just after a load is none: the judge lacked the ticks before it.
  void confirm(Simulation& game, Example example) {
    game.start();
    const std::optional<std::string> text = play_example(game, example);
    if (!text && example.kind == EventKind::win) throw Unrepeated(example.keys);
    const std::lock_guard lock(mutex_);
    report_.ticks += example.keys.size();
    if (!text || example.keys.size() >= wanted_within(example.kind)) return;
    best_ticks_[static_cast<std::size_t>(example.kind)] = example.keys.size();
    if (example.kind == EventKind::win) {
      report_.win = std::move(example);
    } else {
      std::erase_if(report_.faults,
                    [&](const HuntReport::Fault& old) { return old.example.kind == example.kind; });
      report_.faults.push_back({std::move(example), *text});
    }
    if (is_enough()) is_stopping_ = true;
  }

  /// Shortening a win may find a way through a wall that the hunt did not.
  void confirm_faults_along(const std::vector<Keys>& keys) {
    if (report_.ending == Ending::interrupted) return;
    Simulation& game = *games_[0];
    std::map<EventKind, std::size_t> first_ticks;
    TickLog log;
    game.start();
    game.foresee(keys);
    for (std::size_t tick = 0; tick < keys.size(); ++tick) {
      game.step(keys[tick], &log);
      for (const Event& event : log.events) {
        if ((mask_of(event.kind) & fault_mask) != 0) first_ticks.emplace(event.kind, tick + 1);
      }
    }
    for (const auto& [kind, ticks] : first_ticks)
      confirm(game, {kind, {keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(ticks)}, false});
  }

  bool is_enough() const {
    const auto is_shown = [this](Requirement each) {
      return each == Requirement::pickups ? untaken_.empty() : report_.shows(each);
    };
    return (options_.wants_one_fault && !report_.faults.empty()) ||
           (!options_.required.empty() && std::ranges::all_of(options_.required, is_shown));
  }

  /// The shorter keys are kept only if they work in a new process, as they will be played.
  void shorten(Example& example, std::string& text) {
    if (report_.ending == Ending::interrupted || example.keys.empty()) return;
    const auto began = HuntClock::now();
    Budget brief;
    brief.watch = [&](const Progress& progress) {
      return budget_.goes_on(progress) && seconds_since(began) < std::clamp(options_.seconds / 6, 1.0, 5.0);
    };
    Trial trial(std::move(games_[0]));
    Example shorter = example;
    cut_detours(trial, shorter, side_, [&] { return brief.goes_on({Method::shrinking, trial.ticks()}); });
    shorter = shrunk(trial, shorter, std::numeric_limits<std::uint32_t>::max(), brief);
    games_[0] = trial.release();
    for (const Example& tried : {shorter, Example(example)}) {
      if (const auto said = play_example(*games_[0]->fresh(), tried)) {
        example = tried;
        text = *said;
        return;
      }
    }
    throw Unrepeated(example.keys);
  }

  HuntReport report() const {
    HuntReport all = report_;
    archive_.describe(all);
    std::ranges::sort(all.taken);
    all.untaken.assign(untaken_.begin(), untaken_.end());
    return all;
  }

  const Budget& budget_;
  const HuntOptions& options_;
  double side_;
  std::vector<std::unique_ptr<Simulation>> games_;
  std::atomic<bool> is_stopping_ = false;
  /// By kind, the ticks of the best example, or 0.
  std::array<std::atomic<std::size_t>, std::numeric_limits<EventMask>::digits> best_ticks_{};

  /// Guards the rest while the workers run.
  std::mutex mutex_;
  Archive archive_;
  std::array<std::size_t, 4> ticks_by_way_{};
  HuntReport report_;
  std::set<std::string> untaken_;
  std::exception_ptr failure_;
};

}  // namespace

bool HuntReport::shows(Requirement requirement) const {
  if (requirement == Requirement::win) return win.has_value();
  if (requirement == Requirement::pickups) return untaken.empty();
  return requirement == Requirement::clean_start && unclean_start.empty();
}

std::size_t HuntReport::ticks_a_second() const {
  return static_cast<std::size_t>(static_cast<double>(ticks) /
                                  std::max(seconds * static_cast<double>(processes), 1e-3));
}

HuntReport hunt(std::unique_ptr<Simulation> game, const Budget& budget, const HuntOptions& options) {
  return Hunt(std::move(game), budget, options).run();
}

}  // namespace shadowbox
