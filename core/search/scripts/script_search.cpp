#include "core/search/scripts/script_search.hpp"

#include <fmt/format.h>
#include <chrono>

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/search/replay.hpp"
#include "core/search/scripts/costly_table.hpp"
#include "core/search/scripts/endless.hpp"
#include "core/search/scripts/script_graph.hpp"
#include "core/search/successors.hpp"
#include "core/search/thread_pool.hpp"

namespace shadowbox {
namespace {

class ScriptSearch {
 public:
  ScriptSearch(const World& world, EventMask watched, EventMask enough, const Budget& budget,
               ReachRecorder* reach, const Meanwhile& meanwhile)
      : world_(world),
        watched_(watched),
        enough_(enough),
        budget_(budget),
        reach_(reach),
        meanwhile_(meanwhile),
        keeps_ticks_(enough == 0 && world.has_goal()),
        graph_(world),
        pool_(threads_for(budget)),
        players_(pool_.size()),
        shares_(4 * pool_.size()) {
    findings_.reached.resize(world.parts().pickups().size());
  }

  Findings run() {
    try {
      add(world_.start(), 0, 0);
      findings_.ending = search();
      findings_.positions = graph_.states.count_positions();
      for (const std::unique_ptr<Player>& player : players_) {
        if (player && player->reach) reach_->add(*player->reach);
      }
      conclude();
      check_examples();
    } catch (const std::bad_alloc&) {
      findings_.ending = Ending::memory_limit;
    }
    findings_.states = graph_.nodes.size();
    return findings_;
  }

 private:
  static constexpr std::uint32_t unknown = 0xFFFF'FFFF;

  /// A tick that was played. A state that is not known yet is the share's next `fresh` one.
  struct Played {
    std::uint32_t target = unknown;
    EventMask events = 0;
    KeySet keys = 0;
  };
  /// One thread's part of a batch.
  struct alignas(128) Share {
    std::vector<Played> ticks;
    /// For each state that it began from: where its ticks end.
    std::vector<std::size_t> parents;
    std::vector<State> fresh;
    ScriptCaveats caveats;
    /// The keys of a tick from the state after those, in which the script failed.
    std::optional<KeySet> failed;
  };
  struct Player {
    Successors successors;
    State state;
    std::optional<ReachRecorder> reach;
  };

  Ending search() {
    using namespace std::chrono_literals;
    constexpr std::size_t most_states = 2'000'000'000;
    // A user who has set a limit knows what to expect.
    std::size_t next_look = budget_.states == Budget{}.states ? 500'000 : budget_.states;
    std::size_t next_hint = 2000;
    std::size_t share_size = 1;
    for (std::size_t layer_end = 1; expanded_ < graph_.nodes.size() && !is_answered();) {
      const double spent =
          std::max(static_cast<double>(memory()) / static_cast<double>(budget_.memory),
                   static_cast<double>(graph_.nodes.size() + graph_.targets.size()) / most_states);
      if (spent > 1) return with_cause(Ending::memory_limit);
      if (!budget_.goes_on({Method::exhaustive, graph_.nodes.size(), findings_.depth, spent, hint_}))
        return Ending::interrupted;
      const auto began = std::chrono::steady_clock::now();
      if (const auto ending =
              take_batch(std::min(layer_end - expanded_, share_size * shares_.size()), share_size))
        return *ending;
      tell_sightings();
      // The size of a batch changes no answer. It keeps a slow script easy to interrupt.
      share_size = std::chrono::steady_clock::now() - began < 10ms
                       ? std::min<std::size_t>(2 * share_size, 256)
                       : (share_size + 1) / 2;
      if (expanded_ < layer_end) continue;
      ++findings_.depth;
      layer_end = graph_.nodes.size();
      if (layer_end > next_hint) {
        next_hint = 4 * layer_end;
        hint_ = costly_table(graph_.states);
      }
      if (layer_end <= next_look) continue;
      next_look = 2 * layer_end;
      findings_.cause = sign_of_no_end(world_, graph_.states, findings_.depth);
      if (!findings_.cause.empty()) return Ending::endless;
    }
    return is_answered() ? Ending::answered : Ending::exhausted;
  }

