#include <algorithm>
#include <memory>

#include "core/search/exact/by_halves.hpp"
#include "core/search/exact/pickup_ways.hpp"
#include "core/search/exact/position_count.hpp"
#include "core/search/exact/real_ticks.hpp"
#include "core/search/exact/sleepers.hpp"
#include "core/search/exact/ways_back.hpp"
#include "core/search/thread_pool.hpp"

namespace shadowbox {

// A layer is taken a batch at a time. Threads share the ticks that must really be played, and then one takes
// in all the results in the queue's order. So every answer is the same with any number of threads.

namespace {

/// Ends a search early.
struct Stopped {
  Ending ending = Ending::interrupted;
};

/// The search must start again: a body came near these sleepers, or with none, a way is wanted that was not
/// kept.
struct Woken {
  std::vector<bool> sleepers;
};

class HalvesSearch {
 public:
  HalvesSearch(const World& world, std::span<const Box> sleepers, bool expects_faults, HalvesAim aim,
               const Budget& budget, ReachRecorder* reach, const Meanwhile& meanwhile)
      : world_(world),
        sleepers_(sleepers),
        aim_(aim),
        budget_(budget),
        reach_(reach),
        meanwhile_(meanwhile),
        minds_wins_(aim >= HalvesAim::first_win && !world.goals().empty()),
        needs_ways_(minds_wins_ || expects_faults),
        minds_pickups_(aim != HalvesAim::first_fault && aim != HalvesAim::first_win &&
                       !world.parts().pickups().empty()),
        counts_positions_(aim != HalvesAim::first_win && aim != HalvesAim::design),
        graph_(world),
        positions_(graph_),
        pickups_(world),
        pool_(threads_for(budget)),
        players_(pool_.size()),
        judge_(world, false),
        judged_(world.start()) {
    const std::size_t work = world.movers().size() + graph_.parts.size() / 4;
    slice_size_ = std::clamp<std::size_t>(256 / work, 1, 64);
    const std::size_t bytes =
        key_sets * (graph_.player_coder.words() + graph_.rest_coder.words() + 4) * sizeof(Word) +
        graph_.areas_of_a_rest * sizeof(Box);
    batch_size_ = std::clamp<std::size_t>(budget.memory / 8 / bytes, 1,
                                          std::clamp<std::size_t>(16'384 / work, 1, 4096));
    working_memory_ = batch_size_ * bytes;
    found_.reached.resize(world.parts().pickups().size());
  }

  Findings run() {
    try {
      begin();
      search();
      trace_pickups();
      found_.reaches_no_more = found_.reached == pickups_.seen();
      if (aim_ >= HalvesAim::first_win) conclude();
      if (aim_ == HalvesAim::design_and_positions) play_past_wins();
    } catch (const Stopped& stopped) {
      found_.ending = stopped.ending;
    } catch (const std::bad_alloc&) {
      found_.ending = Ending::memory_limit;
    }
    found_.positions = positions_.count(graph_);
    // What lies past a win is tried last.
    if (!found_.complete() && found_.win && counts_positions_)
      found_.depth = std::min(found_.depth, found_.win->keys.size());
    for (const std::unique_ptr<TickPlayer>& player : players_) {
      if (player && player->reach) reach_->add(*player->reach);
    }
    return std::move(found_);
  }

  std::size_t states() const { return found_.states; }

 private:
  void begin() {
    State start = world_.start();
    world_.ruleset().simplify(world_, start);
    std::vector<Word> code(graph_.player_coder.words() + graph_.rest_coder.words());
    Word* rest = &code[graph_.player_coder.words()];
    graph_.player_coder.pack(start, code.data());
    graph_.rest_coder.pack(start, rest);
    const RealTicks::Tick tick{.player_hash = hash_of(code.data(), graph_.player_coder.words()),
                               .rest_hash = hash_of(rest, graph_.rest_coder.words()),
                               .at_goal = player_for(0).is_at_goal(start)};
    arrivals_ = {{number_player(code.data(), tick), number_rest(rest, tick)}};
    take_arrivals();
    tell_sightings();
  }

  void search() {
    for (; !next_.empty(); found_.depth += is_past_wins_ ? 0 : 1) {
      if (!is_past_wins_ && ++depth_ == std::numeric_limits<std::uint16_t>::max())
        stop_at(Ending::memory_limit);
      std::swap(layer_, next_);
      next_.clear();
      for (std::size_t first = 0; first < layer_.size(); first += batch_size_) {
        make_room();
        poll(Method::exhaustive);
        const bool fitted =
            take_batch(std::span(layer_).subspan(first, std::min(batch_size_, layer_.size() - first)));
        tell_sightings();
        if (!fitted) stop_at(Ending::state_limit);
        if (found_.states >= 2 * states_at_trace_) trace_pickups();
      }
    }
  }

  [[noreturn]] void stop_at(Ending limit) {
    trace_pickups();
    throw Stopped{limit};
  }

  bool keeps_ways() const { return needs_ways_ || minds_pickups_; }

  void trace_pickups() {
    if (!minds_pickups_ || !pickups_.any_untraced()) return;
    states_at_trace_ = found_.states;
    pickups_.trace(ways_back(), found_);
    if (std::ranges::count(found_.reached, false) == 0) stop_minding_pickups();
    tell();
  }

  /// A pickup that is first seen after this has no keys, and so stays unknown.
  void stop_minding_pickups() {
    minds_pickups_ = false;
    if (keeps_ways()) return;
    graph_.meetings = {};
    graph_.depths = {};
  }

  void make_room() {
    const auto is_full = [this] {
      return memory() > budget_.memory ||
             graph_.states.blocks() + batch_size_ * key_sets > PairSet::most_blocks ||
             std::max(graph_.moves.size(), graph_.meetings.size()) > StateGraph::unknown / 2;
    };
    if (!is_full()) return;
    trace_pickups();
    stop_minding_pickups();
    if (is_full()) throw Stopped{Ending::memory_limit};
  }

  void conclude() {
    found_.has_no_win = !found_.win;
    if (found_.win) found_.dead_end = ways_back().find_dead_end(reach_);
    found_.has_no_dead_end = !found_.dead_end;
  }

  void play_past_wins() {
    is_past_wins_ = true;
    tell();
    minds_wins_ = needs_ways_ = false;
    stop_minding_pickups();
    graph_.won.each([&](Place place) { next_.push_back(graph_.states.pair_at(place)); });
    search();
  }

  std::size_t memory() const {
    return graph_.memory() + positions_.memory() + working_memory_ +
           (layer_.size() + next_.size()) * 2 * sizeof(Pair);
  }

  void poll(Method method) const {
    if (!budget_.watch) return;
    const double spent = std::max(static_cast<double>(memory()) / static_cast<double>(budget_.memory),
                                  static_cast<double>(found_.states) / static_cast<double>(budget_.states));
    if (!budget_.watch({method, found_.states, found_.depth, spent, {}, remembered_})) throw Stopped{};
  }

  WaysBack ways_back() const {
    return {graph_, [this] { poll(Method::tracing_back); }};
  }

  /// Made by its own thread, which keeps its buffers away from the others'.
  TickPlayer& player_for(std::size_t worker) {
    if (!players_[worker])
      players_[worker] = std::make_unique<TickPlayer>(graph_, sleepers_, pickups_.seen(), reach_ != nullptr);
    return *players_[worker];
  }

  /// Returns whether all its new states were within the limit.
  bool take_batch(std::span<const Pair> batch) {
    real_.clear();
    for (const Pair pair : batch) {
      if (!graph_.keeps_apart(pair)) real_.push_back(pair);
    }
    remembered_ += batch.size() - real_.size();
    const std::size_t slices = (real_.size() + slice_size_ - 1) / slice_size_;
    played_.resize(std::max(played_.size(), slices));
    if (slices > 0) {
      pool_.run(slices, [&](std::size_t slice, std::size_t worker) {
        player_for(worker).play(
            std::span(real_).subspan(slice * slice_size_,
                                     std::min(slice_size_, real_.size() - slice * slice_size_)),
            played_[slice]);
      });
      wake_sleepers();
    }
    for (std::size_t slice = 0; slice < slices; ++slice) {
      for (const auto& [from, pickup, keys] : played_[slice].takings)
        pickups_.note(pickup, *graph_.states.find(real_[slice * slice_size_ + from]), keys);
    }
    arrivals_.clear();
    meetings_.clear();
    std::size_t real = 0;
    std::size_t tick = 0;
    for (const Pair pair : batch) {
      if (real < real_.size() && real_[real] == pair) {
        if (real % slice_size_ == 0) tick = 0;
        take_real(pair, played_[real / slice_size_], real % slice_size_, tick);
        ++real;
        continue;
      }
      const std::uint32_t rest = graph_.rests[pair.rest].next;
      for (const std::uint32_t player : graph_.moves_of(pair.player)) arrivals_.push_back({player, rest});
    }
    return take_arrivals();
  }

  bool take_arrivals() {
    constexpr std::size_t lead = 24;  // How far ahead memory is asked for.
    PairSet& states = graph_.states;
    const std::size_t room = budget_.states - found_.states;
    const std::size_t count = arrivals_.size();
    fresh_.resize(std::max(fresh_.size(), count));
    std::size_t taken = 0;
    std::size_t fresh = 0;
    for (; taken < count && (fresh < room || states.find(arrivals_[taken])); ++taken) {
      if (taken + lead < count) states.prefetch(arrivals_[taken + lead]);
      fresh_[fresh] = arrivals_[taken];
      fresh += states.insert(arrivals_[taken]) ? 1U : 0U;
    }
    found_.states += fresh;
    for (const auto& [to, from] : meetings_) {
      if (const auto place = states.find(to)) graph_.meetings.emplace_back(*place, from);
    }
    const std::span newcomers(fresh_.data(), fresh);
    if (keeps_ways()) note_depths(newcomers);
    if (counts_positions_) positions_.add(newcomers);
    for (const Pair pair : newcomers) {
      if (graph_.players[pair.player].lost) continue;
      if (!minds_wins_ || !is_won(pair)) {
        next_.push_back(pair);
        continue;
      }
      graph_.won.add(*states.find(pair));
      if ((sighted_ & mask_of(EventKind::win)) == 0) sight(EventKind::win, *states.find(pair), {});
    }
    return taken == count;
  }

  /// In two loops, so that many reads and then many writes are under way at once.
  void note_depths(std::span<const Pair> newcomers) {
    graph_.depths.resize(graph_.states.blocks());
    places_.clear();
    for (const Pair pair : newcomers) places_.push_back(*graph_.states.find(pair));
    for (const Place place : places_) graph_.depths[place / 64][place % 64] = depth_;
  }

  void wake_sleepers() const {
    std::vector<bool> woken(sleepers_.size());
    for (const std::unique_ptr<TickPlayer>& player : players_) {
      for (std::size_t i = 0; player && i < woken.size(); ++i) woken[i] = woken[i] || player->woken[i];
    }
    if (std::ranges::count(woken, true) > 0) throw Woken{std::move(woken)};
  }

  /// `tick` is where the state's own start among those played, and is moved past them.
  void take_real(Pair pair, const RealTicks& played, std::size_t state, std::size_t& tick) {
    constexpr std::size_t lead = 12;
    const RealTicks::From& from = played.froms[state];
    const std::size_t player_words = graph_.player_coder.words();
    const bool teaches_player = from.apart && graph_.players[pair.player].first_move == StateGraph::unknown;
    if (teaches_player) {
      graph_.players[pair.player].first_move = static_cast<std::uint32_t>(graph_.moves.size());
      graph_.players[pair.player].moves = from.ticks;
      if (graph_.areas_of_a_rest > 0) graph_.player_areas[pair.player] = from.player_area;
    }
    const Place place = !from.apart && keeps_ways() ? *graph_.states.find(pair) : StateGraph::unknown;
    for (const std::size_t end = tick + from.ticks; tick < end; ++tick) {
      if (tick + lead < played.ticks.size())
        graph_.player_numbers.prefetch(played.ticks[tick + lead].player_hash);
      const RealTicks::Tick& each = played.ticks[tick];
      const Word* code = &played.codes[tick * (player_words + graph_.rest_coder.words())];
      const Pair next{number_player(code, each),
                      each.same_rest ? pair.rest : number_rest(code + player_words, each)};
      if (teaches_player) graph_.moves.push_back(next.player);
      if (next != pair) arrivals_.push_back(next);
      if (next != pair && place != StateGraph::unknown) meetings_.emplace_back(next, place);
      if (each.faults != 0 && aim_ == HalvesAim::design_and_positions) throw Stopped{Ending::answered};
      for (EventMask fresh = aim_ <= HalvesAim::first_fault ? each.faults & ~sighted_ : 0; fresh != 0;
           fresh &= fresh - 1)
        sight(static_cast<EventKind>(std::countr_zero(fresh)), *graph_.states.find(pair), each.keys);
      if (!from.apart || graph_.rests[pair.rest].next != StateGraph::unknown) continue;
      graph_.rests[pair.rest].next = next.rest;
      std::copy_n(played.rest_areas.data() + state * graph_.areas_of_a_rest, graph_.areas_of_a_rest,
                  graph_.rest_areas.data() + pair.rest * graph_.areas_of_a_rest);
    }
  }

  std::uint32_t number_player(const Word* code, const RealTicks::Tick& tick) {
    const auto [number, fresh] = graph_.player_numbers.insert(code, tick.player_hash);
    if (!fresh) return number;
    graph_.players.push_back({.lost = tick.lost, .at_goal = tick.at_goal});
    if (graph_.areas_of_a_rest > 0) graph_.player_areas.emplace_back();
    if (counts_positions_) positions_.players.add(code);
    return number;
  }

  std::uint32_t number_rest(const Word* code, const RealTicks::Tick& tick) {
    const auto [number, fresh] = graph_.rest_numbers.insert(code, tick.rest_hash);
    if (!fresh) return number;
    graph_.rests.emplace_back();
    graph_.rest_areas.resize(graph_.rest_areas.size() + graph_.areas_of_a_rest);
    if (counts_positions_) positions_.rests.add(code);
    return number;
  }

  bool is_won(Pair pair) {
    const bool at_goal = graph_.players[pair.player].at_goal;
    std::optional<bool>& known = graph_.rests[pair.rest].won;
    if (known && !at_goal) return *known;
    graph_.decode(pair, judged_);
    const bool won = judge_.won(judged_);
    if (!at_goal) known = won;
    return won;
  }

  void sight(EventKind kind, Place place, std::optional<KeySet> keys) {
    if (!keeps_ways()) throw Woken{};
    sighted_ |= mask_of(kind);
    sightings_.push_back({kind, place, keys});
  }

  /// Their keys are found at once, so that nothing is left to do when the search is interrupted.
  void tell_sightings() {
    if (sightings_.empty()) return;
    const WaysBack back = ways_back();
    for (const Sighting& sighting : std::exchange(sightings_, {})) {
      Example example{sighting.kind, back.keys_along(back.way_to(sighting.place))};
      if (sighting.keys) example.keys.push_back(keys_in(*sighting.keys));
      (sighting.keys ? found_.faults.emplace_back() : found_.win.emplace()) = std::move(example);
    }
    if (aim_ == HalvesAim::first_win || aim_ == HalvesAim::first_fault) throw Stopped{Ending::answered};
    tell();
  }

  void tell() const {
    if (!meanwhile_) return;
    Findings so_far = found_;
    so_far.positions = positions_.count(graph_);
    so_far.ending = Ending::under_way;
    meanwhile_(so_far);
  }

  /// A win at a place, or a fault in the tick from it.
  struct Sighting {
    EventKind kind = EventKind::win;
    Place place = 0;
    std::optional<KeySet> keys;
  };

  const World& world_;
  std::span<const Box> sleepers_;
  HalvesAim aim_;
  const Budget& budget_;
  ReachRecorder* reach_;
  const Meanwhile& meanwhile_;
  bool minds_wins_;
  /// To wins or to faults.
  bool needs_ways_;
  bool minds_pickups_;
  bool counts_positions_;
  bool is_past_wins_ = false;
  std::size_t slice_size_ = 1;
  std::size_t batch_size_ = 1;
  std::size_t working_memory_ = 0;
  std::size_t remembered_ = 0;

  StateGraph graph_;
  PositionCount positions_;
  PickupWays pickups_;
  /// Pickups are traced as the graph doubles, so that an interruption loses few.
  std::size_t states_at_trace_ = 5000;
  std::vector<Pair> layer_;
  std::vector<Pair> next_;
  /// Of the states in `next_`.
  std::uint16_t depth_ = 0;

  ThreadPool pool_;
  std::vector<std::unique_ptr<TickPlayer>> players_;
  std::vector<Pair> real_;
  std::vector<RealTicks> played_;
  /// The states that the batch led to; those that are new; and each that a meeting led to, with from where.
  std::vector<Pair> arrivals_;
  std::vector<Pair> fresh_;
  std::vector<std::pair<Pair, Place>> meetings_;
  std::vector<Place> places_;
  Successors judge_;
  State judged_;

  EventMask sighted_ = 0;
  std::vector<Sighting> sightings_;
  Findings found_;
};

}  // namespace

Findings search_by_halves(const World& world, HalvesAim aim, const Budget& budget, ReachRecorder* reach,
                          const Meanwhile& meanwhile) {
  // A team stands still until something comes near any part of its paths, and the search starts again.
  constexpr std::size_t most_sleepers = 64;
  constexpr std::size_t most_wasted_states = 2'000'000;
  Sleepers sleepers(world);
  for (std::size_t wasted = 0; !sleepers.areas().empty() && sleepers.areas().size() <= most_sleepers &&
                               wasted <= most_wasted_states;) {
    const World stilled = sleepers.stilled_world();
    HalvesSearch search(stilled, sleepers.areas(), world.traits().can_fault, aim, budget, reach, meanwhile);
    try {
      return search.run();
    } catch (const Woken& woken) {
      wasted += search.states();
      sleepers.wake(woken.sleepers);
    }
  }
  // Most searches for faults find none, and need no ways to them.
  try {
    return HalvesSearch(world, {}, false, aim, budget, reach, meanwhile).run();
  } catch (const Woken&) {
    return HalvesSearch(world, {}, true, aim, budget, reach, meanwhile).run();
  }
}

}  // namespace shadowbox
