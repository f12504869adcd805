#pragma once

#include "core/scene/bodies.hpp"

#include <algorithm>

namespace shadowbox {

/// Bodies by id, in the order in which they were chosen.
class Selection {
 public:
  Selection() = default;
  explicit Selection(const std::vector<BodyId>& ids) {
    for (const BodyId id : ids) add(id);
  }

  const std::vector<BodyId>& ids() const { return ids_; }
  bool empty() const { return ids_.empty(); }
  std::size_t size() const { return ids_.size(); }
  bool contains(BodyId id) const { return id < members_.size() && members_[id]; }

  void add(BodyId id) {
    if (contains(id)) return;
    if (id >= members_.size()) members_.resize(std::size_t{id} * 2 + 1);
    members_[id] = true;
    ids_.push_back(id);
  }

  void toggle(BodyId id) {
    if (!contains(id)) return add(id);
    members_[id] = false;
    std::erase(ids_, id);
  }

  /// The chosen bodies that the scene has, in file order.
  std::vector<const Body*> bodies(const Scene& scene) const {
    std::vector<const Body*> found;
    for (const BodyIndex index : find_bodies(scene, ids_)) {
      if (index != no_body) found.push_back(&scene.bodies[index]);
    }
    if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
    return found;
  }

  /// Drops the bodies that the scene no longer has.
  void prune(const Scene& scene) {
    const std::vector<BodyIndex> places = find_bodies(scene, ids_);
    for (std::size_t i = 0; i < places.size(); ++i) members_[ids_[i]] = places[i] != no_body;
    std::erase_if(ids_, [this](BodyId id) { return !contains(id); });
  }

 private:
  std::vector<BodyId> ids_;
  std::vector<bool> members_;  // By id.
};

}  // namespace shadowbox
