// Plain, slow checks of a map that has been saved to. They share nothing with the code that wrote it.
#pragma once

#include <set>
#include "tests/editor/files/random_map.hpp"

namespace shadowbox {

/// What a scene holds, as lines that two scenes share if they are the same to a user. Each comes with the
/// name by which Save to map would list it, which may be empty.
std::multimap<std::string, std::string> facts_of(const Scene& scene);
/// The names that come with the facts of `scene` that `other` lacks, and an empty one if it has any more.
std::set<std::string> names_that_differ(const Scene& scene, const Scene& other);

/// Fails the test unless the saved file has all of the old map that `edited` has not changed. `imported` is
/// the old map's scene.
void expect_the_rest_is_kept(const RandomMap& old, const std::string& saved, const Scene& imported,
                             const Scene& edited);

}  // namespace shadowbox