  bool is_answered() const { return (sighted_ & enough_) != 0; }
  /// With what the answers at the end need.
  std::size_t memory() const {
    return graph_.memory() + graph_.nodes.size() * (keeps_ticks_ ? 24 : 12) + graph_.targets.size() * 4;
  }

  Ending with_cause(Ending ending) {
    findings_.cause = costly_table(graph_.states);
    if (findings_.cause.empty()) findings_.cause = sign_of_no_end(world_, graph_.states, std::nullopt);
    return ending;
  }

  Ending distrust(std::string cause) {
    findings_.cause = std::move(cause);
    return findings_.ending = Ending::hidden_state;
  }

  std::optional<Ending> take_batch(std::size_t count, std::size_t share_size) {
    const std::size_t first = expanded_;
    const std::size_t shares = (count + share_size - 1) / share_size;
    pool_.run(shares, [&](std::size_t share, std::size_t worker) {
      std::unique_ptr<Player>& player = players_[worker];
      if (!player)
        player = std::make_unique<Player>(Player{
            {world_, true}, {}, reach_ != nullptr ? std::optional{ReachRecorder(world_)} : std::nullopt});
      play(shares_[share], *player, first + share * share_size,
           first + std::min((share + 1) * share_size, count));
    });
    for (const Share& share : std::span(shares_).first(shares)) {
      if (const auto ending = take(share)) return ending;
    }
    return std::nullopt;
  }

  void play(Share& share, Player& player, std::size_t first, std::size_t end) const {
    share.ticks.clear();
    share.parents.clear();
    std::size_t fresh = 0;
    try {
      for (auto number = static_cast<std::uint32_t>(first); number < end && share.caveats.unsaved == nullptr;
           ++number) {
        graph_.states.get(number, player.state);
        if (player.reach) player.reach->note_state(player.state);
        player.successors.each(player.state, [&](KeySet keys, const State& next, const TickLog& log) {
          const State& from = player.state;
          const bool stays = next.figures == from.figures && next.memory == from.memory &&
                             next.won == from.won && next.lost == from.lost;
          Played& played = share.ticks.emplace_back(
              Played{stays ? number : graph_.states.find(next).value_or(unknown), 0, keys});
          for (const Event& event : log.events) played.events |= mask_of(event.kind);
          if (played.target == unknown) {
            if (fresh == share.fresh.size()) share.fresh.emplace_back();
            share.fresh[fresh++] = next;
          }
          if (player.reach) player.reach->note_tick(player.state, next);
          if (share.caveats.unsaved == nullptr) share.caveats = log.caveats;
        });
        share.parents.push_back(share.ticks.size());
      }
    } catch (const RefusedTick&) {
      share.failed = player.successors.last_tried();
    }
  }

  /// In the order of the queue, so that states are numbered as one thread would number them.
  std::optional<Ending> take(const Share& share) {
    if (share.caveats.caches != nullptr) findings_.caches = *share.caveats.caches;
    if (share.caveats.unsaved != nullptr)
      return distrust(fmt::format("the script has {}, which cannot be saved", *share.caveats.unsaved));
    std::size_t tick = 0;
    std::size_t fresh = 0;
    for (const std::size_t end : share.parents) {
      const auto parent = static_cast<std::uint32_t>(expanded_);
      const std::size_t first_target = graph_.targets.size();
      for (; tick < end; ++tick) {
        Played played = share.ticks[tick];
        if (played.target == unknown && graph_.nodes.size() >= budget_.states &&
            !graph_.states.find(share.fresh[fresh]))
          return with_cause(Ending::state_limit);
        if (played.target == unknown) played.target = add(share.fresh[fresh++], parent, played.keys);
        sight(played.events & watched_, parent, played.keys);
        if (is_answered()) return Ending::answered;
        if (!keeps_ticks_ || std::find(graph_.targets.begin() + static_cast<std::ptrdiff_t>(first_target),
                                       graph_.targets.end(), played.target) != graph_.targets.end())
          continue;
        graph_.targets.push_back(played.target);
        graph_.target_keys.push_back(played.keys);
      }
      graph_.nodes[expanded_++].ticks_end = static_cast<std::uint32_t>(graph_.targets.size());
    }
    if (!share.failed) return std::nullopt;
    std::vector<Keys> keys = graph_.keys_to(static_cast<std::uint32_t>(expanded_));
    keys.push_back(keys_in(*share.failed));
    play_afresh(world_, keys);
    return distrust(false_cache_text(findings_.caches));
  }

