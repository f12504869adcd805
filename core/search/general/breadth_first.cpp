#include "core/search/general/breadth_first.hpp"

#include <fmt/format.h>
#include <bit>
#include <chrono>

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/search/general/tick_graph.hpp"
#include "core/search/replay.hpp"
#include "core/search/thread_pool.hpp"

namespace shadowbox {
namespace {

class BreadthFirstSearch {
 public:
  BreadthFirstSearch(const Simulation& game, EventMask watched, EventMask enough, const Budget& budget,
                     ReachRecorder* reach, const Meanwhile& meanwhile)
      : game_(game),
        world_(*game.now().world),
        watched_(watched),
        enough_(enough),
        budget_(budget),
        reach_(reach),
        meanwhile_(meanwhile),
        keeps_ticks_(enough == 0 && world_.has_goal()),
        pool_(threads_for(budget)),
        players_(pool_.size()),
        shares_(4 * pool_.size()) {
    findings_.reached.resize(world_.parts().pickups().size());
  }

  Findings run() {
    try {
      const std::unique_ptr<Simulation> first = game_.fresh();
      NewState start;
      first->save_key(start.key);
      describe(first->now(), start);
      add(start, 0, 0);
      findings_.ending = search();
      std::ranges::sort(places_);
      findings_.positions =
          static_cast<std::size_t>(std::unique(places_.begin(), places_.end()) - places_.begin());
      for (const std::unique_ptr<Player>& player : players_) {
        if (player && player->reach) reach_->add(*player->reach);
      }
      conclude(*first);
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
  struct NewState {
    std::string key;
    /// A hash of where its bodies are.
    std::uint64_t places = 0;
    std::vector<std::uint32_t> pickups;
    bool won = false;
    bool lost = false;
  };
  /// One thread's part of a batch.
  struct alignas(128) Share {
    std::vector<Played> ticks;
    /// For each state that it began from: where its ticks end.
    std::vector<std::size_t> parents;
    std::vector<NewState> fresh;
    Caveats caveats;
    /// The keys of a tick from the state after those, in which the script failed.
    std::optional<KeySet> failed;
  };
  struct Player {
    std::unique_ptr<Simulation> game;
    std::string from;
    std::string next;
    TickLog log;
    std::optional<ReachRecorder> reach;
  };

  Ending search() {
    using namespace std::chrono_literals;
    constexpr std::size_t most_states = 2'000'000'000;
    // A user who has set a limit knows what to expect.
    std::size_t next_look = budget_.states == Budget{}.states ? 500'000 : budget_.states;
    std::size_t next_depth = 2000;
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
        hint_ = game_.costly_part(found_states());
      }
      // What has left the field may well go on for ever.
      const bool has_escape = (sighted_ & mask_of(EventKind::escape)) != 0;
      if (layer_end <= next_look && (!has_escape || findings_.depth < next_depth)) continue;
      next_look = std::max(next_look, 2 * layer_end);
      next_depth = 2 * findings_.depth;
      findings_.cause = game_.sign_of_no_end(found_states(), findings_.depth);
      if (!findings_.cause.empty()) return Ending::endless;
    }
    return is_answered() ? Ending::answered : Ending::exhausted;
  }

  FoundStates found_states() const {
    return {graph_.states.size(), [this](std::size_t number) {
              std::string key;
              graph_.states.get(static_cast<std::uint32_t>(number), key);
              return key;
            }};
  }

  bool is_answered() const { return (sighted_ & enough_) != 0; }
  /// With what the answers at the end need.
  std::size_t memory() const {
    return graph_.memory() + graph_.nodes.size() * (keeps_ticks_ ? 32 : 12) + graph_.targets.size() * 4;
  }

  Ending with_cause(Ending ending) {
    findings_.cause = game_.costly_part(found_states());
    if (findings_.cause.empty()) findings_.cause = game_.sign_of_no_end(found_states(), std::nullopt);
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
        player = std::make_unique<Player>(
            Player{game_.fresh(),
                   {},
                   {},
                   {},
                   reach_ != nullptr ? std::optional{ReachRecorder(world_)} : std::nullopt});
      play(shares_[share], *player, first + share * share_size,
           first + std::min((share + 1) * share_size, count));
    });
    for (const Share& share : std::span(shares_).first(shares)) {
      if (const auto ending = take(share)) return ending;
    }
    return std::nullopt;
  }

