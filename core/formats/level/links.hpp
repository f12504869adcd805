// What a map's objects have to do with each other.
#pragma once

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// Gives a path to each wall, hazard and pickup that is tied to a line, and takes that line's own role away.
void tie_paths(Casting& casting, Vocabulary& words);

/// How surely a pickup is what opens a door.
enum class KeyFit : std::uint8_t { none, any_key, same_colour, named, referred_to };
KeyFit fit_of(const Member& door, const Member& pickup);
/// Of a door and a pickup. With more, none is tied.
inline constexpr std::size_t most_door_pairs = 1'000'000;

/// Says what each door needs, and each goal that is a door, is locked, or is all that a key could be for.
/// `origins` has the member that each body came from.
void tie_doors(Scene& scene, std::span<const Member* const> origins, Notes& notes);

}  // namespace shadowbox
