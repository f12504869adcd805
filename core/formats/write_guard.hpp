// The one way to write a file that a user named. docs/replacing-files.md has the rule.
#pragma once

#include "core/formats/destination.hpp"
#include "core/formats/open_scene.hpp"

#include <filesystem>
#include <set>

namespace shadowbox {

/// What is to be written. A scene, which may hold a run, is the one thing that may replace another scene.
enum class Written : std::uint8_t { other, scene };

/// Writes the file, unless that would lose something. Errors start with the path.
Result<void> write_user_file(const Destination& to, std::string_view bytes, Written what = Written::other);
/// The same for a scene. It also refuses one that would not open again.
Result<void> save_scene(const Destination& to, const Scene& scene, const std::optional<SavedRun>& run = {},
                        BodyKeys keys = BodyKeys::own);

/// What `write_user_file` would refuse to replace, as in "a scene or a run". Empty if it would write.
std::string_view what_would_be_lost(const Destination& to, Written what);
/// That as an error, so that a refusal can come before long work.
Result<void> check_replaceable(const Destination& to, Written what);
/// The part of that which concerns `Destination::used`, and reads no file.
Result<void> check_unused(const Destination& to);

/// The images, tilesets, templates, level files and scripts that a scene, its run or its map names.
std::set<std::string> files_used(const Scene& scene, const std::optional<SavedRun>& run,
                                 const MapOrigin* map);

/// If given, it is told of each file that `write_user_file` has written. A page downloads them.
inline std::function<void(const std::filesystem::path&)> after_user_write;

}  // namespace shadowbox
