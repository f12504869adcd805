#pragma once

// Short ways to write scenes and runs in tests.

#include <gtest/gtest.h>

#include <ostream>

#include "core/run/timeline.hpp"
#include "core/sim/ticker.hpp"
#include "core/sources/built_in/pixel_snapshot.hpp"
#include "tests/support/speeds.hpp"

namespace shadowbox {

inline void PrintTo(Vec2 value, std::ostream* out) { *out << '(' << value.x << ", " << value.y << ')'; }
void PrintTo(const Scene& scene, std::ostream* out);

/// The result's value. An error ends the test with its message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// The result's error, or "accepted".
template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

/// A scene file's text, from the insides of its `rules` and `bodies`.
std::string scene_text(std::string_view rules, std::string_view bodies, Vec2 field = {400, 400});
Scene make_scene(std::string_view rules, std::string_view bodies, Vec2 field = {400, 400});
/// The football demo's player and ball, with these settings.
Scene demo_scene(const std::vector<std::string>& settings = {});

Timeline timeline_of(Scene scene, std::string_view script = "");
/// Where the movers are, and then the teams' offsets.
std::vector<Vec2> places_in(const State& state);
Vec2 position_of(const Snapshot& snapshot, std::string_view name);
inline Vec2 position_of(const SnapshotPtr& snapshot, std::string_view name) {
  return position_of(*snapshot, name);
}
/// Of a run under the built-in rules.
inline State state_of(const SnapshotPtr& snapshot) {
  return dynamic_cast<const PixelSnapshot&>(*snapshot).state;
}

}  // namespace shadowbox
