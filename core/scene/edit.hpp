#pragma once

#include <shadowbox/scene.hpp>

#include "core/scene/bodies.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

struct RuleValue {
  const Parameter* parameter = nullptr;
  std::int64_t value = 0;

  bool operator==(const RuleValue&) const = default;
};

struct Insertion {
  /// Where the body is once the whole edit is applied. Past the end means at the end.
  BodyIndex index = no_body;
  Body body;

  bool operator==(const Insertion&) const = default;
};

/// New values for some cells of the layers.
struct Painting {
  struct Cell {
    std::uint32_t layer = 0;
    std::uint32_t index = 0;
    std::uint32_t value = 0;

    bool operator==(const Cell&) const = default;
  };

  /// These go at the end of the list of tiles first, and this many are taken off its end last.
  std::vector<Tile> added_tiles;
  std::size_t dropped_tiles = 0;
  /// Each comes once.
  std::vector<Cell> cells;

  bool operator==(const Painting&) const = default;
};

/// A change to a scene, holding only what changes. Reordering removes bodies and inserts them again.
struct Edit {
  std::optional<About> about;
  std::optional<Field> field;
  std::optional<UnknownKeys> unknown_rules;
  std::optional<Script> script;
  std::optional<UnknownKeys> script_parameters;
  std::vector<RuleValue> rules;
  /// Each replaces the body with its id.
  std::vector<Body> changed;
  std::vector<BodyId> removed;
  /// In rising order of index.
  std::vector<Insertion> inserted;
  /// It comes after `field`.
  Painting painting;
  /// The bodies that follow a change of type are among `changed`.
  std::optional<std::vector<BodyType>> types{};

  bool empty() const { return *this == Edit{}; }
  bool operator==(const Edit&) const = default;
};

/// Makes the edit and returns the one that takes it back, which is empty if nothing changed.
Edit apply(const Edit& edit, Scene& scene);

/// An edit that neither removes nor inserts, less whatever the scene already has.
Edit without_repeats(Edit edit, const Scene& scene);

/// Every rule, with its value in these.
std::vector<RuleValue> values_of(const Rules& rules);

/// Folds a later edit into an earlier one. Neither may remove or insert bodies, or paint.
void merge(Edit& earlier, const Edit& later);

/// Whether the same keys give the same run in both. Art, labels and the pace make no difference, nor
/// do names unless something needs them.
bool play_alike(const Scene& a, const Scene& b);

}  // namespace shadowbox
