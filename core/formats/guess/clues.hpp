#pragma once

#include "core/formats/guess/vocabulary.hpp"
#include "core/formats/level/level.hpp"

namespace shadowbox {

/// What a map says of one of its parts, however it is seen.
struct Clue {
  /// From the most particular to the least.
  enum class Source : std::uint8_t { name, property, picture, value, shapes, layer };

  Sign sign = Sign::none;
  Source source = Source::layer;
  /// The subject that says so.
  std::string what;
  Meaning meaning;
  /// It is from a number, such as `damage: 5`, which the player may have as well.
  bool is_amount = false;
};

Clue clue_of_layer(const MapLayer& layer, Vocabulary& words);
/// From a cell's, an object's or a shape's own name, class, tags and properties.
Clue own_clue(const Traits& traits, Vocabulary& words);
/// From those, its picture, its shapes and its layer's clue. `object` is null for a cell.
Clue clue_of(const MapLayer& layer, const Clue& of_layer, const Traits& traits, const MapObject* object,
             Vocabulary& words);

/// Whether a property names another level, as a way out does.
bool leads_elsewhere(const Traits& traits);

}  // namespace shadowbox
