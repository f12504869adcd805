#pragma once

#include "core/sources/recording/recorded_run.hpp"

namespace shadowbox {

/// A scene that can be played, of a recording's bodies as they are after a tick, to the nearest pixel.
Result<Scene> scene_at(RecordedRun& run, Tick tick, std::vector<std::string>& notes);

}  // namespace shadowbox
