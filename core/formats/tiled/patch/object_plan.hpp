// Which object of the map each of a scene's bodies is to be.
#pragma once

#include "core/formats/tiled/patch/imported_object.hpp"

namespace shadowbox {

struct ObjectCopy {
  /// The number of the object that it is a copy of.
  std::int32_t source = 0;
  std::vector<Body*> bodies;
  std::int64_t id = 0;
  /// Of the copy of its path's line, or 0.
  std::int64_t line_id = 0;
};

class ObjectPlan {
 public:
  /// The scene is a copy of the draft's edited one, and its references are brought up to date.
  ObjectPlan(MapDraft& draft, Scene& scene);

  /// The references that an object with no bodies should have. `copy` is the one that it is the line of, if
  /// it is being copied too.
  Properties references_for(const ImportedObject& object, const ObjectCopy* copy) const;

  /// The id of the copy that takes the place of an object which is gone. It is 0 if there is none.
  std::int64_t heir_of(std::int32_t gone) const;

  const std::map<std::int32_t, ImportedObject> objects;
  /// By number: the bodies that each of those now has. One that has lost them all has no entry.
  std::map<std::int32_t, std::vector<Body*>> staying;
  std::vector<ObjectCopy> copies;
  /// The bodies that are neither of an object nor in a cell.
  std::vector<Body*> additions;

 private:
  void plan_copies(std::int32_t source, std::span<Body* const> bodies, MapDraft& draft);
  void plan_additions(const MapDraft& draft, const std::vector<Body*>& others, Scene& scene);
  void follow_references(const ImportedObject& object, const std::vector<Body*>& bodies,
                         const ObjectCopy* copy);
  std::int64_t target_for(std::int32_t old, const Body* holder, const ObjectCopy* copy) const;
  Vec2 offset_of(const ObjectCopy& copy) const;

  /// By the number of an object, the places of its copies in `copies`.
  std::map<std::int32_t, std::vector<std::size_t>> copies_by_source_;
};

}  // namespace shadowbox
