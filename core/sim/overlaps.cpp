#include "core/sim/overlaps.hpp"

#include "core/geometry/box_index.hpp"

namespace shadowbox {
namespace {

/// The solids that pass a test, ready to be searched.
class SolidIndex {
 public:
  template <class Test>
  SolidIndex(const Scene& scene, Test wanted) {
    std::vector<Box> boxes;
    for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
      if (!wanted(scene.bodies[i])) continue;
      bodies_.push_back(i);
      boxes.push_back(at_start(scene.bodies[i]).bounds());
    }
    index_.assign(boxes);
  }

  const std::vector<BodyIndex>& bodies() const { return bodies_; }

  void add_later_overlaps(const Scene& scene, BodyIndex body, std::vector<BodyPair>& pairs) const {
    const Placed placed = at_start(scene.bodies[body]);
    index_.search(placed.bounds(), [&](std::uint32_t number) {
      const BodyIndex other = bodies_[number];
      if (other > body && overlap(placed, at_start(scene.bodies[other]))) pairs.emplace_back(body, other);
    });
  }

 private:
  std::vector<BodyIndex> bodies_;
  BoxIndex index_;
};

}  // namespace

Overlaps find_overlaps(const Scene& scene, OverlapFilter filter, std::size_t most) {
  const bool all = filter == OverlapFilter::all_solids;
  const bool skips_one_way = !all && scene.rules.model != Model::classic;
  const SolidIndex solids(
      scene, [&](const Body& body) { return is_solid(body.kind) && !(skips_one_way && body.one_way); });
  const SolidIndex movers(scene, [&](const Body& body) { return !all && is_mover(body.kind); });
  Overlaps found;
  for (const BodyIndex body : solids.bodies()) {
    const auto known = static_cast<std::ptrdiff_t>(found.pairs.size());
    (all || is_mover(scene.bodies[body].kind) ? solids : movers).add_later_overlaps(scene, body, found.pairs);
    std::sort(found.pairs.begin() + known, found.pairs.end());
    if (found.pairs.size() > most) {
      found.pairs.resize(most);
      found.cut = true;
      break;
    }
  }
  return found;
}

}  // namespace shadowbox
