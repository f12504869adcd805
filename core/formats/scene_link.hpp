// A scene in the address of the page: its JSON, compressed by zlib and written in base64url. docs/browser.md
// has the format.
#pragma once

#include <map>

#include "core/io/scene_file.hpp"

namespace shadowbox {

/// In characters. Browsers take little more.
inline constexpr std::size_t longest_link = 1'000'000;
/// Art is left out of a link that it would make longer than this.
inline constexpr std::size_t longest_link_with_art = 100'000;

/// The place in a run that is on show.
struct Moment {
  Tick tick = 0;
  /// Absent at the end of the tick.
  std::optional<std::size_t> phase;

  bool operator==(const Moment&) const = default;
};

struct PackedLink {
  /// What follows `#scene=`.
  std::string data;
  bool lacks_art = false;
};

Result<PackedLink> pack_link(const Scene& scene, const std::optional<SavedRun>& run, Moment moment);

/// What a link holds, checked against the limits, but with its scene not yet read.
struct LinkContents {
  std::string json;
  /// Scripts and images, by relative paths that do not lead upward.
  std::map<std::filesystem::path, std::string> files;
  Moment moment;
};

Result<LinkContents> unpack_link(std::string_view data);

/// The link's scene, for when its files are in `folder`. None of its paths leads outside that.
Result<SceneFile> linked_scene(const LinkContents& link, const std::filesystem::path& folder);

}  // namespace shadowbox
