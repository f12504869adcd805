#include "core/sim/overlaps.hpp"

#include <shadowbox/broad_phase.hpp>

#include "core/scene/models.hpp"

namespace shadowbox {
namespace {

struct Solids {
  std::vector<BodyIndex> bodies;
  std::vector<Box> boxes;
};

/// Finds overlaps of which at least one body is active, and the other is active or passive.
class OverlapSearch {
 public:
  OverlapSearch(const Scene& scene, OverlapFilter filter) : scene_(scene) {
    const bool all = filter == OverlapFilter::all_solids;
    const bool skips_one_way = !all && traits_of(scene.rules.model).has_one_way_walls;
    for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
      const Body& body = scene.bodies[i];
      if (!is_solid(body.kind) || (skips_one_way && body.one_way)) continue;
      Solids& solids = all || is_mover(body.kind) ? active_ : passive_;
      solids.bodies.push_back(i);
      solids.boxes.push_back(at_start(body).bounds());
    }
    broad_phase_ = BroadPhase(passive_.boxes);
  }

  /// In no order. It has at least the first `most` + 1 in file order, if there are that many.
  std::vector<BodyPair> find(std::size_t most) && {
    const BoxPairs& candidates =
        broad_phase_.find_pairs(active_.boxes, std::max(most, 4 * scene_.bodies.size()));
    if (candidates.cut) {
      find_earliest(most);
    } else {
      for (const auto [a, b] : candidates.moving) consider(active_.bodies[a], active_.bodies[b]);
      for (const auto [a, b] : candidates.fixed) consider(active_.bodies[a], passive_.bodies[b]);
    }
    return std::move(pairs_);
  }

 private:
  void consider(BodyIndex a, BodyIndex b) {
    if (overlap(at_start(scene_.bodies[a]), at_start(scene_.bodies[b])))
      pairs_.emplace_back(std::minmax(a, b));
  }

  /// A list that the broad phase cut need not hold the earliest pairs, so this asks body by body.
  void find_earliest(std::size_t most) {
    const BroadPhase active_index(active_.boxes);
    std::vector<std::uint32_t> near;
    const auto consider_later = [&](BodyIndex body, const BroadPhase& index, const Solids& solids) {
      index.find_fixed(at_start(scene_.bodies[body]).bounds(), near);
      for (const std::uint32_t number : near) {
        if (solids.bodies[number] > body) consider(body, solids.bodies[number]);
      }
    };
    for (BodyIndex body = 0; body < scene_.bodies.size() && pairs_.size() <= most; ++body) {
      const bool active = std::ranges::binary_search(active_.bodies, body);
      if (active) consider_later(body, broad_phase_, passive_);
      if (active || std::ranges::binary_search(passive_.bodies, body))
        consider_later(body, active_index, active_);
    }
  }

  const Scene& scene_;
  Solids active_;
  Solids passive_;
  BroadPhase broad_phase_;
  std::vector<BodyPair> pairs_;
};

}  // namespace

Overlaps find_overlaps(const Scene& scene, OverlapFilter filter, std::size_t most) {
  Overlaps found{OverlapSearch(scene, filter).find(most)};
  std::ranges::sort(found.pairs);
  found.cut = found.pairs.size() > most;
  if (found.cut) found.pairs.resize(most);
  return found;
}

}  // namespace shadowbox
