#pragma once

#include "core/formats/recordings/tracker.hpp"
#include "core/run/run.hpp"

namespace shadowbox {

/// A world of a recording's bodies, for showing. It cannot be played. Each is a player, a wall, or if it is
/// not solid a goal, and those that were recorded have no art but a colour.
std::shared_ptr<const World> cast_world(const Tracker& tracker, std::vector<Figure> first_figures,
                                        const Rect& extent);

/// A scene that can be played, of the bodies as they are at a moment of that world, to the nearest pixel.
Result<Scene> scene_at(const Tracker& tracker, const Moment& moment, std::vector<std::string>& notes);

/// Another layout in which these bodies, as their rows give them, sit much better in the scene underneath.
std::optional<Layout> better_layout(const RecordingOptions& options, std::span<const Figure> samples);
/// "--anchor center --y-up".
std::string flags_of(const Layout& layout);

}  // namespace shadowbox
