// What a map's objects have to do with each other.
#pragma once

#include <unordered_set>

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// Gives a path to each wall, hazard and pickup that is tied to a line, and takes that line's own role away.
void tie_paths(Casting& casting, Vocabulary& words);

/// What a level has to open doors with.
class Openers {
 public:
  explicit Openers(const Casting& casting);
  bool can_open(const Member& door) const;

 private:
  bool has_key_ = false;
  /// Those of the pickups.
  std::unordered_set<std::string_view> keys_;
  std::unordered_set<std::string_view> references_;
  std::unordered_set<std::string_view> words_;
};

/// Says what each door needs, and each goal that is a door. `origins` has the member that each body came
/// from.
void tie_doors(Scene& scene, std::span<const Member* const> origins);

}  // namespace shadowbox
