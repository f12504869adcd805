// The part of `Tracker` that brings each tick before the judge.
#include <fmt/format.h>
#include <stdexcept>

#include "core/sources/recording/fault_words.hpp"
#include "core/sources/recording/tracker.hpp"

namespace shadowbox {

Judge::Setting Tracker::judge_setting() {
  const Scene* over = options_.over.get();
  return {options_.tolerance,
          over != nullptr ? std::optional{to_rect(Box{{}, over->field.size})} : std::nullopt,
          over != nullptr && over->rules.pit,
          [this](const JudgedBody& body, const JudgedBody& wall) { return first_depth(body, wall).depth; }};
}

Tracker::FirstDepth& Tracker::first_depth(const JudgedBody& body, const JudgedBody& wall) {
  const std::size_t placed = std::max({bodies_[body.index].placed, bodies_[wall.index].placed, revived_});
  FirstDepth& known = first_depths_[{body.index, wall.index}];
  if (known.placed != placed) known = {depth_of(body.before, wall.before), placed};
  return known;
}

void Tracker::report(Event event, const std::function<std::string()>& text, std::int64_t tick) {
  if ((wanted() & mask_of(event.kind)) == 0) return;
  const std::string words = listener_.wants_text || !is_fault(event.kind) ? text() : "";
  event.text = words.empty() ? nullptr : &words;
  listener_.take_event({tick, event});
}

void Tracker::lose(BodyIndex index, const std::string& cause) {
  loser_ = index;
  losses_.since = tick_;
  if (losses_.count++ == 0) {
    losses_.first_tick = tick_;
    losses_.first_cause = cause;
  }
  report(
      {EventKind::loss, index}, [&] { return cause; }, tick_);
}

void Tracker::meet_pairs() {
  constexpr std::size_t most_pairs = 5'000'000;
  const auto is_solid = [&](BodyIndex index) {
    return bodies_[index].solidity != Solidity::passable && !bodies_[index].now.gone;
  };
  // Indexing afresh costs by all the solids, so it waits until sweeping the still ones has cost as much.
  idle_work_ += loose_.size() - changed_.size();
  if (idle_work_ > 4 * (indexed_.size() + loose_.size()) || (ticks_ == 2 && idle_work_ > 0)) {
    std::erase_if(indexed_, [&](BodyIndex index) { return bodies_[index].is_loose; });
    for (const BodyIndex index : std::exchange(loose_, changed_)) {
      bodies_[index].is_loose = bodies_[index].changed == ticks_;
      if (!bodies_[index].is_loose && is_solid(index)) indexed_.push_back(index);
    }
    boxes_.clear();
    for (const BodyIndex index : indexed_) boxes_.push_back(box_round(bodies_[index].now.bounds()));
    index_ = BroadPhase(boxes_);
    idle_work_ = 0;
  }
  boxes_.clear();
  swept_.clear();
  for (const BodyIndex index : loose_) {
    const TrackedBody& body = bodies_[index];
    if (!body.can_collide()) continue;
    swept_.push_back(index);
    boxes_.push_back(box_round(body.motion().bounds()));
  }
  const BoxPairs& pairs = index_.find_pairs(boxes_, most_pairs);
  if (pairs.cut)
    throw std::length_error(fmt::format(
        "tick {}: the bodies are in a pile, over the limit of 5,000,000 pairs that are near each other",
        tick_));
  const auto meet = [this](BodyIndex a, BodyIndex b) {
    if (bodies_[a].changed == ticks_ || bodies_[b].changed == ticks_) judge_.meet(bodies_[a], bodies_[b]);
  };
  for (const auto [a, b] : pairs.moving) meet(swept_[a], swept_[b]);
  for (const auto [a, b] : pairs.fixed) {
    if (!bodies_[indexed_[b]].is_loose) meet(swept_[a], indexed_[b]);
  }
}

void Tracker::judge_tick() {
  for (const TeleportWatch::Teleport& found : teleports_.begin(tick_))
    report(
        Ruling{EventKind::teleport, found.body, nullptr, found.where}.event(),
        [&] { return teleport_text(*this, found); }, found.tick);
  // A game puts its whole level back as it places the player again.
  if (loser_ || revived_ == ticks_) {
    if (loser_ && losses_.since != tick_) ++losses_.unjudged_ticks;
    return;
  }
  const double pit = options_.over && options_.over->rules.pit
                         ? options_.over->field.size.y + options_.tolerance
                         : std::numeric_limits<double>::infinity();
  judge_.begin(keys_, wanted());
  if (!changed_.empty()) meet_pairs();
  for (const BodyIndex index : changed_) {
    const TrackedBody& body = bodies_[index];
    judge_.follow(body);
    // What has fallen into the pit may be brought back.
    if ((wanted() & mask_of(EventKind::teleport)) == 0 || body.before.position.y + body.before.size.y > pit)
      continue;
    if (auto* suspect = teleports_.follow(body); suspect != nullptr && listener_.wants_text)
      suspect->cause = growth_of(*this, body);
  }
  for (const Ruling& ruling : judge_.finish()) {
    if (ruling.kind == EventKind::overlap && ruling.other->solidity == Solidity::wall)
      first_depth(*ruling.body, *ruling.other).depth = std::numeric_limits<double>::infinity();
    report(
        ruling.event(), [&] { return ruling_text(*this, ruling); }, tick_);
  }
  if (player_ == no_body) return;
  const TrackedBody& player = bodies_[player_];
  if (player.has_travelled() && player.now.bounds().max.y > pit && player.before.bounds().max.y <= pit)
    lose(player_, player.name + " fell into the pit");
}

}  // namespace shadowbox
