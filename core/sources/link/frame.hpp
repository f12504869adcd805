#pragma once

#include "core/sources/recording/recording_source.hpp"

namespace shadowbox {

/// What a frame says besides its bodies.
struct FrameOutcome {
  bool won = false;
  bool lost = false;
};

/// Hands a linked game's frame to a source as the rows of one tick, and ends that tick. With no source it
/// only finds the outcome.
Result<FrameOutcome> read_frame(std::string_view line, RecordingSource* source, std::size_t tick, Keys keys);

}  // namespace shadowbox
