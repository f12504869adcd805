// What a map lacks of a scene. This knows nothing of how the map was written.
#pragma once

#include <map>
#include <shadowbox/scene.hpp>
#include <string_view>

namespace shadowbox {

struct Differences {
  /// In a few words each.
  std::vector<std::string> lines;
  /// For each of the scene's bodies that came back in another place: the way from there to where it should
  /// be.
  std::map<BodyId, Vec2> misplaced;
};

/// Compares all of a scene with what its map gives when it is opened again. `imported` is what the map gave
/// before, which tells the roles that the user chose from those that are guessed afresh on each import.
Differences differences_between(const Scene& scene, const Scene& reopened, const Scene& imported);

/// The part of that which is about bodies.
void add_body_differences(const Scene& scene, const Scene& reopened, const Scene& imported,
                          Differences& differences);

/// A name less the number that keeps it apart from others, which an import gives afresh.
std::string_view without_number(std::string_view name);
/// Whether its name says only what it is, as in "wall3".
bool has_made_up_name(const Body& body);
/// One name for the built-in tiles and for a copy of them. Any other image is left as it is.
std::string image_identity(const std::string& image);

}  // namespace shadowbox
