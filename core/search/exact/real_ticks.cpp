#include "core/search/exact/real_ticks.hpp"

namespace shadowbox {

namespace {

constexpr Box area_of_the_gone{{1 << 30, 1 << 30}, {1 << 30, 1 << 30}};

}  // namespace

TickPlayer::TickPlayer(const StateGraph& graph, std::span<const Box> sleepers,
                       const std::vector<bool>& seen_pickups, bool notes_reach)
    : woken(sleepers.size()),
      graph_(graph),
      world_(graph.world),
      sleepers_(sleepers),
      seen_pickups_(seen_pickups),
      successors_(world_, false),
      state_(world_.start()),
      looks_(world_.movers().size()) {
  if (notes_reach) reach.emplace(world_);
  if (graph.areas_of_a_rest > 0 || !sleepers.empty()) successors_.note_looks(looks_);
  std::vector<Box> goals;
  for (const BodyIndex goal : world_.goals()) {
    if (world_.body(goal).accepts == Kind::player) goals.push_back(envelope_of(world_.body(goal)));
  }
  goals_.assign(goals);
  for (const Box& goal : goals) round_goals_ = united(&goal == goals.data() ? goal : round_goals_, goal);
}

bool TickPlayer::is_at_goal(const State& state) const {
  const Box player =
      shifted(world_.bounds(world_.player()), state.movers[world_.slot(world_.player())].position);
  bool near = false;
  if (overlap(player, round_goals_)) goals_.search(player, [&](std::uint32_t) { near = true; });
  return near;
}

void TickPlayer::play(std::span<const Pair> pairs, RealTicks& out) {
  out.froms.clear();
  out.rest_areas.clear();
  out.ticks.clear();
  out.takings.clear();
  for (const Pair pair : pairs) play(pair, out);
}

void TickPlayer::play(Pair pair, RealTicks& out) {
  graph_.decode(pair, state_);
  for (std::uint32_t slot = 0; slot < looks_.size(); ++slot) {
    const Mover& mover = state_.movers[slot];
    looks_[slot] =
        mover.gone ? area_of_the_gone : shifted(world_.bounds(world_.movers()[slot]), mover.position);
  }
  const std::size_t player_words = graph_.player_coder.words();
  const std::size_t rest_words = graph_.rest_coder.words();
  const std::size_t first = out.ticks.size();
  out.codes.resize(std::max(out.codes.size(), (first + key_sets) * (player_words + rest_words)));
  if (reach) reach->note_state(state_);
  successors_.each(state_, [&](KeySet keys, State& next, const TickLog& log) {
    RealTicks::Tick tick{.keys = keys, .lost = next.lost};
    for (const Event& event : log.events) tick.faults |= mask_of(event.kind) & fault_mask;
    for (std::uint32_t pickup = 0;
         next.taken_count != state_.taken_count && !next.lost && pickup < seen_pickups_.size(); ++pickup) {
      if (next.is_taken(pickup) && !seen_pickups_[pickup])
        out.takings.push_back({static_cast<std::uint32_t>(out.froms.size()), pickup, keys});
    }
    if (reach) {
      reach->note_tick(state_, next);
      reach->note_state(next);
    }

    world_.ruleset().simplify(world_, next);
    Word* code = &out.codes[out.ticks.size() * (player_words + rest_words)];
    graph_.player_coder.pack(next, code);
    graph_.rest_coder.pack(next, code + player_words);
    // Many key sets come to the same.
    for (std::size_t earlier = first; earlier < out.ticks.size() && tick.faults == 0; ++earlier) {
      if (is_same_code(code, &out.codes[earlier * (player_words + rest_words)], player_words + rest_words))
        return;
    }
    tick.player_hash = hash_of(code, player_words);
    tick.same_rest = is_same_code(code + player_words, graph_.rest_numbers.code(pair.rest), rest_words);
    if (!tick.same_rest) tick.rest_hash = hash_of(code + player_words, rest_words);
    tick.at_goal = is_at_goal(next);
    out.ticks.push_back(tick);
  });
  note_areas(out, static_cast<std::uint8_t>(out.ticks.size() - first));
}

void TickPlayer::note_areas(RealTicks& out, std::uint8_t ticks) {
  const std::size_t first = out.rest_areas.size();
  // What travels pushes and carries whatever is within a pixel, and that in turn others.
  const std::int32_t margin = state_.offsets.empty() ? 0 : 1;
  for (const BodyIndex body : world_.pushables())
    out.rest_areas.push_back(grown(looks_[world_.slot(body)], margin));
  for (const BodyIndex part : graph_.parts) {
    Box area = shifted(world_.bounds(part), world_.offset(part, state_));
    if (const std::uint32_t team = world_.team(part); team != no_body) {
      const Team& whole = world_.parts().teams()[team];
      area = united(
          area, shifted(world_.bounds(part),
                        whole.route.offset_after((state_.clock + 1) % world_.parts().period(), whole.speed)));
    }
    out.rest_areas.push_back(world_.is_gone(part, state_) ? area_of_the_gone : grown(area, margin));
  }
  const Box own = looks_[world_.slot(world_.player())];
  const auto meets_player = [&](const Box& area) { return overlap(area, own); };
  out.froms.push_back(
      {ticks, ticks > 0 && std::ranges::none_of(std::span(out.rest_areas).subspan(first), meets_player),
       own});
  for (std::size_t i = 0; i < sleepers_.size(); ++i) {
    if (std::ranges::any_of(looks_, [&](const Box& area) { return overlap(area, sleepers_[i]); }))
      woken[i] = true;
  }
}

}  // namespace shadowbox
