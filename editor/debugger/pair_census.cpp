#include "editor/debugger/pair_census.hpp"

#include "editor/document/deadline.hpp"

namespace shadowbox {

PairCensus::Count PairCensus::take(const Snapshot& snapshot) {
  constexpr std::size_t most_pairs = 200'000;
  const World& world = *snapshot.world;
  std::vector<Box> boxes;
  if (watch_.sees_change(snapshot.world)) {
    walls_ = world.walls();
    for (const BodyIndex wall : walls_) boxes.push_back(world.bounds(wall));
    broad_phase_ = BroadPhase(boxes);
    boxes.clear();
  }
  const std::vector<BodyIndex>& movers = world.movers();
  for (const BodyIndex body : movers) boxes.push_back(snapshot.placed(body).bounds());

  Count count{movers.size() * walls_.size() + movers.size() * (movers.size() - 1) / 2};
  const Stopwatch watch;
  const BoxPairs& pairs = broad_phase_.find_pairs(boxes, most_pairs);
  count.broad_seconds = watch.seconds();
  count.candidates = pairs.moving.size() + pairs.fixed.size();
  count.cut = pairs.cut;
  for (const auto [a, b] : pairs.moving)
    count.overlapping += overlap(snapshot.placed(movers[a]), snapshot.placed(movers[b])) ? 1U : 0U;
  for (const auto [a, b] : pairs.fixed)
    count.overlapping += overlap(snapshot.placed(movers[a]), snapshot.placed(walls_[b])) ? 1U : 0U;
  count.exact_seconds = watch.seconds() - count.broad_seconds;
  return count;
}

}  // namespace shadowbox
