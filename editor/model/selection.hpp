#pragma once

#include "core/scene/bodies.hpp"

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
  bool contains(BodyId id) const { return members_.contains(id); }

  void add(BodyId id) {
    if (members_.insert(id).second) ids_.push_back(id);
  }
  void toggle(BodyId id) {
    if (members_.erase(id) == 0) return add(id);
    std::erase(ids_, id);
  }

  /// The chosen bodies that the scene has, in file order.
  std::vector<const Body*> bodies(const Scene& scene) const {
    std::vector<const Body*> found;
    for (std::size_t i = 0; i < scene.bodies.size() && found.size() < size(); ++i) {
      if (contains(scene.bodies[i].id)) found.push_back(&scene.bodies[i]);
    }
    return found;
  }

  /// Drops the bodies that the scene no longer has.
  void prune(const Scene& scene) {
    const std::vector<const Body*> kept = bodies(scene);
    members_.clear();
    for (const Body* body : kept) members_.insert(body->id);
    std::erase_if(ids_, [this](BodyId id) { return !contains(id); });
  }

 private:
  std::vector<BodyId> ids_;
  std::unordered_set<BodyId> members_;
};

}  // namespace shadowbox