  void describe(const Snapshot& now, NewState& state) const {
    Digest places;
    for (const BodyIndex body : now.displaced()) {
      const Point position = now.position(body);
      if (position == to_point(world_.body(body).position)) continue;
      for (const std::uint64_t word : {std::uint64_t{body}, std::bit_cast<std::uint64_t>(position.x),
                                       std::bit_cast<std::uint64_t>(position.y)})
        places.add(word);
    }
    state.places = places.value();
    state.pickups = new_pickups(now, findings_.reached);
    state.won = now.won;
    state.lost = now.lost;
  }

  void play(Share& share, Player& player, std::size_t first, std::size_t end) const {
    share.ticks.clear();
    share.parents.clear();
    std::size_t fresh = 0;
    Simulation& game = *player.game;
    KeySet keys = 0;
    try {
      for (auto number = static_cast<std::uint32_t>(first); number < end && share.caveats.unsaved == nullptr;
           ++number) {
        graph_.states.get(number, player.from);
        game.load_key(player.from);
        const SnapshotPtr from = player.reach ? game.now().copy() : nullptr;
        if (player.reach) player.reach->note_state(*from);
        bool stays = true;
        for (KeySets due = game.now().lost ? 0 : game.keys_worth_trying(); due != 0; due &= due - 1) {
          if (!stays) game.load_key(player.from);
          keys = static_cast<KeySet>(std::countr_zero(due));
          game.step(keys_in(keys), &player.log);
          due = game.keys_still_due(due, keys, player.log);
          game.save_key(player.next);
          stays = player.next == player.from;
          Played& played = share.ticks.emplace_back(
              Played{stays ? number : graph_.states.find(player.next).value_or(unknown), 0, keys});
          for (const Event& event : player.log.events) played.events |= mask_of(event.kind);
          if (played.target == unknown) {
            if (fresh == share.fresh.size()) share.fresh.emplace_back();
            share.fresh[fresh].key = player.next;
            describe(game.now(), share.fresh[fresh++]);
          }
          if (player.reach) player.reach->note_tick(*from, game.now());
          if (share.caveats.unsaved == nullptr) share.caveats = game.caveats();
        }
        share.parents.push_back(share.ticks.size());
      }
    } catch (const RefusedTick&) {
      share.failed = keys;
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
            !graph_.states.find(share.fresh[fresh].key))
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
    play_afresh(game_, keys);
    return distrust(false_cache_text(findings_.caches));
  }

  std::uint32_t add(const NewState& state, std::uint32_t parent, KeySet keys) {
    const std::uint32_t number = graph_.states.add(state.key);
    if (number < graph_.nodes.size()) return number;
    graph_.nodes.push_back({parent, 0, keys, state.won, state.lost});
    places_.push_back(state.places);
    // After a win the game is over.
    if (!findings_.win && std::ranges::any_of(state.pickups, [this](std::uint32_t pickup) {
          return !findings_.reached[pickup];
        })) {
      for (const std::uint32_t pickup : state.pickups) findings_.reached[pickup] = true;
      findings_.pickup_keys.push_back(graph_.keys_to(number));
    }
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

  bool replays(const Findings& findings) const { return ExampleReplay(game_).false_claim(findings).empty(); }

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

  void conclude(Simulation& game) {
    if (findings_.ending != Ending::exhausted) return;
    findings_.has_no_win = findings_.has_no_dead_end = findings_.reaches_no_more = !findings_.win;
    if (findings_.win && keeps_ticks_) graph_.answer(game, findings_, reach_);
  }

  const Simulation& game_;
  const World& world_;
  EventMask watched_;
  EventMask enough_;
  const Budget& budget_;
  ReachRecorder* reach_;
  const Meanwhile& meanwhile_;
  bool keeps_ticks_;
  TickGraph graph_;
  /// As `NewState::places`, of each state.
  std::deque<std::uint64_t> places_;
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

Findings search_breadth_first(const Simulation& game, EventMask watched, EventMask enough,
                              const Budget& budget, ReachRecorder* reach, const Meanwhile& meanwhile) {
  return BreadthFirstSearch(game, watched, enough, budget, reach, meanwhile).run();
}

}  // namespace shadowbox