  std::uint32_t add(const State& state, std::uint32_t parent, KeySet keys) {
    const std::uint32_t number = graph_.states.add(state);
    if (number < graph_.nodes.size()) return number;
    graph_.nodes.push_back({parent, 0, keys, state.won, state.lost});
    // After a win the game is over.
    if (!findings_.win && reach_pickups(state, findings_))
      findings_.pickup_keys.push_back(graph_.keys_to(number));
    if (state.won && !findings_.win) {
      findings_.win = {EventKind::win, graph_.keys_to(number)};
      sighted_ |= mask_of(EventKind::win);
    }
    return number;
  }

  void sight(EventMask events, std::uint32_t parent, KeySet keys) {
    for (EventMask rest = events & ~sighted_; rest != 0; rest &= rest - 1) {
      findings_.faults.push_back({static_cast<EventKind>(std::countr_zero(rest)), graph_.keys_to(parent)});
      findings_.faults.back().keys.push_back(keys_in(keys));
    }
    sighted_ |= events;
  }

  void tell_sightings() {
    if (std::exchange(told_, sighted_) == sighted_ || !meanwhile_) return;
    Findings so_far = findings_;
    so_far.ending = Ending::under_way;
    so_far.states = graph_.nodes.size();
    if (replays(so_far)) meanwhile_(so_far);
  }

  bool replays(const Findings& findings) const { return ExampleReplay(world_).false_claim(findings).empty(); }

  /// An example that fails from a fresh start shows that a cache is none. With no cache it is a bug of ours,
  /// and is left for the caller to find.
  void check_examples() {
    if (findings_.caches.empty()) return;
    if (findings_.ending != Ending::hidden_state && !replays(findings_))
      distrust(false_cache_text(findings_.caches));
    if (findings_.ending != Ending::hidden_state) return;
    for (Example& fault : findings_.faults) fault.shortest = false;
    if (findings_.win) findings_.win->shortest = false;
    std::erase_if(findings_.faults, [this](const Example& fault) { return !replays({.faults = {fault}}); });
    if (!replays({.win = findings_.win})) findings_.win.reset();
    findings_.depth = 0;
    findings_.reached.assign(findings_.reached.size(), false);
    findings_.pickup_keys.clear();
    findings_.dead_end.reset();
    findings_.has_no_win = findings_.has_no_dead_end = findings_.reaches_no_more = false;
  }

  void conclude() {
    if (findings_.ending != Ending::exhausted) return;
    findings_.has_no_win = findings_.has_no_dead_end = findings_.reaches_no_more = !findings_.win;
    if (findings_.win && keeps_ticks_) graph_.answer(findings_, reach_);
  }

  const World& world_;
  EventMask watched_;
  EventMask enough_;
  const Budget& budget_;
  ReachRecorder* reach_;
  const Meanwhile& meanwhile_;
  bool keeps_ticks_;
  ScriptGraph graph_;
  std::size_t expanded_ = 0;
  EventMask sighted_ = 0;
  EventMask told_ = 0;
  std::string hint_;
  Findings findings_;
  ThreadPool pool_;
  std::vector<std::unique_ptr<Player>> players_;
  std::vector<Share> shares_;
};

}  // namespace

Findings search_script(const World& world, EventMask watched, EventMask enough, const Budget& budget,
                       ReachRecorder* reach, const Meanwhile& meanwhile) {
  return ScriptSearch(world, watched, enough, budget, reach, meanwhile).run();
}

}  // namespace shadowbox
